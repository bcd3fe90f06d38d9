"""What the judge is told of a claim: its signs and its form, and the code, names and Javadoc."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from tasseo.java.javadoc import Javadoc, javadoc_of
from tasseo.java.members import overridden
from tasseo.java.model import Class, Expr, Loop, Method, Variable
from tasseo.java.syntax import text_of
from tasseo.predictor.contracts.cases import Case, access_of
from tasseo.predictor.tokens import shape
from tasseo.proposer.signs import is_overridable, sort_of

_OPERATOR = re.compile(r"\\\w+|<==>|==>|[=!<>]=|&&|\|\||[-+*/%<>?\[]|\bnull\b|\bnew\b|instanceof")
_NAME = re.compile(r"(?<![\w\\])[A-Za-z_$][\w$]*")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_LITERAL = re.compile(r'"(?:\\.|[^"\\])*"')
_OF_NULL = re.compile(r"(?:\b(\w+) )?(?:\b(\w+)[ -])?null\b|\b(negative|positive|empty|zero)\b")
_KEYWORD = re.compile(rb"\b(?:try|switch|throw|assert|synchronized|super)\b")
_WRITES = re.compile(r"(?:[-+*/%&|^]|<<|>>>?)?=|\+\+x|x\+\+|--x|x--")
_LOWER_BOUND = re.compile(r"\w+ >= (-?\d+)")
# A claim with no more tokens than this has a form that many others share.
_MAX_PATTERN = 24


class Features:
    """It keeps what it has read of each method and class, so one serves a file."""

    def __init__(self) -> None:
        self._javadoc = cache(_javadoc)
        self._writes = cache(_writes)
        self._of_method = cache(lambda each: frozenset(_of_method(each, self._javadoc(each))))
        self._of_class = cache(lambda each: frozenset(_of_class(each)))

    def of(self, case: Case) -> set[str]:
        method, owner = case.place.method, case.place.owner
        code = self._of_method(method) if method else self._of_class(owner)
        return {case.source, *case.signs, *code, *self._of_text(case)}

    def _of_text(self, case: Case) -> Iterator[str]:
        method, text = case.place.method, _LITERAL.sub('""', case.text)
        javadoc = self._javadoc(method) if method else Javadoc()
        if case.source.endswith("throws"):
            _, exception, _, text = text.split(" ", 3)
            yield exception
            told = [when for name, when in javadoc.throws if name == exception]
            yield f"exception documented {bool(told)}"
            yield from (f"exception told {e}" for when in told for e in _hints(when))
        yield from _OPERATOR.findall(text)
        yield f"length {len(text).bit_length()}"
        yield f"conjunctions {min(text.count('&&'), 3)}"
        if len(pattern := _NAME.sub(_placeholder, text)) <= _MAX_PATTERN:
            yield f"form {pattern}"
        if isinstance(loop := case.place.statement, Loop):
            yield from _of_loop(loop, text)
        parameters = {each.name: each for each in method.parameters} if method else {}
        for name in set(_NAME.findall(text)):
            if name in ("return", "result"):
                continue
            if variable := parameters.get(name):
                yield f"of a parameter of {sort_of(variable.type)}"
                yield from (f"parameter told {e}" for e in _hints(javadoc.parameters.get(name, "")))
            elif variable := case.place.owner.find_field(name):
                yield from self._of_field(variable)
            if variable:
                yield from (f"named {word}" for word in _words(name)[-1:])

    def _of_field(self, field: Variable) -> Iterator[str]:
        yield f"of a {access_of(field.modifiers)} field, final {'final' in field.modifiers}"
        yield f"of a field of {sort_of(field.type)}"
        if field.owner is not None:
            yield from (f"field {each}" for each in self._writes(field.owner)[field])


def _placeholder(name: re.Match[str]) -> str:
    return name[0] if name[0] in ("this", "null", "return", "size", "length", "orig") else "x"


def _words(name: str) -> list[str]:
    return [each.lower() for each in _WORD.findall(name)]


def _hints(sentence: str) -> set[str]:
    """The words around "null", as in "may be null", and those that limit a value."""
    found = _OF_NULL.findall(sentence.lower())
    return {each[2] or f"{each[0] if each[1] == 'be' else ''} {each[1]} null" for each in found}


def _javadoc(method: Method) -> Javadoc:
    """Its own, or else the one that it inherits, which may be in another file."""
    own = javadoc_of(method.node)
    if own.parameters or own.result or own.throws:
        return own
    above = (javadoc_of(each.node) for each in overridden(method) if not each.owner.is_library)
    return next((each for each in above if each != Javadoc()), own)


def _of_method(method: Method, javadoc: Javadoc) -> Iterator[str]:
    yield from (method.kind, access_of(method.modifiers), f"static {method.is_static}")
    yield f"open {is_overridable(method)}"
    yield f"gives {sort_of(method.result)}"
    yield f"parameters {min(len(method.parameters), 4)}"
    yield f"size {len(method.expressions).bit_length()}"
    yield f"loops {min(len(method.loops), 2)}"
    yield f"returns {min(len(method.returns), 3)} times"
    yield from (each.decode() for each in _KEYWORD.findall(method.node.text or b""))
    if method.kind == "method":
        yield from (f"does {word}" for word in _words(method.name)[:1])
    yield from (f"result told {each}" for each in _hints(javadoc.result))
    yield f"exceptions documented {min(len(javadoc.throws), 2)}"
    for each in method.expressions:
        if each.op == "lambda":
            yield "lambda"
        elif each.op == "call" and each.method:
            is_open = is_overridable(each.method)
            yield "calls a bodiless method" if each.method.body is None else f"calls own {is_open}"
            yield f"calls itself {each.method is method}"
        elif each.op == "call":
            yield "calls the JDK" if each.library else "calls what is unknown"
    for each in (jump.value for jump in method.returns if jump.value):
        yield f"returns {each.op}"
        yield f"returns {shape(each)}"


def _of_loop(loop: Loop, text: str) -> Iterator[str]:
    """How the loop and the code before it come by the claim's locals."""
    names, test = _NAME.findall(text), loop.node.child_by_field_name("condition")
    tested = set(_NAME.findall(text_of(test) if test else ""))
    yield f"in a {loop.kind} loop"
    yield f"loop tests {min(len(tested.intersection(names)), 2)}"
    repeated, writes = set(loop.repeated), []
    for each in loop.method.expressions:
        variable = each.args[0].variable if each.args and _WRITES.fullmatch(each.op) else None
        if variable and variable.role == "local" and variable.name in names:
            how = shape(each.args[-1]) if each.args[1:] else ""
            yield f"{'turn' if each in repeated else 'start'} {each.op} {how}"
            writes.append(each)
    if writes and (bound := _LOWER_BOUND.fullmatch(text)):
        yield f"counts up from its bound {all(_keeps(each, int(bound[1])) for each in writes)}"


