"""Names that say what a test shows, such as `withdrawThrowsIllegalStateWhenClosed`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence

from tasseo.invariants.report import Finding
from tasseo.java.code import walk
from tasseo.java.model import NULL, Expr, If, Method, Type
from tasseo.suites.examples import Example

_OPERATORS = ("==", "!=", "<", "<=", ">", ">=")
_WORDS = ("Is", "IsNot", "IsBelow", "IsAtMost", "Exceeds", "IsAtLeast")
_WORDS_FOR_ZERO = ("Zero", "NotZero", "Negative", "NotPositive", "Positive", "NotNegative")
_RELATIONS = dict(zip(_OPERATORS, _WORDS, strict=True))
_SIGNS = dict(zip(_OPERATORS, _WORDS_FOR_ZERO, strict=True))
_EDGES = ("Null", "Empty", "Zero", "Max", "Min", "NaN")
_MAX_NAME = 80


def test_names(examples: Sequence[Example]) -> list[str]:
    """Each name has the method and the outcome, and as much more as sets it apart."""
    names = [_stem(each.method) + _outcome(each) + _circumstance(each) for each in examples]
    details: tuple[Callable[[Example], str], ...] = _edges, _history, _values, _overload
    for detail in details:
        longer = [
            name + more if more not in name and len(name + more) <= _MAX_NAME else name
            for name, more in zip(names, map(detail, examples), strict=True)
        ]
        ways = Counter(name for name, _ in set(zip(names, longer, strict=True)))
        names = [more if ways[name] > 1 else name for name, more in zip(names, longer, strict=True)]
    return numbered(names)


def numbered(names: Sequence[str]) -> list[str]:
    seen = Counter[str]()
    found = []
    for name in names:
        seen[name] += 1
        found.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return found


def for_finding(finding: Finding) -> str:
    is_constructor = finding.method == finding.class_name.rpartition(".")[2]
    stem = f"new{finding.method}" if is_constructor else finding.method
    if finding.kind == "crash":
        return f"{stem}ShouldNotThrow{_exception_word(finding.exception or '')}"
    return f"{stem}ShouldEnd" if finding.kind == "hang" else f"{stem}ShouldKeepItsContract"


def _stem(method: Method) -> str:
    return f"new{method.owner.name}" if method.kind == "constructor" else method.name


def _exception_word(name: str) -> str:
    simple = re.split(r"[.$]", name)[-1]
    return simple.removesuffix("Exception") or simple


def _outcome(example: Example) -> str:
    method, checks = example.method, example.checks
    for check in checks:
        if check.subject == "exception":
            return f"Throws{_exception_word(check.name)}"
        if check.subject == "result" and method.kind != "constructor":
            return f"Returns{check.value or _type_word(method.result)}"
    if states := [each for each in checks if each.subject == "state"]:
        state = max(states, key=lambda each: each.is_changed)
        name = method.parameters[state.argument].name if state.argument >= 0 else state.name
        if method.kind == "constructor":
            return f"Sets{_word(name)}"
        return ("Changes" if state.is_changed else "Keeps") + _word(name)
    return "Completes"


def _circumstance(example: Example) -> str:
    if guard := _guard(example):
        return f"Unless{guard[3:]}" if re.match("Not[A-Z]", guard) else f"When{guard}"
    throws = any(each.subject == "exception" for each in example.checks)
    if throws or "Null" in example.arguments:
        return _edges(example) or _history(example) or _values(example)
    return ""


def _guard(example: Example) -> str:
    """The condition of the `if` around the `throw`, if it is short and in the class's terms."""
    site = example.guard
    if site is None or site.method.owner.top is not example.method.owner.top:
        return ""
    around = [
        each
        for each in walk(site.method.body)
        if isinstance(each, If) and each.then.line <= site.line <= each.then.node.end_point[0] + 1
    ]
    return _condition(around[-1].condition) if around else ""


def _condition(test: Expr) -> str:
    if test.op == "!":
        inner = _term(test.args[0])
        return f"Not{inner}" if inner else ""
    if test.op not in _RELATIONS:
        return _term(test)
    left, right = test.args
    if right.type == NULL:
        relation = f"{_RELATIONS[test.op]}Null"
    elif right.op == "literal" and right.value == 0:
        relation = f"Is{_SIGNS[test.op]}"
    else:
        relation = _term(right) and _RELATIONS[test.op] + _term(right)
    return _term(left) + relation if _term(left) and relation else ""


def _term(value: Expr) -> str:
    if value.op == "literal":
        return str(value.value) if type(value.value) is int and value.type.name != "char" else ""
    if value.op in ("local", "field"):
        return _word(value.variable.name if value.variable else value.name)
    holder = value.receiver if value.op == "call" else next(iter(value.args), None)
    owner = _term(holder) if holder else ""
    if value.op == "call":
        return owner + _word(value.name) if owner else _word(value.name).removeprefix("Is")
    return f"{owner}Length" if owner and value.op == "length" else ""


def _edges(example: Example) -> str:
    words = ("Negative" if each.startswith("Minus") else each for each in example.arguments)
    pairs = zip(words, example.method.parameters, strict=False)
    odd = [word + _word(each.name) for word, each in pairs if word in (*_EDGES, "Negative")]
    return f"For{'And'.join(odd[:2])}" if odd else ""


def _history(example: Example) -> str:
    return f"After{_word(example.earlier[-1])}" if example.earlier else ""


def _values(example: Example) -> str:
    words = [each for each in example.arguments if each and each not in _EDGES]
    return f"Given{'And'.join(words[:3])}" if words else ""


def _overload(example: Example) -> str:
    words = [_type_word(each.type) for each in example.method.parameters]
    return f"Of{'And'.join(words)}" if words else ""


def _type_word(type_: Type) -> str:
    word = "Value" if type_.variable else _word(type_.name)
    return f"{word}Array" if type_.dimensions else word


def _word(name: str) -> str:
    """`MAX_SIZE`, `maxSize` and `getMaxSize` all give `MaxSize`."""
    name = re.sub(r"^get(?=[A-Z])", "", name.rpartition(".")[2])
    parts = re.findall(r"[^\W_]+", name.lower() if name.isupper() else name)
    return "".join(each[0].upper() + each[1:] for each in parts)
