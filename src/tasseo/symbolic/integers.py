"""Java's integral arithmetic, over mathematical integers that are wrapped after each step.

Sums, and small constant factors and divisors, are exact. The rest is an uninterpreted function
with cheap lemmas about sign and size, and with its definition held back as `Detail.EXACT`.
"""

from tasseo.java.literals import wrap
from tasseo.java.model import Type
from tasseo.java.type_names import BITS
from tasseo.symbolic.smt import (
    FALSE,
    INT,
    NO_OVERFLOW,
    Detail,
    Script,
    Smt,
    and_,
    eq,
    implies,
    ite,
    le,
    lt,
    minus,
    not_,
    number,
    or_,
    plus,
    value_of,
)

# Exact division by more than this, such as by 1_000_000_007, slows Z3 and seldom helps a proof.
_MAX_EXACT_DIVISOR = 1024
_ANY = (-(2**200), 2**200)
_BITWISE = {"&": "bvand", "|": "bvor", "^": "bvxor"}


def range_of(type_: Type) -> tuple[int, int]:
    bits = BITS[type_.name]
    return (0, 2**bits - 1) if type_.name == "char" else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)


def narrow(script: Script, exact: Smt, type_: Type, watched: Smt = FALSE) -> Smt:
    """The value wrapped into the type. Where `watched` holds, wrapping counts as an overflow."""
    if (constant := value_of(exact)) is not None:
        return number(wrap(constant, type_))
    (low, high), (least, most) = range_of(type_), script.bounds(exact, _ANY)
    if low <= least and most <= high:
        return exact
    modulus = high - low + 1
    fits = le(number(low), exact, number(high))
    if low - modulus <= least and most <= high + modulus:
        body = exact
        if most > high:
            body = ite(lt(number(high), exact), minus(exact, number(modulus)), body)
        if least < low:
            body = ite(lt(exact, number(low)), plus(exact, number(modulus)), body)
        name = script.note_bounds(script.define(INT, body), low, high)
    else:
        name = script.limit(script.apply(f"narrow_{type_.name}", INT, exact), low, high)
        script.know(name, implies(fits, eq(name, exact)))
        wrapped = plus(f"(mod {minus(exact, number(low))} {modulus})", number(low))
        script.know(name, eq(name, wrapped), detail=Detail.EXACT)
    return script.know(name, implies(and_(NO_OVERFLOW, watched), fits))


def add(script: Script, a: Smt, b: Smt) -> Smt:
    (low, high), (least, most) = script.bounds(a, _ANY), script.bounds(b, _ANY)
    return script.note_bounds(script.define(INT, plus(a, b)), low + least, high + most)


def subtract(script: Script, a: Smt, b: Smt) -> Smt:
    (low, high), (least, most) = script.bounds(a, _ANY), script.bounds(b, _ANY)
    return script.note_bounds(script.define(INT, minus(a, b)), low - most, high - least)


def magnitude(term: Smt) -> Smt:
    constant = value_of(term)
    return f"(abs {term})" if constant is None else number(abs(constant))


def multiply(script: Script, a: Smt, b: Smt) -> Smt:
    corners = [x * y for x in script.bounds(a, _ANY) for y in script.bounds(b, _ANY)]
    if min(corners) == max(corners):
        return number(corners[0])
    if value_of(a) is not None or value_of(b) is not None:
        return script.note_bounds(script.define(INT, f"(* {a} {b})"), min(corners), max(corners))
    product = script.limit(script.apply("times", INT, *sorted((a, b))), min(corners), max(corners))
    is_zero = or_(eq(a, "0"), eq(b, "0"))
    script.know(
        product,
        eq(product, script.apply("times", INT, *sorted((a, b), reverse=True))),
        eq(is_zero, eq(product, "0")),
        or_(is_zero, eq(lt("0", product), eq(lt("0", a), lt("0", b)))),
        or_(is_zero, le(minus(plus(magnitude(a), magnitude(b)), "1"), magnitude(product))),
        implies(eq(a, "1"), eq(product, b)),
        implies(eq(b, "1"), eq(product, a)),
    )
    return script.know(product, eq(product, f"(* {a} {b})"), detail=Detail.EXACT)


def _truncated(a: Smt, b: Smt) -> Smt:
    """SMT-LIB's `div` leaves a remainder that is never negative; Java's rounds toward zero."""
    return ite(le("0", a), f"(div {a} {b})", f"(- (div (- {a}) {b}))")