def _keeps(write: Expr, bound: int) -> bool:
    """Whether a variable that was at least the bound still is, unless it overflows."""
    value, least = write.args[-1].value, {"=": bound, "+=": 0}.get(write.op)
    return "++" in write.op or (least is not None and isinstance(value, int) and value >= least)


def _of_class(class_: Class) -> Iterator[str]:
    yield f"setters {any(each.name.startswith('set') for each in class_.methods)}"
    yield f"constructors {min(sum(each.kind == 'constructor' for each in class_.methods), 3)}"
    yield from (f"{each} class" for each in {"abstract", "final", "private"} & class_.modifiers)
    yield f"a {class_.kind} with {min(len(class_.ancestry()), 3)} levels"


def _writes(class_: Class) -> dict[Variable, set[str]]:
    """How the class's code writes each field: where, and with what."""
    found: dict[Variable, set[str]] = defaultdict(set)
    builders = [each for each in class_.methods if each.kind == "constructor"]
    built = Counter[Variable]()
    for method in class_.methods:
        writes = [e for e in method.expressions if _WRITES.fullmatch(e.op) and e.args]
        fields = {each: each.args[0].variable for each in writes if each.args[0].op == "field"}
        tested = {
            arg.variable
            for each in (method.expressions if fields else ())
            if each.op in ("call", "==", "!=", "<", "<=", ">", ">=")
            for arg in (*each.args, each.receiver)
            if arg
        }
        for each, field in fields.items():
            value = each.args[-1]
            how = each.op if each.op != "=" else shape(value)
            if value.variable and value.variable.role == "parameter":
                is_open = "private" not in method.modifiers
                how = f"a parameter, tested {value.variable in tested}, open {is_open}"
            if field:
                found[field].add(f"written by a {method.kind} with {how}")
        if method in builders:
            built.update(set(filter(None, fields.values())))
    for field in class_.fields.values():
        share = "all" if built[field] == len(builders) else "some" if built[field] else "no"
        found[field].add(f"set by {share} constructors")
    return found
