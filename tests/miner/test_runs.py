"""Runs on standard inputs: each is the program's own, and bad input gets one clear message."""

import os

import pytest
from miner.mining import compiled, mine_inputs, said, tasseo, write

from tasseo.api.mine import mine
from tasseo.errors import TasseoError
from tasseo.runtime.runs import MAX_TIMEOUT

MOODY = """
import java.util.Scanner;
public class Main {
    static int calls;
    static void note(int mood) { calls++; }
    public static void main(String[] args) throws Exception {
        int mood = new Scanner(System.in).nextInt();
        note(mood);
        if (mood == 1) System.exit(0);
        if (mood == 2) System.exit(3);
        if (mood == 3) throw new IllegalStateException();
        if (mood == 4) while (calls > 0) Thread.onSpinWait();
        if (mood == 5) for (String line = "x".repeat(1 << 20); ; ) System.out.println(line);
        if (mood == 6) new Thread(() -> { pause(); late(6); }).start();
        if (mood == 7) deeper(0);
    }
    static void pause() { try { Thread.sleep(200); } catch (InterruptedException e) {} }
    static void late(int mood) {}
    static int deeper(int depth) { return deeper(depth) + 1; }
}
"""
COUNTER = """public class Main {
    static int twice(int größe) { return 2 * größe; }
    public static void main(String[] args) {
        for (int i = 0; i < 20; i++) twice(i); // counts
    }
}
"""


def test_each_ending_ends_only_its_own_run(tmp_path, caplog):
    report = mine_inputs(tmp_path, MOODY, [1, 2, 3, 4, 5, 6, 0], timeout=3)
    assert [run.failure for run in report.runs] == [
        None,
        "exited with status 3",
        "threw java.lang.IllegalStateException at Main.java:11",
        "did not finish in 3.0 s",
        "wrote more than 64 MB",
        None,
        None,
    ]
    assert "The run on 1 exited with status 3." in caplog.text
    assert "4 of 7 runs failed." in caplog.text
    assert "Main.calls == 0" in said(report, "entry", "note")  # static state is fresh
    assert "mood == 6" in said(report, "entry", "late")  # the thread outlived main


def test_a_run_that_is_cut_short_does_not_count(tmp_path):
    report = mine_inputs(tmp_path, MOODY, [5, 3, 0])
    assert "mood one of { 0, 3 }" in said(report, "entry", "note")


def test_endless_recursion_is_the_programs_own_failure(tmp_path):
    report = mine_inputs(tmp_path, MOODY, [7, 0], timeout=60)
    assert report.runs[0].failure == "threw java.lang.StackOverflowError at Main.java:19"
    assert report.runs[1].failure is None


def test_a_librarys_exit_ends_only_its_run(tmp_path):
    library = "public class Quit { public static void now(int s) { System.exit(s); } }"
    classes = compiled(tmp_path / "library", {"Quit.java": library})
    code = """public class Main {
        static void note(int status) {}
        public static void main(String[] args) throws Exception {
            int status = System.in.read() - '0';
            note(status);
            Quit.now(status);
        }
    }"""
    report = mine_inputs(tmp_path, code, [4, 0], classpath=[classes])
    assert [run.failure for run in report.runs] == ["exited with status 4", None]
    assert "status one of { 0, 4 }" in said(report, "entry", "note")


def test_a_point_past_the_limit_is_left_out_whole(tmp_path, caplog):
    report = mine_inputs(tmp_path, COUNTER, max_samples=10)
    assert [point.method for point in report.files[0].points] == ["main", "main"]
    assert "Main.java:2" in caplog.text and "--max-samples" in caplog.text


def test_a_file_as_windows_saves_it_gives_the_same_and_is_untouched(tmp_path):
    clean = mine_inputs(tmp_path / "clean", COUNTER)
    folder = tmp_path / "Mes données"
    folder.mkdir()
    saved = ("\ufeff" + COUNTER.replace("    ", "\t").replace("\n", "\r\n").strip()).encode()
    (folder / "Main.java").write_bytes(saved)
    report = mine(folder, inputs=tmp_path / "clean" / "inputs")
    assert "return - 2 * orig(größe) == 0" in said(report, "exit", "twice")
    assert [(p.line, i) for _, p, i in report.invariants()] == [
        (p.line, i) for _, p, i in clean.invariants()
    ]
    assert [each.read_bytes() for each in folder.iterdir()] == [saved]


