import json

import pytest
from invariants.speaking import CODE

from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import (
    MAX_REPORT_BYTES,
    FileReport,
    Invariant,
    PointReport,
    Report,
    Run,
)
from tasseo.java.program import read_unit
from tasseo.java.source import Source

REPORT = Report(
    [
        FileReport(
            "café/Shop.java",
            [
                PointReport("object", "Shop", line=3, invariants=[Invariant("größe >= 0")]),
                PointReport(
                    *("loop", "Shop", "f", 13, 9, "f(int)", "for (int i = 0; i < x; i++)"),
                    [
                        Invariant("i >= 0", "comp", "i >= 0", "predicted", confidence=0.97),
                        Invariant(
                            "i < 2",
                            evidence="refuted",
                            counterexample={
                                "run": "1.txt",
                                "values": {"class": "2", "invariants": "3"},
                            },
                        ),
                    ],
                ),
            ],
        )
    ],
    [Run("1.txt", "exited with status 3")],
)


def load(folder, data):
    (folder / "my report.json").write_bytes(data if isinstance(data, bytes) else data.encode())
    return Report.load(folder / "my report.json")


def with_invariant(**fields):
    point = {"kind": "entry", "class": "Shop", "invariants": [{"text": "x > 0", **fields}]}
    return json.dumps({"version": 1, "files": [{"path": "Shop.java", "points": [point]}]})


def test_the_stored_form_is_the_documented_one():
    stored = json.loads(REPORT.to_json())
    assert stored["version"] == 1
    assert stored["files"][0]["points"][0] == {
        "kind": "object",
        "class": "Shop",
        "line": 3,
        "invariants": [{"text": "größe >= 0", "java": None, "evidence": "stated"}],
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_report_reads_back_however_it_was_saved(tmp_path, encoding):
    text = json.dumps(json.loads(REPORT.to_json()), indent="\t", ensure_ascii=False)
    assert load(tmp_path, text.replace("\n", "\r\n").encode(encoding)) == REPORT


def test_an_invariant_needs_only_its_text(tmp_path):
    ((_, _, invariant),) = load(tmp_path, with_invariant()).invariants()
    assert invariant == Invariant("x > 0")


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ("", "not a JSON report"),
        ('{"files": [\n,]}', "not a JSON report.*line 2"),
        ('{"files": ["é"]}'.encode("latin-1"), "not UTF-8"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", 'no "files"'),
        ('{"version": 2, "files": []}', "version 2"),
        (
            '{"files": [{"path": "A", "points": [{"kind": "lop", "class": "A"}]}]}',
            r"points\[0\].kind",
        ),
        (
            '{"files": [{"path": "A", "points": [{"kind": "loop"}]}]}',
            r"points\[0\].class: Field req",
        ),
        (with_invariant(text=7), r"files\[0\].points\[0\].invariants\[0\].text"),
        (with_invariant(evidence="sure"), "evidence"),
        (with_invariant(confidence=float("nan")), "NaN"),
        (
            with_invariant(evidense="observed"),
            r'invariants\[0\]: unknown key "evidense".*"evidence"',
        ),
        (
            with_invariant().replace("invariants", "invariant"),
            r'points\[0\]: unknown key "invariant"',
        ),
        ('{"files": [{"path": "A", "point": []}]}', r'files\[0\]: unknown key "point"'),
        ('{"files": [], "note": ""}', 'unknown key "note". The keys are files, runs'),
        ('{"files": [{"path": "A", "points": [], "points": []}]}', 'the key "points" twice'),
    ],
    ids=range(16),
)
def test_a_bad_report_is_refused_with_its_cause(tmp_path, data, problem):
    with pytest.raises(TasseoError, match=rf"my report\.json: .*{problem}"):
        load(tmp_path, data)


def test_a_missing_or_oversized_report_is_refused(tmp_path):
    with pytest.raises(TasseoError, match="No such file"):
        Report.load(tmp_path / "r.json")
    with (tmp_path / "r.json").open("wb") as file:
        file.truncate(MAX_REPORT_BYTES + 1)
    with pytest.raises(TasseoError, match="larger than the limit"):
        Report.load(tmp_path / "r.json")


def _places(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    return [place for key in keys for place in [(value, key), *_places(value[key])]]


_UNIT = read_unit(Source("Shop.java", CODE))
_VALUES = [None, True, -1, 10**30, 0.5, "", "\0", "\ud800", "x" * 5000, [], {}, [[]], "loop"]


@pytest.mark.parametrize("value", _VALUES, ids=range(len(_VALUES)))
def test_a_mangled_report_gives_goals_or_a_clear_error(tmp_path, caplog, value):
    caplog.set_level("ERROR", "tasseo")  # xdist cannot send a warning with half a surrogate pair
    clean = REPORT.to_json().replace("gr\\u00f6\\u00dfe", "size")
    path = tmp_path / "mangled.json"
    for number in range(len(_places(json.loads(clean)))):
        stored = json.loads(clean)
        holder, key = _places(stored)[number]
        holder[key] = value
        path.write_text(json.dumps(stored))
        try:
            assert json.loads(find_goals(path, [_UNIT]).report().to_json())["files"]
        except TasseoError as error:
            assert "mangled.json" in str(error)
