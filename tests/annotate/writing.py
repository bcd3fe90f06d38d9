"""Annotating a text with given claims, and compiling and running the result."""

import subprocess

from tasseo.api.annotate import annotate
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.runtime.jdk import QUICK_START, find_jdk


def report(*points, evidence="observed", path="Sum.java"):
    """Each point is its kind, its `Class.method`, its line and its invariants."""
    made = []
    for kind, name, line, *texts in points:
        class_name, _, method = name.partition(".")
        invariants = [Invariant(text, evidence=evidence) for text in texts]
        made.append(PointReport(kind, class_name, method or None, line, invariants=invariants))
    return Report([FileReport(path, made)])


def saved(folder, text, name="Sum.java", encoding="utf-8"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def annotated(folder, text, style, *points, **options):
    path = saved(folder, text)
    return annotate(path, style, invariants=report(*points), **options)[0].after


def added(text):
    return [
        line.rpartition(" // tasseo")[0].strip()
        for line in text.splitlines()
        if "// tasseo" in line
    ]


def javac(*arguments, into):
    flags = [f"-J{flag}" for flag in QUICK_START]
    command = [find_jdk().javac, *flags, "-encoding", "UTF-8", "-d", into, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def java(classes, main, stdin="", assertions="-ea"):
    command = [find_jdk().java, *QUICK_START, assertions, "-cp", classes, main]
    return subprocess.run(command, input=stdin, capture_output=True, text=True)
