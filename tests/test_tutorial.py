"""Follows the tutorial as a reader would, and compares what it shows with what happens."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from shown import assert_shows

ROOT = Path(__file__).parent.parent
AUTHOR = {f"GIT_{who}_{what}": "A" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


def apply(patch, project):
    lines = patch.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    (file,) = (each for each in project.rglob("*.java") if old in each.read_text())
    file.write_text(file.read_text().replace(old, new))


def test_the_tutorial(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "clone" / "examples")
    project, page = tmp_path / "lending", (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    steps = re.findall(r"^```(\w+)\n(.*?)^```", page, re.S | re.M)
    assert {kind for kind, _ in steps} == {"sh", "diff", "console"}
    for kind, text in steps:
        folder = project if project.exists() else tmp_path / "clone"
        if kind == "sh":
            subprocess.run(["bash", "-ec", text], cwd=folder, env=os.environ | AUTHOR, check=True)
        elif kind == "diff":
            apply(text, project)
        else:
            assert_shows(text, folder)
