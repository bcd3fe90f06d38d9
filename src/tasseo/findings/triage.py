"""Whose fault an exception is.

An exception that a `throw` statement made never gets here. What the JVM or the JDK raised is a bug
unless the code announces it, asked for it, or merely handed on a bad value of the caller's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any

from tasseo.findings import promises
from tasseo.findings.guards import CHECK, is_guarded, is_refusing
from tasseo.findings.origins import Link, link_of
from tasseo.findings.stacks import Frame, Site, Sources, activation_of
from tasseo.findings.wiring import is_bean, is_struct, is_wired
from tasseo.java.code import expressions
from tasseo.java.model import CHAR, NULL, Expr, Method
from tasseo.java.syntax import text_of

_ASKED_TO_THROW = re.compile(rf"{CHECK.pattern}|\w+Exact|orElseThrow")
# The JDK says so of text that it cannot read, in the very way that a guard would.
_MALFORMED = frozenset(
    {"NumberFormatException", "DateTimeParseException", "PatternSyntaxException"}
    | {"InputMismatchException", "IllegalCharsetNameException", "UnsupportedCharsetException"}
    | {"ZoneRulesException", "InvalidPathException"}
)
_READS_TEXT = re.compile(r"parse\w*|decode|valueOf|of|\w+Pattern|fromString|forName|create|compile")
_ITERATORS = ("Iterator", "ListIterator", "Enumeration", "Scanner", "StringTokenizer")
_READS_NEXT, _TELLS_OF_NEXT = re.compile(r"next\w*"), re.compile(r"has(Next|More)\w*")
_EXHAUSTED = frozenset({"IndexOutOfBoundsException", "NoSuchElementException"})
_FULL = frozenset(
    {"BufferOverflowException", "BufferUnderflowException", "ReadOnlyBufferException"}
)
_CONSUMABLES = ("Stream", "Buffer", "Appendable")
# The operators that refuse their second operand.
_RAISED_BY = {
    "index": "IndexOutOfBoundsException",
    **dict.fromkeys("/%", "ArithmeticException"),
}
_SIZE = re.compile(r"size|length|len$|width|height|count|capacity|limit|index|pos$", re.IGNORECASE)
_ENDS_LIFE = ("close", "dispose", "destroy", "shutdown")
_ROUNDINGS = ("RoundingMode", "MathContext")
_FREEZES = re.compile(r"unmodifiable|immutable|readOnly|freeze", re.IGNORECASE)
_OF_NAN = re.compile(r"NaN|[fF]inite|INFINITY")
_BY_ZERO = re.compile(r"zero|undefined|not positive", re.IGNORECASE)
_OVERFLOW = re.compile(r"overflow|underflow|too large|out of .*range", re.IGNORECASE)


class Verdict(Enum):
    BUG = "bug"
    INTENDED = "intended"  # it is how the code refuses such a call
    MISUSE = "misuse"  # the call may be against the rules, and then anything may happen


@dataclass(frozen=True)
class Crash:
    """What `Crashes.java` says of a call that threw, or did not end."""

    lineage: tuple[str, ...]  # the exception's class and its superclasses
    message: str
    frames: tuple[Frame, ...]  # the innermost first
    operations: tuple[str, ...]  # all those of the sequence, with the one that failed last
    traits: frozenset[str]  # of the sequence's values, as in `Usage.Trait`

    @classmethod
    def from_json(cls, detail: Mapping[str, Any]) -> Crash:
        frames = tuple(Frame(*each) for each in detail["frames"])
        names, traits = tuple(detail["operations"]), frozenset(detail["traits"])
        return cls(tuple(detail["lineage"]), detail["message"], frames, names, traits)

    @property
    def names(self) -> set[str]:
        return {re.split(r"[.$]", each)[-1] for each in self.lineage}


def judge(crash: Crash, sources: Sources) -> Verdict:
    sites = sources.sites(crash.frames)
    if not sites:  # a method that the class inherits from a library
        return Verdict.INTENDED
    called = sources.called(crash.operations)
    running = dict.fromkeys(
        [*sources.called(crash.operations[-1:]), *(each.method for each in sites)]
    )
    if any(promises.announces(each, crash.names, "NULL" in crash.traits) for each in running):
        return Verdict.INTENDED
    entry = sites[-1].method
    if entry.is_main or any(_is_fed_nonsense(crash, each) for each in {entry, *called}):
        return Verdict.MISUSE
    is_frozen = any(_FREEZES.search(each.name) for each in called)
    if is_frozen and "UnsupportedOperationException" in crash.names:
        return Verdict.INTENDED
    if "AssertionError" in crash.names:
        return Verdict.BUG if _is_assert(sites) else Verdict.INTENDED
    if "StackOverflowError" in crash.names:
        return judge_hang(crash, sources)
    if _is_asked_for(crash, sites[0]) or _is_handed_on(crash, sites):
        return Verdict.INTENDED
    if "NullPointerException" in crash.names and _is_unfinished(crash, sites, sources):
        return Verdict.MISUSE
    if any(_may_be_absurd(crash, each) for each in {entry, *called}):
        return Verdict.MISUSE
    return Verdict.MISUSE if _may_break_rule(called, entry) else Verdict.BUG


def judge_hang(crash: Crash, sources: Sources) -> Verdict:
    sites, called = sources.sites(crash.frames), sources.called(crash.operations)
    if not sites or any(map(promises.may_be_endless, {*called, *(s.method for s in sites)})):
        return Verdict.MISUSE
    return Verdict.MISUSE if _may_break_rule(called, sites[-1].method) else Verdict.BUG


def _is_unfinished(crash: Crash, sites: list[Site], sources: Sources) -> bool:
    """Whether it uses an object that a framework should have wired, or hands over an empty bean."""
    made = sources.classes(each.removesuffix("#<init>()") for each in crash.operations)
    running = {each for site in sites for each in site.method.owner.outwards()}
    called = {each.owner for each in sources.called(crash.operations)}
    beans = (each for each in made if running.isdisjoint(each.lineage) and is_bean(each))
    return any(map(is_wired, {*running, *called, *made})) or any(beans) or any(map(is_struct, made))


def _may_break_rule(called: list[Method], entry: Method) -> bool:
    if any(each.name in _ENDS_LIFE and _drops_parts(each) for each in called[:-1]):
        return True
    asking = map(promises.asks_unchecked_of_arguments, {*called, entry})
    constructors = (each for each in called if each.kind == "constructor")
    return any(asking) or any(map(promises.asks_unchecked_of_caller, {entry, *constructors}))


def _drops_parts(method: Method) -> bool:
    """A reader that is closed is gone, whereas an account that is closed can still be asked."""
    return any(each.op == "=" and each.args[1].type == NULL for each in method.expressions)


def _is_fed_nonsense(crash: Crash, method: Method) -> bool:
    """A NaN that the method never speaks of, or our lambda in place of a factory of objects."""
    types = [each.type for each in method.parameters]
    if "NOT_A_NUMBER" in crash.traits and not _OF_NAN.search(text_of(method.node)):
        return any(each.unboxed.name in ("double", "float") for each in types)
    functions = (each.declaration for each in types if each.declaration)
    made = (m.result for each in functions if each.is_interface for m in each.methods if not m.body)
    return "LAMBDA" in crash.traits and any(each.declaration for each in made)


def _may_be_absurd(crash: Crash, method: Method) -> bool:
    """A huge number, or a negative size, is legal only if a guard has let it pass."""
    return any(
        ("HUGE" in crash.traits and not is_guarded(method, each))
        or ("NEGATIVE" in crash.traits and _SIZE.search(each.name) and not is_refusing(method))
        for each in method.parameters
        if each.type.is_integral
    )


def _is_assert(sites: list[Site]) -> bool:
    return any(each.node.type == "assert_statement" for each in sites[0].statements)


def _is_asked_for(crash: Crash, site: Site) -> bool:
    """Whether the line throws, asks the JDK to throw, or stands in for the JDK's own method."""
    if site.callee is None:  # in the words that the JVM would use
        return any(each.op == "new" and each.type.name in crash.names for each in site.expressions)
    if _ASKED_TO_THROW.fullmatch(site.callee.method):
        return True
    has_mode = any(e.type.name.endswith(_ROUNDINGS) for call in site.calls for e in call.args)
    if has_mode and crash.message == "Rounding necessary":  # so the mode was one that allows none
        return True
    if "NullPointerException" in crash.names:
        return False
    forwards = site.callee.method == site.method.name and len(site.method.returns) <= 1
    return (
        forwards
        and not site.method.loops
        and not promises.promises_a_result_when_empty(site.method)
    )