def test_a_method_too_large_to_instrument_runs_untraced(tmp_path, caplog):
    returns = "".join(f"if (n == {n}) return {n};" for n in range(4000))
    write(
        tmp_path / "src",
        {"Big.java": f"class Big {{ static int of(int n) {{{returns} return 0;}}}}"},
    )
    report = mine_inputs(tmp_path, COUNTER.replace("twice(i)", "twice(Big.of(i))"))
    assert "Big.java: cannot be instrumented (code too large" in caplog.text
    assert report.runs[0].failure is None
    assert "return - 2 * orig(größe) == 0" in said(report, "exit", "twice")


@pytest.mark.parametrize(
    ("options", "watched"),
    [
        ({"include": ["shop.stock"]}, ["Shelf.java"]),
        ({"include": ["shop.*"], "exclude": ["Sh*"]}, ["Main.java"]),
        ({"exclude": ["shop/stock"]}, ["Main.java"]),
    ],
)
def test_include_and_exclude_narrow_what_is_watched(tmp_path, options, watched):
    main = """package shop;
    class Main { public static void main(String[] args) { shop.stock.Shelf.of(); } }"""
    shelf = "package shop.stock; public class Shelf { public static void of() {} }"
    write(tmp_path, {"shop/Main.java": main, "shop/stock/Shelf.java": shelf, "inputs/1": ""})
    report = mine(tmp_path, inputs=tmp_path / "inputs", **options)
    assert [os.path.split(file.path)[1] for file in report.files] == watched
    assert report.runs[0].failure is None


TWO_MAINS = COUNTER + "class Other { public static void main(String[] args) {} }"


@pytest.mark.parametrize(
    ("code", "options", "message"),
    [
        (COUNTER.replace("2 * größe", '"2"'), {}, r"src.Main\.java:2: incompatible types"),
        ("import org.absent.Thing;\n" + COUNTER, {}, "--classpath"),
        (TWO_MAINS, {}, "Choose with --main from: Main, Other"),
        (COUNTER, {"main": "Absent"}, "Absent has no main method"),
        ("class Main { void f() {} }", {}, "No class has a"),
        (COUNTER, {"classpath": ["absent.jar"]}, "absent.jar: no such file"),
        (COUNTER, {"command": ["java"]}, "do not go with a command"),
        (COUNTER, {"exclude": ["*"]}, "leave no file"),
        (COUNTER + " " * 2_000_000, {}, "larger than the limit"),
        (COUNTER.replace("2 *", "-(" * 600 + "2" + ")" * 600 + "*"), {}, "nested deeper than"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_bad_programs_and_options_are_named(tmp_path, code, options, message):
    with pytest.raises(TasseoError, match=message):
        mine_inputs(tmp_path, code, **options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["empty", "--inputs", "inputs"], "no .java file in this folder"),
        (["Main.java", "--inputs", "empty"], "no input file in this folder"),
        (["Main.java", "--inputs", "inputs/1"], "--inputs takes a folder"),
        (["Main.java"], "--inputs DIR, or -- COMMAND"),
        (["Main.java", "--inputs", "inputs"], "This needs a JDK"),
    ],
)
def test_the_command_exits_with_2_and_one_line(tmp_path, arguments, message):
    write(tmp_path, {"Main.java": COUNTER, "inputs/1": ""})
    (tmp_path / "empty").mkdir()
    environment = {**os.environ, "JAVA_HOME": str(tmp_path / "empty")}
    result = tasseo("mine", *arguments, cwd=tmp_path, env=environment)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf"), MAX_TIMEOUT + 1])
def test_a_time_limit_out_of_range_is_refused(tmp_path, seconds):
    with pytest.raises(TasseoError, match="--timeout takes"):
        mine_inputs(tmp_path, "class Main { }", timeout=seconds)


def test_nothing_is_said_of_the_elements_of_a_sequence_past_a_limit(tmp_path):
    code = """public class Main {
        static void within(int[] a) {}
        static void tooLong(int[] a) {}
        static void tooOften(int[] a) {}
        public static void main(String[] args) {
            int[] most = new int[10_000], more = new int[10_001];
            within(most);
            tooLong(more);
            for (int i = 0; i <= 2_000; i++) tooOften(most);
        }
    }"""
    report = mine_inputs(tmp_path, code)
    assert "a[] elements == 0" in said(report, "entry", "within")
    for method in ("tooLong", "tooOften"):
        assert "a has only one value" in said(report, "entry", method)
        assert not [text for text in said(report, "entry", method) if "elements" in text]
