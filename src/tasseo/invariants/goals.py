"""Given invariants, joined to the code as it is today: what `check`, `prove` and `annotate` take.

A saved point is found again by its file, class, method, signature and kind. Among the points that
share those, its `anchor` decides, then its order, then its line.
"""

from __future__ import annotations

import json
import logging
import os
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.invariants.claims import Claim
from tasseo.invariants.display import display
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report, Run, anchor_of
from tasseo.invariants.throwing import as_contract, at_exit, display_contract, entry_of
from tasseo.invariants.user_java import LITERAL
from tasseo.java.declarations import Unit
from tasseo.java.points import Point, find_points
from tasseo.java.source import StrPath

log = logging.getLogger(__name__)

# A message quotes this much of an invariant, which may be as long as its author likes.
_QUOTED_LENGTH = 120
_MAX_PROBLEMS_SHOWN = 20
# Paths are told apart by this many of their last parts, which is deeper than packages go.
_MAX_PATH_PARTS = 32
# Among points that are all alike, a saved one is sought this many places before and after its line.
_NEIGHBOURS = 16
# What the reader says of a claim that is well formed, but was made for other code.
_OUTDATED = re.compile(r"not in scope|has no |differ in type|no result is here|is not an integer")
# A literal, or else a name that is neither a member's nor a function's.
_VARIABLE = re.compile(rf"{LITERAL}|(?<![\w$\\])(?<![^.]\.)[\w$]++(?!\()")


@dataclass(eq=False, slots=True)
class Goal:
    """A claim at a point. Its `invariant` is a copy, on which to record what is found out.

    The claim holds at the points below this one too (see `reporting.Hierarchy`), and says nothing
    of a visit at which one of its terms has no value.
    """

    point: Point
    claim: Claim
    invariant: Invariant
    is_stated: bool = False  # by a person, so that a mistake in it is bad input

    @property
    def place(self) -> Point:
        """Where a report has it. An exception contract stands at the entry."""
        return entry_of(self.point) if self.invariant.kind == "throws" else self.point


@dataclass(eq=False, slots=True)
class FileGoals:
    unit: Unit
    points: list[Point]  # all of the file's, each after its parent
    goals: dict[Point, list[Goal]] = field(default_factory=dict)  # at the points that were given
    asserts: list[PointReport] = field(default_factory=list)  # what `prove` made of the source's
    _exits: dict[Point | None, Point] = field(default_factory=dict)  # by their entries

    def __post_init__(self) -> None:
        self._exits = {point.parent: point for point in self.points if point.kind == "exit"}

    def goal(self, invariant: Invariant, point: Point) -> Goal:
        """Raises `TasseoError` if the invariant makes no sense at the point."""
        if contract := as_contract(invariant):
            entry = entry_of(point)
            point, claim = at_exit(contract, entry, self._exits.get(entry))
            contract = replace(contract, java=claim.java(), unchecked=None)
            return Goal(point, claim, replace(contract, display=display_contract(contract, entry)))
        claim = parse_claim(invariant.text, point)
        # A saved `java` may be stale, or anything at all, and callers compile and run it.
        bare, java = claim.expression(), claim.java()
        java = bare if invariant.java is not None and invariant.java == bare else java
        invariant = replace(invariant, kind=claim.kind, java=java, display=display(claim, point))
        invariant.unchecked = None
        return Goal(point, claim, invariant)

    def __iter__(self) -> Iterator[Goal]:
        return (goal for goals in self.goals.values() for goal in goals)

    def report(self) -> FileReport:
        """The given points at today's places, with the invariants in the order they came in."""
        stated: dict[Point, list[Invariant]] = {point: [] for point in self.goals}
        for goal in self:
            stated.setdefault(goal.place, []).append(goal.invariant)
        points = [PointReport.of(each, stated[each]) for each in self.points if each in stated]
        points = sorted(points + self.asserts, key=lambda each: (each.line, each.column or 0))
        return FileReport(self.unit.source.path, points, self.unit.source.text)


