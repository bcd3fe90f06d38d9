"""The prompts of the paper's appendix E: the code, a directive, and a route through its points."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from tasseo.invariants.claims import Claim
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.model import Method
from tasseo.java.points import Point, PointKind, shows_class, shows_object
from tasseo.predictor.lm.answers import OPENING, write_answer
from tasseo.predictor.lm.excerpt import Excerpts
from tasseo.predictor.lm.listing import Listing
from tasseo.predictor.lm.settings import Direction, Strategy, Style

DIRECTIVE = "// predict invariants for "
# Room that a route leaves for the claims of each point. Longer answers run on past the context.
CLAIM_TOKENS = 48
# No tokenizer packs more characters into a token, on average, so longer code need not be counted.
_MAX_CHARACTERS_PER_TOKEN = 20

Claims = Mapping[Point, Sequence[Claim]]


@dataclass(frozen=True)
class Route:
    """A method's points in the order of execution, after those of its class that bear on it."""

    method: Method
    points: tuple[Point, ...]
    own: tuple[Point, ...]  # a class's points are on many routes, but belong to the first


def find_routes(file: Vocabularies) -> list[Route]:
    of_class = {(each.owner, each.kind): each for each in file.points if each.method is None}
    by_method: dict[Method, list[Point]] = defaultdict(list)
    for point in file.points:
        if point.method is not None and point.kind != "throw":
            by_method[point.method].append(point)
    routes, taken = [], set[Point]()
    for method, points in by_method.items():
        shown: dict[PointKind, bool] = {
            "class": shows_class(method),
            "object": shows_object(method),
        }
        above = [of_class.get((method.owner, kind)) for kind in shown if shown[kind]]
        everything = (*filter(None, above), *points)
        routes.append(Route(method, everything, tuple(p for p in everything if p not in taken)))
        taken.update(everything)
    return routes


@dataclass(frozen=True)
class Prompt:
    """The model answers each point that is `asked`, having read the cue of that point."""

    strategy: Strategy
    input: str
    asked: tuple[Point, ...]
    names: tuple[str, ...]  # of those points

    @property
    def cues(self) -> list[str]:
        """What stands before each answer. A model need not write a name that it was just given."""
        first = f"{self.names[0]}\n" if self.strategy == "direct" else ""
        later = [f"\n{name}\n{OPENING}\n" for name in self.names[1:]]
        return [f"{self.input}{first}{OPENING}\n", *later]

    def target(self, answers: Sequence[str]) -> str:
        """All that follows the input."""
        text = "".join(cue + answer for cue, answer in zip(self.cues, answers, strict=True))
        return text[len(self.input) :] + "\n"


class Prompter:
    """Writes the prompts of one file. `count` says how many tokens a text has.

    Points and answers take at most half of the context, and the code gets what they leave. With
    `may_overrun`, code that cannot be cut down so far may fill all of it.
    """

    def __init__(
        self,
        file: Vocabularies,
        style: Style,
        count: Callable[[str], int],
        may_overrun: bool = False,
    ) -> None:
        self.routes = find_routes(file)
        self.too_long: list[Point] = []  # wanted, but in no prompt: even their excerpt is too long
        self._style, self._count, self._may_overrun = style, cache(count), may_overrun
        self._listing = Listing(file)
        self._excerpts = Excerpts(self._listing, style.is_compact)
        self._answer_tokens = count(write_answer([], style)) + CLAIM_TOKENS

    def prompts(
        self,
        wanted: Collection[Point],
        strategy: Strategy,
        direction: Direction = "forward",
        mined: Claims | None = None,
    ) -> list[Prompt]:
        """Prompts that ask for each wanted point. A scratchpad asks for several in one.

        Given `mined`, routes pass only through its points, and an oracle quotes their claims.
        """
        prompts = []
        for route in self.routes:
            points = [each for each in route.points if mined is None or each in mined]
            points = points[::-1] if direction == "backward" else points
            targets = [each for each in points if each in wanted and each in route.own]
            for leg in self._legs(points, targets, strategy) if targets else ():
                code = self._code(route.method, leg)
                asked = leg if strategy == "scratchpad" else leg[-1:]
                if code is None:
                    self.too_long += [each for each in asked if each in targets]
                else:
                    prompts.append(self._prompt(strategy, code, leg, asked, mined or {}))
        return prompts

    def _code(self, method: Method, leg: list[Point]) -> str | None:
        context = self._style.context
        left = max(context // 2, context - sum(map(self._room_for, leg)))
        rooms = (left, context) if self._may_overrun else (left,)
        tries = (self._excerpts.around(method, leg, partial(self._fits, room)) for room in rooms)
        return next(filter(None, tries), None)

    def _room_for(self, point: Point) -> int:
        """A point is named twice: in the directive, and above its answer."""
        return 2 * self._count(self._listing.name(point)) + self._answer_tokens

    def _fits(self, room: int, code: str) -> bool:
        is_hopeless = len(code) > room * _MAX_CHARACTERS_PER_TOKEN
        return not is_hopeless and self._count(code) <= room

    def _legs(
        self, points: list[Point], targets: list[Point], strategy: Strategy
    ) -> Iterator[list[Point]]:
        """The stretches of a route that prompts cover. Each ends at a target."""
        if strategy == "direct":
            yield from ([target] for target in targets)
        elif strategy == "oracle":
            for target in targets:
                yield self._first_that_fit(points[points.index(target) :: -1])[::-1]
        else:
            while points:
                leg = self._first_that_fit(points)
                points = points[len(leg) :]
                if reached := [place for place, each in enumerate(leg, 1) if each in targets]:
                    yield leg[: reached[-1]]

    def _first_that_fit(self, points: list[Point]) -> list[Point]:
        used = 0
        for place, point in enumerate(points):
            used += self._room_for(point)
            if place and used > self._style.context // 2:
                return points[:place]
        return points

    def _prompt(
        self, strategy: Strategy, code: str, leg: list[Point], asked: list[Point], mined: Claims
    ) -> Prompt:
        names = {point: self._listing.name(point) for point in leg}
        lines = [f"{code}{DIRECTIVE}{', '.join(names.values())}"]
        for point in leg[: -len(asked)]:
            lines += [names[point], OPENING, write_answer(mined[point], self._style)]
        if strategy != "direct":
            lines.append(names[asked[0]])
        text = "\n".join(lines) + "\n"
        return Prompt(strategy, text, tuple(asked), tuple(names[point] for point in asked))
