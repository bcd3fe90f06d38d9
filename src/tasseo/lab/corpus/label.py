"""Labelling programs with the miner, in parallel and resumably."""

from __future__ import annotations

import hashlib
import random
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.lab.corpus.caller import Caller, read_endings, write_caller
from tasseo.lab.corpus.contest import Submission, read_runnable
from tasseo.lab.corpus.store import Corpus, LabelledProgram, Labels
from tasseo.lab.parallel import in_parallel
from tasseo.miner.infer import infer
from tasseo.miner.program import build, launch_of
from tasseo.miner.trace import Trace
from tasseo.runtime.harness import Harness, Limits, Outcome
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.launch import find_main
from tasseo.runtime.sandbox import Sandbox, warn_if_unprotected

# Labels from fewer runs are mostly accidents, such as `n == 5`.
MIN_RUNS = 20
# A run that needs more, about 200,000 visits, is dropped like one that crashes.
RUN_LIMITS = Limits(seconds=3.0, work=10_000_000)
# A program whose runs keep failing is not worth its other inputs.
MAX_FAILURES_IN_A_ROW = 8
# A method's calls share a run, which starts again without each call that does not end.
MAX_CALLER_RUNS = 4
# The rows of the paper's Table 3.
TABLE_3_RUNS = (*range(1, 11), 20, 50, 100, 150, 200)

_Run = Callable[[int, str], Outcome]  # of a run's number and its standard input
_Choices = dict[int, set[int]]  # the runs to mine from, by the number of inputs in them


@dataclass(frozen=True)
class Labelling:
    min_runs: int = MIN_RUNS
    max_inputs: int = 200
    # Held-out programs are also labelled from this many runs, to score the miner itself.
    fewer_runs: tuple[int, ...] = (1, 5)
    # Programs of a shard share a JVM, and a shard is what an interruption can lose.
    shard_size: int = 60


def label_corpus(
    submissions: Iterable[Submission],
    corpus: Corpus,
    labelling: Labelling = Labelling(),
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Counter[str]:
    """Labels the submissions that the corpus lacks, here or on the Dask cluster at `scheduler`.

    Returns how many were labelled, and how many were not for each reason.
    """
    find_jdk().jar("recorder")
    warn_if_unprotected()
    done = corpus.ids()
    pending = [
        each for each in {each.id: each for each in submissions}.values() if each.id not in done
    ]
    # Held-out programs go first, then people's, so that a part of the corpus is already of use.
    pending.sort(
        key=lambda s: (not s.is_human, s.split == "train", hashlib.sha1(s.id.encode()).digest())
    )
    size = labelling.shard_size
    shards = [pending[start : start + size] for start in range(0, len(pending), size)]
    outcomes: Counter[str] = Counter()
    for programs in in_parallel(
        partial(label_shard, labelling=labelling), shards, workers, scheduler
    ):
        corpus.add(programs)  # only this process writes, so a retried shard is stored once
        outcomes.update(program.failure or "labelled" for program in programs)
        if progress:
            progress(outcomes.total(), len(pending))
    return outcomes


def label_shard(submissions: Sequence[Submission], labelling: Labelling) -> list[LabelledProgram]:
    with (
        tempfile.TemporaryDirectory(prefix="tasseo-") as scratch,
        Harness(find_jdk(), Sandbox(Path(scratch))) as harness,
    ):
        programs = []
        for each in submissions:
            program = LabelledProgram(
                each.id, each.problem, each.split, each.source, each.is_human, each.code
            )
            program.is_library = each.entry is not None
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                program.failure = _label(program, each, labelling, harness, Path(folder))
            programs.append(program)
        return programs


def _label(
    program: LabelledProgram,
    submission: Submission,
    labelling: Labelling,
    harness: Harness,
    folder: Path,
) -> str | None:
    """Fills in the program's labels, or says why it cannot have any."""
    inputs = submission.inputs[: labelling.max_inputs]
    try:
        unit = read_runnable(program.code)
        caller = write_caller(unit, submission.entry, inputs) if submission.entry else None
        if caller and caller.calls < labelling.min_runs:
            return "too few cases fit its parameters"
        main_class = caller.name if caller else find_main([unit], None)
        built = build([unit], harness, folder)
        if caller:
            _compile_caller(caller, built.classes, harness)
    except TasseoError:
        return "does not compile, or has no single main"
    if not built.files:
        return "cannot be instrumented"
    launch, stdin = launch_of(built, [unit], main_class), folder / "input"

    def run(number: int, text: str) -> Outcome:
        stdin.write_bytes(text.encode())
        return harness.run(launch, number, stdin, RUN_LIMITS)

    choices = _call_cases(caller, run) if caller else _run_inputs(program, inputs, labelling, run)
    if max(choices, default=0) < labelling.min_runs:
        return "too few runs ended well"
    program.runs = max(choices)
    trace = Trace(built.trace_folder, built.plan)
    for count, runs in choices.items():
        for point, observed in infer(built.files[0], trace, runs).items():
            texts = [claim.text for claim in observed.claims]
            place = point.kind, point.line, point.column
            program.labels.append(Labels(*place, count, observed.samples, texts))
    return None


def _run_inputs(
    program: LabelledProgram, inputs: Sequence[str], labelling: Labelling, run: _Run
) -> _Choices:
    runs: list[int] = []
    for number, text in enumerate(inputs):
        if run(number, text).failure is None:
            runs.append(number)
        elif number - (runs[-1] if runs else -1) >= MAX_FAILURES_IN_A_ROW:
            break
    random.Random(program.id).shuffle(runs)
    fewer = [n for n in labelling.fewer_runs if n < len(runs) and program.split != "train"]
    return {count: set(runs[:count]) for count in [len(runs), *fewer]}


def _compile_caller(caller: Caller, classes: Path, harness: Harness) -> None:
    source = classes.with_name("Caller.java")
    source.write_text(caller.code, encoding="utf-8")
    if errors := harness.compile([source], ["-d", str(classes), "-cp", str(classes), "-proc:none"]):
        raise TasseoError(errors[0].message)


def _call_cases(caller: Caller, run: _Run) -> _Choices:
    """Looks for a run in which every call returns, by leaving out those that did not."""
    calls = list(range(caller.calls))
    for number in range(MAX_CALLER_RUNS):
        outcome = run(number, " ".join(map(str, calls)))
        began, ended = read_endings(outcome.output)
        if not ended or (outcome.failure is None and ended == calls):
            return {len(ended): {number}}
        is_last_chance = number == MAX_CALLER_RUNS - 2
        calls = ended if is_last_chance else ended + calls[len(began) :]
    return {}
