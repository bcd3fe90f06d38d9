"""Which surviving claims have enough behind them to be shown, and are worth a last search."""

from __future__ import annotations

from collections.abc import Container, Sequence

from tasseo.inference.building import weight
from tasseo.inference.candidates import Candidate, Site
from tasseo.inference.slips import Slip
from tasseo.java.model import Method
from tasseo.java.points import Point, shows_class

# An unproved claim must have held in this many distinct states, where its premise was true.
MIN_STATES = 12
# An exception contract needs fewer, since a guard such as `x == null` leaves little to vary.
MIN_STATES_THROWING = 2
# A claim about a method of which the search has missed more than this share may be an accident.
MAX_MISSED = 0.1
# Beyond the lines that catch something new, this many are kept in case one of those falls.
_RESERVES = 3
_MAX_LISTED = 12


def is_supported(candidate: Candidate) -> bool:
    needed = MIN_STATES_THROWING if candidate.guess.exception else MIN_STATES
    return candidate.is_alive and candidate.states >= needed


class Coverage:
    """How much of a method the search has run, going by the slips that would have shown."""

    def __init__(self, slips: Sequence[Slip], exposed: Container[int]) -> None:
        self._counts: dict[Method, list[bool]] = {}
        for number, slip in enumerate(slips):
            if slip.is_branch:
                self._counts.setdefault(slip.method, []).append(number in exposed)

    def is_enough(self, point: Point) -> bool:
        """An object's invariants rest on all its methods, and a method's claims on its helpers."""
        methods = [point.method] if point.method else list(point.owner.methods)
        for method in methods if point.method else ():
            callees = (each.method for each in method.expressions)
            methods += dict.fromkeys(
                each for each in callees if each and not shows_class(each) and each not in methods
            )
        seen = [each for method in methods for each in self._counts.get(method, ())]
        return seen.count(False) <= MAX_MISSED * len(seen)


def shortlist(site: Site) -> list[Candidate]:
    """The mined and unproved claims that add to what the proved ones catch."""
    alive = [each for each in site.on_trial if each.is_alive]
    caught = {slip for each in alive if each.is_proved for slip in each.catches}
    rest = [each for each in alive if not (each.is_proved or each.is_stated) and each.samples]
    thrown = {each.guess.exception for each in alive if each.is_proved}
    chosen = [each for each in rest if each.guess.exception not in (None, *thrown)]
    rest = [each for each in rest if each not in chosen and each.catches - caught]
    reserves = 0

    def gain(candidate: Candidate, known: set[int]) -> float:
        parts = filter(None, (candidate.guess.premise, candidate.guess.conclusion))
        credit = 1 if is_supported(candidate) else 0.5
        return credit * len(candidate.catches - known) / (12 + sum(map(weight, parts)))

    covered = set(caught)
    while rest and len(chosen) < _MAX_LISTED and reserves < _RESERVES:
        best = max(rest, key=lambda each: (gain(each, covered), gain(each, caught)))
        rest.remove(best)
        is_spare = best.catches <= covered
        reserves += is_spare
        covered |= best.catches
        chosen += [] if is_spare and best.guess.exception else [best]
    return chosen
