"""How the search's own JVM is started."""

import logging
import time
from pathlib import Path

from tasseo.runtime.client import Jvm, Message, Service
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.sandbox import Sandbox
from tasseo.synthesis.idioms import TABLES, compiled_idioms

logger = logging.getLogger(__name__)

# With the JVM's own needs and Python's, the whole stays under 2 GB.
HEAP_MEGABYTES = 1400

# Copies of these packages' objects are made field by field.
_OPENED = ("java.base/java.util", "java.desktop/java.awt", "java.desktop/java.awt.geom")

_FLAGS = (
    f"-Xmx{HEAP_MEGABYTES}m",
    "-Xms900m",
    "-Xmn500m",  # a bank lives for one job, and is best collected without being copied
    "-XX:+UseParallelGC",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Djava.awt.headless=true",
    "-Duser.language=en",  # so that toLowerCase means the same everywhere
    *(f"--add-opens={package}=ALL-UNNAMED" for package in _OPENED),
)


def _rehearsal(folder: Path) -> list[Message]:
    """Small searches that load the classes that most searches need, javac's among them."""
    lengths = {
        "name": "lengths",
        "returns": "List<Integer>",
        "parameters": [["String[]", "words"], ["int", "min"]],
        "examples": [{"args": [["a", "bc d", "ef"], {"java": "1 + 1"}], "returns": [4, 2]}],
    }
    label = {
        "name": "label",
        "returns": "String",
        "parameters": [["int", "n"]],
        "examples": [{"args": [7], "returns": "#07"}, {"args": [12], "returns": "#12"}],
    }
    triple = label | {
        "returns": "int",
        "examples": [{"args": [n], "returns": 3 * n} for n in (1, 5)],
    }
    deadline = round((time.time() + 120) * 1000)
    search = {"command": "search", "seed": 0, "rounds": 1, "verify": True, "deadline": deadline}
    return [search | {"task": task, "tables": TABLES} for task in (lengths, label, triple)]


def search_jvm(scratch: Path, classpath: list[str], *, long_lived: bool) -> Jvm:
    """Sandboxed if it is given a class path.

    The optimising compiler is on only if `long_lived`, since it takes a core for many seconds.
    """
    jdk = find_jdk()
    idioms = compiled_idioms(jdk)
    fixed = (*_FLAGS, f"-Dtasseo.idioms={idioms}")
    flags = [] if long_lived else ["-XX:TieredStopAtLevel=1"]
    if not logger.isEnabledFor(logging.DEBUG):
        flags.append("-XX:-StackTraceInThrowable")  # candidates throw by the million
    sandbox = Sandbox(scratch, [idioms, *map(Path, classpath)]) if classpath else None
    return Jvm(jdk, Service("search", "tasseo.search.Main", fixed, _rehearsal), sandbox, flags)
