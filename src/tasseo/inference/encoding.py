"""Expression trees as the JVM interprets them. `Formula.java` is the other end."""

from __future__ import annotations

from typing import Any

from tasseo.analysis.immutables import is_constant
from tasseo.inference import building
from tasseo.invariants import expressions as tree
from tasseo.invariants.terms import AGGREGATES, Sort, Term, constant, unshift
from tasseo.java.model import COMPARISONS, STRING, Method, Type
from tasseo.java.subtypes import class_of, erased_name

_PLAIN = {*tree.ARITHMETIC, *tree.CONNECTIVES, *tree.QUANTIFIERS, "!", "?:", "cast", "neg"}
_PLAIN |= {"size", "contents", "element", "range"}
# These read the heap, so on entry they cannot wait for a quantifier to give their operands a value.
_READS = ("call", "field", "size", "contents", "keys")


class UnreadableError(Exception):
    """The tree has a part that only javac could make sense of, such as a lambda."""


class Formulas:
    """The trees of one site, in which each part is listed once, after those that it is made of."""

    def __init__(self, method: Method | None) -> None:
        self.json: list[list[Any]] = []
        self._parameters = [each.name for each in method.parameters] if method else []
        self._is_on_entry = False  # inside a part that is evaluated there as a whole
        self._numbers: dict[str, int] = {}
        self._known: dict[int, tuple[Term, int]] = {}  # it keeps each term, so that ids stay unique

    def add(self, term: Term) -> int:
        """The number of the term's formula. Raises `UnreadableError`."""
        if id(term) not in self._known:
            self._known[id(term)] = term, self._encode(term)
        return self._known[id(term)][1]

    def _node(self, term: Term, op: str, *args: Term, detail: Any = None) -> int:
        is_bound = bool(tree.free_variables(term))
        if is_bound and term.old and term.op in _READS and not self._is_on_entry:
            raise UnreadableError
        time = "bound" if is_bound and op != "variable" else "old" if term.old else "now"
        type_ = term.type.name if term.type.is_primitive else ""
        was_on_entry = self._is_on_entry
        self._is_on_entry |= time == "old"
        try:
            return self._listed([op, type_, list(map(self.add, args)), time, detail])
        finally:
            self._is_on_entry = was_on_entry

    def _listed(self, node: list[Any]) -> int:
        number = self._numbers.setdefault(repr(node), len(self.json))
        if number == len(self.json):
            self.json.append(node)
        return number

    def _encode(self, term: Term) -> int:
        op, args = term.op, term.args
        if op in COMPARISONS or op == "same":
            return self._comparison(term)
        if op == "+" and term.type == STRING:
            return self._node(term, "join", *args)
        if op in _PLAIN:
            return self._node(term, op, *args)
        match op:
            case "constant":
                is_real = isinstance(term.value, float)
                spelled = repr(term.value).replace("inf", "Infinity").replace("nan", "NaN")
                return self._node(term, op, detail=spelled if is_real else term.value)
            case "bound":
                return self._node(term, "variable", detail=term.name)
            case "variable":
                return self._variable(term)
            case "static" | "field" if term.variable and term.variable.owner:
                named = {"name": term.variable.name, "owner": term.variable.owner.binary_name}
                return self._node(term, op, *args, detail=named)
            case "java" if term.code and term.code.receiver and is_constant(term.code):
                named = {"name": term.code.name, "owner": _binary_name(term.code.receiver.type)}
                return self._node(term, "static", detail=named)
            case "call":
                return self._call(term)
            case "text" | "unboxed":
                return self._node(term, "present", *args)
            case "keys":
                return self._node(term, "contents", *args)
            case "slice":
                return self._node(term, op, args[0], tree.start(term), tree.stop(term))
            case "count":
                return self._node(term, "size", *args)
            case "missing":
                return self.add(building.is_null(args[0].at_entry() if term.old else args[0]))
            case "shift":
                base, offset = unshift(term)
                return self._node(term, "+", base, constant(offset))
            case "~":
                return self._node(term, "^", args[0], constant(-1))
            case "fold":
                return self._node(term, op, *args, detail=term.name)
            case _ if op in AGGREGATES:
                item = Term("bound", args[0].type, args[0].sort, name="item")
                return self._node(term, "fold", item, args[0], item, detail=op)
            case "frame":
                return self._frame(term)
            case "instanceof" if term.code and term.code.pattern and term.code.pattern.type:
                return self._node(
                    term, op, *args, detail={"owner": _binary_name(term.code.pattern.type)}
                )
            case "downcast":
                return self._node(term, op, *args, detail={"owner": _binary_name(term.type)})
        raise UnreadableError

    def _variable(self, term: Term) -> int:
        if term.name in ("this", "return"):
            return self._listed([term.name.replace("return", "result"), "", [], "now", None])
        if term.name not in self._parameters:
            raise UnreadableError
        return self._listed(["parameter", "", [], "now", self._parameters.index(term.name)])

    def _comparison(self, term: Term) -> int:
        left, right = term.args
        if term.op not in ("==", "!=", "same"):
            return self._node(term, term.op, left, right)
        is_text = left.sort is Sort.TEXT and right.text != "null" and term.code is None
        if is_text or (term.op == "same" and left.sort in (Sort.REAL, Sort.BOOLEAN)):
            op = "equal"
        elif any(each.sort not in (Sort.REFERENCE, Sort.TEXT) for each in term.args):
            return self._node(term, term.op.replace("same", "=="), left, right)
        else:
            op = "identical"
        number = self._node(term, op, left, right)
        return (
            self._listed(["!", "", [number], *self.json[number][3:]]) if term.op == "!=" else number
        )

    def _call(self, term: Term) -> int:
        receiver, *args = term.args
        callee = term.code and (term.code.method or term.code.library)
        if callee and callee.is_variadic:
            raise UnreadableError
        named: dict[str, Any] = {"name": term.name}
        if callee:
            named["takes"] = [erased_name(each.type) for each in callee.parameters]
        if callee and (callee.is_static or "private" in callee.modifiers):
            named["owner"] = callee.owner.binary_name
        elif receiver.op == "class":
            named["owner"] = _binary_name(receiver.type)
        if receiver.op == "class":
            return self._node(term, "function", *args, detail=named)
        return self._node(term, "call", receiver, *args, detail=named)

    def _frame(self, term: Term) -> int:
        """A free field is given by its holder and its name, and anything else by itself."""
        places = (each.args[0] if each.op == "field" else each for each in term.args)
        holders = [self.add(each.at_entry()) for each in places]
        names = [each.name if each.op == "field" else None for each in term.args]
        if any(each.op == "static" for each in term.args):
            raise UnreadableError
        snapshot = self._listed(["snapshot", "", holders, "old", names])
        return self._listed(["frame", "", [snapshot], "now", None])


def _binary_name(type_: Type) -> str:
    if (class_ := class_of(type_)) is None:
        raise UnreadableError
    return class_.binary_name
