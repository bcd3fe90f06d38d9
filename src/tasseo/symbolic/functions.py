"""Calls whose code is not followed, as uninterpreted functions: equal operands, equal results.

An immutable object stands there by its *identity*: a number that it shares with all that equal it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce

from tasseo.analysis.exceptions import UNCHECKED
from tasseo.analysis.immutables import is_constant, is_enum, is_immutable
from tasseo.java.model import BOOLEAN, CHAR, LONG, NULL, STRING, Expr, Type
from tasseo.java.subtypes import class_of
from tasseo.java.type_names import BOXES
from tasseo.symbolic import floats
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.memory import Value, sort_of
from tasseo.symbolic.smt import BOOL, INT, REAL, TRUE, Smt, and_, eq, exists, ite, lt, not_

# Our reals do not tell 0.0 from -0.0, and nor do these.
_BLIND_TO_SIGN = frozenset(
    {"sqrt", "cbrt", "floor", "ceil", "rint", "round", "signum", "exp", "log", "log10", "hypot"}
    | {"sin", "cos", "tan", "toRadians", "toDegrees", "isInfinite", "isFinite"}
)
# The classes whose objects lie on a line, where those that are equal have one place.
_ON_A_LINE = frozenset(
    {"LocalDate", "LocalTime", "LocalDateTime", "Instant", "Duration", "Year", "YearMonth"}
)

Operand = tuple[Smt, str]  # a term and its sort


def identity(m: Machine, value: Value) -> Smt:
    """Null's is 0."""
    (term, type_), content = value, value.type.unboxed
    if type_.is_among(BOXES) and sort_of(content) != REAL:
        number = m.unbox(term, content)
        name, number = content.name, ite(number, "1", "0") if content == BOOLEAN else number
    elif is_enum(type_):
        name, number = "enum", term
    else:
        return "0" if type_ == NULL else m.text(term)
    found = m.script.apply(f"identity_of_{name}", INT, number)
    m.script.know(found, exists(found), eq(m.script.apply(f"{name}_in", INT, found), number))
    return m.script.define(INT, ite(exists(term), found, "0"))


def operand(m: Machine, value: Value) -> Operand:
    is_number = value.type.is_primitive
    return (value.term, sort_of(value.type)) if is_number else (identity(m, value), INT)


def has_no_zero(operands: Iterable[Operand]) -> Smt:
    """Only then do equal reals stand for one double."""
    return and_(*(not_(eq(term, floats.ZERO)) for term, sort in operands if sort == REAL))


def applied(m: Machine, key: object, sort: str, operands: Sequence[Operand]) -> Smt:
    terms, sorts = zip(*operands or [("0", INT)], strict=True)
    return m.script.apply(f"f_{m.number((key, sort, sorts))}", sort, *terms, sorts=" ".join(sorts))


def is_result(m: Machine, key: object, operands: Sequence[Operand], result: Value) -> Smt:
    """That the function gives the result, or for an immutable object one that equals it."""
    if not (is_immutable(result.type) or is_enum(result.type)):
        return TRUE
    term, sort = operand(m, result)
    return eq(term, applied(m, key, sort, operands))


def returns(m: Machine, key: object, operands: Sequence[Operand]) -> Smt:
    """That the function throws nothing."""
    return applied(m, (key, "returns"), BOOL, operands)


class JdkFunction:
    """One call of a method for which `immutables.is_function` holds."""

    def __init__(self, m: Machine, call: Expr, values: list[Value]) -> None:
        self._m, self._call, self._values = m, call, values
        self._operands = [operand(m, each) for each in values]
        is_exact = call.name in _BLIND_TO_SIGN
        self._is_known = TRUE if is_exact else has_no_zero(self._operands)

    def exactly(self) -> Value | None:
        """The result of a test for equality or order."""
        m, name, values = self._m, self._call.name, self._values
        if len(values) != 2 or any(each.type.is_primitive for each in values):
            return None
        (one, _), (other, _) = self._operands
        if name == "equals":
            return Value(m.script.define(BOOL, eq(one, other)), BOOLEAN)
        class_ = class_of(values[0].type)
        is_on_line = class_ and class_.name in _ON_A_LINE and class_ is class_of(values[1].type)
        if name not in ("isBefore", "isAfter", "compareTo") or not is_on_line:
            return None
        m.require(exists(values[1].term), UNCHECKED)
        here, there = self._place(one), self._place(other)
        if name != "compareTo":
            return Value(lt(here, there) if name == "isBefore" else lt(there, here), BOOLEAN)
        sign = self.result(self._call.type)
        m.assume(eq(lt(sign.term, "0"), lt(here, there)), eq(lt("0", sign.term), lt(there, here)))
        return sign

    def _place(self, identity_: Smt) -> Smt:
        script = self._m.script
        place = script.apply("place", INT, identity_)
        return script.know(place, eq(script.apply("at_place", INT, place), identity_))

    def may_throw(self) -> None:
        m = self._m
        known = returns(m, self._call.library, self._operands)
        m.throw_unless(ite(self._is_known, known, m.script.fresh(BOOL)), UNCHECKED)

    def result(self, type_: Type, is_object: bool = False) -> Value:
        m, class_ = self._m, class_of(type_)
        is_object |= class_ is not None and class_.package in ("java.time", "java.math")
        found = (
            m.unknown_object(type_) if is_object and not type_.is_primitive else m.unknown(type_)
        )
        is_equal = is_result(m, self._call.library, self._operands, found)
        m.assume(ite(self._is_known, is_equal, TRUE))
        return found


def jdk_constant(m: Machine, read: Expr) -> Value | None:
    """A field such as `BigDecimal.ZERO`."""
    if not is_constant(read) or read.receiver is None or read.type.is_primitive:
        return None
    term = applied(m, (class_of(read.receiver.type), read.name), INT, [])
    return Value(m.script.know(term, lt("0", term)), read.type)


def printed(m: Machine, value: Value) -> Smt | None:
    """The identity of the value's text, if nothing but the value decides that."""
    type_ = value.type
    if type_ == STRING:
        return ite(exists(value.term), m.text(value.term), m.text(m.literal("null")))
    if not is_immutable(type_) or sort_of(type_) == REAL:
        return None
    kind = type_ if type_ in (CHAR, BOOLEAN) else LONG if type_.is_primitive else STRING
    return applied(m, ("printed", kind), INT, [operand(m, value)])


def concatenated(m: Machine, parts: list[Value]) -> Smt:
    """The string that the parts make, which is a new object or an old one."""
    string, texts = m.immutable(), [printed(m, each) for each in parts]
    for part in (each.term for each in parts if each.type == STRING):
        m.script.know(string, ite(exists(part), not_(lt(m.length(string), m.length(part))), TRUE))
    if None not in texts:
        whole = reduce(lambda a, b: m.script.apply("joined", INT, a, b), filter(None, texts))
        m.script.know(string, eq(m.text(string), whole))
    return string
