"""Compiling rewritten copies of the user's files, whatever they were rewritten for."""

from __future__ import annotations

import logging
import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.java.declarations import Unit
from tasseo.runtime.harness import CompileError, Harness
from tasseo.runtime.probes import exit_edits
from tasseo.runtime.splicing import apply_edits

log = logging.getLogger(__name__)

MAX_ERRORS_SHOWN = 5
_TOO_NEW = re.compile(r"class file has wrong version (\d+)\.\d+, should be (\d+)")
_CLASS_FILE_OFFSET = 44  # between the version of a class file and that of its JDK
_CLASSPATH_ADVICE = "Name the libraries that it needs with --classpath."


@dataclass(frozen=True)
class Rewriting:
    """Which files get probes, and how."""

    units: Collection[Unit]
    rewrite: Callable[[Unit], str]
    # Told a file's errors. True means that `rewrite` now gives other text, worth another try.
    repair: Callable[[Unit, list[CompileError]], bool] = lambda unit, errors: False
    oldest_release: int = 8  # of Java, that the rewritten text is valid in


def compile_program(
    units: Sequence[Unit],
    rewriting: Rewriting,
    harness: Harness,
    classes: Path,
    classpath: Sequence[Path],
) -> set[Unit]:
    """Compiles all the files, and returns those with probes. One that fails goes without them."""
    compiler = Compiler(units, harness, classes, classpath, runs_processors=bool(classpath))
    rewritten = set(compiler.copies.values()).intersection(rewriting.units)

    def attempt(chosen: Collection[Unit]) -> list[CompileError]:
        return compiler.compile(
            {
                unit: rewriting.rewrite(unit)
                if unit in chosen
                else apply_edits(unit, exit_edits(unit))
                for unit in units
            }
        )

    errors = attempt(rewritten)
    if errors and (own_errors := attempt(())):
        raise TasseoError(describe_errors(own_errors, compiler.copies))
    while errors:
        rewritten -= compiler.beyond_repair(errors, rewritten, rewriting)
        errors = attempt(rewritten)
    return rewritten


class Compiler:
    """Compiles texts that stand for the units into `classes`, with the copies beside it."""

    def __init__(
        self,
        units: Sequence[Unit],
        harness: Harness,
        classes: Path,
        classpath: Sequence[Path],
        options: Sequence[str] = (),
        *,
        runs_processors: bool,
    ) -> None:
        self._harness = harness
        self.copies = {
            classes.with_name("sources") / str(number) / Path(unit.source.path).name: unit
            for number, unit in enumerate(units)
            if Path(unit.source.path).name != "module-info.java"
        }
        classes.mkdir(parents=True)
        for copy in self.copies:
            copy.parent.mkdir(parents=True)
        entries = os.pathsep.join(map(str, (harness.recorder, *classpath)))
        self._options = ["-d", str(classes), "-cp", entries, "-nowarn", "-implicit:none", *options]
        if runs_processors:
            self._copy_lombok_settings()
            self._options += ["-proc:full"] if harness.jdk.version >= 21 else []
        else:
            self._options.append("-proc:none")

    def _copy_lombok_settings(self) -> None:
        """Lombok looks for its settings in the folders above a file, the nearest prevailing."""
        for copy, unit in self.copies.items():
            lines: list[bytes] = []
            for folder in Path(unit.source.path).resolve().parents:
                if (settings := folder / "lombok.config").is_file():
                    lines.insert(0, settings.read_bytes())
                    if b"config.stopbubbling=true" in b"".join(lines[0].lower().split()):
                        break
            copy.with_name("lombok.config").write_bytes(b"\n".join(lines))

    def compile(self, texts: dict[Unit, str]) -> list[CompileError]:
        chosen = [copy for copy, unit in self.copies.items() if unit in texts]
        for copy in chosen:
            copy.write_text(texts[self.copies[copy]], "utf-8", newline="")
        return self._harness.compile(chosen, self._options) if chosen else []

    def beyond_repair(
        self, errors: list[CompileError], rewritten: Collection[Unit], rewriting: Rewriting
    ) -> set[Unit]:
        """The rewritten files to give up for these errors, each with a warning."""
        blamed: dict[Unit, list[CompileError]] = defaultdict(list)
        for error in errors:
            if (unit := self.copies.get(Path(error.path))) and unit in rewritten:
                blamed[unit].append(error)
        if blamed:
            lost = {unit: own for unit, own in blamed.items() if not rewriting.repair(unit, own)}
        else:  # the errors are in no rewritten file, so any of them may be the cause
            lost = dict.fromkeys(rewritten, errors)
        for unit, own in lost.items():
            warn_untraced(unit, own[0].message.partition("\n")[0])
        return set(lost)


def warn_untraced(unit: Unit, reason: str) -> None:
    advice = f" {_CLASSPATH_ADVICE}" if "does not exist" in reason else ""
    log.warning(f"{unit.source.path}: cannot be instrumented ({reason}); it runs untraced.{advice}")


def describe_errors(errors: list[CompileError], copies: dict[Path, Unit]) -> str:
    lines = ["The program does not compile."]
    if too_new := next(filter(None, (_TOO_NEW.search(each.message) for each in errors)), None):
        needed, own = (int(each) - _CLASS_FILE_OFFSET for each in too_new.groups())
        advice = (
            f"A library needs JDK {needed}, and this is JDK {own}. Set JAVA_HOME to a newer one."
        )
        return f"{lines[0]} {advice}"
    for error in errors[:MAX_ERRORS_SHOWN]:
        unit = copies.get(Path(error.path))
        lines.append((f"{unit.source.path}:{error.line}: " if unit else "") + error.message)
    if len(errors) > MAX_ERRORS_SHOWN:
        lines.append(f"... and {len(errors) - MAX_ERRORS_SHOWN} more.")
    if any("does not exist" in error.message for error in errors):
        lines.append(_CLASSPATH_ADVICE)
    return "\n".join(lines)
