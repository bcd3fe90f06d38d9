"""Where code runs on made-up arguments: guards inside its JVM, and bubblewrap around it.

The guards' rules are in `jvm/sandbox`. They hold everywhere; bubblewrap also holds against code
that sets out to break them.
"""

from __future__ import annotations

import logging
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from tasseo.cache import cache_dir, cached
from tasseo.errors import TasseoError
from tasseo.runtime.jdk import JVM_SOURCES, QUICK_START, Jdk, digest
from tasseo.runtime.manifests import manifest_classpath

log = logging.getLogger(__name__)

MAX_HEAP = "1g"
_TEMPORARY_BYTES = 64 << 20
_MAX_TEMPORARY_FILES = 1000
_SYSTEM_FOLDERS = ("/usr", "/lib", "/lib64", "/bin", "/etc/alternatives", "/etc/ld.so.cache")
# The JDK reads these when it first needs them, and not only as it sets a class up.
_DEVICES = ("/dev/random", "/dev/urandom")
_ATTEMPT = re.compile(rb"tasseo-attempt (true|false)\t(.*)\t(.*)\n")
FIRST_WITH_CLASS_FILE_API = 24
ASM_EXPORT = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED"


@dataclass(frozen=True)
class Attempt:
    """Something that the guards recorded."""

    is_forbidden: bool  # and so was stopped; otherwise it only depends on the machine
    method: str  # the user's innermost, as `CLASS.NAME`; empty if none was on the stack
    what: str  # as in "tries to start a process"

    def __str__(self) -> str:
        return f"{self.method or 'the code'} {self.what}"

    @classmethod
    def told_by(cls, line: bytes) -> Attempt | None:
        """Reads what `Attempts.java` writes."""
        told = _ATTEMPT.fullmatch(line)
        if told is None:
            return None
        return cls(
            told[1] == b"true", *(each.decode(errors="replace") for each in told.groups()[1:])
        )


@dataclass(frozen=True)
class Sandbox:
    """Code may write only in `folder`, and read only there, in the JDK and in its `classpath`."""

    folder: Path
    classpath: Sequence[Path] = ()
    # Lifted, it stops nothing, but still gives a working folder and a made-up environment.
    is_lifted: bool = False

    @property
    def working_folder(self) -> Path:
        return self._made("work")

    @property
    def environment(self) -> dict[str, str]:
        # Windows cannot start a program without SYSTEMROOT.
        return {"LANG": "C.UTF-8"} | {k: v for k, v in os.environ.items() if k == "SYSTEMROOT"}

    def _made(self, name: str) -> Path:
        folder = self.folder.resolve() / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def tidy(self) -> None:
        """Empties a folder that the code has filled, so that many calls do not fill the disk."""
        for folder in (self.folder / "work", self.folder / "temporary"):
            with suppress(OSError):  # the code may have deleted it, or be changing it
                sizes = [each.lstat().st_size for each in folder.rglob("*")]
                if len(sizes) > _MAX_TEMPORARY_FILES or sum(sizes) > _TEMPORARY_BYTES:
                    for each in folder.iterdir():
                        if each.is_symlink() or not each.is_dir():
                            each.unlink()
                        else:
                            shutil.rmtree(each)

    def boot_flags(self, jdk: Jdk) -> list[str]:
        return [] if self.is_lifted else [f"-Xbootclasspath/a:{jdk.jar('sandbox')}"]

    def java(self, jdk: Jdk, arguments: Sequence[str]) -> list[str]:
        """The command to start in `working_folder` with `environment`. Later flags prevail."""
        self.tidy()
        properties: dict[str, object] = {
            "java.io.tmpdir": self._made("temporary"),
            "java.awt.headless": "true",
            "file.encoding": "UTF-8",
            "user.home": self.working_folder,
            "user.name": "nobody",
            "user.language": "en",
            "user.timezone": "UTC",
        }
        command = [str(jdk.java), f"-Xmx{MAX_HEAP}", *_defining(properties)]
        if self.is_lifted:
            return [*command, *arguments]
        guarded = guarded_classes(jdk)
        readable = [*_folders_of(jdk), guarded.parent, *self._entries]
        places = {
            "tasseo.scratch": self.folder.resolve(),
            "tasseo.readable": os.pathsep.join(map(str, [*readable, *_DEVICES])),
        }
        command += [*self.boot_flags(jdk), f"-javaagent:{jdk.jar('sandbox')}={guarded}"]
        command += [*_defining(places), "-Xlog:disable", "-XX:-CreateCoredumpOnCrash", *arguments]
        return self.wrap(command, readable) if bubblewrap(jdk) else command

    def wrap(self, command: list[str], readable: Sequence[Path]) -> list[str]:
        """Any command, confined by bubblewrap alone, if there is one."""
        launcher, folder, work = bubblewrap(), str(self.folder.resolve()), str(self.working_folder)
        if launcher is None:
            return command
        mounts = ["--bind", folder, folder]
        for small in (work, str(self._made("temporary"))):
            mounts += ["--size", str(_TEMPORARY_BYTES), "--tmpfs", small]
        return [launcher, *_confinement(readable), *mounts, "--chdir", work, *command]

    @cached_property
    def _entries(self) -> list[Path]:
        """The classpath, with what its jars' manifests add to it."""
        entries = [each.resolve() for each in self.classpath]
        for entry in entries:
            entries += [each for each in manifest_classpath(entry) if each not in entries]
        return entries


