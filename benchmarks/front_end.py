"""Reads real Java, whole and then damaged, and counts what goes wrong. Nothing is run.

    python benchmarks/front_end.py $JAVA_HOME/lib/src.zip some/repository --files 500

A source is a zip file, a folder, or a bare git repository.
"""

import argparse
import random
import subprocess
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import read_unit
from tasseo.java.source import Source

# Damage is done to small files only, since the parser's recovery is slow on large ones.
MAX_DAMAGED_LENGTH = 12_000


def sample(origin: Path, count: int, chance: random.Random) -> Iterator[Source]:
    def chosen(names: list[str]) -> list[str]:
        java = sorted(name for name in names if name.endswith(".java"))
        return chance.sample(java, min(count, len(java)))

    def git(*words: str) -> bytes:
        return subprocess.run(["git", "-C", origin, *words], capture_output=True).stdout

    if zipfile.is_zipfile(origin):
        with zipfile.ZipFile(origin) as archive:
            files = [(name, archive.read(name)) for name in chosen(archive.namelist())]
    elif (origin / "HEAD").is_file():
        names = git("ls-tree", "-r", "-z", "--name-only", "HEAD").decode().split("\0")
        files = [(name, git("cat-file", "blob", f"HEAD:{name}")) for name in chosen(names)]
    else:
        names = chosen([str(path) for path in origin.rglob("*.java")])
        files = [(name, Path(name).read_bytes()) for name in names]
    for name, data in files:
        yield Source(name, "\n".join(data.decode("utf-8-sig", "replace").splitlines()))


def damaged(text: str, chance: random.Random) -> str:
    start, other = chance.randrange(len(text)), chance.randrange(len(text))
    return chance.choice(
        [
            text[:start],
            text[:start] + text[start + chance.choice((1, 5, 40)) :],
            text[:start] + chance.choice("{}()[]<>;,.\"'@:") + text[start:],
            text[:start] + text[other : other + 30] + text[start:],
        ]
    )


def outcome(source: Source) -> str:
    try:
        unit = read_unit(source)
        vocabularies = Vocabularies(unit)
        for point in vocabularies.points:
            vocabularies[point]
    except TasseoError as error:
        return f"refused: {str(error).partition(': ')[2]}"
    except Exception:
        print(source.path, traceback.format_exc(limit=-3))
        return "TRACEBACK"
    return "read, with a syntax error" if unit.error_lines else "read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--files", type=int, default=500, help="how many of each source")
    parser.add_argument("--damages", type=int, default=2, help="damaged copies of each file")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    totals: Counter[str] = Counter()
    lines, seconds = 0, 0.0
    for origin in options.sources:
        for source in sample(origin, options.files, chance):
            start = time.process_time()
            totals[f"whole: {(found := outcome(source))}"] += 1
            lines, seconds = lines + source.text.count("\n"), seconds + time.process_time() - start
            if found != "read":
                print(f"{source.path}: {found}", flush=True)
            for _ in range(options.damages if 0 < len(source.text) < MAX_DAMAGED_LENGTH else 0):
                copy = Source(source.path, damaged(source.text, chance))
                totals[f"damaged: {outcome(copy)}"] += 1
    for name, count in sorted(totals.items()):
        print(f"{count:8,} {name}")
    print(f"{lines:,} lines whole, in {seconds:.1f} s of CPU")


if __name__ == "__main__":
    main()
