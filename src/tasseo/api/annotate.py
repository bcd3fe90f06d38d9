"""Writing invariants into source files, and taking them out again."""

import logging
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, get_args

from tasseo.api.prove import DEFAULT_TIMEOUT
from tasseo.errors import TasseoError
from tasseo.invariants.goals import FileGoals, Goal, find_goals
from tasseo.invariants.ranking import rank_goals
from tasseo.invariants.report import Report
from tasseo.java.declarations import Unit
from tasseo.java.program import Program, report_unreadable, syntax_warnings
from tasseo.java.source import Source, StrPath, as_parsed, check_encoding, read_source
from tasseo.render.annotation.destination import Destination
from tasseo.render.annotation.diff import unified_diff
from tasseo.render.annotation.guards import proved_at_guard
from tasseo.render.annotation.javadoc import javadoc_removal
from tasseo.render.annotation.marks import removal
from tasseo.render.annotation.styles import (
    DEFAULT_EVIDENCE,
    Style,
    WeakestEvidence,
    drafts,
    is_admitted,
)
from tasseo.render.wording import counted, is_news
from tasseo.runtime.splicing import Edit, edited

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Removal = Callable[[Source], list[Edit]]

_EVERY_REMOVAL: list[Removal] = [removal, javadoc_removal]
# These styles stand beside the others, which replace one another.
_REPLACED: dict[Style, list[Removal]] = {"javadoc": [javadoc_removal], "nullness": []}


@dataclass(slots=True)
class AnnotatedFile:
    """A file's text as it was saved and as it is with its annotations, line ends and all."""

    path: str
    before: str
    after: str
    invariants: int = 0  # how many `after` states

    @property
    def diff(self) -> str:
        """A unified diff that `patch -p0` applies, or "" if nothing changes."""
        # To `patch`, a file whose lines end in a bare CR is one line. People can still read it.
        texts = (t if "\n" in t else t.replace("\r", "\n") for t in (self.before, self.after))
        before, after = (re.findall(r".*\n|.+", text) for text in texts)
        name = f"{self.path}\t" if " " in self.path else self.path
        return unified_diff(before, after, name)


def annotate(
    paths: StrPath | Iterable[StrPath],
    style: Style = "comment",
    *,
    invariants: Report | StrPath | None = None,
    evidence: WeakestEvidence | None = None,
    show_all: bool = False,
    remove: bool = False,
    output: StrPath | None = None,
    in_place: bool = False,
    encoding: str = "utf-8",
    progress: Callable[[int, int], None] | None = None,
) -> list[AnnotatedFile]:
    """Replaces the files' annotations with the invariants, or with nothing if `remove` is set.

    Nothing is saved unless `output` names a folder or `in_place` is set. Without `invariants`,
    they are predicted and proved. `evidence` is the weakest that is written: by default `observed`
    for JML and asserts, `proved` for Javadoc, and `predicted` for comments. `show_all` writes
    routine invariants too. The style "nullness" adds `@Nullable`, and replaces nothing.
    """
    if style not in get_args(Style) or evidence not in (None, *get_args(WeakestEvidence)):
        raise TasseoError(f"There is no style {style!r} with evidence {evidence!r}.")
    if output is not None and in_place:
        raise TasseoError("Give either -o or --in-place, not both.")
    if remove and invariants is not None:
        raise TasseoError("--remove takes out every annotation, and so takes no --invariants.")
    if style == "nullness" and (remove or invariants is not None or evidence is not None):
        raise TasseoError(
            "--style nullness reads only the source, and what it writes is yours to keep. "
            "It takes no --invariants, --evidence or --remove."
        )
    given: list[StrPath] = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    destination = Destination(given, None if output is None else Path(output), encoding)
    check_encoding(encoding)
    removals = _EVERY_REMOVAL if remove else _REPLACED.get(style, _EVERY_REMOVAL[:1])
    files = _of_readable(destination.sources, lambda path: _read(path, encoding, removals))
    if style == "nullness":
        _mark_nullable(files, encoding)
    elif not remove:
        weakest = evidence or DEFAULT_EVIDENCE[style]
        by_path, choice = {file.path: file for file in files}, _Choice(style, weakest, show_all)
        bare = {file.path: as_parsed(file.after) for file in files}
        _add_annotations(
            by_path, Program(destination.sources, encoding, bare), invariants, choice, progress
        )
    if output is not None or in_place:
        saved = [file for file in files if output is not None or file.after != file.before]
        destination.save({file.path: file.after for file in saved})
    return files


def _of_readable(paths: list[str], read: Callable[[str], Item]) -> list[Item]:
    found, problems = [], []
    for path in paths:
        try:
            found.append(read(path))
        except TasseoError as error:
            problems.append(str(error))
    report_unreadable(problems, len(paths))
    return found