def _is_handed_on(crash: Crash, sites: list[Site]) -> bool:
    """Whether what was refused is the caller's own value, so that the refusal serves as a guard."""
    names, site = crash.names, sites[0]
    if "NullPointerException" in names and "NULL" not in crash.traits:
        return False
    is_plain = not crash.traits & {"NEGATIVE", "HUGE", "NULL"}
    if is_plain and promises.promises_a_result_when_odd(sites[-1].method):
        return False
    if _is_spent(crash, sites):
        return True
    is_of_text = any(map(_reads_text, site.calls))
    if names & _MALFORMED or (is_of_text and "IndexOutOfBoundsException" not in names):
        takes_letters = any(each.type == CHAR for each in sites[-1].method.parameters)
        has_text = takes_letters or "TEXT" in crash.traits
        return has_text and not re.search(r"\bnull\b", crash.message)
    if "HUGE" in crash.traits and (_is_overflow(crash) or _counts_to_argument(site)):
        return True
    activation = activation_of(sites)
    is_of_range = any(each.name in ("subList", "copyOfRange") for each in site.calls)
    loosest = Link.SHIFTED if is_of_range or "IndexOutOfBoundsException" in names else Link.SAME
    loosest = Link.CLAMPED if crash.traits & {"NEGATIVE", "HUGE"} else loosest
    return any(
        link_of(each, activation) <= loosest
        or (each.op == "field" and each.type.name in _ITERATORS)
        for each in _refused(crash, site)
    )


