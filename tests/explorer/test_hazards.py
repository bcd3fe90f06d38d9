"""The search outlives whatever the code does, on each JDK's own bytecode library."""

import os
from pathlib import Path

import pytest
from explorer.exploring import ORACLES, built, subject, units_in

from tasseo.errors import TasseoError
from tasseo.explorer.build import compile_build
from tasseo.explorer.search import Plan, explore

NEWER = [os.environ.get("JAVA25_HOME"), *Path("/usr/lib/jvm").glob("*25*")]


@pytest.fixture(scope="module", params=["usual", "25"])
def folder(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "25":
            patch.setenv("JAVA_HOME", str(next(filter(None, NEWER), None) or pytest.skip("JDK 25")))
        yield tmp_path_factory.mktemp("sources")


@pytest.fixture(scope="module")
def found(folder):
    build = built(
        folder, Hazards=subject("Hazards").replace("OUTSIDE", (folder / "written").as_posix())
    )
    return explore(build, Plan(ORACLES, 300, targets=["Hazards"], patience=1))


def test_each_way_of_not_returning_has_its_ending(found):
    assert found.witnesses["Hazards#spin ENDLESS"].listing.text == "Hazards.spin(3);"
    assert set(found.witnesses) >= {
        "Hazards#quit EXITED",
        "Hazards#recurse StackOverflowError",
        "Hazards#allocate EXHAUSTED",
        "Hazards#block STUCK",
    }
    assert found.methods["Hazards#quitUnseen()"].calls


def test_the_other_methods_are_still_covered(found):
    assert found.methods["Hazards#choose(long,double,char)"].missed_lines == []
    assert found.methods["Hazards$Base#isBig()"].missed_lines == []


def test_a_witness_needs_no_static_state_but_its_own(found):
    assert found.witnesses["Hazards#count IllegalStateException"].listing.lines == [
        "Hazards.count();"
    ] * 3  # fmt: skip
    assert len(found.witnesses["Hazards#note IllegalStateException"].listing.lines) == 2


def test_what_stands_in_a_methods_way_is_its_reason(found, folder):
    assert "outside its scratch folder" in found.methods["Hazards#write()"].reason
    assert not (folder / "written").exists()
    assert "cannot be initialised" in found.methods["Hazards$Broken#run()"].reason


def test_a_file_that_does_not_compile_is_left_out_with_those_that_need_it(tmp_path, caplog):
    units = units_in(
        tmp_path,
        Good="class Good { int one() { return 1; } }",
        Bad="import missing.Thing; class Bad { Thing make() { return null; } }",
        User="class User { Object use() { return new Bad().make(); } }",
    )
    build = compile_build(units)
    assert [Path(each.source.path).stem for each in build.units] == ["Good"]
    assert "Bad.java:1: does not compile (package missing does not exist" in caplog.text
    methods = explore(build, Plan(seconds=300, patience=0.001)).methods
    assert methods["Good#one()"].calls
    assert methods["User#use()"].reason == "its file does not compile"
    with pytest.raises(TasseoError, match="does not compile"):
        compile_build(units, is_strict=True)
