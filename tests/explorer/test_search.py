"""What the search reaches, and how its witnesses read."""

import subprocess
import threading

import pytest
from explorer.exploring import ORACLES, built, subject

from tasseo.explorer.search import Plan, Session, explore, replay

PLAN = Plan(ORACLES, 300, targets=["shop.Ring", "shop.Kinds", "shop.Hidden"], patience=0.15)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    return built(tmp_path_factory.mktemp("sources"), Ring=subject("Ring"), Kinds=subject("Kinds"))


@pytest.fixture(scope="module")
def found(build):
    return explore(build, Plan(**vars(PLAN) | {"wants_corpus": True, "disturbs": True}))


def test_it_covers_every_branch_that_a_caller_can_and_says_why_not_the_others(found):
    assert found.is_complete
    assert {name: each.reason for name, each in found.methods.items() if each.reason} == {
        "shop.Ring#unused()": "it is not public, and no call led to it",
        "shop.Kinds$Sealed#<init>()": "it is not public, and no call led to it",
        "shop.Kinds$Sealed#open()": "no constructor or method that a caller can use gives a "
        "shop.Kinds$Sealed",
    }
    missed = {name for name, each in found.methods.items() if each.calls and each.missed_lines}
    assert missed == {"shop.Ring#command(java.lang.String)"}  # another string with that hash


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("Ring#of IllegalArgumentException", "Ring.of(0, 0);"),
        ("Ring#unlock SecurityException", 'Ring.unlock("open !", 1000000L);'),
        ("Ring#command UnsupportedOperationException", 'Ring.command("halt");'),
        ("Kinds$Order#total RETURNED", '.name("a").build().total();'),
    ],
)
def test_a_witness_is_short_and_plain(found, key, text):
    assert found.witnesses[key].listing.text.endswith(text)
    assert len(found.witnesses[key].listing.lines) == 1


def test_a_long_witness_has_no_call_to_spare(found):
    lines = found.witnesses["Ring#add IllegalStateException"].listing.lines
    assert lines[1:] == ["ring.add(0);"] * 21


def test_the_solver_finds_what_no_guess_would(found):
    assert "Ring#solve ArithmeticException" in found.witnesses


def test_generic_calls_pollute_no_heap(found):
    assert not [key for key in found.witnesses if key.endswith("ClassCastException")]


def test_every_sequence_prints_as_java_that_compiles_and_ends_as_it_did(build, found, tmp_path):
    sequences = [*found.corpus, *(each.sequence for each in found.witnesses.values())]
    with Session(build, PLAN) as session:
        replays = session.replay(sequences, is_fresh=False)
    assert len(replays) > 100
    tests = (
        f'try {{ {each.listing.qualified}\n System.out.println("RETURNED"); }}'
        ' catch (Throwable e) { System.out.println("THREW"); }'
        for each in replays
    )
    source = tmp_path / "All.java"
    methods = "\n".join(f"static void t{n}() {{ {test} }}" for n, test in enumerate(tests))
    calls = "".join(f"t{n}();" for n in range(len(replays)))
    source.write_text(
        f"package shop; class All {{ {methods} public static void main(String[] a) {{ {calls} }} }}"
    )
    quick = "-XX:TieredStopAtLevel=1"
    javac = [build.jdk.javac, f"-J{quick}", "-cp", build.classes, "-d", tmp_path, source]
    compiled = subprocess.run(javac, capture_output=True, text=True)
    assert compiled.returncode == 0, compiled.stderr
    java = [build.jdk.java, quick, "-cp", f"{build.classes}:{tmp_path}", "shop.All"]
    endings = subprocess.check_output(java, text=True).split()
    assert endings == [each.endings[-1] for each in replays]


def test_a_witness_fails_again_in_a_new_jvm(build, found):
    key = "Ring#unlock SecurityException"
    (again,) = replay(build, PLAN, [found.witnesses[key].sequence])
    assert key in again.failures


def test_a_seed_repeats_a_search(build):
    def search(seed):
        plan = Plan(ORACLES, 300, seed, ["shop.Kinds"], patience=0.01, wants_corpus=True)
        found = explore(build, plan)
        return found.calls, found.corpus, found.witnesses

    first = search(1)
    assert search(1) == first
    assert search(2)[1] != first[1]


def test_a_method_as_target_is_reached_through_its_callers(build):
    name = "shop.Kinds$Order#<init>()"
    found = explore(build, Plan(seconds=300, targets=[name], patience=0.01))
    assert list(found.methods) == [name]
    assert found.methods[name].calls


def test_a_search_that_is_stopped_gives_what_it_has(build):
    stop, seen = threading.Event(), []
    with Session(build, Plan(ORACLES, targets=["shop.Hidden"])) as session:
        session.explore(300, patience=0.001)
        found = session.explore(300, None, lambda done: (seen.append(done), stop.set()), stop, 1e9)
    assert found.is_interrupted
    assert not found.is_complete
    assert "Hidden#twice RETURNED" in found.witnesses
    assert 0 <= seen[0] < 1
