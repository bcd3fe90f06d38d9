"""Claims as formulas about a symbolic state."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from tasseo.invariants.claims import (
    Claim,
    Compare,
    Divisible,
    Implication,
    Linear,
    OneOf,
    PowerOfTwo,
    Square,
)
from tasseo.invariants.sequences import (
    Listed,
    Member,
    Reversed,
    SequenceCompare,
    Sorted,
    Subsequence,
    Subset,
)
from tasseo.invariants.terms import Sort, Term, constant, unshift
from tasseo.java.model import Method
from tasseo.java.types import INT as INT_TYPE
from tasseo.java.types import LISTS, LONG, STRING, promoted
from tasseo.prover import builtins
from tasseo.prover.evaluator import Evaluator
from tasseo.symbolic import floats, integers
from tasseo.symbolic.memory import Region, State
from tasseo.symbolic.smt import (
    BOOL,
    INT,
    NO_OVERFLOW,
    TRUE,
    Smt,
    and_,
    array_of,
    eq,
    exists,
    implies,
    ite,
    le,
    lt,
    minus,
    not_,
    number,
    or_,
    plus,
    relate,
    within,
)


class UnreadableError(Exception):
    """The claim speaks of something that has no model."""


@dataclass(frozen=True, slots=True)
class Scene:
    """Where a claim is read. Parameters at an exit, and all that is `orig`, are those `before`."""

    method: Method
    now: State
    before: State
    this: Smt
    result: Smt | None = None


@dataclass(frozen=True, slots=True)
class Run:
    """The elements of a sequence: those of a container from `first` up to `stop`."""

    at: Callable[[Smt], Smt]
    first: Smt
    stop: Smt
    region: Region
    content: Smt
    is_boxed: bool
    has_value: Callable[[Smt], Smt]

    @property
    def length(self) -> Smt:
        return minus(self.stop, self.first)


class Formulas:
    def __init__(self, machine: Evaluator) -> None:
        self.m, self.script = machine, machine.script
        # A goal about all elements is shown at this one index, of which nothing is known.
        self.any_index = self.script.fresh(INT)
        # Java's `x + 1` wraps, and a trace's does not. What is proved must be true either way.
        self.is_as_java = self.script.fresh(BOOL)
        self.script.know(self.is_as_java, implies(NO_OVERFLOW, not_(self.is_as_java)))

    def of(self, claim: Claim, scene: Scene, is_goal: bool) -> Smt:
        """As a goal, valid only if the claim holds. Otherwise, possible wherever it holds."""
        try:
            return _Reading(self, scene, "goal" if is_goal else "given").holds(claim)
        except UnreadableError:
            return self.script.fresh(BOOL)

    def value(self, term: Term, scene: Scene) -> tuple[Smt, Smt]:
        """A term's value, and when it has one. Raises `UnreadableError`."""
        reading = _Reading(self, scene, "given")
        return reading.scalar(term), and_(reading.present(term), reading.in_range(term))