@dataclass(slots=True)
class Goals:
    files: list[FileGoals]  # one for each unit, in their order
    # By saved path: the points that the code no longer has, and the invariants that it outgrew.
    gone: list[tuple[str, PointReport]]
    runs: list[Run] = field(default_factory=list)  # those that the given report came from

    def report(self) -> Report:
        gone = [FileReport(path, [point]) for path, point in self.gone]
        return Report([file.report() for file in self.files], gone=gone or None)


def find_goals(
    invariants: Report | StrPath, units: Iterable[Unit], is_lenient: bool = False
) -> Goals:
    """Reads each invariant of a report, or of a report's file, at its point in the units.

    Warns of each point that is gone, and of each found invariant whose variables are. Raises
    `TasseoError` for invariants that do not parse, or that a person stated of what is not in scope.
    If it `is_lenient`, those get a warning too.
    """
    origin = None if isinstance(invariants, Report) else os.fspath(invariants)
    report = invariants if isinstance(invariants, Report) else Report.load(invariants)
    stated = {(p.kind, p.class_name) for file in report.files for p in file.points if p.invariants}
    found = Goals([FileGoals(u, find_points(u, stated)) for u in units], [], report.runs or [])
    files = _Files(found.files, len(report.files))
    problems: list[tuple[str, str]] = []
    warnings = []
    for file_index, saved_file in enumerate(report.files):
        file = files.same_as(saved_file)
        if file is None and found.files and _is_file(saved_file.path):
            continue  # still there, but not among the files that were asked about
        places = _same_points(saved_file.points, file.points) if file else {}
        for point_index, saved in enumerate(saved_file.points):
            if saved.kind == "assert":
                continue  # `prove` reads it anew from the source
            point = places.get(point_index)
            if file is None or point is None:
                if saved.invariants:
                    found.gone.append((saved_file.path, saved))
                    place = f"{saved_file.path}:{saved.line}"
                    warnings.append(f"{place}: this point is gone: {_describe(saved)}.")
                continue
            file.goals.setdefault(point, [])
            outdated = []
            for index, invariant in enumerate(_following_renames(saved, point)):
                is_stated = invariant.evidence == "stated" and not invariant.unchecked
                try:
                    goal = file.goal(invariant, point)
                    goal.is_stated = is_stated or invariant.line is not None
                    file.goals.setdefault(goal.point, []).append(goal)
                except TasseoError as error:
                    if invariant.line is not None:
                        continue  # the source has the contract as it is today
                    problem = (
                        f"`{invariant.text[:_QUOTED_LENGTH]}` at "
                        f"{file.unit.source.path}:{point.line} ({_describe(saved)}): {error}."
                    )
                    if is_lenient or (not is_stated and _OUTDATED.search(str(error))):
                        outdated.append(invariant)
                        warnings.append(f"{problem} It is left out.")
                    else:
                        entry = f"files[{file_index}].points[{point_index}].invariants[{index}]"
                        located = f"{entry}: {problem}" if origin else problem
                        problems.append((invariant.text, located))
            if outdated:
                found.gone.append((saved_file.path, replace(saved, invariants=outdated)))
    if problems:
        raise TasseoError(_listed(problems, origin))
    for warning in warnings[:_MAX_PROBLEMS_SHOWN]:
        log.warning(warning)
    if (more := len(warnings) - _MAX_PROBLEMS_SHOWN) > 0:
        log.warning(f"{more:,} more points or invariants no longer fit the code.")
    if report.files and not any(file.goals for file in found.files) and not found.gone:
        log.warning(f"{origin or 'The report'} has no point in the files that were named.")
    return found


def _following_renames(saved: PointReport, point: Point) -> list[Invariant]:
    """The saved invariants, with today's name for each parameter that has been given a new one."""
    before = saved.parameters or []
    now = [parameter.name for parameter in point.method.parameters] if point.method else []
    pairs = zip(before, now, strict=True) if len(before) == len(now) else ()
    names = {old: new for old, new in pairs if old not in now and new not in before}
    if not names:
        return saved.invariants
    return [replace(each, text=renamed(each.text, names)) for each in saved.invariants]


