"""The plan that tells the recorder what to read at each probe. `Recording.java` reads it."""

from __future__ import annotations

import struct
from dataclasses import dataclass, field

from tasseo.invariants import terms
from tasseo.invariants.terms import Sort, Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.ir.assignment import readable
from tasseo.java.model import INT, LONG, Class, Loop, Method
from tasseo.java.points import AT_EXIT, Point, shows_class, shows_object

# A point visited more often than this in one run is left out, which bounds the trace on disk.
MAX_SAMPLES = 10_000_000


@dataclass(frozen=True)
class Budget:
    """What recording may cost in one JVM, in values read, each about 10 ns (`Budget.java`).

    A point has a `share` to itself, and past that draws on what is `common`. So a small program may
    spend much on its few hot points, and a test suite cannot do so on its hundreds.
    """

    share: int = 2**62
    common: int = 0


# A share is about 20,000 different samples of ten values, or 400,000 repeated ones.
COMMAND_BUDGET = Budget(share=6_000_000, common=600_000_000)

# The extra column of an exit's table: which of the method's returns was taken.
EXIT_TAKEN = Term("variable", INT, Sort.INTEGER, name="<exit>")

_VIEWS = {"text": "VALUE", "unboxed": "VALUE", "contents": "ELEMENTS", "keys": "ELEMENTS"}


@dataclass
class Site:
    """A loop or a method that gets a probe."""

    number: int
    roots: list[str]  # the Java expressions that it passes
    events: list[list[Point]]  # the points that get a row before it, after it, and when it throws


@dataclass
class Plan:
    max_samples: int = MAX_SAMPLES
    budget: Budget = field(default_factory=Budget)
    is_verbatim: bool = False  # keeps repeats and all strings, for a trace that others will read
    has_origins: bool = False  # loops record their `origins` too, for polynomial equalities
    tables: dict[Point, int] = field(default_factory=dict)
    columns: dict[Point, list[Term]] = field(default_factory=dict)
    sites: dict[Method | Loop, Site] = field(default_factory=dict)
    _lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        settings = self.max_samples, self.budget.share, self.budget.common, self.is_verbatim
        return "".join(f"{line}\n" for line in ("\t".join(map(str, settings)), *self._lines))

    def add(self, vocabularies: Vocabularies) -> None:
        """Plans a file's points. A `return` point's rows are those of its exit that took it."""
        by_place: dict[tuple[Class | Method, str], Point] = {}
        roots: dict[Method, list[str]] = {}
        for point in vocabularies.points:
            observed, method = vocabularies[point].observed, point.method
            if isinstance(point.statement, Loop):
                own = ["null"]
                more = origins(point.statement) if self.has_origins else []
                self._add_table(point, [*observed, *more], own)
                self._add_site(point.statement, own, [[point], [], []])
            elif point.kind != "return":
                by_place[method or point.owner, point.kind] = point
                self._add_table(
                    point, observed, roots.setdefault(method, ["null"]) if method else ["this"]
                )
        for method, names in roots.items():
            owner, is_method = method.owner, method.kind == "method"
            whole = by_place.get((owner, "object")) if shows_object(method) else None
            statics = by_place.get((owner, "class")) if shows_class(method) else None
            names[0] = "this" if whole else names[0]
            before = [by_place[method, "entry"], whole if is_method else None, statics]
            after = [by_place.get((method, "exit")), whole, statics]
            self._add_site(method, names, [before, after, [by_place[method, "throw"]]])

    def _add_site(
        self, code: Method | Loop, roots: list[str], events: list[list[Point | None]]
    ) -> None:
        points = [[point for point in event if point] for event in events]
        self.sites[code] = Site(len(self.sites), roots, points)
        lists = [" ".join(str(self.tables[point]) for point in event) for event in points]
        self._lines.append("\t".join(["site", *lists]))

    def _add_table(self, point: Point, observed: list[Term], roots: list[str]) -> None:
        # A loop that uses `this.f` does not speak of `this`, yet reads through it.
        columns = list(dict.fromkeys(inner for term in observed for inner in _read_through(term)))
        columns += [EXIT_TAKEN] if point.kind == "exit" else []
        self.tables[point], self.columns[point] = len(self.tables), columns
        positions = {term: position for position, term in enumerate(columns)}
        on_entry = self.columns[point.parent] if point.kind in AT_EXIT and point.parent else []
        old_positions = {term.at_entry(): position for position, term in enumerate(on_entry)}
        self._lines.append(f"{'exit' if point.kind in AT_EXIT else 'table'}\t{len(columns)}")
        for term in columns:
            op, source, declarer, name = _recipe(term, positions, old_positions, roots)
            sort = terms.views(term.args[0])[0].sort if term.op == "size" else term.sort
            self._lines.append(f"{op}\t{source}\t{sort.name}\t{declarer}\t{name}")


def origins(loop: Loop) -> list[Term]:
    """The integers that the loop's own were computed from before it, as `x` is in `r = x`."""
    changed = {each.target.variable for each in loop.repeated if each.target}
    stores = (each.args for each in loop.method.expressions if each.op == "=")
    values = (value for target, value in stores if target.variable in changed and target.variable)
    found = (each.variable for value in values for each in value.walk() if each.op == "local")
    return [
        terms.local(each)
        for each in dict.fromkeys(found)
        if each and each.type in (INT, LONG) and readable(loop).get(each.name) is each
    ]


def _read_through(term: Term) -> list[Term]:
    """The term after the columns that it is read from. An `orig` is copied from the entry."""
    return [term] if term.old or not term.args else [*_read_through(term.args[0]), term]


def _recipe(
    term: Term, positions: dict[Term, int], old_positions: dict[Term, int], roots: list[str]
) -> tuple[str, int, str, str]:
    """A column's op, source, declaring class and field, as `Column.java` takes them."""
    variable = term.variable
    if term is EXIT_TAKEN or term.name == "return":
        return "EXIT" if term is EXIT_TAKEN else "RESULT", 0, "", ""
    if term.op == "variable":
        if term.name == "this":
            roots[0] = "this"
        elif term.name not in roots:
            roots.append(term.name)
        return "ROOT", roots.index(term.name), "", ""
    if term.old:
        return "OLD", old_positions[term], "", ""
    if variable is None or variable.owner is None:
        return _VIEWS.get(term.op, term.op.upper()), positions[term.args[0]], "", ""
    if isinstance(variable.constant, float):
        return "CONSTANT", 0, "", str(*struct.unpack("q", struct.pack("d", variable.constant)))
    if isinstance(variable.constant, int):
        return "CONSTANT", 0, "", str(int(variable.constant))
    owner = variable.owner
    if term.op == "static":
        return "STATIC", 0, "" if owner.is_local else owner.binary_name, variable.name
    declarer = owner.name if owner.is_local else owner.binary_name
    return "FIELD", positions[term.args[0]], declarer, variable.name