class _Reading:
    def __init__(self, formulas: Formulas, scene: Scene, role: str) -> None:
        self._formulas, self._scene, self._role = formulas, scene, role
        self._m, self._script = formulas.m, formulas.script

    def holds(self, claim: Claim) -> Smt:
        if isinstance(claim, Implication):
            either = _Reading(self._formulas, self._scene, "either")
            premise = either.holds(claim.premise)
            if claim.is_mutual:
                sides = eq(premise, either.holds(claim.conclusion))
                return and_(*map(self.in_range, claim.terms), sides)
            granted = implies(premise, self.holds(claim.conclusion))
            return and_(*map(self.in_range, claim.premise.terms), granted)
        present = and_(*map(self.present, claim.terms))
        return and_(*map(self.in_range, claim.terms), implies(present, self._body(claim)))

    def present(self, term: Term) -> Smt:
        inner = [self.present(arg) for arg in term.args]
        if term.op in ("min", "max"):
            return and_(*inner, lt("0", self._run(term.args[0]).length))
        if term.op in ("field", "text", "unboxed", "size", "contents", "keys", "cells"):
            return and_(*inner, exists(self.scalar(term.args[0])))
        return and_(*inner)

    def in_range(self, term: Term) -> Smt:
        """A bad index makes a claim false, where a null owner only excuses it."""
        checks = [self.in_range(arg) for arg in term.args]
        if term.op == "element":
            whole, index = self._run(term.args[0]), self.scalar(term.args[1])
            fits = and_(within("0", index, whole.stop), whole.has_value(index))
            checks.append(implies(self.present(term), fits))
        elif term.op == "slice":
            part, whole = self._run(term), self._run(term.args[0])
            checks.append(implies(self.present(term), le("0", part.first, part.stop, whole.stop)))
        return and_(*checks)

    def _state(self, term: Term) -> State:
        return self._scene.before if term.old else self._scene.now

    def scalar(self, term: Term) -> Smt:
        m, variable = self._m, term.variable
        if variable is not None and variable.constant is not None:
            return m.constant(variable.constant, variable.type).term
        match term.op:
            case "constant":
                value = m.constant(term.value, term.type).term
                return m.text(value) if term.sort is Sort.TEXT else value
            case "variable":
                return self._variable(term)
            case "static" | "field" if variable is not None:
                owner = self.scalar(term.args[0]) if term.args else "0"
                return m.read(self._state(term), Region.of_field(variable), owner)
            case "text":
                return m.text(self.scalar(term.args[0]))
            case "unboxed":
                return m.unbox(self.scalar(term.args[0]), term.type)
            case "size":
                return self._size(term.args[0], self._state(term))
            case "element":
                return self._run(term.args[0]).at(self.scalar(term.args[1]))
            case "shift":
                base, offset = unshift(term)
                exact = integers.add(self._script, self.scalar(base), number(offset))
                wrapped = integers.narrow(self._script, exact, promoted(base.type))
                return self._script.define(INT, ite(self._formulas.is_as_java, wrapped, exact))
            case "min" | "max":
                return self._extreme(term.op, self._run(term.args[0]))
            case "sum" if term.args[0].type != LONG:
                return self._sum(self._run(term.args[0]))
        raise UnreadableError

    def _variable(self, term: Term) -> Smt:
        scene = self._scene
        if term.variable is not None:
            found = self._state(term).locals.get(term.variable)
        elif term.name == "return":
            found = scene.result
        else:
            found = self._m.enclosing(scene.this, scene.method.owner, term.type.declaration)
        if found is None:
            raise UnreadableError
        return found

    def _made_as(self, holder: Term) -> str:
        program = self._m.program
        if holder.name == "return" and holder.variable is None:
            returned = [
                jump.value and program.makers(jump.value) for jump in self._scene.method.returns
            ]
            makers = None if None in returned else [e for some in returned for e in some or ()]
        else:
            makers = program.makers_of(holder.variable) if holder.variable else None
        made = self._m.library.made_as(makers, holder.type)
        if made is None:
            raise UnreadableError
        return made

    def _size(self, holder: Term, state: State) -> Smt:
        if holder.type.dimensions or holder.type == STRING:
            return self._m.length(self.scalar(holder))
        self._made_as(holder)
        return self._m.read(state, self._m.sharing.size(holder.variable), self.scalar(holder))

    def _run(self, term: Term) -> Run:
        if term.op == "slice":
            whole, first = self._run(term.args[0]), self.scalar(term.args[1])
            stop = plus(self.scalar(term.args[2]), "1") if term.args[2:] else whole.stop
            return Run(
                whole.at, first, stop, whole.region, whole.content, whole.is_boxed, whole.has_value
            )
        holder, m, state = term.args[0], self._m, self._state(term)
        if term.op != "contents" or not (holder.type.dimensions or self._made_as(holder) in LISTS):
            raise UnreadableError
        owner, region = self.scalar(holder), m.sharing.elements(holder.variable, holder.type)
        is_boxed = term.type != term.type.unboxed

        def at(index: Smt) -> Smt:
            item = m.read(state, region, owner, index)
            if term.sort is Sort.TEXT:
                return m.text(item)
            return m.unbox(item, term.type.unboxed) if is_boxed else item

        def has_value(index: Smt) -> Smt:
            return exists(m.read(state, region, owner, index)) if is_boxed else TRUE

        content = m.cell(state, region, owner)
        return Run(at, "0", self._size(holder, state), region, content, is_boxed, has_value)

    def _all(self, runs: list[Run], stop: Smt, body: Callable[[Smt], Smt], role: str = "") -> Smt:
        """The body at each index of the first run that is below `stop`."""
        first, role = runs[0].first, role or self._role

        def checked(index: Smt) -> Smt:
            return and_(runs[0].has_value(index), body(index))

        if role == "goal":
            index = self._formulas.any_index
            return implies(within(first, index, stop), checked(index))
        name = self._m.universal([run.region for run in runs], first, stop, checked)
        if role == "either":
            witness = self._script.fresh(INT)
            self._script.know(
                name, or_(name, and_(within(first, witness, stop), not_(checked(witness))))
            )
        return name

    def _each(self, term: Term, test: Callable[[Smt], Smt]) -> Smt:
        if not term.is_sequence:
            return test(self.scalar(term))
        run = self._run(term)
        return self._all([run], run.stop, lambda index: test(run.at(index)))

    def _extreme(self, op: str, run: Run) -> Smt:
        if run.is_boxed:
            raise UnreadableError
        sorts = f"{array_of(INT)} {INT} {INT}"
        where = self._script.apply(f"{op}_at", INT, run.content, run.first, run.stop, sorts=sorts)
        best, relation = run.at(where), "<=" if op == "max" else ">="
        bounded = self._all([run], run.stop, lambda at: relate(run.at(at), relation, best), "given")
        is_found = and_(within(run.first, where, run.stop), bounded)
        self._script.know(where, implies(lt(run.first, run.stop), is_found))
        return best

    def _sum(self, run: Run) -> Smt:
        if run.is_boxed:
            raise UnreadableError

        def total(stop: Smt) -> Smt:
            sorts = f"{array_of(INT)} {INT} {INT}"
            found = self._script.apply("sum", INT, run.content, run.first, stop, sorts=sorts)
            # This is what shows that a `long` cannot overflow while it adds up `int`s.
            most = f"(* {2**31} {minus(stop, run.first)})"
            is_bounded = le(f"(- {most})", found, most)
            return self._script.know(found, ite(le(stop, run.first), eq(found, "0"), is_bounded))

        whole, last = total(run.stop), minus(run.stop, "1")
        unfolded = implies(le(run.first, last), eq(whole, plus(total(last), run.at(last))))
        return self._script.note_bounds(self._script.know(whole, unfolded), -(2**63), 2**63)

    def _relate(self, sort: Sort, left: Smt, op: str, right: Smt) -> Smt:
        if sort is Sort.REAL:
            return floats.compare(self._script, left, op, right)
        return relate(left, op, right)

    def _body(self, claim: Claim) -> Smt:
        script = self._script
        match claim:
            case Compare(Term(op="text") as left, op, Term(value=str() as text)):
                same = builtins.same_text(self._m, self.scalar(left.args[0]), self._m.literal(text))
                return same if op == "==" else not_(same)
            case Compare(left, op, right):
                other = self.scalar(right)
                return self._each(left, lambda each: self._relate(left.sort, each, op, other))
            case OneOf(term, values):
                options = [self.scalar(constant(value)) for value in values]
                return self._each(
                    term, lambda x: or_(*(self._relate(term.sort, x, "==", o) for o in options))
                )
            case PowerOfTwo(term):
                powers = [
                    str(2**n)
                    for n in range(63 if term.type.unboxed == LONG or term.op == "sum" else 31)
                ]
                return self._loosely(
                    self._each(term, lambda x: or_(*(eq(x, p) for p in powers))), term.op == "shift"
                )
            case Linear(parts, offset):
                addends = [f"(* {number(factor)} {self.scalar(term)})" for factor, term in parts]
                total = script.define(INT, f"(+ {' '.join(addends)} {number(offset)})")
                low, high = map(number, integers.range_of(INT_TYPE))
                return self._loosely(eq(total, "0"), not_(le(low, total, high)))
            case Divisible(left, right):
                divisor = self.scalar(right)
                rest = integers.remainder(script, self.scalar(left), divisor)
                return and_(not_(eq(divisor, "0")), eq(rest, "0"))
            case Square(left, right):
                root = self.scalar(right)
                is_square = eq(self.scalar(left), integers.multiply(script, root, root))
                return self._loosely(is_square, right.type.unboxed == LONG)
        return self._of_sequences(claim)

    def _loosely(self, exact: Smt, may_wrap: Smt | bool) -> Smt:
        """In a premise, a claim that only wrapping makes true is true to Java."""
        if self._role != "either" or may_wrap is False:
            return exact
        return or_(exact, and_(TRUE if may_wrap is True else may_wrap, self._script.fresh(BOOL)))

    def _of_sequences(self, claim: Claim) -> Smt:
        if (
            isinstance(claim, Listed)
            and claim.is_empty
            and claim.sequence.op in ("contents", "keys")
        ):
            return eq(self._size(claim.sequence.args[0], self._state(claim.sequence)), "0")
        if not claim.terms:
            raise UnreadableError
        sort, last = claim.terms[0].sort, claim.terms[-1]
        if not last.is_sequence:
            raise UnreadableError
        run = self._run(last)
        match claim:
            case Listed(_, options):
                return or_(*(self._spelled(run, option) for option in options))
            case Sorted(_, op):
                stop = minus(run.stop, "1")

                def follows(at: Smt) -> Smt:
                    after = plus(at, "1")
                    return and_(
                        run.has_value(after), self._relate(sort, run.at(at), op, run.at(after))
                    )

                is_sorted = self._all([run], stop, follows)
                return and_(is_sorted, implies(eq(run.length, "1"), run.has_value(run.first)))
            case Member(item, _) if sort is not Sort.REAL and not run.is_boxed:
                wanted = self.scalar(item)
                return not_(
                    self._all([run], run.stop, lambda at: not_(eq(run.at(at), wanted)), "either")
                )
            case SequenceCompare(left, op, _, is_lexical) if not is_lexical:
                return self._pairwise(self._run(left), op, run, sort)
            case Reversed(left, _) if sort is not Sort.REAL:
                return self._pairwise(self._run(left), "==", run, sort, is_reversed=True)
            case Subset(left, _) | Subsequence(left, _) if self._role == "goal":
                return self._pairwise(self._run(left), "==", run, sort)
        raise UnreadableError

    def _spelled(self, run: Run, items: tuple[int, ...]) -> Smt:
        places = [plus(run.first, str(position)) for position in range(len(items))]
        same = [
            and_(run.has_value(p), eq(run.at(p), number(x)))
            for p, x in zip(places, items, strict=True)
        ]
        return and_(eq(run.length, str(len(items))), *same)

    def _pairwise(
        self, left: Run, op: str, right: Run, sort: Sort, is_reversed: bool = False
    ) -> Smt:
        def related(index: Smt) -> Smt:
            offset = minus(index, left.first)
            other = (
                minus(minus(right.stop, "1"), offset) if is_reversed else plus(right.first, offset)
            )
            a, b = left.at(index), right.at(other)
            holds = eq(a, b) if op == "==" else self._relate(sort, a, op, b)
            return and_(right.has_value(other), holds)

        alike = and_(eq(left.length, right.length), self._all([left, right], left.stop, related))
        if sort is Sort.REAL:
            # Equal sequences have the same bits, and our reals do not tell 0.0 from -0.0.
            is_untouched = (left.content, left.first) == (right.content, right.first)
            return alike if is_untouched or op != "==" else and_(alike, self._script.fresh(BOOL))
        return alike
