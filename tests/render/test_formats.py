import json
import os
import re
import subprocess
import sys

import pytest

from tasseo.api.views import render_report
from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, Finding, Invariant, PointReport, Report, Run
from tasseo.java.points import find_points
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.runtime.jdk import QUICK_START, find_jdk

WALK = """\
class Walk {
    static int steps(int n) {
        for (int i = 0; i < n; i++) { }
        return n;
    }
}
"""
HOSTILE = "\x1b[2J\x9b\u202e[bold]{0}[a](b)\r\nnext"


def report_on(text, path="Walk.java", **at):
    """Keywords such as `loop3` name a point by its kind and line."""
    points = [
        PointReport.of(point, [i if isinstance(i, Invariant) else Invariant(i) for i in found])
        for point in find_points(read_unit(Source(path, text)))
        if (found := at.get(f"{point.kind}{point.line}"))
    ]
    return Report([FileReport(path, points, text)])


def walk(text=WALK, moved=0):
    counterexample = {"run": "03.txt", "values": {"i": "4", "n": "5"}}
    points = {
        f"entry{2 + moved}": [Invariant("n >= 0", evidence="predicted", confidence=0.997)],
        f"exit{2 + moved}": [
            Invariant("return >= 0", evidence="proved", assumes=["n >= 0"]),
            Invariant("return == orig(n)", evidence="observed", samples=3, routine=True),
        ],
        f"loop{3 + moved}": [
            Invariant("i < n", evidence="observed", samples=1200),
            Invariant("i <= 3", evidence="refuted", counterexample=counterexample, routine=True),
        ],
    }
    report = report_on(text, **points)
    report.runs = [Run("02.txt"), Run("03.txt", "exited with status 1")]
    return report


def test_text_shows_each_line_with_its_invariants_and_counts_what_it_hides():
    assert render_report(walk()) == (
        """\
Walk.java
 2  int steps(int n)
      requires  n >= 0       predicted 99%
      ensures   return >= 0  proved
                  assuming n >= 0
 3    for (int i = 0; i < n; i++) { }
        always    i < n      observed in 1,200 samples
        always    i <= 3     refuted
                    run: 03.txt
                    i = 4, n = 5

4 invariants in 1 file, from 2 runs (1 failed): 1 refuted, 1 proved, 1 observed, 1 predicted. \
1 more hidden (--all shows them).
"""
    )
    everything = render_report(walk(), show_all=True)
    assert "return == orig(n)" in everything and "hidden" not in everything


def test_text_names_the_point_when_the_report_has_no_source(tmp_path):
    (tmp_path / "saved.json").write_text(render_report(walk(), "json"))
    assert " 2  Walk.steps(int)\n" in render_report(Report.load(tmp_path / "saved.json"))


@pytest.mark.parametrize("format", ["text", "daikon", "sarif", "html", "json"])
def test_no_format_lets_users_text_reach_a_terminal(format):
    invariant = Invariant(HOSTILE, evidence="refuted", counterexample={"run": HOSTILE})
    point = PointReport("entry", HOSTILE, "f", 1, invariants=[invariant, Invariant(HOSTILE)])
    report = Report([FileReport(HOSTILE, [point], HOSTILE)], [Run(HOSTILE, HOSTILE)])
    output = render_report(report, format)
    assert "[bold]" in output
    assert not set(output) & set("\x1b\x9b\u202e\r")
    assert format == "html" or "\nnext" not in output


@pytest.mark.parametrize("format", ["text", "json", "html", "sarif", "daikon", "randoop"])
def test_an_empty_report_has_every_format(format):
    assert (render_report(Report(), format) == "") == (format == "daikon")


def test_an_unknown_format_is_refused():
    with pytest.raises(TasseoError, match="text, json"):
        render_report(Report(), "pdf")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("is_terminal", "no_color", "is_colored"),
    [(True, "", True), (True, "1", False), (False, "", False)],
)
def test_colour_is_for_terminals_whose_users_want_it(is_terminal, no_color, is_colored):
    script = (
        "import sys; from tasseo.cli.output import emit; from tasseo.invariants.report import *;"
        "point = PointReport('loop', 'É', invariants=[Invariant('é > 0')]);"
        "emit(Report([FileReport('É.java', [point])]), 'text', None, False);"
        "assert not {'rich', 'jinja2'} & sys.modules.keys()"
    )
    reader, writer = os.openpty() if is_terminal else os.pipe()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm", "PYTHONIOENCODING": "ascii"}
    subprocess.run([sys.executable, "-c", script], stdout=writer, env=environment, check=True)
    output = os.read(reader, 4096).decode()
    os.close(reader), os.close(writer)
    assert "é > 0" in output and ("\x1b[" in output) == is_colored


