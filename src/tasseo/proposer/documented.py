"""The claims that a method's Javadoc makes in plain form."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tasseo.java.javadoc import javadoc_of
from tasseo.java.members import overridden
from tasseo.java.model import STRING, Method, Variable

_NEVER_NULL = re.compile(r"\b(never|not|non)[ -](be |returns? )?null\b", re.I)
_MAY_BE_NULL = re.compile(r"\b(or null|null (if|when|for)|(if|when|unless) [^,.;]*not null)", re.I)
_FILLER = re.compile(r"\b(?:the|given|specified|supplied|parameter|argument|input|either)\s+", re.I)
_TESTS = {
    "null": "== null",
    "negative": "< 0",
    "positive": "> 0",
    "strictly positive": "> 0",
    "non-positive": "<= 0",
    "zero": "== 0",
}
_RELATIONS = {
    "less than or equal to": "<=",
    "greater than or equal to": ">=",
    "less than": "<",
    "smaller than": "<",
    "greater than": ">",
    "larger than": ">",
    "equal to": "==",
}
_CODE = re.compile(r"[\w.()+\- ]+ ?(?:[<>]=?|[=!]=) ?[\w.()+\- ]+")


def throws(method: Method) -> Iterator[tuple[str, str]]:
    """Each `@throws X if ...` that can be read: the class, and the condition in Java."""
    parameters = {each.name: each for each in method.parameters}
    for exception, text in javadoc_of(method.node).throws:
        sentence = re.match(r"(?:if|when) (.+?)(?:\.\s|\.?$)", _FILLER.sub("", text), re.I)
        if sentence and (when := _condition(sentence[1], parameters)):
            yield exception, when


def is_never_null(method: Method) -> bool:
    for each in (method, *(above for above in overridden(method) if not above.owner.is_library)):
        if text := javadoc_of(each.node).result:
            return bool(_NEVER_NULL.search(text)) and not _MAY_BE_NULL.search(text)
    return False


def _condition(text: str, parameters: dict[str, Variable]) -> str | None:
    """Of `a or b is null`, `a is null or empty` and `a < 0 or b < 0`, the parts that make sense."""
    text = text.replace("than or equal", "than_or_equal")  # that "or" separates no parts
    tests: list[str] = []
    subjects: list[Variable] = []
    is_told = False  # whether the subjects have had their predicate
    for part in re.split(r",? or (?:if )?|, | \|\| ", text):
        part = part.replace("than_or_equal", "than or equal")
        name, predicate = re.fullmatch(r"(\w*)(?: is| are)? ?(.*)", part).groups()  # type: ignore[union-attr]
        if _CODE.fullmatch(part):
            tests.append(part)
            continue
        if name in parameters:
            subjects, is_told = [*([] if is_told else subjects), parameters[name]], False
        else:
            predicate = part.removeprefix("is ")
        if predicate:
            tests += filter(None, (_test(each, predicate) for each in subjects))
            is_told = True
    return " || ".join(tests) or None


def _test(subject: Variable, predicate: str) -> str | None:
    name, plain = subject.name, predicate.removeprefix("not ")
    test = f"{name} {_TESTS[plain]}" if plain in _TESTS else None
    if plain == "empty":
        test = f"{name}.length == 0" if subject.type.dimensions else f"{name}.isEmpty()"
    elif plain == "blank" and subject.type == STRING:
        test = f"{name}.isBlank()"
    for words, op in _RELATIONS.items():
        if test is None and (other := re.fullmatch(rf"{words} (-?[\w.]+)", plain)):
            test = f"{name} {op} {'0' if other[1] in ('zero', '-zero') else other[1]}"
    return test if test is None or plain == predicate else f"!({test})"
