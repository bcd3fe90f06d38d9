"""Several workers and the cache must give what one fresh run gives."""

import pickle
import time

import pytest

from tasseo.api.prove import guess, prove
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.prover.batch import Batch, Request
from tasseo.prover.verifier import Verifier
from tasseo.symbolic.solver import Solver

FILES = {
    "Shop": """package shop;
public final class Shop {
  public int least(int[] prices) { return Sizes.count(prices) + Limits.FLOOR; }
  public int stock() { return new Shelf().stock(); }
  public int sign(int x) { return Math.abs(x % 2); }
}""",
    "Sizes": """package shop;
final class Sizes {
  static int count(int[] a) { int n = 0; for (int x : a) { if (x > 0) n = 1; } return n; }
}""",
    "Limits": "package shop; final class Limits { static final int FLOOR = 0; }",
    "Shelf": """package shop;
final class Shelf {
  private int stock = 3;
  int stock() { return stock; }
}""",
    "Other": "package shop; class Other { int twice(int x) { return x + x; } }",
}
METHODS = ("least", "stock", "sign")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TASSEO_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "shop").mkdir()
    for name, text in FILES.items():
        (folder / f"{name}.java").write_text(text)
    return folder


@pytest.fixture
def ran(monkeypatch):
    """The names of the files that were proved anew."""
    names, run = [], Batch.run

    def spy(self, path, *arguments):
        names.append(path.rpartition("/")[2].removesuffix(".java"))
        return run(self, path, *arguments)

    monkeypatch.setattr(Batch, "run", spy)
    return names


def proved(folder, paths=None, **options):
    points = [
        PointReport("exit", "Shop", each, invariants=[Invariant("return >= 0")]) for each in METHODS
    ]
    claims = Report([FileReport(str(folder / "Shop.java"), points)])
    report = prove(paths or folder, claims, **options)
    return {point.method for _, point, each in report.invariants() if each.evidence == "proved"}


def edit(folder, name, old, new):
    text = FILES.get(name, "")
    assert old in text
    (folder / f"{name}.java").write_text(text.replace(old, new, 1))


def test_workers_and_the_cache_change_nothing(folder):
    fresh = prove(folder).to_json()
    assert '"proved"' in fresh
    assert prove(folder, workers=2, cache=True).to_json() == fresh
    assert prove(folder, cache=True).to_json() == fresh


def test_an_edit_proves_again_only_what_rests_on_it(folder, ran):
    prove(folder, cache=True)
    ran.clear()
    edit(folder, "Other", "x + x; }", "2 * x; } void added() {}")
    prove(folder, cache=True)
    assert ran == ["Other"]


TILL = """class Till {
  private int coins;
  private int clamp(int n) { return n < 0 ? 0 : n > 9 ? 9 : n; }
  void fill(int n) { coins = clamp(n); }
  boolean take() { if (coins == 0) return false; coins--; return true; }
  int first(int[] a, int x) {
    for (int i = 0; i < a.length; i++) if (a[i] == x) return i;
    return -1;
  }
}"""


@pytest.mark.parametrize(
    ("old", "new", "is_asked_again"),
    [
        ("class Till {", "class Till { // moved\n", set()),
        ("a[i] == x", "a[i] > x", {"first"}),
        ("  void fill", "  int next(int n) { return n + 1; }\n  void fill", {"next"}),
        ("n < 0 ? 0", "n < 0 ? -1", None),  # which breaks `coins >= 0` in the other methods
        ("coins == 0", "coins == 1", None),
    ],
)
def test_an_edit_asks_the_solver_only_about_its_methods(
    folder, monkeypatch, old, new, is_asked_again
):
    (path := folder / "Till.java").write_text(TILL)
    assert "this.coins >= 0" in prove(path, cache=True).to_json()
    path.write_text(TILL.replace(old, new))
    fresh, methods, asked = prove(path).to_json(), {}, set()
    verify, check = Verifier.verify, Solver.check

    def verifying(self, graph):
        methods[self._script] = self._method.name
        return verify(self, graph)

    monkeypatch.setattr(Verifier, "verify", verifying)
    monkeypatch.setattr(Solver, "check", lambda s, a: asked.add(methods[s._script]) or check(s, a))
    assert prove(path, cache=True).to_json() == fresh
    assert is_asked_again in (None, asked)


REFLECTION = """void set(Shelf s) throws Exception {
  var f = Shelf.class.getDeclaredField("stock"); f.setAccessible(true); f.set(s, -1); } int"""
NO_LOOP = "package shop; class Sizes { static int count(int[] a) { return 1; } }"
OWN_MATH = "package shop; class Math { static int abs(int x) { return x; } }"


@pytest.mark.parametrize("is_named_alone", [False, True])
@pytest.mark.parametrize(
    ("name", "old", "new", "broken"),
    [
        ("Sizes", "n = 1", "n = -1", "least"),
        ("Limits", "= 0", "= -2", "least"),
        ("Shelf", "= 3", "= -3", "stock"),
        ("Math", "", OWN_MATH, "sign"),
        ("Other", "package shop;", OWN_MATH, "sign"),
    ],
)
def test_an_edit_elsewhere_withdraws_a_proof(folder, is_named_alone, name, old, new, broken):
    paths = folder / "Shop.java" if is_named_alone else folder
    if is_named_alone:  # a neighbour's loop gets no invariant
        (folder / "Sizes.java").write_text(NO_LOOP)
    assert broken in proved(folder, paths, cache=True)
    edit(folder, name, old, new)
    assert broken not in proved(folder, paths, cache=True)


def test_reflection_in_another_file_is_noticed(folder, ran):
    proved(folder, cache=True)
    ran.clear()
    edit(folder, "Other", "int", REFLECTION)
    proved(folder, cache=True)
    assert "Shelf" in ran


def test_a_damaged_entry_is_proved_again(folder, tmp_path):
    assert proved(folder, cache=True) == set(METHODS)
    for entry in (tmp_path / "cache" / "proofs").glob("*.report"):
        entry.write_text(entry.read_text().replace("proved", "stated"))
    assert proved(folder, cache=True) == set(METHODS)
    for entry in (tmp_path / "cache" / "proofs").iterdir():
        entry.write_text("{")
    assert proved(folder, cache=True) == set(METHODS)


def test_a_deadline_that_has_passed_gives_nothing(folder):
    batch = Batch(Request([str(folder / "Shop.java")], "utf-8", 10, guess))
    assert list(batch.prove(deadline=time.monotonic())) == []


def test_a_batch_reaches_a_worker_that_starts_afresh(folder, monkeypatch):
    monkeypatch.setattr("logging.disable", lambda level: None)
    batch = Batch(Request([str(folder / "Shop.java")], "utf-8", 10, guess))
    assert list(pickle.loads(pickle.dumps(batch)).prove()) == list(batch.prove())
