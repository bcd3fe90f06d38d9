"""The copy of the source that `infer` runs: a probe around each method, and the slips inside it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tasseo.inference.slips import Slip, plant
from tasseo.java.declarations import Unit, unit_of
from tasseo.java.model import VOID, Class, Method
from tasseo.java.points import Point, has_this, shows_object
from tasseo.runtime.compiling import Rewriting
from tasseo.runtime.harness import CompileError
from tasseo.runtime.probes import has_prologue, method_edits
from tasseo.runtime.splicing import Edit, apply_edits

_PACKAGE = "tasseo.explorer.contracts"
# A file whose slips javac still refuses after this many repairs goes without any.
_MAX_REPAIRS = 2


def is_watched(method: Method) -> bool:
    owner = method.owner
    is_named = not (owner.is_local or owner.top.is_implicit)
    return is_named and method.kind != "initializer" and not has_prologue(method)


def is_probed(point: Point) -> bool:
    """Whether it is of a kind that the probes see. Those at loops are not."""
    return point.statement is None and point.kind in ("object", "entry", "exit", "throw")


class Probing:
    """A *site* is a watched method, or a class for the invariants of its objects."""

    def __init__(self, units: Sequence[Unit], has_slips: bool = True) -> None:
        self.sites: dict[Method | Class, int] = {}
        self.slips: list[Slip] = []
        self.probes: dict[Unit, list[Edit]] = {}
        self._planted: dict[Unit, dict[Method, list[Edit]]] = {}
        self._repairs = dict.fromkeys(units, 0)
        for unit in units:
            methods = list(filter(is_watched, unit.methods))
            self.probes[unit] = [edit for method in methods for edit in self._probe(method)]
            self._planted[unit] = {m: plant(m, self.slips) if has_slips else [] for m in methods}

    @property
    def rewriting(self) -> Rewriting:
        return Rewriting(
            list(self.probes), lambda unit: apply_edits(unit, self._edits(unit)), self._repair
        )

    def plant(self, method: Method, edits: Iterable[Edit]) -> None:
        """Like its slips, these edits are taken out again if javac refuses the method."""
        self._planted[unit_of(method.owner)].get(method, []).extend(edits)

    def points_by_subject(self, points: Iterable[Point]) -> dict[Method | Class, dict[str, Point]]:
        """For each method or class that has a site, its points by their kind."""
        found: dict[Method | Class, dict[str, Point]] = {}
        for point in filter(is_probed, points):
            if (subject := point.method or point.owner) in self.sites:
                found.setdefault(subject, {})[point.kind] = point
        return found

    def _site(self, subject: Method | Class) -> int:
        return self.sites.setdefault(subject, len(self.sites))

    def _probe(self, method: Method) -> Iterator[Edit]:
        whole = self._site(method.owner) if shows_object(method) else -1
        before, after = (
            "this" if has_this(method, at_exit) else "null" for at_exit in (False, True)
        )
        arguments = ", ".join(each.name for each in method.parameters)
        entering = (
            f" final {_PACKAGE}.Visit $frame = {_PACKAGE}.Watch.enter({self._site(method)},"
            f" {whole}, {method.owner.name}.class, {before}, "
            f"new java.lang.Object[] {{{arguments}}});"
        )
        result = "null" if method.result == VOID else "$result"
        leaving = f"{_PACKAGE}.Watch.leave($frame, {after}, {result});"
        return method_edits(method, entering, "", leaving, failing="$frame.thrown = $thrown;")

    def _edits(self, unit: Unit) -> list[Edit]:
        return [*self.probes[unit], *(e for edits in self._planted[unit].values() for e in edits)]

    def _repair(self, unit: Unit, errors: list[CompileError]) -> bool:
        """Takes the slips out of the methods that javac refused, and says if there were any."""
        planted = self._planted[unit]
        self._repairs[unit] += 1

        def is_blamed(method: Method) -> bool:
            lines = range(method.node.start_point[0] + 1, method.node.end_point[0] + 2)
            return any(error.line in lines for error in errors)

        blamed = [method for method, edits in planted.items() if edits and is_blamed(method)]
        if not blamed or self._repairs[unit] > _MAX_REPAIRS:
            blamed = [method for method, edits in planted.items() if edits]
        for method in blamed:
            planted[method] = []
        return bool(blamed)
