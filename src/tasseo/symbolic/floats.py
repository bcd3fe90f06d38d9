"""Java's floats and doubles, as reals with two infinities and NaN placed beyond all of them.

Comparisons are exact. Of arithmetic we know when it gives NaN, and that rounding keeps order.
The two zeros are one real here, so nothing may be concluded that would tell them apart.
"""

import math
from fractions import Fraction

from tasseo.java.model import DOUBLE, FLOAT, INT, LONG, Type
from tasseo.symbolic import integers, smt
from tasseo.symbolic.smt import (
    REAL,
    Detail,
    Script,
    Smt,
    and_,
    eq,
    implies,
    ite,
    le,
    lt,
    not_,
    number,
    or_,
    relate,
)

ZERO = "0.0"
_INFINITY = f"{2**1025}.0"
_NAN = f"{2**1026}.0"
_NAMES = {"+": "sum", "*": "product", "/": "ratio", "%": "rest"}
_MANTISSA_BITS = {"float": 24, "double": 53}


def _infinity(script: Script) -> Smt:
    return script.define(REAL, f"(+ {_INFINITY})")


def constant(script: Script, value: float) -> Smt:
    if math.isnan(value):
        return script.define(REAL, f"(+ {_NAN})")
    if math.isinf(value):
        return _infinity(script) if value > 0 else f"(- {_infinity(script)})"
    top, bottom = abs(value).as_integer_ratio()
    size = f"{top}.0" if bottom == 1 else f"(/ {top}.0 {bottom}.0)"
    return script.define(REAL, f"(- {size})" if value < 0 else size)


def admit(script: Script, term: Smt) -> Smt:
    """Notes that the term is a float or a double."""
    return script.know(term, le(f"(- {_infinity(script)})", term))


def is_nan(script: Script, term: Smt) -> Smt:
    return lt(_infinity(script), term)


def is_infinite(script: Script, term: Smt) -> Smt:
    return or_(eq(term, _infinity(script)), eq(term, f"(- {_infinity(script)})"))


def compare(script: Script, a: Smt, op: str, b: Smt) -> Smt:
    if op == "!=":
        return not_(compare(script, a, "==", b))
    return and_(not_(is_nan(script, a)), not_(is_nan(script, b)), relate(a, op, b))


def negate(script: Script, a: Smt) -> Smt:
    return script.define(REAL, ite(is_nan(script, a), a, f"(- {a})"))


def _rounds(result: Smt, exact: Smt, *marks: Smt) -> Smt:
    """Rounding never crosses a value that the type can hold."""
    sides = [(mark, op) for mark in marks for op in ("<=", ">=")]
    return and_(*(implies(relate(exact, op, m), relate(result, op, m)) for m, op in sides))


def operate(script: Script, op: str, a: Smt, b: Smt, type_: Type) -> Smt:
    if op == "-":
        return operate(script, "+", a, negate(script, b), type_)
    name = f"{_NAMES[op]}_{type_.name}"
    result = script.apply(name, REAL, a, b, sorts=f"{REAL} {REAL}")
    if op == "/":  # the sign of a zero divisor decides which infinity it is
        result = script.define(REAL, ite(eq(b, ZERO), script.fresh(REAL), result))
    admit(script, result)
    if op == "%":
        return result
    a_is_endless, b_is_endless = is_infinite(script, a), is_infinite(script, b)
    if op == "+":
        is_undefined = and_(a_is_endless, b_is_endless, not_(eq(a, b)))
        otherwise = _rounds(result, f"(+ {a} {b})", ZERO, a, b)
    else:
        if op == "*":
            is_undefined = or_(and_(a_is_endless, eq(b, ZERO)), and_(b_is_endless, eq(a, ZERO)))
        else:
            is_undefined = or_(and_(a_is_endless, b_is_endless), and_(eq(a, ZERO), eq(b, ZERO)))
        sign = ite(eq(lt(ZERO, a), lt(ZERO, b)), le(ZERO, result), le(result, ZERO))
        is_zero = or_(eq(a, ZERO), eq(b, ZERO)) if op == "*" else eq(a, ZERO)
        otherwise = ite(is_zero, eq(result, ZERO), or_(eq(b, ZERO), sign))
    gives_nan = or_(is_nan(script, a), is_nan(script, b), is_undefined)
    script.know(result, eq(is_nan(script, result), gives_nan), or_(gives_nan, otherwise))
    is_special = or_(gives_nan, a_is_endless, b_is_endless, eq(b, ZERO))
    return script.know(result, or_(is_special, eq(result, f"({op} {a} {b})")), detail=Detail.ROUGH)


def from_integer(script: Script, term: Smt, source: Type, target: Type) -> Smt:
    exact, limit = f"(to_real {term})", 2 ** _MANTISSA_BITS[target.name]
    low, high = script.bounds(term, integers.range_of(source))
    if -limit <= low and high <= limit:
        return script.define(REAL, exact)
    result = script.apply(f"to_{target.name}", REAL, term)
    marks = [constant(script, float(each)) for each in (-(2**63), -limit, limit, 2**63)]
    is_small = le(number(-limit), term, number(limit))
    script.know(result, implies(is_small, eq(result, exact)), _rounds(result, exact, *marks))
    return script.know(result, eq(result, exact), detail=Detail.ROUGH)


def to_integer(script: Script, term: Smt, target: Type) -> Smt:
    """Java saturates at the ends of `int` or `long`, and only then narrows."""
    low, high = integers.range_of(LONG if target == LONG else INT)
    whole = ite(le(ZERO, term), f"(to_int {term})", f"(- (to_int (- {term})))")
    whole = ite(le(f"{high}.0", term), number(high), whole)
    whole = ite(le(term, f"(- {-low}.0)"), number(low), whole)
    name = script.define(smt.INT, ite(is_nan(script, term), "0", whole))
    return integers.narrow(script, script.note_bounds(name, low, high), target)


def convert(script: Script, term: Smt, source: Type, target: Type) -> Smt:
    if (source, target) != (DOUBLE, FLOAT):
        return term
    result = admit(script, script.apply("rounded", REAL, term, sorts=REAL))
    kept = _rounds(result, term, ZERO, "1.0")
    script.know(result, eq(is_nan(script, result), is_nan(script, term)), kept)
    return script.know(result, eq(result, term), detail=Detail.ROUGH)


def decode(value: Fraction) -> float:
    """The double that a model's real stands for, or one near it."""
    if abs(value) < 2**1023:
        return float(value)
    return math.nan if value > 2**1025 else math.inf if value > 0 else -math.inf
