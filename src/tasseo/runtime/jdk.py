"""Finding the user's JDK, and compiling Tasseo's own Java with it."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from tasseo.cache import cache_dir
from tasseo.errors import TasseoError

OLDEST_VERSION = 17
JVM_SOURCES = Path(__file__).parent.parent / "jvm"

# For JVMs that live a second or two, where start-up and compiler threads outweigh peak speed.
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")

_ADVICE = f"Install JDK {OLDEST_VERSION} or newer, and put its javac on PATH or set JAVA_HOME."


@dataclass(frozen=True)
class Jdk:
    java: Path
    javac: Path
    version: int

    def jar(self, part: str) -> Path:
        """The sources under `jvm/<part>/` as a jar, compiled once into the user's cache.

        Other files in that folder, such as `META-INF/MANIFEST.MF`, go into the jar as they are.
        """
        root = JVM_SOURCES / part
        files = sorted(path for path in root.rglob("*") if path.is_file())
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
        jar = cache_dir("jvm") / f"{part}-{digest[:16]}.jar"
        if not jar.exists():
            self._build(root, files, jar)
        return jar

    def _build(self, root: Path, files: list[Path], jar: Path) -> None:
        with tempfile.TemporaryDirectory(dir=jar.parent) as scratch:
            classes = Path(scratch, "classes")
            command = [
                str(self.javac),
                *(f"-J{flag}" for flag in QUICK_START),
                *("--release", str(OLDEST_VERSION), "-encoding", "UTF-8", "-d", str(classes)),
                "-XDstringConcat=inline",  # invokedynamic costs a cold JVM tens of milliseconds
                *(str(path) for path in files if path.suffix == ".java"),
            ]
            result = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if result.returncode != 0:
                raise TasseoError(f"{self.javac} cannot compile {root}:\n{result.stderr}")
            draft = Path(scratch, jar.name)
            with zipfile.ZipFile(draft, "w") as archive:
                for path in files:
                    if path.suffix != ".java":
                        archive.write(path, path.relative_to(root))
                for path in sorted(classes.rglob("*.class")):
                    archive.write(path, path.relative_to(classes))
            draft.replace(jar)  # atomic, so that processes may race to build it


def find_jdk() -> Jdk:
    """The JDK that `JAVA_HOME` names, or else the one whose `javac` is on `PATH`."""
    home = os.environ.get("JAVA_HOME")
    found = shutil.which("javac", path=Path(home, "bin") if home else None)
    if found is None:
        place = f"in JAVA_HOME ({home})" if home else "on PATH"
        raise TasseoError(f"This needs a JDK, and there is no javac {place}. {_ADVICE}")
    javac = Path(found).resolve()
    version = _version_of(javac)
    if version < OLDEST_VERSION:
        raise TasseoError(f"{javac} belongs to JDK {version}, which is too old. {_ADVICE}")
    return Jdk(javac.with_stem("java"), javac, version)


def _version_of(javac: Path) -> int:
    # Asking javac costs a JVM's start-up, so it is kept for launchers such as macOS's stubs.
    release = javac.parent.parent / "release"
    if release.is_file():
        text = release.read_text(errors="replace")
    else:
        answer = subprocess.run([javac, "-version"], capture_output=True, text=True)
        text = answer.stdout + answer.stderr
    match = re.search(r'(?:JAVA_VERSION="|javac )(?:1\.)?(\d+)', text)
    if match is None:
        raise TasseoError(f"{javac} does not say which JDK it belongs to. {_ADVICE}")
    return int(match[1])
