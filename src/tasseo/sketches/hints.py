"""What a task says beyond its types: the words of its name, and facts about its examples.

A fact is a hint when it holds in every example to which it applies. A new fact is one more row.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from tasseo.sketches.signature import Signature, words_of

Case = Mapping[str, Any]  # {"args": [...], "returns": ..., "after": {...}}, as in a task file

# Facts are as plain in a few small examples as in many large ones, and model time is search time.
MAX_CASES = 20
MAX_ELEMENTS = 200

_Items = Sequence[Any]

_TEXT = re.compile(r'"((?:[^"\\]|\\.)*)"')


def _is_subsequence(part: _Items, whole: _Items) -> bool:
    rest = iter(whole)
    return all(item in rest for item in part)


def _tally(items: _Items) -> Counter[str]:
    return Counter(map(repr, items))


def _is_sorted(items: _Items) -> bool:
    return _are_alike(items) and all(a <= b for a, b in pairwise(items))


def _are_alike(items: _Items) -> bool:
    return all(map(_is_number, items)) or all(isinstance(item, str) for item in items)


def _is_number(value: object) -> bool:
    """Whether a value is a double, or an integer that a long can hold."""
    return isinstance(value, float) or (type(value) is int and value.bit_length() <= 64)


_OF_NUMBER: dict[str, Callable[[Any], bool]] = {
    "natural": lambda out: out >= 0,
    "positive": lambda out: out > 0,
    "minus one at least": lambda out: out >= -1,
    "digit": lambda out: 0 <= out <= 9,
    "whole": lambda out: out % 1 == 0,
    "power of two": lambda out: isinstance(out, int) and out.bit_count() <= 1,
}
_OF_ITEMS: dict[str, Callable[[_Items], bool]] = {
    "sorted": _is_sorted,
    "descending": lambda out: _is_sorted(out[::-1]),
    "distinct": lambda out: len(_tally(out)) == len(out),
    "pair": lambda out: len(out) == 2,
    "never empty": lambda out: len(out) > 0,
}
_OF_TEXT: dict[str, Callable[[str], bool]] = {
    "digits": lambda out: not out or out.isdigit(),
    "binary": lambda out: set(out) <= {"0", "1"},
    "upper": lambda out: out == out.upper(),
    "lower": lambda out: out == out.lower(),
    "no space": lambda out: " " not in out,
}
_NUMBER_TO_NUMBER: dict[str, Callable[[Any, Any], bool]] = {
    "at most": lambda arg, out: abs(out) <= abs(arg),
    "at least": lambda arg, out: abs(out) >= abs(arg),
    "within square": lambda arg, out: abs(out) <= (abs(arg) + 1) * (abs(arg) + 1),
    "within digit sum": lambda arg, out: abs(out) <= 9 * len(str(arg)),
    "divisor": lambda arg, out: not out or arg % out == 0,
    "multiple": lambda arg, out: not arg or out % arg == 0,
}
_ITEMS_TO_NUMBER: dict[str, Callable[[_Items, Any], bool]] = {
    "within length": lambda arg, out: -1 <= out <= len(arg),
    "within pairs": lambda arg, out: 0 <= out <= len(arg) ** 2,
    "element": lambda arg, out: out in list(arg) or out in (0, -1),
    "above elements": lambda arg, out: all(_is_number(item) and item <= out for item in arg),
    "below elements": lambda arg, out: all(_is_number(item) and item >= out for item in arg),
}
_NUMBER_TO_ITEMS: dict[str, Callable[[Any, _Items], bool]] = {
    "that long": lambda arg, out: len(out) == max(arg, 0),
    "no longer": lambda arg, out: len(out) <= abs(arg) + 1,
}
_ITEMS_TO_ITEMS: dict[str, Callable[[_Items, _Items], bool]] = {
    "same length": lambda arg, out: len(out) == len(arg),
    "one shorter": lambda arg, out: len(out) == max(len(arg) - 1, 0),
    "no longer": lambda arg, out: len(out) <= len(arg),
    "no shorter": lambda arg, out: len(out) >= len(arg),
    "subset": lambda arg, out: _tally(out).keys() <= _tally(arg).keys(),
    "superset": lambda arg, out: _tally(out).keys() >= _tally(arg).keys(),
    "permutation": lambda arg, out: _tally(out) == _tally(arg),
    "subsequence": lambda arg, out: _is_subsequence(out, arg),
    "supersequence": lambda arg, out: _is_subsequence(arg, out),
    "prefix": lambda arg, out: out == arg[: len(out)],
    "suffix": lambda arg, out: out[::-1] == arg[::-1][: len(out)],
    "same start": lambda arg, out: out[:1] == arg[:1],
    "reversed": lambda arg, out: out == arg[::-1],
}
_TEXT_TO_TEXT: dict[str, Callable[[str, str], bool]] = {
    "substring": lambda arg, out: out in arg,
    "other case": lambda arg, out: out.lower() == arg.lower(),
}


# What only one example need show, in the JSON of its arguments or of its result.
_SIGNS = {
    "null": r"\bnull\b",
    "empty": r'""|\[\]|\{\}',
    "negative": r"(?<![\w\"])-\d",
    "date": r"\d{4}-\d\d-\d\d",
    "time": r"\d:\d\d",
    "padded number": r"(?<![\d.])0\d",
    "two decimals": r"\d\.\d\d(?!\d)",
    "long fraction": r"\.\d{6}",
    "digits in text": r'"[^",]*\d[^",]*"',
    "hexadecimal": r'"#?(?=\w*\d)(?=\w*[a-fA-F])[\da-fA-F]+"',
    "capitals": r"[A-Z]{2}",
    "words": r"[a-z] [a-zA-Z]",
    "outer space": r'" +\w|\w +"',
}


def hints_of(signature: Signature, cases: Sequence[Case] = ()) -> list[str]:
    return [*name_hints(signature), *_facts_of_all(cases)]


def example_hints(cases: Sequence[Case]) -> list[str]:
    """The facts of all the examples, and the signs in any. The member model reads both."""
    signs = {sign for case in islice(cases, MAX_CASES) for sign in _signs_in(case)}
    return [*_facts_of_all(cases), *sorted(signs)]


def _signs_in(case: Case) -> Iterator[str]:
    if "throws" in case:
        yield "throws"
        return
    given, made = (json.dumps(value, default=str) for value in (case["args"], _result_of(case)))
    for side, text in (("argument", given), ("result", made)):
        yield from (f"{side}:{name}" for name, sign in _SIGNS.items() if re.search(sign, text))
    before, after = (set(re.findall(r"\W", "".join(_TEXT.findall(each)))) for each in (given, made))
    yield from (f"adds:{mark}" for mark in after - before)
    yield from (f"drops:{mark}" for mark in before - after)


def _facts_of_all(cases: Sequence[Case]) -> list[str]:
    verdicts: dict[str, bool] = {}
    for case in islice(cases, MAX_CASES):
        for fact, holds in _facts_of(case):
            verdicts[fact] = verdicts.get(fact, True) and holds
    return sorted(fact for fact, holds in verdicts.items() if holds)


def name_hints(signature: Signature) -> list[str]:
    return [f"name:{word}" for word in stems_of(signature.name)]


def stems_of(identifier: str) -> list[str]:
    """The distinct words of a name, in the singular."""
    words = (
        word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word
        for word in words_of(identifier)
    )
    return list(dict.fromkeys(words))


def _result_of(case: Case) -> Any:
    return case.get("returns", next(iter(case.get("after", {}).values()), None))


def _facts_of(case: Case) -> Iterator[tuple[str, bool]]:
    out = _result_of(case)
    for label, table in _tables(None, out):
        yield from ((f"{label}:{name}", fact(out)) for name, fact in table.items())
    related = set()
    for arg in case["args"]:
        if arg is None:
            continue
        for label, table in _tables(arg, out):
            if label not in related:  # only the first argument of each kind
                related.add(label)
                yield from ((f"{label}:{name}", fact(arg, out)) for name, fact in table.items())


def _tables(arg: object, out: object) -> Iterator[tuple[str, Mapping[str, Callable[..., bool]]]]:
    """The facts that apply to a result alone (`arg` is None), or to an argument and a result."""
    for given in _kinds_of(arg):
        for made in _kinds_of(out):
            if table := _TABLES.get((given, made)):
                yield f"{given}>{made}", table


def _kinds_of(value: object) -> tuple[str, ...]:
    if isinstance(value, str | list) and len(value) <= MAX_ELEMENTS:
        return ("items", "text") if isinstance(value, str) else ("items",)
    return ("",) if value is None else ("number",) if _is_number(value) else ()


_TABLES: dict[tuple[str, str], Mapping[str, Callable[..., bool]]] = {
    ("", "number"): _OF_NUMBER,
    ("", "items"): _OF_ITEMS,
    ("", "text"): _OF_TEXT,
    ("number", "number"): _NUMBER_TO_NUMBER,
    ("number", "items"): _NUMBER_TO_ITEMS,
    ("items", "number"): _ITEMS_TO_NUMBER,
    ("items", "items"): _ITEMS_TO_ITEMS,
    ("text", "text"): _TEXT_TO_TEXT,
}
