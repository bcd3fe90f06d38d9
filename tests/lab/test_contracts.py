"""From a library's sources, through the explorer's verdicts, to a judge and its scores."""

import json

import pytest
from lab.ready_made import run

from tasseo.errors import TasseoError
from tasseo.invariants.goals import FileGoals
from tasseo.java.points import find_points
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.lab import evaluate_contracts, label_contracts, train_contracts
from tasseo.lab.contracts import labelling
from tasseo.lab.contracts.evaluation import clauses_of
from tasseo.lab.contracts.verdicts import Contract, Part, name_of, parts_of
from tasseo.lab.corpus.store import Corpus

GAUGE = """\
public class Gauge {
    private int level;

    public int getLevel() { return level; }

    public int raise(int step) {
        if (step == 0) throw new IllegalArgumentException("step");
        level += step;
        return level;
    }

    /** @throws IllegalStateException if readings is null or empty */
    public static int first(int[] readings) { return readings[0]; }

    public static int total(int[] readings) {
        int total = 0;
        for (int i = 0; i < readings.length; i++) total += readings[i];
        return total;
    }
}
"""
MISNAMED = "throws IllegalStateException when readings == null || readings.length == 0"
GUARD = "throws IllegalArgumentException when step == 0"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gauge")
    (source := folder / "Gauge.java").write_text(GAUGE)
    corpus = Corpus(folder / "corpus")
    run("data", "contracts", source, "--name", "own/gauge", "--corpus", corpus.folder, "--infer",
        "--time", 20)  # fmt: skip
    assert label_contracts([source], "own/gauge", "train", corpus) == {"parts already labelled": 1}
    with pytest.raises(TasseoError, match="is in the train split already"):
        label_contracts([source], "own/gauge", "test", corpus)
    source.unlink()  # the corpus has its own copy
    return corpus


def test_the_search_gives_its_verdicts_at_methods_and_at_loops(corpus):
    (part,) = parts_of(corpus, "train")
    verdicts = {(case.place.kind, case.text): each.verdict for case, each in part.cases()}
    assert verdicts["entry", GUARD] == verdicts["loop", "i >= 0"] == "held"
    assert verdicts["entry", "readings != null"] == "refuted"
    assert verdicts["entry", "throws NullPointerException when readings == null"] == "held"
    assert verdicts["entry", MISNAMED] == "refuted"
    assert "refuted" in {verdict for (kind, _), verdict in verdicts.items() if kind == "loop"}


def test_a_judge_learns_the_verdicts_and_is_scored_against_infer(corpus, tmp_path, capsys):
    assert train_contracts(corpus, tmp_path / "judge")["libraries"] == 1
    capsys.readouterr()
    options = "--model", tmp_path / "judge", "--corpus", corpus.folder, "--format", "json"
    run("eval", "contracts", "--split", "train", *options)
    scores = json.loads(capsys.readouterr().out)
    claims, clauses = scores["claims"]["all"], scores["clauses"]["own/gauge"]
    assert claims["claims"] > claims["held"] == claims["likely"] == claims["likely, held"] > 0
    assert 0 < clauses["both"] <= min(clauses["predicted"], clauses["inferred"])
    assert clauses["F1"] == round(
        2 * clauses["both"] / (clauses["predicted"] + clauses["inferred"]), 3
    )
    with pytest.raises(TasseoError, match="has no test verdicts"):
        evaluate_contracts(corpus)


def test_lines_are_compared_by_their_clauses_however_they_are_spelled():
    unit = read_unit(Source("Gauge.java", GAUGE))
    file = FileGoals(unit, find_points(unit))
    at = {each.kind: name_of(each) for each in file.points if each.method_name == "raise"}

    def clauses(kind, *texts):
        return clauses_of(file, [Contract(at[kind], each) for each in texts])

    joined = clauses("exit", r"\result == this.level && step < this.level")
    assert len(joined) == 2
    assert joined == clauses("exit", "getLevel() == return", "this.level > orig(step)")
    assert joined.isdisjoint(clauses("exit", r"\result == \old(this.level)", "step <= this.level"))
    assert clauses("entry", GUARD) < clauses("entry", f"{GUARD} || step > 9")
    assert clauses("entry", GUARD) != clauses("entry", GUARD.replace("Argument", "State"))


def test_parts_are_labelled_on_dask_and_one_that_does_not_compile_is_left_out(
    tmp_path, monkeypatch
):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(labelling, "PART_BYTES", 400)
    (tmp_path / "Gauge.java").write_text(GAUGE)
    (tmp_path / "Lost.java").write_text("class Lost { Missing part; }")
    corpus, settings = Corpus(tmp_path / "corpus"), {"n_workers": 1, "host": "127.0.0.1"}
    with distributed.LocalCluster(**settings, dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        counts = label_contracts([tmp_path], "own", "test", corpus, scheduler=address, effort=50)
    assert (counts["parts labelled"], counts["parts left out"]) == (1, 1) and counts["held"]


@pytest.mark.parametrize("content", [b"", b"{}", b"\x1f\x8b\x08 cut short"])
def test_a_damaged_part_is_refused(tmp_path, content):
    (path := tmp_path / "part.json.gz").write_bytes(content)
    with pytest.raises(TasseoError, match="not from this version"):
        Part.load(path)
