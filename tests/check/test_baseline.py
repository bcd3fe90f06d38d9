"""A mined report as a gate that a team can live with."""

import re

import pytest
from miner.mining import mine_inputs, said, tasseo, write

from tasseo.api.check import check
from tasseo.invariants.goals import find_goals
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.java.points import find_points
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.miner.incidental import is_incidental

CODE = """\
public class Main {
    int total, calls;
    int add(int n) { total += n; calls++; return total; }
    void clear() { total = 0; }
    static int limit() { return 7; }
    public static void main(String[] args) {
        int step = new java.util.Scanner(System.in).nextInt();
        Main main = new Main();
        for (int i = 0; i < 20; i++) { main.add(step); Other.twice(i + limit()); }
        main.clear();
    }
}
"""
OTHER = "class Other { static int twice(int n) { return 2 * n; } }"


@pytest.fixture(scope="module")
def mined(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("baseline"), {"src/Other.java": OTHER})
    report = mine_inputs(folder, CODE, [4])
    for file in report.files:
        file.path = file.path.replace(str(folder), ".")
    return report


@pytest.fixture
def project(mined, tmp_path, monkeypatch):
    files = {"src/Main.java": CODE, "src/Other.java": OTHER, "inputs/0": "4"}
    monkeypatch.chdir(write(tmp_path, files | {"saved.json": mined.to_json()}))
    return tmp_path


def refuted(files):
    return {i.text for _, _, i in Report(files or []).invariants() if i.evidence == "refuted"}


def test_a_value_counts_as_a_contract_only_if_the_method_spells_it(mined):
    incidental = {each.text: bool(each.incidental) for _, _, each in mined.invariants()}
    assert [incidental[text] for text in ("n == 4", "step == 4")] == [True, True]
    assert [incidental[text] for text in ("return == 7", "this.total == 0")] == [False, False]


SHELF = """class Shelf implements Comparable<Shelf> {
    int used, room, visits;
    int[] items;
    int find(int x) {
        visits++;
        for (int i = 0; i < items.length; i++) if (items[i] == x) return i;
        return -1;
    }
    boolean isFull() { return used >= room; }
    public int compareTo(Shelf other) { return 0; }
}"""


@pytest.mark.parametrize(
    ("kind", "text", "is_contract"),
    [
        ("exit", "return < size(this.items[])", True),
        ("exit", "this.visits > orig(this.visits)", True),
        ("exit", "this.room == orig(this.room)", True),
        ("exit", "return >= -1", True),
        ("object", "this.used <= this.room", True),
        ("object", "this.visits <= this.room", False),
        ("exit", "return != this.room", False),
        ("exit", "return % this.room == 0", False),
        ("exit", "(return == -1)  ==>  (this.used == this.room)", False),
        ("exit", "orig(x) >= 0", False),
    ],
)
def test_a_relation_is_a_contract_only_if_the_code_bears_on_it(kind, text, is_contract):
    point = next(each for each in shelf_points() if each.kind == kind)
    assert is_incidental(parse_claim(text, point), point) is not is_contract


def shelf_points():
    return find_points(read_unit(Source("Shelf.java", SHELF)))


def test_a_claim_about_a_removed_field_is_gone(caplog):
    claims = [Invariant(f"this.lost{n} == orig(this.room)", evidence="observed") for n in range(30)]
    saved = Report(
        [FileReport("Shelf.java", [PointReport("exit", "Shelf", "find", invariants=claims)])]
    )
    ((_, gone),) = find_goals(saved, [shelf_points()[0].unit]).gone
    assert gone.invariants == claims
    assert "10 more points or invariants no longer fit the code" in caplog.text


def test_a_new_input_fails_only_a_strict_check(project):
    write(project, {"inputs/1": "9"})
    report = check("src", "saved.json", inputs="inputs")
    assert "n == 4" in refuted(report.outgrown)
    assert not refuted(report.files) and not report.problems
    assert "n == 4" in refuted(check("src", "saved.json", inputs="inputs", strict=True).files)


