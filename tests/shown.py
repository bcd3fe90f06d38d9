"""Checks a `console` block of the manual against the real command."""

import re
import shlex
import subprocess
import sys

# Searches end when they find nothing new, so a busy machine needs only a later deadline.
PATIENCE = {"synth": ["--timeout", "120"], "infer": ["--time", "120"], "diff": ["--time", "120"]}


def assert_shows(block, folder):
    """`...` stands for lines that are left out. A search's counts of samples may differ."""
    command, shown = block.replace("\\\n", "").split("\n", 1)
    words = shlex.split(command.removeprefix("$ "))
    line = [sys.executable, "-m", *words, *PATIENCE.get(words[1], ())]
    run = subprocess.run(line, capture_output=True, text=True, cwd=folder)
    assert run.returncode in (0, 1), run.stderr
    pattern = ".*".join(re.escape(_plain(part)) for part in re.split(r"(?m)^ *\.\.\.$", shown))
    assert re.fullmatch(pattern, _plain(run.stdout)), run.stdout


def _plain(text):
    return " ".join(re.sub(r"[\d,]+ (samples|more hidden)", r"\1", text).split())