def _is_spent(crash: Crash, sites: list[Site]) -> bool:
    """Whether the caller has read past an end, or given a stream or a buffer that is used up."""
    entry = sites[-1].method
    if _READS_NEXT.fullmatch(entry.name) and crash.names & _EXHAUSTED:
        return any(_TELLS_OF_NEXT.fullmatch(each) for each in entry.owner.method_names)
    is_spent = crash.names & _FULL or "already been operated upon" in crash.message
    given = (each for method in (entry, *entry.owner.declared("new")) for each in method.parameters)
    return bool(is_spent) and any(each.type.name.endswith(_CONSUMABLES) for each in given)


def _is_overflow(crash: Crash) -> bool:
    """The JDK's own check of a range, or a size that has wrapped around."""
    is_arithmetic = "ArithmeticException" in crash.names and _OVERFLOW.search(crash.message)
    sizes = {"NegativeArraySizeException", "IllegalArgumentException", "DateTimeException"}
    return bool(is_arithmetic or crash.names & sizes)


def _counts_to_argument(site: Site) -> bool:
    """Whether the line is in a loop whose length an argument gives, as a size."""
    limits = expressions(*(loop.condition for loop in site.loops))
    return any(each.variable in site.method.parameters and each.type.is_integral for each in limits)


def _refused(crash: Crash, site: Site) -> Iterator[Expr]:
    """The values on the line that the exception may be about."""
    names = crash.names
    if site.callee is not None:
        for call in site.calls:
            yield from _refused_by_call(crash, call)
        return
    for each in site.expressions:
        if _RAISED_BY.get(each.op.removesuffix("=")) in names:
            yield each.args[1]
            yield from filter(partial(_is_row, site), each.args[:1])
        elif each.op == "new[]" and "NegativeArraySizeException" in names:
            yield from each.args
        elif each.target and each.target.op == "index" and "NullPointerException" not in names:
            # A buffer that is too small, or of too narrow a class.
            yield each.target.args[0]


def _is_row(site: Site, array: Expr) -> bool:
    """A table's rows have a shape that no type can state, so a short one is the caller's fault."""
    items = {loop.item for loop in site.loops if loop.item}
    return bool(array.type.dimensions) and (array.op == "index" or array.variable in items)


def _refused_by_call(crash: Crash, call: Expr) -> list[Expr]:
    names = crash.names
    if "ArithmeticException" in names:
        divisor = call.args[-1:] if call.name.startswith(("floor", "ceil")) else call.args[:1]
        return [*divisor] if _BY_ZERO.search(crash.message) or call.name != "divide" else []
    if names & {"NoSuchElementException", "ConcurrentModificationException", "EmptyStackException"}:
        return [each for each in call.operands[:1] if each.type.name in _ITERATORS]
    if names & {"UnsupportedOperationException", "IllegalStateException"}:
        return [*call.operands[:1]]
    if "NullPointerException" in names:  # the caller's own collection refuses what the code allows
        return [call.receiver] if call.receiver and call.receiver.type.arguments else []
    numbers = [each for each in call.args if each.type.unboxed.is_primitive]
    if "IndexOutOfBoundsException" in names:
        return [*numbers, *call.args[2:3]] if call.name == "arraycopy" else numbers
    is_about_numbers = numbers and names & {"IllegalArgumentException", "DateTimeException"}
    return (
        numbers if is_about_numbers or "NegativeArraySizeException" in names else [*call.operands]
    )


def _reads_text(call: Expr) -> bool:
    is_format = call.op == "new" and call.type.name.endswith("Format")
    is_reader = is_format or _READS_TEXT.fullmatch(call.name)
    return bool(is_reader) and any(e.type.name in ("String", "CharSequence") for e in call.args)