def renamed(text: str, names: dict[str, str]) -> str:
    """A claim's text with something else in the place of each of these variables."""
    return _VARIABLE.sub(lambda word: names.get(word[0], word[0]), text)


def _describe(saved: PointReport) -> str:
    method = f".{saved.signature or saved.method}" if saved.method else ""
    return f"{saved.kind} of {saved.class_name}{method}"


def _listed(problems: list[tuple[str, str]], origin: str | None) -> str:
    """A line for each invariant's text and its problem, as far as anyone would read."""
    lines = [
        f"{_place_in(origin, text)}: {problem}" if origin else problem
        for text, problem in problems[:_MAX_PROBLEMS_SHOWN]
    ]
    more = len(problems) - len(lines)
    return "\n".join([*lines, f"... and {more:,} more."] if more else lines)


def _place_in(origin: str, text: str) -> str:
    """The report's path, with the line of the text if just one line has it."""
    spellings = {
        json.dumps(text, ensure_ascii=is_ascii).encode(errors="backslashreplace")
        for is_ascii in (True, False)
    }
    lines = Path(origin).read_bytes().split(b"\n")
    numbers = [n for n, line in enumerate(lines, 1) if any(each in line for each in spellings)]
    return f"{origin}:{numbers[0]}" if len(numbers) == 1 else origin


def _is_file(path: str) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on a name that is too long)


class _Files:
    """Today's files, indexed to find the one that a saved file stands for."""

    def __init__(self, files: list[FileGoals], saved_count: int) -> None:
        self._at_path = {Path(file.unit.source.path).resolve(): file for file in files}
        self._ending_in: dict[tuple[str, ...], FileGoals] = {}
        self._declaring: dict[str, list[FileGoals]] = defaultdict(list)
        for file in files:
            for ending in _endings(file.unit.source.path):
                self._ending_in.setdefault(ending, file)
            for name in file.unit.top_level:
                self._declaring[name].append(file)
        names = {ending for ending in self._ending_in if len(ending) == 1}
        self._covers_more = saved_count > max(1, len(names))

    def same_as(self, saved: FileReport) -> FileGoals | None:
        """The file at that path, else the one whose path ends most alike, else a renamed one."""
        is_on_disk = _is_file(saved.path)
        if is_on_disk and (file := self._at_path.get(Path(saved.path).resolve())):
            return file
        if is_on_disk and self._covers_more:
            return None  # any namesake is in another package
        for ending in _endings(saved.path):
            if ending in self._ending_in:
                return self._ending_in[ending]
        classes = {point.class_name.partition(".")[0] for point in saved.points}
        candidates = self._declaring.get(min(classes), []) if classes else []
        holders = [file for file in candidates if classes <= file.unit.top_level.keys()]
        return holders[0] if len(holders) == 1 and not is_on_disk else None


def _endings(path: str) -> Iterator[tuple[str, ...]]:
    """The path's last parts, from all of them down to the file's name."""
    parts = tuple(path.replace("\\", "/").split("/")[-_MAX_PATH_PARTS:])
    return (parts[start:] for start in range(len(parts)))


def _position(point: Point) -> tuple[int, int]:
    return point.line, point.column


# A point's kind, class, method and signature. A saved point may leave out the last two.
_Key = tuple[str, str, str | None, str | None]


def _saved_key(saved: PointReport) -> _Key:
    if saved.kind in ("class", "object"):
        return saved.kind, saved.class_name, None, None
    return saved.kind, saved.class_name, saved.method, _squeezed(saved.signature)