def results(report):
    return json.loads(render_report(report, "sarif"))["runs"][0]["results"]


def test_in_sarif_only_a_refuted_invariant_is_a_failure():
    log = json.loads(render_report(walk(), "sarif"))
    (run,) = log["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert log["version"] == "2.1.0"
    assert all(rules[each["ruleIndex"]]["id"] == each["ruleId"] for each in run["results"])
    assert {(each["ruleId"], each["kind"], each["level"]) for each in run["results"]} == {
        ("invariant-predicted", "informational", "none"),
        ("invariant-observed", "pass", "none"),
        ("invariant-proved", "pass", "none"),
        ("invariant-refuted", "fail", "error"),
    }
    (refuted,) = [each for each in run["results"] if each["kind"] == "fail"]
    assert refuted["message"]["text"] == (
        "`i <= 3` at the top of this loop's body in Walk.steps: refuted; run: 03.txt; i = 4, n = 5."
    )
    region = refuted["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 3, "startColumn": 9}


def test_failed_runs_and_lost_points_are_told():
    report = walk()
    report.gone = [FileReport("Old.java", [PointReport("loop", "Old", "f", 7)])]
    (invocation,) = json.loads(render_report(report, "sarif"))["runs"][0]["invocations"]
    assert [each["message"]["text"] for each in invocation["toolExecutionNotifications"]] == [
        "The run on 03.txt exited with status 1.",
        "The loop point that was at Old.java:7 is gone, or has changed.",
    ]
    assert "1 saved point not found." in render_report(report)


def test_sarif_fingerprints_survive_moved_lines_and_tell_twin_loops_apart():
    def fingerprints(report):
        return [each["partialFingerprints"]["invariant/v1"] for each in results(report)]

    assert fingerprints(walk()) == fingerprints(walk("\n\n" + WALK, moved=2))
    twins = WALK.replace("{ }\n", "{ }\n        for (int i = 0; i < n; i++) { }\n")
    assert len(set(fingerprints(report_on(twins, loop3=["i < n"], loop4=["i < n"])))) == 2


def test_sarif_escapes_paths_and_placeholders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (result,) = results(report_on(WALK, str(tmp_path / "é #/Walk.java"), entry2=["n one of { 0 }"]))
    artifact = result["locations"][0]["physicalLocation"]["artifactLocation"]
    assert artifact == {"uri": "%C3%A9%20%23/Walk.java", "uriBaseId": "%SRCROOT%"}
    assert "{{ 0 }}" in result["message"]["text"]


SHOP = """\
package shop;
import java.util.*;
import java.nio.file.Path;
public class Shop {
    public static class Cart<T extends Number> {
        public int size; private int secret;
        public Cart(int room) { }
        public int add(T item, int[][] grid, List<String> tags, Map.Entry<T, T> pair, String... s) {
            if (size > 9) return 0;
            return ++size;
        }
        public void save(Path result, Cart<?> other) { }
        private int hidden(int n) { return n; }
    }
}
"""
SHOP_POINTS = {
    "object5": ["this.size >= 0"],
    "entry7": ["room >= 1"],
    "exit7": ["this.size <= orig(room)"],
    "entry8": ["size(grid[]) >= 1", "this.secret == 0", 'tags[] elements == "a"'],
    "exit8": ["return <= this.size", "return <= orig(size(s[]))", "this.size >= orig(this.size)"],
    "return9": ["return == 0", Invariant("return > 0", evidence="refuted")],
    "entry12": ["other != this", "result != null"],
    "exit12": ["this.size >= 0"],
    "throw12": ["orig(other) == null"],
    "entry13": ["n > 0"],
}


def test_daikon_layout():
    add = (
        "shop.Shop$Cart.add(java.lang.Number, int[][], java.util.List, java.util.Map$Entry, "
        "java.lang.String[])"
    )
    sections = render_report(report_on(SHOP, **SHOP_POINTS), "daikon").split("=" * 75 + "\n")
    assert [section.partition("\n")[0] for section in sections] == [
        "",
        "shop.Shop$Cart:::OBJECT",
        "shop.Shop$Cart.Cart(int):::ENTER",
        "shop.Shop$Cart.Cart(int):::EXIT",
        f"{add}:::ENTER",
        f"{add}:::EXIT9",
        f"{add}:::EXIT",
        "shop.Shop$Cart.hidden(int):::ENTER",
        *(
            f"shop.Shop$Cart.save(java.nio.file.Path, shop.Shop$Cart):::{suffix}"
            for suffix in ("ENTER", "EXIT", "THROWS")
        ),
    ]
    assert sections[5] == f"{add}:::EXIT9\nreturn == 0\n"
    assert "Walk.steps(int):::LOOP3\ni < n\n=" in render_report(walk(), "daikon")


def test_randoop_gets_only_what_it_can_evaluate():
    specifications = json.loads(render_report(report_on(SHOP, **SHOP_POINTS), "randoop"))
    conditions = {
        each["operation"]["name"]: (
            [pre["guard"]["condition"] for pre in each["pre"]],
            [post["property"]["condition"] for post in each["post"]],
        )
        for each in specifications
    }
    assert conditions == {
        "Cart": (["room >= 1"], ["result.size <= room"]),
        "add": (
            ["grid == null || grid.length >= 1"],
            ["(result <= receiver.size) && (s == null || result <= s.length)"],
        ),
        "save": (["other != (Object) receiver", "result != null"], []),
    }


def test_the_jvm_finds_every_operation_named_for_randoop(tmp_path):
    lookups = []
    for each in json.loads(render_report(report_on(SHOP, **SHOP_POINTS), "randoop")):
        class_name, name, types = each["operation"].values()
        classes = ["int.class" if t == "int" else f'Class.forName("{t}")' for t in types]
        getter = "getConstructor(" if name == "Cart" else f'getMethod("{name}", '
        lookups.append(f'Class.forName("{class_name}").{getter}{", ".join(classes)});')
    main = "class Main { public static void main(String[] a) throws Exception { %s } }"
    main %= "".join(lookups)
    (tmp_path / "Shop.java").write_text(SHOP.replace("public class", f"{main} public class", 1))
    subprocess.run([find_jdk().java, *QUICK_START, tmp_path / "Shop.java"], check=True)
    assert len(lookups) == 3


PICK = """\
public class Pick {
    public static int[] pick(int[] a, int length, int util, int $n) {
        return new int[length];
    }
}
"""


def test_randoop_s_conditions_never_throw_and_survive_its_renaming(tmp_path):
    report = report_on(
        PICK,
        "Pick.java",
        entry2=["a[length] >= 1", "a[0..util] elements >= 0", "$n >= 0"],
        exit2=["size(return[]) == orig(length)"],
    )
    (specification,) = json.loads(render_report(report, "randoop"))
    names = [*specification["identifiers"]["parameters"], "result"]
    conditions = [each["guard"]["condition"] for each in specification["pre"]]
    conditions.append(specification["post"][0]["property"]["condition"])
    renamed = re.sub(
        rf"\b({'|'.join(names)})\b",
        lambda word: f"x{names.index(word[0])}",
        ") && (".join(conditions),
    )
    calls = ["1, 1, 0", "-1, 1, 0", "2, 1, 0", "1, 2, 0", "1, -5, 0", "1, 1, -1", "0, 1, 0"]
    printed = ' + " " + '.join(f"ok(new int[] {{4, 5}}, {call}, new int[1])" for call in calls)
    (tmp_path / "Try.java").write_text(
        f"""class Try {{
            public static void main(String[] args) {{ System.out.print({printed}); }}
            static boolean ok(int[] x0, int x1, int x2, int x3, int[] x4) {{ return ({renamed}); }}
        }}"""
    )
    command = [find_jdk().java, *QUICK_START, "-Xmx128m", tmp_path / "Try.java"]
    assert subprocess.check_output(command, text=True).split() == ["true", *["false"] * 6]


@pytest.mark.parametrize("format", ["text", "json", "html", "sarif", "daikon"])
def test_each_format_shows_findings_exception_contracts_and_frames(format):
    contract = Invariant("throws IllegalStateException when n < 0", "throws", evidence="proved")
    report = report_on(WALK, entry2=[contract], exit2=["\\only_assigned(\\nothing)"])
    failure = "java.lang.ArithmeticException"
    report.findings = [Finding("Walk", "steps", "crash", ["Walk.steps(77);"], failure, line=4)]
    output = render_report(report, format)
    for part in ("IllegalStateException when n < 0", "nothing", "Arithmetic", "Walk.steps(77);"):
        assert part in output.replace("\\u003c", "<")
    if format == "sarif":
        (run,) = json.loads(output)["runs"]
        first = run["results"][0]
        assert run["tool"]["driver"]["rules"][first["ruleIndex"]]["id"] == "finding-crash"
        place = first["locations"][0]["physicalLocation"]
        assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("Walk.java", 4)