def quotient(script: Script, a: Smt, b: Smt) -> Smt:
    """Before wrapping. Nothing is said of a division by zero, which the caller has ruled out."""
    divisor, ends = value_of(b), script.bounds(a, _ANY)
    if divisor:
        low, high = sorted(abs(x) // abs(divisor) * (1 if x * divisor > 0 else -1) for x in ends)
        if low == high:
            return number(low)
        if abs(divisor) <= _MAX_EXACT_DIVISOR:
            return script.note_bounds(script.define(INT, _truncated(a, b)), low, high)
    else:
        high = max(map(abs, ends))
        low = -high
    result = script.limit(script.apply("quotient", INT, a, b), low, high)
    size, is_zero = magnitude(result), eq(result, "0")
    lemmas = and_(
        eq(is_zero, lt(magnitude(a), magnitude(b))),
        or_(is_zero, eq(lt("0", result), eq(lt("0", a), lt("0", b)))),
        ite(eq(magnitude(b), "1"), eq(size, magnitude(a)), le(f"(* 2 {size})", magnitude(a))),
    )
    script.know(result, or_(eq(b, "0"), lemmas))
    return script.know(result, or_(eq(b, "0"), eq(result, _truncated(a, b))), detail=Detail.EXACT)


def remainder(script: Script, a: Smt, b: Smt) -> Smt:
    divisor, (least, most) = value_of(b), script.bounds(a, _ANY)
    limit = max(1, *map(abs, script.bounds(b, _ANY))) - 1
    low, high = max(-limit, min(least, 0)), min(limit, max(most, 0))
    if divisor and least == most:
        return number(abs(least) % abs(divisor) * (1 if least > 0 else -1))
    exact = ite(le("0", a), f"(mod {a} {b})", f"(- (mod (- {a}) {b}))")
    if divisor and abs(divisor) <= _MAX_EXACT_DIVISOR:
        return script.note_bounds(script.define(INT, exact), low, high)
    result = script.limit(script.apply("remainder", INT, a, b), low, high)
    size, top, bottom = magnitude(result), magnitude(a), magnitude(b)
    lemmas = and_(
        lt(size, bottom),
        ite(le("0", a), le("0", result), le(result, "0")),
        ite(lt(top, bottom), eq(result, a), le(size, minus(top, bottom))),
    )
    script.know(result, or_(eq(b, "0"), lemmas))
    return script.know(result, or_(eq(b, "0"), eq(result, exact)), detail=Detail.EXACT)


def _bitwise(script: Script, op: str, a: Smt, b: Smt, type_: Type) -> Smt:
    x, y = value_of(a), value_of(b)
    if x is not None and y is not None:
        return number({"&": x & y, "|": x | y, "^": x ^ y}[op])
    if x is not None:
        return _bitwise(script, op, b, a, type_)
    if op == "&" and y is not None and y >= 0 and y & (y + 1) == 0:
        return script.note_bounds(script.define(INT, f"(mod {a} {y + 1})"), 0, y)
    result = script.apply(_BITWISE[op] + "_of", INT, *sorted((a, b)))
    low, high = range_of(type_)
    script.limit(result, low, high)
    mirrored = script.apply(_BITWISE[op] + "_of", INT, *sorted((a, b), reverse=True))
    script.know(result, eq(result, mirrored))
    is_a, is_b, is_result = (lt(each, "0") for each in (a, b, result))
    if op == "&":
        lemmas = [eq(is_result, and_(is_a, is_b))]
        lemmas += [or_(lt(each, "0"), le(result, each)) for each in (a, b)]
        if b == narrow(script, subtract(script, a, "1"), type_):  # the test for a power of two
            powers = (eq(a, str(2**n)) for n in range(BITS[type_.name] - 1))
            lemmas.append(or_(le(a, "0"), eq(eq(result, "0"), or_(*powers))))
    elif op == "|":
        lemmas = [eq(is_result, or_(is_a, is_b))]
        lemmas += [or_(is_a, is_b, and_(le(a, result), le(b, result), le(result, plus(a, b))))]
    else:
        lemmas = [eq(is_result, not_(eq(is_a, is_b))), eq(eq(result, "0"), eq(a, b))]
        lemmas += [or_(is_a, is_b, le(result, plus(a, b)))]
    bits = f"(_ int2bv {BITS[type_.name]})"
    exact = eq(f"({bits} {result})", f"({_BITWISE[op]} ({bits} {a}) ({bits} {b}))")
    return script.know(script.know(result, *lemmas), exact, detail=Detail.EXACT)


def _shifted_by(script: Script, op: str, a: Smt, distance: int, type_: Type) -> Smt:
    if distance == 0:
        return a
    if op == "<<":
        return narrow(script, multiply(script, a, number(2**distance)), type_)
    low, high = script.bounds(a, range_of(type_))
    if op == ">>>" and low < 0:
        modulus = 2 ** BITS[type_.name]
        a, low, high = ite(lt(a, "0"), plus(a, number(modulus)), a), 0, modulus - 1
    if low == high:
        return number(low >> distance)
    name = script.define(INT, f"(div {a} {2**distance})")
    return script.note_bounds(name, low >> distance, high >> distance)


def _shift(script: Script, op: str, a: Smt, b: Smt, type_: Type) -> Smt:
    bits = BITS[type_.name]
    if (constant := value_of(b)) is not None:
        return _shifted_by(script, op, a, constant % bits, type_)
    distance = script.define(INT, f"(mod {b} {bits})")
    name = {"<<": "left", ">>": "right", ">>>": "unsigned"}[op]
    result = script.limit(script.apply(f"{name}_{bits}", INT, a, distance), *range_of(type_))
    cases = [
        implies(eq(distance, str(each)), eq(result, _shifted_by(script, op, a, each, type_)))
        for each in range(bits)
    ]
    script.know(result, *cases, detail=Detail.CHEAP if value_of(a) is not None else Detail.EXACT)
    script.know(result, cases[0])
    if op != "<<":
        script.know(result, implies(le("0", a), le("0", result, a)))
    if op == ">>":
        script.know(result, implies(lt(a, "0"), le(a, result, number(-1))))
    return result


def operate(script: Script, op: str, a: Smt, b: Smt, type_: Type, watched: Smt = FALSE) -> Smt:
    """A binary operator on operands that have been promoted to `int` or `long`."""
    if op in _BITWISE:
        return _bitwise(script, op, a, b, type_)
    if op in ("<<", ">>", ">>>"):
        return _shift(script, op, a, b, type_)
    exact = {"+": add, "-": subtract, "*": multiply, "/": quotient, "%": remainder}[op]
    return narrow(script, exact(script, a, b), type_, watched)
