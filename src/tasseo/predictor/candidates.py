"""A file as the network sees it: for each point, rows of candidates, their features and links."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from tasseo.invariants.callers import PUZZLE
from tasseo.invariants.terms import Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.model import BOOLEAN, Method
from tasseo.java.points import Point
from tasseo.predictor.analysis.interpret import Analysis
from tasseo.predictor.analysis.point_state import PointState
from tasseo.predictor.features import PointContext
from tasseo.predictor.file_features import FileContext
from tasseo.predictor.slots import Row
from tasseo.predictor.suggestions import conditionals, exact_difference, exact_values

NO_LINK = -1
# Links to the row about the same terms: at the point's parent, and at the point that ran before.
PARENT, EARLIER = range(2)


@dataclass
class CandidateTable:
    """Parallel lists, by point, by term and by row. Each point's terms and rows are together."""

    points: list[Point] = field(default_factory=list)
    point_features: list[list[str]] = field(default_factory=list)
    row_starts: list[int] = field(default_factory=lambda: [0])

    term_features: list[list[str]] = field(default_factory=list)
    term_points: list[int] = field(default_factory=list)

    rows: list[Row] = field(default_factory=list)
    row_features: list[list[str]] = field(default_factory=list)
    row_terms: list[tuple[int, int]] = field(default_factory=list)  # a lone term stands twice
    # A link is twice the linked row's number, plus one if that row has its terms the other way.
    row_links: list[tuple[int, int]] = field(default_factory=list)

    def rows_of(self, point_number: int) -> range:
        return range(self.row_starts[point_number], self.row_starts[point_number + 1])


def tabulate(
    file: Vocabularies,
    is_whole_program: bool,
    only: set[Point] | None = None,
    is_puzzle: bool = False,
) -> CandidateTable:
    """The table of all the file's points, or `only` of some, in the order in which they run.

    A puzzle's arguments keep to its statement, as a library's do not: they are never null, and
    seldom empty or negative. A class named `Solution` is taken for one.

    Throw points are left out: the corpus drops runs that crash, so it cannot teach them.
    """
    analysis = Analysis(file, is_whole_program)
    order = {method: rank for rank, method in enumerate(analysis.calls.callers_first, 1)}
    points = [p for p in file.points if p.kind != "throw" and (only is None or p in only)]
    points.sort(key=lambda point: order[point.method] if point.method else 0)
    tabulator = _Tabulator(FileContext(analysis, is_puzzle or PUZZLE in file.unit.top_level))
    for point in points:
        tabulator.add(point)
    return tabulator.table


class _Tabulator:
    def __init__(self, shared: FileContext) -> None:
        self.table = CandidateTable()
        self._analysis = analysis = shared.analysis
        self._shared = shared
        self._rows: dict[Point | None, dict[tuple[str, ...], int]] = defaultdict(dict)
        self._latest: dict[Method | None, dict[tuple[str, ...], int]] = defaultdict(dict)
        self._of_class = {(p.owner, p.kind): p for p in analysis.file.points if p.method is None}

    def add(self, point: Point) -> None:
        table, vocabulary = self.table, self._analysis.file[point]
        known = PointState(self._analysis, point)
        context = PointContext(self._shared, point, known)
        partners: dict[Term, list[Term]] = defaultdict(list)
        for left, right in vocabulary.pairs:
            partners[right].append(left)
        numbers = {term: len(table.term_features) + n for n, term in enumerate(vocabulary.terms)}
        table.term_features += [context.of_term(term, partners[term]) for term in numbers]
        table.term_points += [len(table.points)] * len(numbers)
        table.points.append(point)
        table.point_features.append(context.of_point())
        names = self._names_before(point)
        for term, old in vocabulary.untouched.items():
            self._add_row(
                point, Row((term, old)), ["untouched"], numbers[term], numbers[term], names
            )
        for term in vocabulary.terms:
            if term.variable is None or term.variable.constant is None:
                row = Row((term,), exact_values(term, known))
                self._add_row(point, row, ["alone"], numbers[term], numbers[term], names)
        for pair in vocabulary.pairs:
            row = Row(pair, exact_difference(*pair, known))
            self._add_row(
                point, row, context.of_pair(*pair), numbers[pair[0]], numbers[pair[1]], names
            )
        if point.kind == "exit" and point.method and point.method.result == BOOLEAN:
            self._add_conditionals(point, known, names)
        table.row_starts.append(len(table.rows))
        self._latest[point.method] |= self._rows[point]

    def _add_conditionals(self, point: Point, known: PointState, names: dict[str, str]) -> None:
        """Rows for what a boolean method's result implies about each of the point's rows."""
        table = self.table
        for index in range(table.row_starts[-1], len(table.rows)):
            row, (first, last) = table.rows[index], table.row_terms[index]
            for claim in conditionals(row.terms, known):
                about = (claim.premise.terms[0], row.terms[0], row.terms[-1])
                features = ["conditional", f"if {claim.premise.text}", *table.row_features[index]]
                self._add_row(point, Row(about, claim), features, first, last, names)

    def _names_before(self, point: Point) -> dict[str, str]:
        """What this point's terms were called at the earlier one, where that differs."""
        file, method = self._analysis.file, point.method
        if point.kind == "exit" and point.parent is not None:
            return {term.at_entry().text: term.text for term in file[point.parent].terms}
        sites = self._analysis.calls.sites[method] if method and point.kind == "entry" else []
        if not sites or method is None:
            return {}
        passed = {
            parameter: arg.variable.name
            for parameter, arg in zip(method.parameters, sites[0].call.args, strict=False)
            if arg.op == "local" and arg.variable
        }
        return {
            term.text: _renamed(term, passed.get(term.root.variable, "?"))
            for term in file[point].observed
            if term.root.variable in method.parameters
        }

    def _add_row(
        self,
        point: Point,
        row: Row,
        features: list[str],
        left: int,
        right: int,
        names: dict[str, str],
    ) -> None:
        table = self.table
        own = tuple([term.text for term in row.terms])
        before = tuple([names.get(text, text) for text in own]) if names else own
        parent = self._rows[point.parent]
        earlier = self._latest[point.method]
        if point.kind == "entry" and point.method:
            sites = self._analysis.calls.sites[point.method]
            earlier = self._latest[sites[0].caller] if sites else {}
        elif point.kind == "exit":
            is_about_this = any(text.startswith(("this", "size(this")) for text in own)
            if is_about_this and before == own:
                of_object = self._of_class.get((point.owner, "object"))
                earlier = self._rows[of_object or self._of_class.get((point.owner, "class"))]
        links = _link(parent, before if point.kind == "exit" else own), _link(earlier, before)
        if row.suggestion is not None:
            features = [*features, f"suggests {type(row.suggestion).__name__}"]
        self._rows[point][own] = len(table.rows)
        table.rows.append(row)
        table.row_features.append(features)
        table.row_terms.append((left, right))
        table.row_links.append(links)


def _link(rows: dict[tuple[str, ...], int], texts: tuple[str, ...]) -> int:
    if texts in rows:
        return 2 * rows[texts]
    return 2 * rows[texts[::-1]] + 1 if texts[::-1] in rows else NO_LINK


def _renamed(term: Term, root_name: str) -> str:
    head = "size(" if term.text.startswith("size(") else ""
    return head + root_name + term.text.removeprefix(head + term.root.name)
