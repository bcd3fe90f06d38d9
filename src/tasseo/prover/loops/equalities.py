"""The polynomials that a round of a loop leaves unchanged, found by linear algebra."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations_with_replacement

from tasseo.invariants.polynomials import Monomial, Polynomial, polynomial, product, quotient
from tasseo.invariants.terms import Term
from tasseo.prover.loops import logic
from tasseo.prover.loops.paths import Path
from tasseo.prover.loops.rounds import Round, start

# Products grow as the square, so with more atoms than this only sums are tried.
MAX_FACTORS = 9

Vector = Polynomial[Hashable]


class Echelon:
    """Vectors, each with the polynomial that it stands for, kept so as to tell when one depends."""

    def __init__(self) -> None:
        self._rows: list[tuple[Monomial[Hashable], Vector, Polynomial[Term]]] = []

    def add(self, vector: Vector, meaning: Polynomial[Term]) -> Polynomial[Term] | None:
        """If the vector is a combination of earlier ones, what the zero vector then stands for."""
        for pivot, row, known in self._rows:
            if factor := vector.get(pivot):
                vector = vector.scaled(row[pivot]) - row.scaled(factor)
                meaning = meaning.scaled(row[pivot]) - known.scaled(factor)
        if not vector:
            return meaning.reduced()
        self._rows.append((next(iter(vector)), vector, meaning))
        return None

    def ignore(self, paths: Iterable[Path]) -> None:
        """Makes what a path knows to be zero count as zero on that path."""
        for number, path in enumerate(paths):
            for fact in path.facts:
                if fact.op == "==" and logic.is_integer_test(fact):
                    self.add(stacked([(number, logic.gap(*fact.args))]), Polynomial())


def stacked(parts: Iterable[tuple[int, Polynomial[Term]]]) -> Vector:
    """One vector for the polynomials of several paths, which are told by their numbers."""
    return Polynomial({(number, *m): factor for number, p in parts for m, factor in p.items()})


def conserved(round_: Round) -> Iterator[Polynomial[Term]]:
    """Each is zero at the loop's head, and none follows from the earlier ones by multiplying."""
    updates = _updates(round_)
    echelon = Echelon()
    echelon.ignore(round_.again)
    leading: list[Monomial[Term]] = []
    for monomial in _monomials(round_, updates):
        if any(quotient(monomial, each) is not None for each in leading):
            continue
        before = Polynomial({monomial: 1})
        changes = (_after(before, updates, n) - before for n in range(len(round_.again)))
        if found := echelon.add(stacked(enumerate(changes)), before):
            leading.append(monomial)
            yield found - found.mapped(lambda p: Polynomial.of(start(p) if p in updates else p))


def _after(
    value: Polynomial[Term], updates: dict[Term, list[Polynomial[Term]]], path: int
) -> Polynomial[Term]:
    return value.mapped(
        lambda each: updates[each][path] if each in updates else Polynomial.of(each)
    )


def _updates(round_: Round) -> dict[Term, list[Polynomial[Term]]]:
    """The integers whose next values are polynomials in one another and in what stays the same."""
    places = sorted(round_.changed, key=lambda each: each != round_.counter)
    found = {
        place: [polynomial(each.value(place)) for each in round_.again]
        for place in places
        if place.type.is_integral
    }

    def is_known(atom: Term) -> bool:
        is_steady = not logic.mentions(atom, [*places, *round_.written]) and not logic.symbols(atom)
        return atom in found or is_steady or logic.is_witness(atom)

    while lost := [p for p in found if not all(is_known(a) for v in found[p] for a in v.atoms)]:
        found = {place: values for place, values in found.items() if place not in lost}
    return found


def _monomials(
    round_: Round, updates: dict[Term, list[Polynomial[Term]]]
) -> Iterator[Monomial[Term]]:
    yield from ((each,) for each in updates)
    values = [each for some in updates.values() for each in some]
    atoms = dict.fromkeys([*updates, *(a for v in values for a in v.atoms if not logic.symbols(a))])
    if updates.keys() <= round_.moves.keys() or len(atoms) > MAX_FACTORS:
        return
    pairs = combinations_with_replacement(atoms, 2)
    yield from (product(pair) for pair in pairs if pair[0] in updates)
    if round_.counter in updates and round_.counter is not None:
        highest = max(3, *(each.degree + 1 for each in values))
        yield from ((round_.counter,) * power for power in range(3, highest + 1))