def test_an_update_accepts_a_change_and_leaves_the_rest(project):
    lines = (project / "saved.json").read_text().splitlines(keepends=True)
    kept = [line for line in lines if '"return == this.total"' not in line]
    assert len(kept) == len(lines) - 1  # an invariant is a line
    changed = CODE.replace("calls++", "calls += 2").replace("return 7", "return 8")
    write(project, {"saved.json": "".join(kept), "src/Main.java": changed})
    gate = ["check", "src", "--include", "Main", "--invariants", "saved.json", "--inputs", "inputs"]
    assert tasseo(*gate, "--update").returncode == 0
    updated = Report.load("saved.json")
    assert "this.calls - orig(this.calls) - 2 == 0" in said(updated, "exit", "add")
    assert "return == this.total" not in said(updated, "exit", "add")
    assert said(updated, "exit", "limit") == {"return == 8"}
    assert said(updated, "exit", "twice")  # of a file that was not asked about
    assert not refuted(check("src", "saved.json", inputs="inputs").files)


def test_an_update_keeps_what_a_person_stated(project):
    text = (project / "saved.json").read_text()
    line = next(each for each in text.splitlines() if '"return == 7"' in each)
    write(project, {"saved.json": text.replace(line, '{"text": "return > 7"},')})
    report = check("src", "saved.json", inputs="inputs", update=True)
    assert refuted(report.files) == said(Report.load("saved.json"), "exit", "limit")


def test_an_update_adds_new_code_and_not_what_was_deleted(project):
    report = Report.load("saved.json")
    report.files = [each for each in report.files if "Other" not in each.path]
    report.files[0].points = [each for each in report.files[0].points if each.method != "clear"]
    changed = CODE.replace("main.clear();", "main.clear(); floor(); Third.ten();").replace(
        "    void clear", "static int floor() { return 3; } int idle() { return 1; }\nvoid clear"
    )
    third = "class Third { static int ten() { return 10; } }"
    write(
        project, {"saved.json": report.to_json(), "src/Main.java": changed, "src/Third.java": third}
    )
    check("src", "saved.json", inputs="inputs", update=True)
    updated = Report.load("saved.json")
    assert said(updated, "exit", "floor") == {"return == 3"}
    assert said(updated, "exit", "ten") == {"return == 10"}
    assert {point.method for _, point, _ in updated.invariants()}.isdisjoint({"clear", "twice"})
    known = {each.class_name: each.methods for each in updated.known}
    assert "floor()" in known["Main"] and "idle()" not in known["Main"]


def test_two_runs_save_the_same_report(tmp_path):
    code = """
    public class Main {
        enum Suit { CLUBS }
        final long born = System.nanoTime();
        public int hashCode() { return Suit.CLUBS.hashCode(); }
        static int limit() { return 123_456_789; }
        static int pick(Object item, int n) {
            if (n % 2 == 0) return 0;
            return n;
        }
        public static void main(String[] args) {
            Main main = new Main();
            Object[] items = java.util.stream.Stream.generate(Object::new).limit(3000).toArray();
            for (int i = 0; i < 30_000; i++) pick(items[i % 3000], i % 4);
            for (int i = 0; i < 20; i++) limit();
            for (int i = 0; i < 20; i++) main.hashCode();
        }
    }"""
    first, second = (mine_inputs(tmp_path, code, [0]) for _ in range(2))
    assert first.to_json() == second.to_json()
    assert said(first, "exit", "limit") == {"return == 123456789"}
    assert not re.search(r"\d{7}", " ".join(said(first, "exit", "hashCode")))


def test_a_suppressed_invariant_does_not_fail_the_gate(project):
    write(project, {"src/Main.java": CODE.replace("return 7", "return 8")})
    settings = 'paths = "src"\nbaseline = "saved.json"\n'
    write(project, {"tasseo.toml": settings})
    assert tasseo("check", "--inputs", "inputs").returncode == 1
    write(project, {"tasseo.toml": settings + '[[suppress]]\nmethod = "limit"'})
    assert tasseo("check", "--inputs", "inputs").returncode == 0
