"""The encodings never rule out what Java computes, and with exact facts allow nothing else."""

import math
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from tasseo.java.literals import convert, fold
from tasseo.java.model import DOUBLE, INT, LONG, Expr, Type
from tasseo.symbolic import floats, integers
from tasseo.symbolic.smt import REAL, Detail, Script, and_, eq, not_, number
from tasseo.symbolic.solver import Solver, new_context

CONTEXT = new_context()
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def values_of(type_):
    low, high = integers.range_of(type_)
    return st.sampled_from([low, high, -1, 0, 1, 2, 31, 64, 255]) | st.integers(low, high)


def answer(script, formula, detail=Detail.EXACT):
    solver = Solver(script, CONTEXT, detail)
    return solver.check([solver.name(formula)])


@quick
@given(st.data(), st.sampled_from([INT, LONG]), st.sampled_from([*"+-*/%&|^", "<<", ">>", ">>>"]))
def test_integer_operators(data, type_, op):
    a, b = data.draw(values_of(type_)), data.draw(values_of(type_))
    real = fold(op, type_, (Expr("literal", type_, value=a), Expr("literal", type_, value=b)))
    if real is None:  # a division by zero
        return
    script, terms, pinned = Script(), [], []
    for value in (a, b):
        is_constant = data.draw(st.booleans())
        unknown = script.limit(script.fresh("Int"), *integers.range_of(type_))
        terms.append(number(value) if is_constant else unknown)
        pinned.append(eq(unknown, number(value)))
    is_right = eq(integers.operate(script, op, *terms, type_), number(real))
    assert answer(script, and_(*pinned, is_right), Detail.CHEAP) == "sat"
    if op not in "&|^":  # Z3 is slow to turn integers into bits
        assert answer(script, and_(*pinned, is_right)) != "unsat"
        assert answer(script, and_(*pinned, not_(is_right))) != "sat"


def java_double(op, a, b):
    if op == "/" and b == 0:
        return math.nan if a == 0 or math.isnan(a) else math.inf * a * math.copysign(1, b)
    return {"+": a + b, "-": a - b, "*": a * b, "/": a / (b or 1)}[op]


@quick
@given(st.floats(), st.sampled_from("+-*/"), st.floats())
def test_double_operators(a, op, b):
    script = Script()
    found = floats.operate(
        script, op, floats.constant(script, a), floats.constant(script, b), DOUBLE
    )
    assert answer(script, eq(found, floats.constant(script, java_double(op, a, b)))) == "sat"


@quick
@given(
    st.floats(allow_nan=False, allow_infinity=False),
    st.sampled_from(["byte", "char", "int", "long"]),
)
def test_doubles_saturate_and_then_narrow(value, name):
    script = Script()
    found = floats.to_integer(script, floats.constant(script, value), Type(name))
    assert answer(script, not_(eq(found, number(convert(value, Type(name)))))) == "unsat"


@quick
@given(values_of(LONG))
def test_longs_round_to_doubles(value):
    script = Script()
    found = floats.from_integer(script, number(value), LONG, Type("double"))
    solver = Solver(script, CONTEXT)
    name = solver.name(found, REAL)
    assert solver.check([solver.name(eq(found, floats.constant(script, float(value))))]) == "sat"
    assert solver.value(name) == Fraction(float(value))
