"""Proving that an edit changes nothing, and never proving it of one that does."""

import pytest

from tasseo.analysis.facts import Facts
from tasseo.differ.equivalence import compare
from tasseo.java.program import read_unit
from tasseo.java.source import Source

CLASS = """
import java.util.*;
final class C {
    int a, b; volatile int flag; int[] cells; C next; List<Integer> log; double real;
    private int twice(int n) { return n + n; }
    private void bump() { a++; }
    %s f(int x, int y, C other, Integer boxed) { %s }
}
"""


def verdict(type_, old, new):
    units = [read_unit(Source("C.java", CLASS % (type_, body))) for body in (old, new)]
    methods = [unit.classes[0].declared("f")[0] for unit in units]
    return compare(*methods, *(Facts([unit]) for unit in units))


@pytest.mark.parametrize(
    ("type_", "old", "new"),
    [
        ("boolean", "return a <= x && x < b;", "if (x < a) return false; return !(x >= b);"),
        ("int", "return x * 2;", "return twice(x);"),
        ("int", "return x > y ? x : y;", "return Math.max(y, x);"),
        ("int", "return (x + y) - y;", "return x;"),
        ("void", "a++; b = x;", "b = x; bump();"),
        ("void", "cells[x] += 1;", "int old = cells[x]; cells[x] = old + 1;"),
        ("void", "if (x > 0) log.add(x); else log.add(y);", "int n = x > 0 ? x : y; log.add(n);"),
        (
            "int",
            'if (x < 0) throw new IllegalArgumentException("x " + x); return x;',
            'if (x >= 0) return x; throw new IllegalArgumentException("x " + x);',
        ),
        ("int", "switch (x) { case 1: return y; default: return 0; }", "return x == 1 ? y : 0;"),
    ],
)
def test_equivalent(type_, old, new):
    assert verdict(type_, old, new).is_equivalent


@pytest.mark.parametrize(
    ("type_", "old", "new"),
    [
        ("boolean", "return x < y;", "return x - y < 0;"),  # overflow
        ("int", "return x / 2;", "return x >> 1;"),
        ("int", "return x / y * 0;", "return 0;"),
        ("boolean", "return Math.abs(x) >= 0;", "return true;"),
        ("long", "return (long) x * y;", "return x * y;"),
        ("int", "a = 1; other.a = 2; return a;", "a = 1; other.a = 2; return 1;"),  # an alias
        ("void", "a = 1; other.b = 2;", "other.b = 2; a = 1;"),  # what a crash leaves behind
        ("void", "a = 1; log.clear();", "log.clear(); a = 1;"),
        ("void", "log.add(x); log.add(y);", "log.add(y); log.add(x);"),
        ("void", "log.remove(x);", "log.remove((Object) x);"),
        ("void", "log.size();", ""),
        ("int", "int n = a; log.clear(); return n;", "log.clear(); return a;"),
        ("boolean", "return real < 1;", "return !(real >= 1);"),  # NaN
        ("double", "return 0.0;", "return -0.0;"),
        ("boolean", "Integer i = x, j = x; return i == j;", "return true;"),
        ("int", "return boxed * 0;", "return 0;"),
        ("int", "return flag - flag;", "return 0;"),
        ("void", "synchronized (this) { a++; }", "a++;"),
        ("void", "try { a = x / y; } catch (ArithmeticException e) { }", "a = x / y;"),
        ("void", "while (x > 0) { }", ""),
        ("void", "assert x > 0;", ""),
        ("String", 'return "" + (char) x;', 'return "" + (int) (char) x;'),
        ("int[]", "return cells;", "return cells.clone();"),
        ("Object", "return new ArrayList<>();", "return new LinkedList<>();"),
        ("void", 'throw new Error("a");', 'throw new Error("b");'),
    ],
)
def test_not_equivalent(type_, old, new):
    assert not verdict(type_, old, new).is_equivalent


def test_the_solver_names_the_number_on_which_they_differ():
    assert 41_152 in verdict("boolean", "return 3L * x == 123_456;", "return false;").hints