def _defining(properties: dict[str, object]) -> list[str]:
    return [f"-D{name}={value}" for name, value in properties.items()]


def _folders_of(jdk: Jdk) -> list[Path]:
    return [jdk.home, *Path("/etc").glob("java*")]  # Linux keeps a JDK's settings there


def guarded_classes(jdk: Jdk) -> Path:
    """This JDK's classes with the guards woven in. Raises `TasseoError` if one cannot be."""
    jar, is_new = jdk.jar("sandbox"), jdk.version >= FIRST_WITH_CLASS_FILE_API
    weaver = JVM_SOURCES / "weavers" / ("ClassFileWeaver.java" if is_new else "AsmWeaver.java")

    def weave(draft: Path) -> None:
        exports = [] if is_new else [ASM_EXPORT]
        command = [jdk.java, *QUICK_START, *exports, "-cp", jar, weaver, draft]
        done = subprocess.run(list(map(str, command)), capture_output=True, errors="replace")
        if done.returncode:
            raise TasseoError(
                f"The sandbox cannot guard JDK {jdk.version} in {jdk.home}, so no code was run. "
                f"Use JDK 17 or 25, or --no-sandbox if you trust the code.\n{done.stderr[:500]}"
            )

    name = digest(jdk.identity, jar.name, weaver.read_bytes())
    return cached(cache_dir("jvm") / f"guarded-{name}.zip", weave)


def _confinement(readable: Iterable[Path]) -> list[str]:
    visible = [*_SYSTEM_FOLDERS, *map(str, [*Path("/etc").glob("java*"), *readable])]
    return [
        *("--unshare-all", "--die-with-parent", "--new-session", "--clearenv"),
        *("--cap-drop", "ALL", "--setenv", "LANG", "C.UTF-8", "--hostname", "sandbox"),
        *("--proc", "/proc", "--dev", "/dev", "--size", str(_TEMPORARY_BYTES), "--tmpfs", "/tmp"),
        *(word for path in visible for word in ("--ro-bind-try", path, path)),
    ]


@cache
def bubblewrap(jdk: Jdk | None = None) -> str | None:
    """The path of a bubblewrap that works here, and in which that JDK starts.

    Containers often have one but forbid it, and a JDK may need libraries from hidden folders.
    """
    found = shutil.which("bwrap")
    trial = [str(jdk.java), *QUICK_START, "-version"] if jdk else ["/bin/sh", "-c", ":"]
    command = [found or "", *_confinement([jdk.home] if jdk else []), *trial]
    works = found and subprocess.run(command, capture_output=True).returncode == 0
    return found if works else None


def warn_if_unprotected() -> None:
    """For commands that run strangers' code, which may be hostile and not just careless."""
    if bubblewrap() is None:
        log.warning(
            "bubblewrap (bwrap) is missing or cannot run, so only the guards inside the JVM keep "
            "these programs from the network and your files. Hostile code can get past them."
        )
