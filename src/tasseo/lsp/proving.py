"""Proving an open file in a process of its own, which an edit can stop at once."""

import asyncio
import json
import logging
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, Report

# The solver's time for each method. A hint that comes much later is no longer looked for.
SECONDS = 2.0
_NICENESS = 10


async def prove_in_background(text: str, path: str | None) -> FileReport | None:
    """What `predict --prove` says of the text, or None if it says nothing."""
    with tempfile.TemporaryDirectory(prefix="tasseo-") as folder:
        saved, quiet = Path(folder, "report.json"), asyncio.subprocess.DEVNULL
        # `-P` keeps the modules of the user's project, where the editor starts us, out of reach.
        command = sys.executable, "-P", "-m", __name__, saved
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=quiet)
        try:
            await process.communicate(json.dumps([text, path]).encode())
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return Report.load(saved).files[0] if saved.exists() else None


def _prove(text: str, path: str | None) -> Report:
    from tasseo.api.predict import predict_shown, predict_unit
    from tasseo.invariants.goals import find_goals
    from tasseo.invariants.ranking import rank_goals
    from tasseo.invariants.reporting import with_proofs
    from tasseo.invariants.stated import add_stated
    from tasseo.java.program import Program
    from tasseo.java.source import Source, as_parsed
    from tasseo.prover.proof import prove_files

    source = Source(path or "", as_parsed(text))
    unit = Program([source.path], is_on_disk=path is not None).with_source(source).unit(source.path)
    goals = find_goals(Report([predict_unit(unit)]), [unit])
    with suppress(TasseoError):  # a half-typed JML clause
        add_stated(goals.files)
    prove_files(goals.files, SECONDS, is_unaided=True)
    rank_goals(goals.files[0])
    return Report([with_proofs(predict_shown(unit), goals.files[0].report())])


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(TasseoError):
        report = _prove(*json.load(sys.stdin))
        Path(sys.argv[1]).write_text(report.to_json(for_views=True), "utf-8")
