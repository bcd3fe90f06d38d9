"""An archive of the classes that the harness loads, which saves each start half a second of CPU."""

import hashlib
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote_plus

from tasseo.runtime.jdk import QUICK_START, Jdk

# It uses what most programs do, so that the compiler's and the library's classes for that load.
_TYPICAL_PROGRAM = """
import java.util.*;
public class Typical {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<Long> values = new ArrayList<>();
        try {
            while (in.hasNextLong()) values.add(in.nextLong());
        } finally {
            values.sort((a, b) -> a < b ? -1 : 1);
        }
        for (long value : values) System.out.printf("%d" + value, new Object[] {value});
    }
}
"""
_PATIENCE_SECONDS = 120


def request_line(request: list[object]) -> bytes:
    """A request as `Harness.java` reads it."""
    return " ".join(quote_plus(str(word)) for word in request).encode() + b"\n"


def class_archive(jdk: Jdk, recorder: Path) -> Path | None:
    """Made once for each JDK. A JDK that cannot make one leaves an empty file, and does without."""
    identity = f"{jdk.java} {jdk.java.stat().st_mtime_ns} {recorder.stat().st_mtime_ns}"
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()
    archive = recorder.with_suffix(f".{digest[:8]}.jsa")
    if not archive.exists():
        with tempfile.TemporaryDirectory(dir=archive.parent) as scratch:
            _rehearse(jdk, recorder, Path(scratch)).replace(archive)
    return archive if archive.stat().st_size else None


def _rehearse(jdk: Jdk, recorder: Path, folder: Path) -> Path:
    source, stdin, draft = folder / "Typical.java", folder / "input", folder / "draft"
    source.write_text(_TYPICAL_PROGRAM)
    stdin.write_text("2 1")
    requests: list[list[object]] = [
        ["compile", "-d", folder, "-cp", recorder, "-proc:none", "--", source],
        ["load", folder, source.stem, folder],
        ["run", 0, stdin, _PATIENCE_SECONDS * 1000, 2**62],
    ]
    options = [*QUICK_START, f"-XX:ArchiveClassesAtExit={draft}", "-cp", str(recorder)]
    command = [str(jdk.java), *options, "tasseo.recorder.Harness"]
    result = subprocess.run(
        command, input=b"".join(map(request_line, requests)), capture_output=True
    )
    if result.returncode or not draft.exists():
        draft = folder / "nothing"
        draft.touch()
    return draft