def _read(path: str, encoding: str, removals: list[Removal]) -> AnnotatedFile:
    """Its `after` lacks the earlier annotations that the `removals` find."""
    source, data = read_source(path, encoding), Path(path).read_bytes()
    saved = data.decode(encoding)
    if saved.encode(encoding) != data:
        raise TasseoError(
            f"{path}: saving it as {encoding} would change its bytes. "
            "Name its exact charset with --encoding, such as utf-16-be."
        )
    return AnnotatedFile(path, saved, edited(saved, [e for each in removals for e in each(source)]))


def _mark_nullable(files: list[AnnotatedFile], encoding: str) -> None:
    from tasseo.nullness.marking import nullable_marks  # only this style needs its model

    by_path = {file.path: file for file in files}
    for unit, edits, count in nullable_marks(list(Program(list(by_path), encoding).units())):
        file = by_path[unit.source.path]
        file.after, file.invariants = edited(file.before, edits), count


@dataclass(frozen=True)
class _Choice:
    """Which invariants to write, and how."""

    style: Style
    weakest: WeakestEvidence
    show_all: bool

    def is_shown(self, goal: Goal) -> bool:
        # A JML checker needs the dull invariants too, to verify the interesting ones.
        is_lemma = goal.invariant.evidence == "proved" and goal.point.kind in ("loop", "object")
        is_lemma &= self.style == "jml" and goal.invariant.java is not None
        return self.show_all or is_lemma or is_news(goal.invariant)

    def is_written(self, goal: Goal) -> bool:
        is_new = goal.invariant.line is None  # and not stated in the source already
        return is_new and self.is_shown(goal) and is_admitted(goal.invariant, self.weakest)


def _add_annotations(
    files: dict[str, AnnotatedFile],
    program: Program,
    invariants: Report | StrPath | None,
    choice: _Choice,
    progress: Callable[[int, int], None] | None,
) -> None:
    units = _of_readable(list(files), program.unit)
    for warning in (warning for unit in units for warning in syntax_warnings(unit)):
        log.warning(warning)
    found = [] if invariants is None else find_goals(invariants, units).files
    if invariants is None:
        found = _predicted(units, choice, progress or (lambda done, total: None))
    at_guard = {
        goal
        for file in (found if choice.style == "jml" else ())
        for goal in proved_at_guard(file, program, choice.is_written, _prove_copy)
    }
    for draft in drafts(found, choice.style, choice.is_written, at_guard):
        file = files[draft.unit.source.path]
        edits = [e._replace(text=_encodable(e.text, program.encoding)) for e in draft.edits()]
        file.after, file.invariants = edited(file.after, edits), len(draft.written)
    shown = [goal for file in found for goal in file if choice.is_shown(goal)]
    admitted = sum(map(choice.is_written, shown))
    if weaker := sum(is_admitted(goal.invariant, "predicted") for goal in shown) - admitted:
        advice = "--evidence predicted writes them too"
        log.info(f"Left out {counted(weaker, 'invariant')} with weaker evidence; {advice}.")
    if formless := admitted - sum(file.invariants for file in files.values()):
        log.info(f"Left out {counted(formless, 'invariant')} that this style cannot state.")


def _predicted(
    units: list[Unit], choice: _Choice, progress: Callable[[int, int], None]
) -> list[FileGoals]:
    from tasseo.api.predict import predict_shown, predict_unit  # a given report needs none

    is_proving, found = choice.style != "comment" or choice.weakest != "predicted", []
    guess = predict_unit if is_proving else predict_shown
    steps = len(units) * (1 + is_proving)
    for unit in units:
        found += find_goals(Report([guess(unit)]), [unit]).files
        progress(len(found), steps)
    if is_proving:  # all together, since one file may write another's fields by reflection
        _prove(found, lambda done: progress(len(units) + done, steps), is_unaided=True)
        for file in found:
            rank_goals(file)
    return found


def _prove(
    files: list[FileGoals], progress: Callable[[int], None] | None = None, is_unaided: bool = False
) -> None:
    from tasseo.prover.proof import prove_files  # Z3 is slow to load

    prove_files(files, DEFAULT_TIMEOUT, is_unaided=is_unaided, progress=progress)


def _prove_copy(file: FileGoals) -> None:
    """Proves a rewritten file, of which a warning would name lines that the user does not have."""
    logger = logging.getLogger("tasseo.prover")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        _prove([file])
    finally:
        logger.setLevel(level)


def _encodable(java: str, encoding: str) -> str:
    """The code with Unicode escapes for what the file's charset cannot hold."""

    def escaped(match: re.Match[str]) -> str:
        if match[0].encode(encoding, "ignore").decode(encoding):
            return match[0]
        return re.sub("....", r"\\u\g<0>", match[0].encode("utf-16-be").hex())

    return re.sub(r"[^\x00-\x7f]", escaped, java)
