"""Finding the user's JDK, and compiling Tasseo's own Java with it."""

import hashlib
import os
import re
import shutil
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path

from tasseo.cache import cache_dir, cached
from tasseo.errors import TasseoError

OLDEST_VERSION = 17
JVM_SOURCES = Path(__file__).parent.parent / "jvm"
# Every part may use these.
_SHARED_PARTS = ("common", "sandbox")

# For JVMs that live a second or two, where start-up and compiler threads outweigh peak speed.
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")

_ADVICE = f"Install JDK {OLDEST_VERSION} or newer, and put its javac on PATH or set JAVA_HOME."


@dataclass(frozen=True)
class Jdk:
    java: Path
    javac: Path
    version: int

    @property
    def home(self) -> Path:
        return self.java.parent.parent

    @property
    def identity(self) -> str:
        """Differs between JDKs, and after an update in place."""
        files = [each for each in (self.java, self.home / "lib/modules") if each.exists()]
        return f"{self.java} {[(each.stat().st_size, each.stat().st_mtime_ns) for each in files]}"

    def jar(self, part: str) -> Path:
        """The sources under `jvm/<part>/` as a jar, compiled once into the user's cache.

        Other files in that folder, such as `META-INF/MANIFEST.MF`, go into the jar as they are.
        """
        files = (path for each in (part, *_used_by(part)) for path in _files_of(each))
        name = f"{part}-{digest(*map(Path.read_bytes, files))}.jar"
        return cached(cache_dir("jvm") / name, lambda draft: self._build(part, draft))

    def _build(self, part: str, jar: Path) -> None:
        classes, files = jar.with_name("classes"), _files_of(part)
        command = [
            str(self.javac),
            *(f"-J{flag}" for flag in QUICK_START),
            *("--release", str(OLDEST_VERSION), "-encoding", "UTF-8", "-proc:none"),
            *("-d", str(classes), "-cp", str(classes)),
            *("-sourcepath", os.pathsep.join(str(JVM_SOURCES / each) for each in _used_by(part))),
            "-XDstringConcat=inline",  # invokedynamic costs a cold JVM tens of milliseconds
            *(str(path) for path in files if path.suffix == ".java"),
        ]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if result.returncode != 0:
            raise TasseoError(f"{self.javac} cannot compile {JVM_SOURCES / part}:\n{result.stderr}")
        with zipfile.ZipFile(jar, "w") as archive:
            for path in files:
                if path.suffix != ".java":
                    archive.write(path, path.relative_to(JVM_SOURCES / part))
            for path in sorted(classes.rglob("*.class")):
                archive.write(path, path.relative_to(classes))


def _used_by(part: str) -> tuple[str, ...]:
    """The explorer tests a frame with the same `Snapshot` as `check` does."""
    return (*_SHARED_PARTS, "recorder") if part == "explorer" else _SHARED_PARTS


def _files_of(part: str) -> list[Path]:
    return sorted(path for path in (JVM_SOURCES / part).rglob("*") if path.is_file())


def digest(*ingredients: object) -> str:
    """For the name of a cached file that is made from these."""
    parts = (each if isinstance(each, bytes) else ascii(each).encode() for each in ingredients)
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def find_jdk() -> Jdk:
    """The JDK that `JAVA_HOME` names, or else the one whose `javac` is on `PATH`."""
    home = os.environ.get("JAVA_HOME")
    found = shutil.which("javac", path=Path(home, "bin") if home else None)
    if found is None:
        place = f"in JAVA_HOME ({home})" if home else "on PATH"
        raise TasseoError(f"This needs a JDK, and there is no javac {place}. {_ADVICE}")
    javac = Path(found).resolve()
    if (release := javac.parent.parent / "release").is_file():
        description = release.read_text(errors="replace")
    else:
        javac, description = _behind_launcher(found)
    version = re.search(r'(?:JAVA_VERSION="|^javac )(?:1\.)?(\d+)', description, re.MULTILINE)
    if version is None:
        raise TasseoError(f"{javac} does not say which JDK it belongs to. {_ADVICE}")
    if int(version[1]) < OLDEST_VERSION:
        raise TasseoError(f"{javac} belongs to JDK {version[1]}, which is too old. {_ADVICE}")
    return Jdk(javac.with_stem("java"), javac, int(version[1]))


def _behind_launcher(launcher: str) -> tuple[Path, str]:
    """The javac that a version manager's shim or macOS's stub starts, and what it says of itself.

    The launcher is run by the name that it was found by, since it may pick the tool by that.
    """
    command = [launcher, "-J-XshowSettings:properties", "-version"]
    answer = subprocess.run(command, capture_output=True, text=True, errors="replace")
    said = answer.stdout + answer.stderr
    home = re.search(r"^\s*java\.home = (.+)$", said, re.MULTILINE)
    real = home and shutil.which("javac", path=Path(home[1], "bin"))
    return Path(real).resolve() if real else Path(launcher), said
