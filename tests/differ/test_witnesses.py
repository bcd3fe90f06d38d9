"""How a replayed difference is put into words."""

from pathlib import PurePath

from tasseo.differ.junit import junit_files
from tasseo.differ.replaying import Suspect
from tasseo.differ.results import Change, Observation, Place, Script
from tasseo.differ.witnesses import Evidence
from tasseo.java.syntax import parse


def test_a_value_of_several_lines_stays_inside_its_comment():
    script = Script([], "new Page().text()", False, [], None)
    seen = Observation("returned", "one\n-a <arg>\rtwo", "java.lang.StringBuilder")
    said = Evidence(Suspect(script, "RESULT", False), False, [], []).said(seen)
    assert said == r"one\n-a <arg>\rtwo"
    change = Change(Place("Page", "text", "text()", "", 1, ""), "result", said, said, script, seen)
    java = junit_files([change])[PurePath("PageChangesTest.java")]
    assert not parse(java.encode()).root_node.has_error
