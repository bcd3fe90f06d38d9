"""One method's points to speak of, and random claims and samples for them."""

import re
from functools import cache

import numpy as np
from hypothesis import strategies as st

from tasseo.invariants.notation import parse_claim
from tasseo.invariants.samples import Samples
from tasseo.java.points import find_points
from tasseo.java.program import read_unit
from tasseo.java.source import Source

CODE = """
import java.util.*;
class Shop {
    static int opened;
    static class Node { int key; Node next; }
    int size;
    int[] stock;
    Node head;
    int f(int x, int y, int z, int[] a, int[] b, long big, double d, double e, boolean ok, char c,
          String s, Integer box, Node p, List<Integer> list, Map<String, Long> map, int[][] grid,
          String[] words, int größe) {
        int unset;
        for (int i = 0; i < x; i++) unset = i;
        return 0;
    }
    static void g(int n) { }
}
"""


@cache
def point(kind, method="f"):
    points = find_points(read_unit(Source("Shop.java", CODE)))
    return next(p for p in points if p.kind == kind and p.method_name in (method, None))


def claim(text, kind="entry"):
    return parse_claim(text, point(kind))


# Every form of claim: N is an integer term, S a sequence, K a constant, R a relation, O an order.
FORMS = [
    *("N R K", "N R N", "N R N-1", "N one of { K, K }", "N is a power of 2", "N - N + 1 == 0"),
    *("N - 2 * N == 0", "N % N == 0", "N == N**2", "N in S"),
    *("S elements R K", "S elements O N", "S elements == N", "S elements one of { K, K }"),
    *("S == []", "S == [K]", "S one of { [], [0, K] }", "S sorted by O", "S elements are equal"),
    *("S == S", "S O S (elementwise)", "S O S (lexically)"),
    *("S is a subset of S", "S is a subsequence of S", "S is the reverse of S"),
]


def random_claim(random, integers, sequences):
    orders = ["<", "<=", ">", ">="]
    fillers = {"N": integers, "S": sequences, "K": ["-1", "0", "1", "2"], "O": orders}
    fillers["R"] = [*orders, "==", "!="]
    return re.sub("[NSKRO]", lambda hole: random.choice(fillers[hole[0]]), random.choice(FORMS))


def claims_of(integers, sequences):
    simple = st.randoms(use_true_random=True).map(lambda r: random_claim(r, integers, sequences))
    arrows = st.sampled_from(["==>", "<==>"])
    return simple | st.builds("({})  {}  ({})".format, simple, arrows, simple)


@cache
def every_small_state():
    """A row for each small value of x, y, a and b in which x is an index of a."""
    arrays = [(), *((u,) for u in range(3)), *((u, v) for u in range(-1, 3) for v in range(3))]
    arrays += [(0, 1, 2), (2, 1, 0), (1, 1, 1)]
    pool, starts = [0], {}
    for array in arrays:
        starts[array] = len(pool)
        pool += [len(array), *array]
    rows = [
        (x, y, starts[a], len(a), starts[b], len(b))
        for a in arrays
        for x in range(len(a))
        for y in range(-2, 5)
        for b in arrays
    ]
    names = ["x == 0", "y == 0", "a[] == []", "size(a[]) == 0", "b[] == []", "size(b[]) == 0"]
    columns = {claim(text).terms[0]: column for column, text in enumerate(names)}
    words = np.array(rows, np.int64)
    runs = np.zeros(len(rows), np.int64)
    return Samples(columns, words, np.ones(words.shape, bool), runs, np.array(pool, np.int64))
