"""Asking the solver about the branches that resist a search."""

import json
import logging
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from tasseo.explorer.build import Build

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.1


def solve(
    build: Build, questions: Sequence[Mapping[str, Any]], seconds: float, stop: threading.Event
) -> tuple[list[Any], bool]:
    """The solutions to what `Questions.java` asks, and whether there was time for all."""
    paths = {
        class_.binary_name: unit.source.path
        for unit in build.units
        for class_ in unit.top_level.values()
    }
    asked = [{**each, "path": paths[each["class"]]} for each in questions if each["class"] in paths]
    if not asked:
        return [], True
    texts = {unit.source.path: unit.source.text for unit in build.units}
    request = json.dumps({"texts": texts, "questions": asked}).encode()
    # With -P, no module in the working folder can pose as one of ours.
    command = [sys.executable, "-P", "-m", "tasseo.explorer.solving"]
    deadline, pipe = time.monotonic() + seconds, subprocess.PIPE
    with tempfile.TemporaryFile() as stdin:
        stdin.write(request)
        stdin.seek(0)
        solver = subprocess.Popen(
            command, stdin=stdin, stdout=pipe, stderr=pipe, start_new_session=True
        )
    with solver:
        while solver.returncode is None and time.monotonic() < deadline and not stop.is_set():
            with suppress(subprocess.TimeoutExpired):
                output, errors = solver.communicate(timeout=_POLL_SECONDS)
        if not (is_whole := solver.returncode is not None):
            solver.kill()
            output, errors = solver.communicate()
    if is_whole and solver.returncode:
        log.debug(f"The solver failed.\n{errors.decode(errors='replace')}")
    return [json.loads(line) for line in output.split(b"\n")[:-1]], is_whole
