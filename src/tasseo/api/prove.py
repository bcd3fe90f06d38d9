"""Proving invariants without running the program."""

from collections.abc import Iterable

from tasseo.analysis.exposure import Exposure
from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import Report
from tasseo.java.project import Project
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

    `invariants` is a report or its file; without one, the predicted invariants are used. One that
    has `assume` set is taken as given, and a proof that needs it lists it in `assumes`. `timeout`
    is the solver's time for each method, in seconds; what it does not settle keeps its evidence.
    """
    from tasseo.prover.proof import prove_file  # Z3 is slow to load

    if not timeout > 0:
        raise TasseoError("--timeout must be a positive number of seconds.")
    sources = find_sources(paths)
    units = list(Project(sources, encoding).units())
    if invariants is None:
        from tasseo.api.predict import predict

        invariants = predict([unit.source.path for unit in units], encoding=encoding)
    goals = find_goals(invariants, units)
    exposure = Exposure(units)
    for file in goals.files:
        prove_file(file, timeout, exposure)
    return goals.report()
