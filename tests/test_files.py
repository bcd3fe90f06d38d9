"""No command loses a file of the user's."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tasseo import TasseoError, annotate
from tasseo.files import check_generated, check_output, drafting, save, save_generated
from tasseo.java.source import find_sources

COUNT = "class Count {\n    static int twice(int n) {\n        return 2 * n;\n    }\n}\n"
POINT = {"kind": "exit", "class": "Count", "invariants": [{"text": "return == 2 * orig(n)"}]}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TASSEO_CACHE", str(tmp_path / ".cache"))
    lay_out({"src/Count.java": COUNT})
    lay_out({"saved.json": json.dumps({"files": [{"path": "src/Count.java", "points": [POINT]}]})})


def lay_out(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def tasseo(*words, **options):
    return subprocess.run([sys.executable, "-m", "tasseo", *words], capture_output=True, **options)


def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_litter():
    before = set(Path().iterdir())
    with pytest.raises(OSError, match=r"saved\.json"), drafting(Path("saved.json")) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert "files" in json.loads(Path("saved.json").read_text())
    assert set(Path().iterdir()) == before


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_annotating_in_place_keeps_the_owner_and_the_mode():
    path = Path("src/Count.java")
    os.chown(path, 1234, 5678)
    path.chmod(0o604)
    annotate("src", invariants="saved.json", in_place=True)
    assert "tasseo" in path.read_text()
    assert (path.stat().st_uid, path.stat().st_gid, path.stat().st_mode & 0o777) == (
        1234,
        5678,
        0o604,
    )


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    save(Path("pipe"), "hello")
    assert os.read(reader, 10) == b"hello" and Path("pipe").is_fifo()
    os.close(reader)


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_known_under_another_name(link):
    link(Path("other.txt"), Path("saved.json").resolve())
    with pytest.raises(TasseoError, match="reads that file"):
        check_output(Path("other.txt"), ["saved.json"])


@pytest.mark.parametrize(
    "words",
    [
        ["predict", "src", "-o", "link.txt"],
        ["predict", "src", "-o", "src/Count.java"],
        ["predict", "src", "--oracle", "saved.json", "--format", "json", "-o", "saved.json"],
        ["prove", "src", "--invariants", "saved.json", "-o", "src/../saved.json"],
        ["sketch", "int f(int n)", "-o", "link.txt"],
    ],
    ids=" ".join,
)
def test_a_report_replaces_neither_a_source_nor_an_input(words):
    Path("link.txt").symlink_to("src/Count.java")
    report = Path("saved.json").read_text()
    run = tasseo(*words, text=True)
    assert run.returncode == 2 and Path(words[-1]).name in run.stderr
    assert (Path("src/Count.java").read_text(), Path("saved.json").read_text()) == (COUNT, report)


def test_a_report_may_be_brought_up_to_date():
    tasseo("prove", "src", "--invariants", "saved.json", "--format", "json", "-o", "saved.json")
    assert '"proved"' in Path("saved.json").read_text()


def test_generated_java_is_known_again_after_git_has_changed_its_line_ends():
    save_generated(path := Path("Made.java"), COUNT)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    save_generated(path, "class Made { }")
    assert path.read_text().startswith("class Made { }\n// ")


@given(st.integers(0, 200), st.sampled_from(["x", "// mine\n", ";"]))
def test_any_edit_protects_generated_java(tmp_path_factory, place, added):
    save_generated(path := tmp_path_factory.mktemp("made") / "Made.java", COUNT)
    text = path.read_text()
    path.write_text(text[:place] + added + text[place:])
    with pytest.raises(TasseoError, match="not replaced"):
        check_generated(path)


def test_a_copy_follows_its_source_until_the_user_edits_it():
    def copy():
        annotate("src", invariants="saved.json", output="copies")
        return Path("copies/Count.java").read_text()

    first = copy()
    lay_out({"src/Count.java": COUNT + "// later\n"})
    assert copy() == first + "// later\n"
    lay_out({"copies/Count.java": first + "// mine\n"})
    with pytest.raises(TasseoError, match=r"copies.Count\.java: not a copy"):
        copy()
    assert "// mine" in Path("copies/Count.java").read_text()


def test_a_copy_of_the_same_code_is_replaced_on_a_computer_that_did_not_write_it(monkeypatch):
    annotate("src", invariants="saved.json", output="copies")
    monkeypatch.setenv("TASSEO_CACHE", "another")
    annotate("src", remove=True, output="copies")
    assert Path("copies/Count.java").read_text() == COUNT


def test_a_copy_is_not_written_through_a_link_to_a_source():
    lay_out({"src/Other.java": "class Other { }", "copies/readme": ""})
    Path("copies/Count.java").symlink_to("../src/Count.java")
    with pytest.raises(TasseoError, match="would replace this source"):
        annotate("src", invariants="saved.json", output="copies")
    assert Path("src/Count.java").read_text() == COUNT and not Path("copies/Other.java").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
def test_a_piped_diff_applies_whatever_stands_beside_the_change(encoding):
    text = COUNT.replace("{\n", "{ // \x1b[31m caf\xe9 \x0c\n", 1)
    lay_out({"src/Count.java": text.encode(encoding)})
    diff = tasseo("annotate", "src", "--invariants", "saved.json", "--encoding", encoding).stdout
    subprocess.run(["git", "apply", "-p0"], input=diff, check=True)
    assert "exit: " in Path("src/Count.java").read_text(encoding)


def test_build_output_and_hidden_folders_are_passed_over_unless_named():
    own = ["app/src/main/java/target/A.java", "app/src/main/java/build/B.java", "build/src/C.java"]
    made = ["app/target/generated-sources/D.java", "app/build/E.java", ".git/F.java"]
    lay_out(dict.fromkeys([*own, *made, "settings.gradle", "build/build.gradle"], ""))
    assert set(find_sources(".")) == {f"./{name}" for name in [*own, "src/Count.java"]}
    assert find_sources(["app/target", "app/build", ".git"]) == made
