"""What the explorer takes from a project's tests."""

from tasseo.explorer.literals import literals_of
from tasseo.java.program import read_unit
from tasseo.java.source import Source


def test_the_tests_that_name_the_edit_give_the_literals():
    code = """class DatesTest {
        void reads() { Dates.parse("30 Feb", 7); }
        void writes() { Dates.show("other"); }
    }"""
    tests = [read_unit(Source("DatesTest.java", code))]
    assert literals_of(tests, about={"parse"}) == ["30 Feb", 7]
    assert literals_of(tests, about={"unnamed"}) == ["30 Feb", 7, "other"]
