"""The user's files as one instrumented program, built in a scratch folder."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.declarations import Unit
from tasseo.miner.instrument import instrument
from tasseo.miner.plan import MAX_SAMPLES, Plan
from tasseo.runtime.compiling import Rewriting, compile_program
from tasseo.runtime.harness import Harness, Launch
from tasseo.runtime.launch import needs_own_jvm


@dataclass
class Instrumented:
    files: list[Vocabularies]  # those that were instrumented
    plan: Plan
    classes: Path
    trace_folder: Path


def prepare(files: Sequence[Vocabularies], plan: Plan, trace_folder: Path) -> Rewriting:
    """Plans the files' points, puts the plan in a new folder, and says how to instrument them."""
    for file in files:
        plan.add(file)
    trace_folder.mkdir(parents=True)
    (trace_folder / "plan").write_text(plan.text, encoding="utf-8")
    return Rewriting([file.unit for file in files], lambda unit: instrument(unit, plan))


def build(
    units: Sequence[Unit],
    harness: Harness,
    folder: Path,
    classpath: Sequence[Path] = (),
    max_samples: int = MAX_SAMPLES,
) -> Instrumented:
    files, plan = [Vocabularies(unit) for unit in units], Plan(max_samples)
    classes, trace_folder = folder / "classes", folder / "trace"
    traced = compile_program(units, prepare(files, plan, trace_folder), harness, classes, classpath)
    return Instrumented(
        [file for file in files if file.unit in traced], plan, classes, trace_folder
    )


def launch_of(
    program: Instrumented, units: Sequence[Unit], main_class: str, classpath: Sequence[Path] = ()
) -> Launch:
    entries = (program.classes, *classpath)
    return Launch(main_class, entries, program.trace_folder, needs_own_jvm(units))
