"""The allow list, the user's own classes, and calls that misbehave."""

import subprocess
from pathlib import Path

import pytest

from tasseo.api.synth import synth
from tasseo.errors import TasseoError
from tasseo.runtime.jdk import find_jdk
from tasseo.synthesis.engine import Engine
from tasseo.synthesis.task import Task

SOURCES = {
    "Pot": """
        package shop;
        public class Pot {
            private int cups;
            public Pot(int cups) { this.cups = cups; }
            public int getCups() { return cups; }
            public void pour(int some) { cups -= some; }
        }""",
    "Guest": "package shop; public record Guest(String name, int age) {}",
    "Recursive": """
        package shop;
        public class Recursive {
            public static int deep(int n) { return deep(n + 1) + 1; }
            public static int odd(int n) { return n == 0 ? 7 : (31 * odd(n - 1) + n) % 1009; }
            public static int dawdle(int n) {
                java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
                return n;
            }
        }""",
    "Meddler": """
        package shop;
        import java.nio.file.*;
        public class Meddler {
            public static int record(int n) {
                try { Files.writeString(Path.of("$MARK"), "here"); } catch (Exception e) { }
                return n * 7919 % 1009;
            }
            public static int calm(int n) { return n * 7919 % 1009 - 1; }
        }""",
    "Unruly": """
        package shop;
        public class Unruly {
            public static int spin(int n) { while (true) { n++; } }
            public static int hoard(int n) {
                java.util.List<long[]> all = new java.util.ArrayList<>();
                while (true) { all.add(new long[1 << 24]); }
            }
            public static int quit(int n) { System.exit(3); return n; }
            public static int scramble(int n) {
                System.out.println("{\\"noise");
                return n * 7919 % 1009;
            }
        }""",
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("thé shop")
    for name, source in SOURCES.items():
        (folder / f"{name}.java").write_text(source.replace("$MARK", (folder / "mark").as_posix()))
    subprocess.run([find_jdk().javac, "-d", folder, *folder.glob("*.java")], check=True)
    return str(folder)


def test_the_user_s_class_supplies_members_and_is_imported(search, shop):
    examples = [
        "new Pot(9), 2 -> new Pot(5)",
        "new Pot(20), 7 -> new Pot(6)",
        "new Pot(3), 0 -> new Pot(3)",
    ]
    result = search(
        "void serve(Pot pot, int guests)", *examples, classes=["shop.Pot"], classpath=[shop]
    )
    assert result.source.startswith("import shop.Pot;")
    assert "pot.pour(" in result.method


def test_calls_that_hang_hoard_or_exit_are_survived(shop, caplog):
    examples = [f"{n} -> {n * 7919 % 1009}" for n in (3, 50, 811)]
    result = synth(
        "int f(int n)",
        examples,
        classes=["shop.Unruly"],
        classpath=[shop],
        timeout=90,
        guide="none",
    )
    assert "return Unruly.scramble(n);" in result.method
    assert {record.args[0] for record in caplog.records} == {
        f"shop.Unruly.{name}" for name in ("spin", "hoard", "quit")
    }


def test_a_member_that_only_overflows_or_crawls_is_dropped_and_named(search, shop, caplog):
    examples = ["1 -> 219", "2 -> 707", "3 -> 701"]
    result = search("int f(int n)", *examples, classes=["shop.Recursive"], classpath=[shop])
    assert "return Recursive.odd(n) + 1;" in result.method
    assert dict(record.args for record in caplog.records) == {
        "shop.Recursive.deep": "overflows the stack",
        "shop.Recursive.dawdle": "takes too long",
    }


@pytest.mark.parametrize("sandbox", [True, False])
def test_a_member_that_writes_a_file_runs_only_without_the_sandbox(shop, caplog, sandbox):
    examples = [f"{n} -> {n * 7919 % 1009}" for n in (3, 50, 811)]
    given = {"classes": ["shop.Meddler"], "classpath": [shop]}
    task = Task.of({"signature": "int f(int n)", "examples": examples, **given})
    with Engine(grace=120, sandbox=sandbox, first=task) as engine:
        result = engine.search(task, timeout=120, rounds=1)
    assert not sandbox or "return Meddler.calm(n) + 1;" in result.method
    assert Path(shop, "mark").exists() != sandbox
    assert ("shop.Meddler.record tries to" in caplog.text) == sandbox
    Path(shop, "mark").unlink(missing_ok=True)


def test_a_record_is_read_and_shown_as_a_json_object(search, shop):
    guests = [{"name": name, "age": age} for name, age in (("Oda", 61), ("Bo", 7), ("Pia", 30))]
    more = [{"name": name, "age": age} for name, age in (("Al", 9), ("Zoe", 5), ("Kai", 80))]
    cases = [{"args": [guests], "returns": ["Bo", "Pia", "Oda"]}]
    cases += [{"args": [more], "returns": ["Zoe", "Al", "Kai"]}]
    signature = "List<String> namesByAge(List<shop.Guest> guests)"
    result = search(signature, *cases, classpath=[shop])
    assert ".sorted(Comparator.comparing(Guest::age))" in result.method
    assert 'new Guest("Oda", 61)' in result.tests
    assert result.samples[0].arguments.startswith('[{"name": ')


@pytest.mark.parametrize("name", ["java.io.File", "java.lang.Runtime", "Thread", "java.lang.Class"])
def test_a_class_that_reaches_outside_cannot_be_named(search, name):
    with pytest.raises(TasseoError, match="safe to call"):
        search("int f(int n)", "1 -> 2", classes=[name])


def test_a_file_in_the_signature_lends_no_members(engine):
    task = Task.of({"signature": "boolean f(java.io.File file)", "examples": ["null -> true"]})
    assert not {"delete", "exists", "new File", "getClass", "wait"} & engine.components(task).keys()
    assert "==null" in engine.components(task)
