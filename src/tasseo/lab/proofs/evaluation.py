"""The prover's two measures: how much it proves, and whether a run can refute any of it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from random import Random

from tasseo.api.prove import DEFAULT_TIMEOUT
from tasseo.checker.fuzz import fuzzed
from tasseo.errors import TasseoError
from tasseo.lab.corpus.contest import read_records
from tasseo.lab.corpus.store import LabelledProgram
from tasseo.lab.proofs import random_loops as loops
from tasseo.lab.proofs.random_claims import INPUTS, random_goals
from tasseo.lab.proofs.random_classes import random_class_goals
from tasseo.lab.proofs.refuting import refuter
from tasseo.lab.proofs.shares import Shares
from tasseo.prover.proof import prove_files

log = logging.getLogger(__name__)

# A program that is attacked gets this many of its judge's inputs, and as many made from them.
RUNS = 8

Progress = Callable[[int, int], None]


def read_inputs(contest: Path) -> dict[str, list[str]]:
    """The first inputs of each problem."""
    problems = read_records(contest / "problems.jsonl.xz", required=True)
    return {each["problem"]: each["inputs"][:RUNS] for each in problems}


def evaluate_prover(
    programs: list[LabelledProgram],
    sample: int | None,
    inputs: Mapping[str, Sequence[str]],
    progress: Progress,
) -> dict[str, object]:
    """Proves what is predicted of each program, and runs those whose problem has `inputs`."""
    chosen = Random(0).sample(programs, min(sample or len(programs), len(programs)))
    shares = Shares()
    with refuter() if inputs else nullcontext() as attacker:
        for done, program in enumerate(chosen, 1):
            file = shares.add(program)
            given = [each.encode() for each in inputs.get(program.problem, ())]
            if attacker and given:
                try:
                    attacker.attack(program.id, [file], [*given, *fuzzed(given, RUNS, seed=0)])
                except TasseoError as error:
                    log.warning(f"{program.id} could not be run: {error}")
            progress(done, len(chosen))
    return shares.summary() | ({"runs": asdict(attacker.trial)} if attacker else {})


def attack_random_loops(seeds: range, progress: Progress) -> dict[str, object]:
    """Runs what is found unaided, and what is proved of claims that are one slip away from that."""
    with refuter() as attacker:
        for done, seed in enumerate(seeds, 1):
            prove_files([found := loops.without_goals(seed)], DEFAULT_TIMEOUT, is_unaided=True)
            prove_files([stated := loops.near_misses(found, seed)], DEFAULT_TIMEOUT)
            for goal in stated:
                found.goals[goal.point].append(goal)
            attacker.attack(f"loops {seed}", [found], [loops.EXTREME, loops.SMALL])
            attacker.attack(f"loops {seed}, small", [loops.barring_overflow(found)], [loops.SMALL])
            progress(done, len(seeds))
    return {"runs": asdict(attacker.trial)}


def attack_random_classes(seeds: range, progress: Progress) -> dict[str, object]:
    """Runs the contracts that are found unaided, and those of a twin that are proved as well."""
    with refuter() as attacker:
        for done, seed in enumerate(seeds, 1):
            files, hidden = random_class_goals(seed)
            prove_files(files, DEFAULT_TIMEOUT, is_unaided=True)
            attacker.attack(f"class {seed}", [*files, *hidden], [b""])
            progress(done, len(seeds))
    return {"runs": asdict(attacker.trial)}


def attack_random_programs(seeds: range, progress: Progress) -> dict[str, object]:
    claims = 0
    with refuter() as attacker:
        for done, seed in enumerate(seeds, 1):
            files = random_goals(seed, attacker)
            claims += sum(1 for file in files for _ in file)
            prove_files(files, DEFAULT_TIMEOUT, is_unaided=True)
            attacker.attack(f"program {seed}", files, INPUTS)
            progress(done, len(seeds))
    return {"claims": claims, "runs": asdict(attacker.trial)}