def _keys(point: Point) -> Iterable[_Key]:
    """Every key by which a saved point could mean this one."""
    owner, method = point.owner, point.method
    kinds = [point.kind]
    if point.kind == "exit" and method and len(method.returns) + method.falls_off_end == 1:
        kinds.append("return")  # a method's only exit stands for its return
    classes = owner.path, f"{owner.package}.{owner.path}"
    signature = _squeezed(method.signature) if method else None
    return product(kinds, classes, {None, point.method_name}, {None, signature})


def _squeezed(signature: str | None) -> str | None:
    return "".join(signature.split()) if signature else None


def _same_points(saved: list[PointReport], points: list[Point]) -> dict[int, Point]:
    """For each position in `saved`, the point that it stands for today, if there is one."""
    groups: dict[_Key, list[int]] = defaultdict(list)
    for index, each in enumerate(saved):
        groups[_saved_key(each)].append(index)
    rivals: dict[_Key, list[Point]] = {key: [] for key in groups}
    for point in sorted(points, key=_position):
        for key in rivals.keys() & _keys(point):
            rivals[key].append(point)
    # How far the points that have no rival have moved is the best guess for the others.
    moves = Counter(
        rivals[key][0].line - saved[indices[0]].line
        for key, indices in groups.items()
        if len(rivals[key]) == 1 and saved[indices[0]].line
    )
    usual_move = moves.most_common(1)[0][0] if moves else 0
    found: dict[int, Point] = {}
    for key, indices in groups.items():
        spots = {_spot(saved[index]): saved[index] for index in indices}
        matched = _match([spots[spot] for spot in sorted(spots)], rivals[key], usual_move)
        found |= {i: matched[_spot(saved[i])] for i in indices if _spot(saved[i]) in matched}
    return found


_Spot = tuple[int, int, str]


def _spot(saved: PointReport) -> _Spot:
    return saved.line, saved.column or 0, saved.anchor or ""


def _match(saved: list[PointReport], points: list[Point], usual_move: int) -> dict[_Spot, Point]:
    """Pairs saved points with today's, all of one kind in one method and in source order."""
    alike: dict[str | None, list[PointReport]] = defaultdict(list)
    for each in saved:
        alike[each.anchor].append(each)
    anchored: dict[str | None, list[Point]] = defaultdict(list)
    for point in points:
        anchored[anchor_of(point)].append(point)
    matched: dict[_Spot, Point] = {}
    for anchor, group in alike.items():
        matched |= _by_place(group, points if anchor is None else anchored[anchor], usual_move)
    # A loop whose first line was edited is still that loop, if none has come or gone.
    if len(saved) == len(points):
        taken = set(matched.values())
        for each, point in zip(saved, points, strict=True):
            is_free = _spot(each) not in matched and point not in taken
            if is_free and _share_that_parses(each, point) >= 1 / 2:
                matched[_spot(each)] = point
    return matched


def _by_place(saved: list[PointReport], points: list[Point], usual_move: int) -> dict[_Spot, Point]:
    if len(saved) == len(points):
        return dict(zip(map(_spot, saved), points, strict=True))

    def distance(pair: tuple[PointReport, Point]) -> tuple[bool, int, int]:
        each, point = pair
        lines = abs(point.line - each.line - usual_move)
        is_unlikely = lines > 0 and _share_that_parses(each, point) < 1
        return is_unlikely, lines, abs(point.column - (each.column or 0))

    def nearest(each: PointReport) -> list[Point]:
        middle = bisect_left(points, each.line + usual_move, key=lambda point: point.line)
        return points[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]

    matched: dict[_Spot, Point] = {}
    taken: set[Point] = set()
    for each, point in sorted(((s, p) for s in saved for p in nearest(s)), key=distance):
        if point not in taken and _spot(each) not in matched:
            matched[_spot(each)] = point
            taken.add(point)
    return matched


def _share_that_parses(saved: PointReport, point: Point) -> float:
    """The share of the saved invariants that make sense at the point."""
    failures = 0
    for invariant in _following_renames(saved, point):
        try:
            parse_claim(invariant.text, point)
        except TasseoError:
            failures += 1
    return 1 - failures / max(1, len(saved.invariants))
