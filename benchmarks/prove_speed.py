"""The time and memory of `tasseo prove`: at first, again, and after an edit of one method.

python benchmarks/prove_speed.py ROOT [PART...]

ROOT is a source root, which is copied. Each PART is a file or a folder below it.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tasseo.java.program import Program
from tasseo.java.source import find_sources


def measure(name: str, paths: list[str], cache: Path) -> None:
    command, started, peak = [sys.executable, "-m", "tasseo", "prove", *paths], time.monotonic(), 0
    with tempfile.TemporaryFile("w+") as output:
        environment = os.environ | {"TASSEO_CACHE": str(cache)}
        run = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT, env=environment)
        while run.poll() is None:
            with suppress(psutil.Error):  # pages that the workers share count once
                peak = max(peak, sum(p.memory_full_info().pss for p in [run, *run.children()]))
            with suppress(psutil.TimeoutExpired):
                run.wait(1)
        output.seek(0)
        lines = output.read().splitlines()
    warnings = sum(line.startswith("warning:") for line in lines)
    seconds = time.monotonic() - started
    print(f"{name}: {seconds:.1f} s, {peak >> 20} MB, {warnings} warnings. {lines[-1]}", flush=True)


def edit(path: str) -> None:
    """Adds a statement to the file's last method."""
    *_, method = (each for each in Program([path]).unit(path).methods if each.kind == "method")
    assert method.body is not None
    code, at = Path(path).read_bytes(), method.body.node.start_byte + 1
    Path(path).write_bytes(code[:at] + b" int edited = 0;" + code[at:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("parts", nargs="*")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root, cache = shutil.copytree(given.root, Path(scratch, "src")), Path(scratch, "cache")
        files = find_sources([root / each for each in given.parts] or root)
        lines = {each: Path(each).read_bytes().count(b"\n") for each in files}
        print(f"{sum(lines.values()):,} lines in {len(files)} files", flush=True)
        measure("first run", files, cache)
        measure("unchanged", files, cache)
        median = sorted(files, key=lines.__getitem__)[len(files) // 2]
        edit(median)
        measure(f"after an edit of {Path(median).name}, {lines[median]} lines", files, cache)


if __name__ == "__main__":
    main()
