"""Polynomial equalities are mined where the code keeps them, and nowhere else."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from miner.mining import mine_inputs, said

from tasseo.api.check import check
from tasseo.api.prove import prove
from tasseo.invariants.polynomials import Polynomial
from tasseo.invariants.report import Report
from tasseo.miner.nullspace import has_linear_factor, relations

CODE = """
import java.util.Random;
public class Main {
    static int divide(int x, int y) {
        int q = 0, r = x;
        while (r >= y) { r -= y; q++; }
        return q;
    }
    static int cube(int n) {
        int x = 0, y = 1, z = 6;
        for (int i = 0; i < n; i++) { x += y; y += z; z += 6; }
        return x;
    }
    static int times(int a, int b) {
        int x = a, z = 0;
        for (int y = b; y > 0; y--) z += x;
        return z;
    }
    static int either(int a, int b, int n) {
        int u = a, v = b;
        for (int i = 0; i < n; i++) { if (a % 2 == 0) u += i % 7; else v += i % 5; }
        return u;
    }
    static int rare(int a, int b) { int p = a * b; return a == 777 ? p + 1 : p; }
    public static void main(String[] args) {
        Random r = new Random(1);
        for (int k = 0; k < 80; k++) {
            divide(r.nextInt(300), 1 + r.nextInt(30));
            cube(r.nextInt(40));
            times(k % 8 == 0 ? r.nextInt() : r.nextInt(99), r.nextInt(30));
            either(r.nextInt(99), r.nextInt(99), r.nextInt(30));
        }
        for (int k = 0; k < 30000; k++) rare(k == 20011 ? 777 : r.nextInt(700), r.nextInt(700));
    }
}
"""


@pytest.fixture(scope="module")
def mined(tmp_path_factory):
    folder = tmp_path_factory.mktemp("polynomials")
    return folder, mine_inputs(folder, CODE)


def is_product(text):
    factors = [part.split(" * ") for part in text.replace(" - ", " + ").split(" + ")]
    return any(sum(not word.split()[-1].isdigit() for word in each) > 1 for each in factors)


def products(report, kind, method):
    return set(filter(is_product, said(report, kind, method)))


def test_a_minimal_basis_is_found(mined):
    _, report = mined
    assert products(report, "loop", "divide") == {"x == q * y + r"}
    assert products(report, "loop", "cube") == {"x == i * i * i", "y == 3 * i * i + 3 * i + 1"}
    assert products(report, "exit", "cube") == {"\\result == n * n * n"}


def test_an_identity_survives_wrapping(mined):
    assert products(mined[1], "exit", "times") == {"\\result == a * b"}


def test_a_choice_between_two_equations_is_no_identity(mined):
    assert products(mined[1], "loop", "either") == set()


def test_one_visit_in_thousands_refutes_it(mined):
    assert products(mined[1], "exit", "rare") == set()


def test_they_are_checked_and_proved(mined, tmp_path):
    folder, report = mined
    (tmp_path / "mined.json").write_text(report.to_json())
    saved = Report.load(tmp_path / "mined.json")
    for point in saved.files[0].points:
        point.invariants = [
            e for e in point.invariants if point.kind == "loop" and is_product(e.text)
        ]
    checked = check(folder / "src", saved, inputs=folder / "inputs")
    assert {each.evidence for _, _, each in checked.invariants()} == {"observed"}
    proved = [each.evidence for _, _, each in prove(folder / "src", saved).invariants()]
    assert proved == ["proved"] * 4


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(-9, 9), min_size=4, max_size=4))
def test_the_null_space_gives_back_the_polynomial(factors):
    a, b = np.random.default_rng(0).integers(-50, 50, (2, 40))
    c = factors[0] + factors[1] * a + factors[2] * a * b + factors[3] * b * b
    (found,) = relations(np.stack([a, b, c], axis=1), [(), (0,), (1,), (0, 1), (1, 1), (2,)])
    parts = zip([(), (0,), (0, 1), (1, 1)], factors, strict=True)
    assert found == Polynomial.of(2) - Polynomial.summed(parts)


def test_linear_factors_are_told():
    x, y, z = map(Polynomial.of, range(3))
    assert has_linear_factor((x - y) * (z * z - x))
    assert not has_linear_factor(x * y - z)
