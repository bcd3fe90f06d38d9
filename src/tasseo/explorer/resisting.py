"""Asking the solver about the branches that resist a search."""

import json
import logging
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from tasseo.explorer.build import Build

log = logging.getLogger(__name__)


def solve(
    build: Build, questions: Sequence[Mapping[str, Any]], seconds: float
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
    try:
        done = subprocess.run(
            command, input=request, capture_output=True, timeout=seconds, start_new_session=True
        )
        output, is_whole = done.stdout, True
        if done.returncode:
            log.debug(f"The solver failed.\n{done.stderr.decode(errors='replace')}")
    except subprocess.TimeoutExpired as late:
        output, is_whole = late.stdout or b"", False
    return [json.loads(line) for line in output.split(b"\n")[:-1]], is_whole
