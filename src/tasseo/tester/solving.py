"""Solving for inputs that meet the preconditions and reach an aim."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from typing import Any

from tasseo.symbolic.machine import TooLargeError
from tasseo.symbolic.smt import FALSE, TRUE, Detail, Smt, eq, or_
from tasseo.symbolic.solver import Solver
from tasseo.tester.data import Datum
from tasseo.tester.explorer import Aims, Explorer
from tasseo.tester.inputs import Wish
from tasseo.tester.sampling import Sampler
from tasseo.tester.subjects import Catalogue, Subject

# One aim that is hard to meet must not take the time of all the others.
_STEPS = 300_000
# An aim is dropped once this many wishes have been given up for it.
_MAX_CONCESSIONS = 24
MAX_BOUNDARIES = 24
MAX_FAULTS = 12
_VARIED_INPUTS = 4
_MAX_NUDGES = 16

# Picks formulas to solve for, each with the highest wish that may be given up for it.
Choice = Callable[[Aims], list[tuple[Smt, Wish]]]


def everything(aims: Aims) -> list[tuple[Smt, Wish]]:
    ways = [*aims.branches.values(), *aims.statements.values()]
    return [
        *((or_(*each), Wish.PREDICTED) for each in ways),
        *((each, Wish.MODEST) for each in aims.boundaries[:MAX_BOUNDARIES]),
        *((each, Wish.FINISHED) for each in list(dict.fromkeys(aims.faults))[:MAX_FAULTS]),
        *[(TRUE, Wish.MODEST)] * _VARIED_INPUTS,
    ]


def statements(starts: list[int]) -> Choice:
    """Aims at the statements that start at these bytes."""
    return lambda aims: [(or_(*aims.statements[each]), Wish.PREDICTED) for each in starts]


def solutions(
    catalogue: Catalogue,
    subject: Subject,
    sampler: Sampler,
    rounds: int,
    choose: Choice,
    context: Any,
    deadline: float,
) -> Iterator[tuple[Datum, bool]]:
    """Calls, each with whether it is the first on some boundary."""
    explorer = Explorer(catalogue, subject, sampler, rounds)
    try:
        call = explorer.explore()
    except (TooLargeError, RecursionError):
        return
    aims = [(aim, limit) for aim, limit in choose(explorer.aims) if aim != FALSE]
    if not aims:
        return
    solver = Solver(explorer.script, context, Detail.ROUGH, _STEPS)
    for term, sort in call.terms():
        solver.name(term, sort)
    usual = explorer.inputs.usual_values
    required, random = solver.name(explorer.required), sampler.random
    wishes = {solver.name(formula): wish for wish, formula in explorer.wishes}
    pending = [(solver.name(aim), limit, aim == TRUE) for aim, limit in aims]
    edges = {solver.name(aim) for aim, _ in aims if aim in explorer.aims.boundaries}
    while pending and time.thread_time() < deadline:
        aim, limit, _ = pending.pop(0)
        # Left to itself, Z3 answers 0 wherever it can.
        nudged = random.sample(list(usual), min(_MAX_NUDGES, len(usual)))
        nudges = {solver.name(eq(n, str(random.choice(usual[n])))): Wish.VARIED for n in nudged}
        if _meet(solver, [required, aim], nudges | wishes, limit):
            pending = [each for each in pending if each[2] or not solver.is_true(each[0])]
            met = set(filter(solver.is_true, edges))
            edges -= met
            yield call.solved(solver), bool(met)


def _meet(solver: Solver, needed: list[str], wishes: dict[str, Wish], limit: Wish) -> bool:
    """Looks for a model, giving up the least of the wishes that stand in its way."""
    for _ in range(_MAX_CONCESSIONS):
        answer = solver.check([*needed, *wishes])
        if answer != "unsat":
            return answer == "sat"
        core = solver.core()
        blamed = [name for name in wishes if name in core]
        least = min((wishes[name] for name in blamed), default=None)
        if least is None or least > limit:
            return False
        wishes = {n: w for n, w in wishes.items() if w != least or n not in blamed}
    return False
