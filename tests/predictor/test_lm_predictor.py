import json
import subprocess
import sys

import pytest
from predictor.scripted import WALK, Scripted, read

import tasseo
from tasseo.errors import TasseoError
from tasseo.predictor.lm import settings
from tasseo.predictor.lm.predictor import LanguageModel, LanguagePredictor
from tasseo.predictor.lm.settings import Settings, Style
from tasseo.predictor.network import LANGUAGE_MODEL

TRAINED = Settings("base", Style(512), ("scratchpad",), ("forward",))
COUNT = """\
import java.util.Scanner;
public class Count {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), total = 0;
        for (int i = 0; i < n; i++) total += in.nextInt();
        System.out.println(total);
    }
}
"""


def predict(code, answer, line=None, strategy="scratchpad", direction="forward"):
    predictor = LanguagePredictor(LanguageModel(TRAINED, Scripted(answer)), strategy, direction)
    report = predictor.report(read(code).unit, line)
    return {
        (point.kind, point.line): [each.text for each in point.invariants]
        for point in report.points
        if point.invariants
    }


def test_each_point_keeps_what_is_in_scope_there_and_not_implied():
    found = predict(WALK, lambda name: "t >= 0\np >= 1\np >= 0\n-----")
    assert found[("loop", 10)][-1] == "p >= 1"
    assert found[("loop", 6)] == ["t >= 0"]


def test_the_order_of_the_sections_does_not_change_the_report():
    lines = ["t >= 0\n", "t one of { 1, 2 }\n"]
    ordered = predict(WALK, lambda name: "".join(lines) + "-----", line=7)
    assert ordered and ordered == predict(WALK, lambda name: "".join(lines[::-1]) + "-----", line=7)


def test_a_point_does_not_repeat_its_parent():
    code = "class A { int size; void f() {} }"
    assert predict(code, lambda name: "this.size >= 0\n-----") == {
        ("object", 1): ["this.size >= 0"]
    }


def test_a_line_picks_its_loop():
    assert predict(WALK, lambda name: "t >= 0\np <= m\n-----", line=7) == {("loop", 6): ["t >= 0"]}
    with pytest.raises(TasseoError, match="no loop or method"):
        predict(WALK, lambda name: "-----", line=1)


def test_an_answer_that_breaks_off_is_used_with_a_warning(caplog):
    assert predict(WALK, lambda name: "t >= 0\nt <", line=7) == {("loop", 6): ["t >= 0"]}
    assert caplog.messages == ["test.java:6: the loop point's answer broke off."]


def test_code_may_fill_the_context_and_past_that_its_point_is_named(caplog):
    code = "class A { void f(int n) {\nwhile (n > %s 1) n--; } }"
    assert predict(code % ("1 + " * 200), lambda name: "n > 0\n-----", line=2)
    assert predict(code % ("1 + " * 300), lambda name: "n > 0\n-----", line=2) == {}
    assert caplog.messages == ["test.java:2: the loop point does not fit the context."]


@pytest.mark.parametrize(
    ("way", "warning"),
    [({"strategy": "direct"}, "not on direct"), ({"direction": "backward"}, "on backward")],
)
def test_asking_in_a_way_that_was_not_trained_warns(caplog, way, warning):
    predict(WALK, lambda name: "-----", **way)
    assert warning in caplog.text


@pytest.fixture
def walk(tmp_path):
    (tmp_path / "test.java").write_text(WALK)
    return tmp_path / "test.java"


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ([], "not a model"),
        ({"version": 2}, "another version"),
        ({"version": 1, "base": 3}, "base"),
        ({"version": 1, "base": None, "style": {"order": ["comp", "comp"]}}, "18 kinds"),
    ],
)
def test_bad_settings_are_refused(walk, stored, message):
    walk.with_name("lm.json").write_text(json.dumps(stored))
    with pytest.raises(TasseoError, match=message):
        tasseo.predict(walk, model=walk.parent)


def test_without_the_extra_the_message_names_it(walk, monkeypatch):
    TRAINED.save(walk.parent)
    assert Settings.load(walk.parent) == TRAINED
    monkeypatch.setattr(settings, "find_spec", lambda name: name != "peft")
    with pytest.raises(TasseoError, match=r"needs peft\..*\[lm\]"):
        tasseo.predict(walk, model=walk.parent)


def test_the_bundled_adapter_is_small_and_asks_for_the_extra(walk, monkeypatch):
    assert Settings.load(LANGUAGE_MODEL).base == settings.DEFAULT_BASE
    assert 0 < (LANGUAGE_MODEL / "adapter_model.safetensors").stat().st_size <= 16_000_000
    monkeypatch.setattr(settings, "find_spec", lambda name: False)
    with pytest.raises(TasseoError, match=r"needs torch.*\[lm\]"):
        tasseo.predict(walk, model="lm")


def test_the_bundled_adapter_predicts_on_its_base(tmp_path):
    pytest.importorskip("peft")
    (tmp_path / "Count.java").write_text(COUNT)
    report = tasseo.predict(tmp_path / "Count.java", model="lm", line=6)
    assert {"i >= 0", "i < n"} <= {each.text for _, _, each in report.invariants()}


def test_the_command_ends_without_a_report_of_leaks(tmp_path):
    pytest.importorskip("peft")
    (tmp_path / "Count.java").write_text(COUNT)
    command = [sys.executable, "-m", "tasseo", "predict", "--model", "lm", "Count.java"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "leaked" not in done.stderr


def test_the_default_model_imports_none_of_this(walk):
    script = f"import sys, tasseo; tasseo.predict({str(walk)!r}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "tasseo.predictor.network" in modules
    assert not {"tasseo.predictor.lm", "torch", "transformers"} & set(modules)
