"""Keeping strangers' code from the network and from the user's files."""

import logging
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

log = logging.getLogger(__name__)

_SYSTEM_FOLDERS = ("/usr", "/lib", "/lib64", "/bin", "/etc/alternatives", "/etc/ld.so.cache")
_TEMPORARY_BYTES = 64 << 20
MAX_HEAP = "1g"


@cache
def bubblewrap() -> str | None:
    """The path of a bubblewrap that works here. Containers often have it but forbid it."""
    found = shutil.which("bwrap")
    trial = [found or "", "--unshare-all", "--ro-bind", "/", "/", "true"]
    return found if found and subprocess.run(trial, capture_output=True).returncode == 0 else None


def warn_if_unprotected() -> None:
    if bubblewrap() is None:
        log.warning(
            "bubblewrap (bwrap) is missing or cannot run, so the programs get limits of time and "
            "memory and a scratch folder, but can reach the network and your files."
        )


@dataclass(frozen=True)
class Sandbox:
    """Commands see the system and the JDK, and write only to `folder`."""

    folder: Path

    def wrap(self, command: list[str], readable: list[Path]) -> list[str]:
        launcher = bubblewrap()
        if launcher is None:
            return command
        # Debian keeps a JDK's configuration under /etc.
        visible = [*_SYSTEM_FOLDERS, *map(str, [*Path("/etc").glob("java*"), *readable])]
        return [
            launcher,
            *("--unshare-all", "--die-with-parent", "--new-session", "--clearenv"),
            *("--cap-drop", "ALL", "--setenv", "LANG", "C.UTF-8"),
            *("--proc", "/proc", "--dev", "/dev"),
            *("--size", str(_TEMPORARY_BYTES), "--tmpfs", "/tmp", "--chdir", "/tmp"),
            *(word for path in visible for word in ("--ro-bind-try", path, path)),
            *("--bind", str(self.folder), str(self.folder)),
            *command,
        ]
