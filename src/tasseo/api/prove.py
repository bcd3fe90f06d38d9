"""Proving invariants without running the program."""

from collections.abc import Iterable

from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import Report
from tasseo.java.program import Program
from tasseo.java.source import StrPath, find_sources

DEFAULT_TIMEOUT = 10.0


def prove(
    paths: StrPath | Iterable[StrPath],
    invariants: Report | StrPath | None = None,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    encoding: str = "utf-8",
) -> Report:
    """The invariants, with `proved` as the evidence of those that hold on every execution.

    `invariants` is a report or its file; without one, the predicted invariants are used, and
    exception contracts are sought. One that has `assume` set is taken as given, and a proof that
    needs it lists it in `assumes`. Each `assert` statement gets a verdict too. `timeout` is the
    solver's time for each method, in seconds; what it does not settle keeps its evidence.
    """
    from tasseo.prover.proof import prove_files  # Z3 is slow to load

    if not timeout > 0:
        raise TasseoError("--timeout must be a positive number of seconds.")
    sources = find_sources(paths)
    units = list(Program(sources, encoding).units())
    is_unaided = invariants is None
    if invariants is None:
        from tasseo.api.predict import predict

        invariants = predict([unit.source.path for unit in units], encoding=encoding)
    goals = find_goals(invariants, units)
    prove_files(goals.files, timeout, asserts=True, throws=is_unaided)
    return goals.report()
