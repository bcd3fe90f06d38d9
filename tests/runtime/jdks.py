"""The JDKs that the runtime must work on."""

import os
from pathlib import Path

import pytest

from tasseo.runtime.jdk import Jdk, find_jdk

_HOMES = [
    *map(Path, filter(None, [os.environ.get("JAVA25_HOME")])),
    *Path("/usr/lib/jvm").glob("*25*"),
]
JDK_25 = next((Jdk(home / "bin/java", home / "bin/javac", 25) for home in _HOMES), None)
needs_jdk_25 = pytest.mark.skipif(JDK_25 is None, reason="needs JDK 25")
JDKS = [pytest.param(find_jdk(), id="default"), pytest.param(JDK_25, id="25", marks=needs_jdk_25)]
