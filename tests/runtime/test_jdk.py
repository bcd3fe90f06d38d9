import json
import os

import pytest

from tasseo.cache import cached, is_usable
from tasseo.runtime.harness import Harness
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.sandbox import Sandbox

DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-3]),
    "empty": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: (
        path.write_bytes(bytes(path.stat().st_size)),
        os.utime(path, (1, 1)),
    ),
    "missing": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["made", "made.stamp"])
def test_a_cached_file_is_built_once_and_again_if_damaged(tmp_path, damage, name):
    builds = []

    def read():
        return cached(tmp_path / "made", lambda draft: builds.append(draft.write_text("content")))

    assert (read().read_text(), read().read_text(), len(builds)) == ("content", "content", 1)
    DAMAGE[damage](tmp_path / name)
    assert (read().read_text(), read().read_text(), len(builds)) == ("content", "content", 2)


def test_a_damaged_checkpoint_is_thrown_away(tmp_path):
    path = tmp_path / "checkpoint"
    for text, is_whole in (("[1]", True), ("[1", False)):
        path.write_text(text)
        assert (
            is_usable(path, lambda path: json.loads(path.read_text())) == path.exists() == is_whole
        )


def test_jars_archives_and_guards_all_recover(tmp_path, monkeypatch):
    monkeypatch.setenv("TASSEO_CACHE", str(tmp_path / "cache"))
    source = tmp_path / "scratch/A.java"
    source.parent.mkdir()
    source.write_text("class A { int x = missing; }")
    for _ in range(2):
        with Harness(find_jdk(), Sandbox(source.parent)) as harness:
            assert "missing" in harness.compile([source], [])[0].message
        for path in (tmp_path / "cache/jvm").iterdir():
            if path.suffix != ".stamp":
                path.write_bytes(path.read_bytes()[:3000])


@pytest.mark.skipif(os.name == "nt", reason="the shim is a shell script")
def test_a_version_managers_shim_leads_to_its_jdk(tmp_path, monkeypatch):
    real, manager = find_jdk(), tmp_path / "manager"
    manager.write_text(f'#!/bin/sh\n[ "${{0##*/}}" = javac ] && exec "{real.javac}" "$@"\n')
    manager.chmod(0o755)
    (tmp_path / "javac").symlink_to(manager)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_jdk() == real
