"""What the sandbox's guards add to a JVM's start: the least CPU time of several starts."""

import resource
import subprocess
import tempfile
from pathlib import Path
from unittest.mock import patch

from tasseo.runtime.client import start_java
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.runtime.sandbox import Sandbox

STARTS = 9


def cpu_seconds(sandbox: Sandbox | None) -> float:
    jdk = find_jdk()
    jar = jdk.jar("explorer")
    process = start_java(
        jdk, QUICK_START, [jar], "tasseo.explorer.replay.Replayer", sandbox, subprocess.DEVNULL
    )
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = process.communicate()[0]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert process.returncode == 0, output
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    # The CPU time of what runs inside bubblewrap is not passed on to its parent.
    without = patch("tasseo.runtime.sandbox.bubblewrap", return_value=None)
    with tempfile.TemporaryDirectory() as scratch, without:
        for name, sandbox in (("plain", None), ("sandboxed", Sandbox(Path(scratch)))):
            print(f"{name}: {min(cpu_seconds(sandbox) for _ in range(STARTS)):.2f} s")
