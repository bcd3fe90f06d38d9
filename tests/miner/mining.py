"""Mining Java that is written in a test."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tasseo.api.mine import mine
from tasseo.runtime.jdk import QUICK_START, find_jdk

JAVA = [str(find_jdk().java), *QUICK_START]
TASSEO = [sys.executable, "-m", "tasseo"]
JDK_25 = next(Path("/usr/lib/jvm").glob("*25*/bin/javac"), None)

needs_jdk_25 = pytest.mark.skipif(JDK_25 is None, reason="needs JDK 25")
needs_unix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def mine_inputs(folder, code, inputs=("",), **options):
    """Mines `Main.java` on the inputs, which are named 0, 1 and so on."""
    write(folder / "src", {"Main.java": code})
    write(folder / "inputs", {str(number): str(text) for number, text in enumerate(inputs)})
    return mine(folder / "src", inputs=folder / "inputs", **options)


def compiled(folder, files, *options):
    """Writes the files under `src`, and returns the folder of their classes."""
    sources = write(folder / "src", files).rglob("*.java")
    quick = [f"-J{flag}" for flag in QUICK_START]
    command = [find_jdk().javac, *quick, "-encoding", "UTF-8", "-d", folder / "out", *options]
    subprocess.run([*command, *sources], check=True)
    return folder / "out"


def said(report, kind, name):
    """The texts at the points of a kind in the named method, or else in the named class."""
    return {
        invariant.text
        for _, point, invariant in report.invariants()
        if point.kind == kind and (point.method or point.class_name) == name
    }


def tasseo(*arguments, **options):
    command = [*TASSEO, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)
