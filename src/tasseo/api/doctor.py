"""What this machine has, of the things that Tasseo's commands need."""

import platform
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import metadata, resources

from tasseo.cache import cache_dir
from tasseo.errors import TasseoError
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.runtime.sandbox import bubblewrap, guarded_classes

_USES = {"lm": "predict --model lm, train lm"}
# Even a cold JVM on a slow disk has started by then.
_JVM_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Requirement:
    name: str
    needed_for: str
    is_optional: bool
    is_met: bool
    detail: str  # what was found, or else the cause and the fix


def doctor() -> list[Requirement]:
    """Looks for the JDK, the models, the cache and the extras. It changes only the cache."""
    probes: list[tuple[str, str, bool, Callable[[], str]]] = [
        ("Python", "everything", False, _python),
        ("models", "predict, sketch, synth", False, _models),
        ("JDK", "mine, check, testgen, synth", False, _jdk),
        ("cache", "mine, check, testgen, synth", False, _cache),
        ("sandbox", "check --fuzz, testgen, synth --class", False, _sandbox),
        ("Z3", "prove, testgen", False, _z3),
        ("Maven", "tracing `mvn test`", True, partial(_program, "mvn")),
        ("Gradle", "tracing `gradle test`", True, partial(_program, "gradle")),
        ("bubblewrap", "a second wall around the sandbox", True, _bubblewrap),
        *(
            (f"extra `{name}`", _USES.get(name, "data, train, eval"), True, partial(_extra, name))
            for name in metadata.metadata("tasseo").get_all("Provides-Extra", [])
            if name != "dev"
        ),
    ]
    found = []
    for name, needed_for, is_optional, probe in probes:
        try:
            is_met, detail = True, probe()
        except (TasseoError, OSError, subprocess.SubprocessError) as error:
            is_met, detail = False, str(error)
        found.append(Requirement(name, needed_for, is_optional, is_met, detail))
    return found


def _python() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{platform.python_version()} on {system}, with Tasseo {metadata.version('tasseo')}"


def _models() -> str:
    folder = resources.files("tasseo") / "models"
    names = (
        sorted(each.name for each in folder.iterdir() if each.is_dir()) if folder.is_dir() else []
    )
    if not names:
        raise TasseoError(f"There is none in {folder}. Install Tasseo again.")
    return ", ".join(names)


def _jdk() -> str:
    jdk = find_jdk()
    command = [str(jdk.java), *QUICK_START, "-version"]
    trial = subprocess.run(
        command, capture_output=True, text=True, errors="replace", timeout=_JVM_SECONDS
    )
    if trial.returncode != 0:
        raise TasseoError(f"{jdk.java} does not start: {(trial.stdout + trial.stderr).strip()}")
    return f"{jdk.version}, in {jdk.javac.parent.parent}"


def _cache() -> str:
    try:
        with tempfile.TemporaryFile(dir=cache_dir()):
            return str(cache_dir())
    except OSError as error:
        raise TasseoError(f"{error}. Set TASSEO_CACHE to a folder that you can write.") from None


def _sandbox() -> str:
    jdk = find_jdk()
    guarded_classes(jdk)
    return "guards inside the JVM" + (", and bubblewrap around it" if bubblewrap(jdk) else "")


def _z3() -> str:
    try:
        import z3
    except Exception as error:  # it raises its own kind when its native library does not load
        raise TasseoError(f"{error}. Install the package z3-solver again.") from None
    return str(z3.get_version_string())


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise TasseoError(f"There is no {name} on PATH. A project's own wrapper script works too.")


def _bubblewrap() -> str:
    if found := bubblewrap():
        return found
    raise TasseoError("There is no bwrap on PATH that can run. It is for Linux only.")


def _extra(name: str) -> str:
    lines = [
        line for line in metadata.requires("tasseo") or () if re.search(rf"== .{name}.$", line)
    ]
    packages = [re.split(r"[^\w.-]", line)[0] for line in lines]
    try:
        return ", ".join(f"{package} {metadata.version(package)}" for package in packages)
    except metadata.PackageNotFoundError as error:
        fix = f"In Tasseo's folder, run: pip install '.[{name}]'"
        raise TasseoError(f"{error.name} is not installed. {fix}") from None
