"""Single methods with the arguments to call them on: MBJP, HumanEval-X and LeetCode."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from tasseo.lab.corpus.arguments import varied
from tasseo.lab.corpus.contest import Submission, read_listed, read_records

WITH_CODE = ("mbjp", "humaneval-x")
LEETCODE = "javadev/LeetCode-in-Java"
# Longer arguments cost the compiler more than they add to the labels.
MAX_ARGUMENT_CHARACTERS = 600
# Twice what a method needs, since some will break its preconditions.
GENERATED_CALLS = 40

_SOLUTION = re.compile(r"src/main/java/\w+/s(\d+)_\w+/Solution\.java")


def is_method_sets(folder: Path) -> bool:
    return any((folder / f"{name}.jsonl.xz").exists() for name in (*WITH_CODE, "leetcode"))


def read_methods(
    folder: Path, repositories: Path | None, min_inputs: int, generated_inputs: bool = False
) -> list[Submission]:
    """The methods that have enough cases. LeetCode's code is in a clone under `repositories`.

    `generated_inputs` adds the train split's other methods, with variants of their few cases.
    """
    submissions = []
    for record in [*methods_with_code(folder), *_leetcode(folder, repositories)]:
        split = split_of(record["id"])
        cases = [case["args"] for case in record["cases"]]
        cases = [each for each in cases if len(json.dumps(each)) <= MAX_ARGUMENT_CHARACTERS]
        if generated_inputs and split == "train" and 0 < len(cases) < min_inputs:
            cases += varied(cases, GENERATED_CALLS, Random(record["id"]))
        inputs = tuple(dict.fromkeys(map(json.dumps, cases)))
        if len(inputs) >= min_inputs:
            name, source = record["id"], record["source"]
            is_human = not name.startswith("MBJP")  # a model translated its solutions
            submissions.append(
                Submission(
                    name, name, split, source, is_human, record["java"], inputs, record["entry"]
                )
            )
    return submissions


def methods_with_code(folder: Path, required: bool = False) -> Iterator[dict[str, Any]]:
    for name in WITH_CODE:
        records = read_records(folder / f"{name}.jsonl.xz", required)
        yield from (each for each in records if each["compiles"])


def digest(name: str) -> int:
    return int(hashlib.sha1(name.encode()).hexdigest(), 16)


def split_of(name: str) -> str:
    """Half of the sets with code is held out, since `tasseo eval testgen` is scored on it."""
    number = digest(name)
    if number % (10 if name.startswith("LeetCode") else 2) == 0:
        return "test"
    return "validation" if number % 10 == 1 else "train"


def _leetcode(folder: Path, repositories: Path | None) -> list[dict[str, Any]]:
    records = list(read_records(folder / "leetcode.jsonl.xz"))
    paths: dict[int, str] = {}
    if repositories is not None and (repositories / LEETCODE).is_dir():
        clone = str(repositories / LEETCODE)
        command = ["git", "-C", clone, "ls-tree", "-r", "--name-only", "HEAD"]
        listing = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
        paths = {int(found[1]): found[0] for found in _SOLUTION.finditer(listing)}
        records = [each for each in records if each["number"] in paths]
    for record in records:
        record |= {"source": LEETCODE, "commit": "HEAD", "path": paths.get(record["number"])}
    read_listed(records, repositories)
    return [record | {"java": record["code"]} for record in records if "code" in record]
