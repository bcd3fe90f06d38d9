"""The miner's NumPy and the compiled Java forms are two routes to one verdict."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from check.random_programs import program, random_class
from invariants.speaking import random_claim

from tasseo.api.check import check
from tasseo.api.mine import mine
from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.java.points import find_points
from tasseo.java.program import Program
from tasseo.miner.program import build
from tasseo.miner.trace import Trace
from tasseo.runtime.harness import Harness, Launch, Limits
from tasseo.runtime.jdk import find_jdk


def lay_out(folder, seeds, runs):
    """The first class has a run that is too long for the miner to propose from all of it."""
    classes = {f"R{seed}": random_class(f"R{seed}", seed, seed == seeds[0]) for seed in seeds}
    (folder / "Main.java").write_text(program(classes))
    for name, numbers in runs.items():
        (folder / name).mkdir()
        for number in numbers:
            (folder / name / str(number)).write_text(str(number))
    return folder / "Main.java"


def unproven(report):
    for _, point, _ in report.invariants():
        point.invariants[:] = [replace(each, evidence="stated") for each in point.invariants]
    return report


def test_every_mined_invariant_compiles_and_holds_at_every_visit(tmp_path, caplog):
    source = lay_out(tmp_path, range(8), {"inputs": [1, 2]})
    mined = mine(source, inputs=tmp_path / "inputs", timeout=120)
    checked = check(source, unproven(mined), inputs=tmp_path / "inputs", timeout=120)

    def findings(report):
        return [(p.line, p.kind, each.text, each.samples) for _, p, each in report.invariants()]

    assert not caplog.text
    assert [each for _, _, each in checked.invariants() if each.evidence != "observed"] == []
    assert findings(checked) == findings(mined)
    assert len({each.kind for _, _, each in mined.invariants()}) >= 11


def compare_routes(source, report, inputs):
    """Asserts that both routes refute the same claims, and returns whether they did, for each."""
    checked = check(source, report, inputs=inputs, timeout=120, strict=True)
    by_java = {(p.line, p.column, p.kind, i.text): i for _, p, i in checked.invariants()}
    unit = Program([str(source)]).unit(str(source))
    with Harness(find_jdk()) as harness:
        built = build([unit], harness, source.with_name("scratch"))
        launch = Launch("Main", (built.classes,), built.trace_folder)
        for number, stdin in enumerate(inputs.iterdir()):
            harness.run(launch, number, stdin, Limits(120))
    trace = Trace(built.trace_folder, built.plan)
    recorded = {(p.line, p.column, p.kind): p for p in built.files[0].points if p.kind != "return"}
    verdicts, differences = [], []
    for goal in find_goals(report, [unit]).files[0]:
        place = goal.point.line, goal.point.column, goal.point.kind
        if place not in recorded:
            continue
        try:
            chunks = trace.visits(recorded[place], trace.runs).chunks()
            is_false = any(len(goal.claim.counterexamples(chunk)) for chunk in chunks)
        except KeyError:
            continue  # the recorder gave up one of its terms, such as a list that holds null
        invariant = by_java[*place, goal.invariant.text]
        if (invariant.evidence == "refuted") != is_false:
            differences.append((place, invariant.text, invariant.counterexample))
        verdicts.append(is_false)
    assert not differences, "\n".join(map(str, differences))
    return verdicts


def test_both_routes_refute_the_same_mined_claims_on_other_inputs(tmp_path):
    source = lay_out(tmp_path, range(20, 24), {"few": [1], "others": [2, 3]})
    guessed = mine(source, inputs=tmp_path / "few", timeout=120)
    verdicts = compare_routes(source, guessed, tmp_path / "others")
    assert min(verdicts.count(True), verdicts.count(False)) > 50


HOLDERS = """
import java.util.*;
public class Main {
    static void f(int i, long n, char c, Integer box, int[] a, long[] w, char[] t, short[] h,
            Long[] boxes, List<Integer> list, Deque<Character> deque, int[][] grid, double d,
            float f, double[] reals, float[] singles, List<Double> doubles) {
        a[0]++; list.add(0, 2); grid[0][0] = 0; reals[0] = 2; i++; w = null;
    }
    public static void main(String[] args) {
        f(1, 2, (char) 1, 0, new int[] {0, 1, 2}, new long[] {2, 1}, new char[] {1, 1},
            new short[0], new Long[] {1L, 2L}, new ArrayList<>(List.of(1)),
            new ArrayDeque<>(List.of((char) 2)),
            new int[][] {{1}, null, {2}}, 1, 0.5f, new double[] {0.5, 1}, new float[] {0.5f, 1},
            new ArrayList<>(List.of(1.0, 0.5)));
    }
}"""
INTEGERS = [
    *("i", "n", "c", "orig(box.intValue())", "a[i]", "orig(a[0])", "list[i]", "orig(list[i])"),
    *("t[c]", "boxes[i]", "size(deque[])", "orig(size(list[]))", "sum(t[])", "max(w[])"),
    *("w[n-1]", "min(orig(a[0..i]))", "sum(grid[][])"),
]
SEQUENCES = [
    *("a[]", "orig(a[])", "w[]", "t[]", "h[]", "boxes[]", "list[]", "orig(list[])", "deque[]"),
    *("grid[][]", "orig(grid[][])", "a[i..]", "w[0..n-1]", "orig(t[0..i])", "list[i..n]", "h[i..]"),
]
REALS = ["d", "f", "reals[i]", "orig(singles[0])", "doubles[i]"]
REAL_SEQUENCES = ["reals[]", "orig(reals[])", "singles[]", "doubles[]", "singles[i..]"]


def test_both_routes_agree_on_every_form_of_claim_about_every_kind_of_holder(tmp_path, caplog):
    source = lay_out(tmp_path, [], {"inputs": [1]})
    source.write_text(HOLDERS)
    exit_ = next(p for p in find_points(Program([]).unit(str(source))) if p.kind == "exit")
    random, texts = Random(0), set()
    for terms in [(INTEGERS, SEQUENCES)] * 500 + [(REALS, REAL_SEQUENCES)] * 200:
        text = random_claim(random, *terms)
        if random.random() < 0.15:
            text = f"({text}) {random.choice(['==>', '<==>'])} ({random_claim(random, *terms)})"
        with suppress(TasseoError):  # some forms are for integers only
            texts.update([text] if parse_claim(text, exit_).terms else [])
    point = PointReport.of(exit_, [Invariant(text) for text in sorted(texts)])
    report = Report([FileReport(str(source), [point])])
    verdicts = compare_routes(source, report, tmp_path / "inputs")
    assert len(verdicts) == len(texts) and not caplog.text
    assert min(verdicts.count(True), verdicts.count(False)) > 100
