"""Proving invariants without running the program."""

from collections.abc import Callable, Iterable

from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, Report
from tasseo.java.declarations import Unit
from tasseo.java.source import StrPath, find_sources

DEFAULT_TIMEOUT = 10.0


def prove(
    paths: StrPath | Iterable[StrPath],
    invariants: Report | StrPath | None = None,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    encoding: str = "utf-8",
    workers: int = 1,
    cache: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """The invariants, with `proved` as the evidence of those that hold on every execution.

    `invariants` is a report or its file; without one, the predicted invariants are used, and
    exception contracts are sought. One that has `assume` set is taken as given, and a proof that
    needs it lists it in `assumes`. Each `assert` statement gets a verdict too. `timeout` is the
    solver's time for each method, in seconds; what it does not settle keeps its evidence.

    With `cache`, a file's proofs are kept in the user's cache, and used again while nothing that
    they rest on has changed. More than one of `workers` starts processes, so the calling script
    then needs an `if __name__ == "__main__"` guard.
    """
    from tasseo.prover.batch import Batch, Request  # Z3 is slow to load

    if not timeout > 0:
        raise TasseoError("--timeout must be a positive number of seconds.")
    claims = guess if invariants is None else invariants
    batch = Batch(Request(find_sources(paths), encoding, timeout, claims))
    proved = []
    for file in batch.prove(workers, cache):
        proved.append(file)
        if progress:
            progress(len(proved), len(batch))
    return batch.report(proved)


def guess(unit: Unit) -> FileReport:
    from tasseo.api.predict import predict_unit  # a run that finds all in its cache needs no model

    return predict_unit(unit)
