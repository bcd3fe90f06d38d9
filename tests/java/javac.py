"""javac as the judge of what is in scope and definitely assigned at the top of each loop's body."""

import os
import re
from functools import cache
from pathlib import Path

import pytest

from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.runtime.jdk import Jdk, find_jdk
from tasseo.runtime.splicing import apply_edits, surround


@cache
def modern_jdk(least=21):
    if (default := find_jdk()).version >= least:
        return default
    homes = [Path(home) for name, home in os.environ.items() if re.match(r"JAVA\d*_HOME", name)]
    for home in [*homes, *sorted(Path("/usr/lib/jvm").glob("*"))]:
        release = (home / "release").read_text() if (home / "release").is_file() else ""
        version = re.search(r'JAVA_VERSION="(\d+)', release)
        if version and int(version[1]) >= least and (home / "bin/javac").exists():
            return Jdk(home / "bin/java", home / "bin/javac", int(version[1]))
    return pytest.skip(f"needs JDK {least} or newer")


def read(code):
    return read_unit(Source("Sample.java", code))


class Judge:
    def __init__(self, harness, folder):
        self._harness = harness
        self._folder = folder

    def errors(self, code):
        """javac's first message on each line."""
        (self._folder / "Sample.java").write_text(code, "utf-8")
        options = ["-d", str(self._folder), "-proc:none", "-Xmaxerrs", "100000"]
        errors = self._harness.compile([self._folder / "Sample.java"], options)
        return {error.line: error.message for error in reversed(errors)}

    def refusals(self, unit, names):
        """For each loop, those of its names that its body may not read at once, and why not."""
        loops = [loop for method in unit.methods for loop in method.loops]
        standing = {number: set(names(loop)) for number, loop in enumerate(loops)}
        refused = {loop: {} for loop in loops}
        # javac looks at assignment only once every name has been resolved, so it takes rounds.
        for _ in range(5):
            edits = []
            for number, loop in enumerate(loops):
                # Without the `if`, javac would report an unassigned variable only once.
                reads = [
                    f"\nif (Math.random() < 0) java.util.Objects.hash({name}); // {number} {name}\n"
                    for name in standing[number]
                ]
                edits += surround(loop.body.node, "{" + "".join(reads), "}")
            code = apply_edits(unit, edits)
            lines, errors = code.split("\n"), self.errors(code)
            if not errors:
                return refused
            for line, message in errors.items():
                probe = re.search(r"; // (\d+) (\S+)$", lines[line - 1])
                assert probe, (lines[line - 1], message)
                standing[int(probe[1])].remove(probe[2])
                refused[loops[int(probe[1])]][probe[2]] = message
        raise AssertionError(errors)
