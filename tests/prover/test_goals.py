import json
import re

import pytest

from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.java.points import find_points
from tasseo.java.program import read_unit
from tasseo.java.source import Source

CODE = """class Sums {
    int twice(int n) {
        int total = 0;
        for (int i = 0; i < n; i++) total += i;
        for (int k = n; k > 0; k--) total += k;
        return total;
    }
    int twice(long wide) { return 2; }
}
"""


def unit(text=CODE, path="src/Sums.java"):
    return read_unit(Source(path, text))


def saved_loops():
    first, second = (p for p in find_points(unit()) if p.kind == "loop")
    points = [
        PointReport.of(first, [Invariant("i >= 0")]),
        PointReport.of(second, [Invariant("k <= n")]),
    ]
    return Report([FileReport("src/Sums.java", points)])


def lines_of(report, current):
    goals = find_goals(report, [current])
    return {goal.claim.text: goal.point.line for goal in goals.files[0]}, goals.gone


def one_point(kind, line, text):
    point = PointReport(kind, "Sums", "twice", line, invariants=[Invariant(text)])
    return Report([FileReport("Sums.java", [point])])


def test_points_are_found_after_lines_move_and_paths_are_respelled():
    moved = unit("// a\n// b\n" + CODE, "C:\\other\\src\\Sums.java")
    assert lines_of(saved_loops(), moved) == ({"i >= 0": 6, "k <= n": 7}, [])


def test_a_new_loop_does_not_take_the_place_of_an_old_one():
    added = CODE.replace("int total = 0;", "int total = 0;\nwhile (total < 3) total++;")
    assert lines_of(saved_loops(), unit(added)) == ({"i >= 0": 5, "k <= n": 6}, [])


def test_an_edited_loop_is_still_that_loop():
    assert lines_of(saved_loops(), unit(CODE.replace("i < n", "i <= n")))[0]["i >= 0"] == 4


def test_a_deleted_loop_is_reported(caplog):
    lines, gone = lines_of(saved_loops(), unit(CODE.replace("for (int i = 0; i < n; i++)", "//")))
    assert lines == {"k <= n": 5}
    assert [point.line for _, point in gone] == [4]
    assert "gone" in caplog.text


@pytest.mark.parametrize(
    ("kind", "line", "text"), [("loop", 5, "n >= 1"), ("entry", 8, "wide > 0"), ("entry", 2, "n>0")]
)
def test_a_line_alone_picks_among_loops_and_overloads(kind, line, text):
    assert list(lines_of(one_point(kind, line, text), unit())[0].values()) == [line]


def test_the_only_return_is_the_exit():
    (goal,) = find_goals(one_point("return", 8, "return == 2"), [unit()]).files[0]
    assert (goal.point.kind, goal.invariant.java) == ("exit", "\\result == 2")


def test_saved_java_is_not_trusted():
    report = one_point("entry", 2, "n > 0")
    report.files[0].points[0].invariants[0].java = "System.exit(1)"
    (goal,) = find_goals(report, [unit()]).files[0]
    assert goal.invariant.java == "n > 0"


@pytest.mark.parametrize("text", ["missing > 0", "n >", "n++ > 0"])
def test_a_bad_invariant_is_named_with_its_place(tmp_path, text):
    path = tmp_path / "saved.json"
    path.write_text(json.dumps(json.loads(one_point("loop", 4, text).to_json()), indent=1))
    with pytest.raises(TasseoError, match=r"saved.json:\d+: files\[0\].points\[0\].*Sums.java:4"):
        find_goals(path, [unit()])


def mined(kind, *texts):
    point = next(p for p in find_points(unit()) if p.kind == kind)
    invariants = [Invariant(text, evidence="observed") for text in texts]
    return Report([FileReport("src/Sums.java", [PointReport.of(point, invariants)])])


def test_invariants_follow_a_renamed_parameter():
    renamed = unit(re.sub(r"\bn\b", "count", CODE))
    report = mined("exit", "return >= orig(n)", 'Math.abs(n) >= "n".length()')
    texts = [goal.invariant.text for goal in find_goals(report, [renamed]).files[0]]
    assert texts == ["return >= orig(count)", 'Math.abs(count) >= "n".length()']


def test_a_found_invariant_whose_variable_is_gone_costs_only_itself(caplog):
    report = mined("loop", "total >= 0", "i < n")
    report.files[0].points += saved_loops().files[0].points[1:]
    lines, gone = lines_of(report, unit(CODE.replace("total", "sum")))
    assert lines == {"i < n": 4, "k <= n": 5}
    assert [each.text for _, point in gone for each in point.invariants] == ["total >= 0"]
    assert "`total` is not in scope here. It is left out." in caplog.text


def test_a_found_invariant_that_was_edited_into_nonsense_is_an_error():
    with pytest.raises(TasseoError, match="`total >=`"):
        find_goals(mined("loop", "total >=", "i < n"), [unit()])
