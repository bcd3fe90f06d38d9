import os
import signal
import socket
import subprocess

import pyarrow.parquet as pq
import pytest
from lab.contest import COUNTING, program, write_contest

import tasseo
from tasseo.lab import Corpus, Labelling, add_library, label_corpus, read_contest
from tasseo.lab.predictor.labelled import mined_claims, read_program
from tasseo.runtime.sandbox import bubblewrap


def label(tmp_path, people, **options):
    submissions = read_contest(write_contest(tmp_path / "contest", people), None, 20)
    corpus = Corpus(tmp_path / "corpus")
    return corpus, label_corpus(submissions, corpus, **{"workers": 1, **options})


def loop_labels(labelled, runs=None):
    return next(texts for (kind, *_), texts in labelled.points(runs).items() if kind == "loop")


def test_programs_are_labelled_once_and_failed_runs_are_dropped(tmp_path):
    people = [
        program(0, "plain"),
        program(0, "crashes once", "if (n == 22) { i = -7; n = 1 / (n - 22); }"),
        program(1, "always crashes", "throw new IllegalStateException();"),
        program(1, "broken", "int i;"),
        program(7, "held out"),
    ]
    corpus, outcomes = label(tmp_path, people)
    assert outcomes == {
        "labelled": 3,
        "too few runs ended well": 1,
        "does not compile, or has no single main": 1,
    }
    crashing, plain = corpus.programs("train")
    assert (crashing.runs, plain.runs) == (21, 22)
    assert {"i >= 0", "i < n"} <= set(loop_labels(crashing))
    (held_out,) = corpus.programs("test")
    assert {each.runs for each in held_out.labels} == {1, 5, 22}
    assert label(tmp_path, [*people, program(2, "new")])[1] == {"labelled": 1}


def test_only_judge_inputs_are_used_and_only_people_are_held_out(tmp_path):
    models = [program(0, "model", model="m"), program(7, "model", model="m")]
    folder = write_contest(tmp_path, [program(7, "person")], models)
    submissions = read_contest(folder, None, 20)
    assert [(s.id, s.split, s.is_human) for s in submissions] == [
        ("p7/person", "test", True),
        ("p0/model", "train", False),
    ]
    assert "-5\n" not in submissions[0].inputs
    assert read_contest(folder, None, 23) == []


def test_listed_programs_are_read_at_their_commit(tmp_path, caplog):
    clone = tmp_path / "clones" / "someone" / "solutions"
    clone.mkdir(parents=True)
    (clone / "A.java").write_text(COUNTING % "")
    git = ["git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    (clone / "A.java").write_text("changed since")
    listed = [
        {"problem": "p0", "source": source, "commit": commit, "path": "A.java"}
        for source in ("someone/solutions", "nobody/absent")
    ]
    folder = write_contest(tmp_path / "contest", [], listed=listed)
    assert [each.code for each in read_contest(folder, tmp_path / "clones", 20)] == [COUNTING % ""]
    assert "nobody/absent: 1 listed" in caplog.text


@pytest.mark.skipif(not bubblewrap(), reason="needs bubblewrap")
def test_a_program_reaches_neither_the_network_nor_the_users_files(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "reads": f'new java.io.FileReader("{private}").close();',
            "connects": f'new java.net.Socket("127.0.0.1", {server.getsockname()[1]}).close();',
            "behaves": "new java.io.StringReader(args.toString()).read();",
        }
        guarded = "try { %s } catch (java.io.IOException e) { System.exit(1); }"
        corpus, _ = label(tmp_path, [program(0, n, guarded % code) for n, code in attempts.items()])
    assert [each.id for each in corpus.programs()] == ["p0/behaves"]


def test_a_cluster_that_loses_a_worker_labels_every_program_once(tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        distributed.LocalCluster(**settings, dashboard_address=None) as cluster,
        distributed.Client(cluster) as client,
    ):
        victims = list(client.run(os.getpid).values())[:1]

        def kill_once(done, total):
            if victims:
                os.kill(victims.pop(), signal.SIGKILL)

        people = [program(number, "plain") for number in range(5)]
        options = {"scheduler": cluster.scheduler_address, "progress": kill_once}
        corpus, _ = label(tmp_path, people, labelling=Labelling(shard_size=1), **options)
    assert not victims
    assert [each.id for each in corpus.programs()] == [each["id"] for each in people]


def test_a_library_keeps_only_the_methods_that_were_called_often(tmp_path):
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs" / "1").write_text("30")
    members = "static int often(int k) { return k; } static int once(int k) { return k; }"
    code = (COUNTING % "often(i); if (i == 0) once(i);").replace("Main {", "Main {\n" + members)
    (tmp_path / "Main.java").write_text(code)
    report = tasseo.mine(tmp_path / "Main.java", inputs=tmp_path / "inputs")
    (tmp_path / "report.json").write_text(report.to_json())
    corpus = Corpus(tmp_path / "corpus")
    assert add_library(tmp_path / "report.json", "own", "test", corpus) == {"files": 1, "points": 2}
    assert corpus.programs("test")[0].points()["exit", 3, 12] == ["return == orig(k)"]
    assert add_library(tmp_path / "report.json", "own", "test", corpus)["files"] == 0


def test_a_library_file_is_read_among_the_others(tmp_path):
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs" / "1").write_text("30")
    (tmp_path / "Box.java").write_text("class Box { int width; }")
    members = "static int widthOf(Box box) { return box.width; }"
    code = (COUNTING % "widthOf(new Box());").replace("Main {", "Main {\n" + members)
    (tmp_path / "Main.java").write_text(code)
    (tmp_path / "report.json").write_text(
        tasseo.mine(tmp_path, inputs=tmp_path / "inputs").to_json()
    )
    add_library(tmp_path / "report.json", "own", "test", corpus := Corpus(tmp_path / "corpus"))
    (program,) = corpus.programs()
    file = read_program(program)
    entry = next(point for point in file.points if point.method_name == "widthOf")
    assert "box.width == 0" in [claim.text for claim in mined_claims(program, file)[entry]]
    assert "box.width" in [term.text for term in file[entry].terms]


def test_a_shard_of_another_version_is_refused(tmp_path):
    corpus = Corpus(tmp_path)
    corpus.add([])
    (shard,) = tmp_path.glob("*.parquet")
    pq.write_table(pq.read_table(shard).replace_schema_metadata({}), shard)
    with pytest.raises(tasseo.TasseoError, match="version 1"):
        corpus.ids()
