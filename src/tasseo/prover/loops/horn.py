"""Asking Z3's engine for Horn clauses for the lemmas that a goal needs.

The clauses speak only of integers and booleans, and let nothing wrap. Their solution is a guess
like any other, which the ordinary prover then proves or drops.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from typing import Any

import z3

from tasseo.analysis.facts import Facts
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.polynomials import Polynomial, expression, polynomial
from tasseo.invariants.terms import Sort, Term, constant, unshift
from tasseo.ir.assignment import readable
from tasseo.java.model import BOOLEAN, COMPARISONS, LONG, STRING, Assert, Expr, Loop, Method, Type
from tasseo.prover.loops import logic
from tasseo.prover.loops.invariants import Guesser
from tasseo.prover.loops.logic import FALSE
from tasseo.prover.loops.paths import Path, Walker
from tasseo.prover.loops.rounds import go_round, guard_of, outside, position_of, start
from tasseo.symbolic import smt
from tasseo.symbolic.smt import BOOL, INT, Smt

# Z3's own steps for one try, which take two seconds or so. The limit on time is only a backstop.
MAX_STEPS = 2_000_000
MAX_SECONDS = 60
# The methods that one goal's clauses may cover.
MAX_METHODS = 8
# Guessing from several lemmas at once suits counters, and going without suits recursion.
_STRATEGIES: tuple[dict[str, bool], ...] = ({"fp.spacer.global": True}, {})
_KEEP_PREDICATES = dict.fromkeys(
    ("fp.xform.inline_linear", "fp.xform.inline_eager", "fp.xform.slice"), False
)

Holder = Loop | Method
Clause = tuple[list[Term], Term]


def _is_scalar(type_: Type) -> bool:
    return type_.is_integral or type_ == BOOLEAN


class System:
    """The clauses of a method and of those in its file that it calls."""

    def __init__(self, facts: Facts, root: Method, assumed: dict[Method, list[Term]]) -> None:
        self.clauses: list[Clause] = []
        self.arguments: dict[Holder, list[Term]] = {}  # of each loop's or method's predicate
        self.pending = [root]
        self.reached: dict[object, list[Path]] = {}  # by `assert`, loop or method's exit
        for method in self.pending:
            walker = _Clauses(facts, method, self)
            first = Path(facts=[*assumed.get(method, ())])
            self.reached[method] = walker.run([method.body], [first])
        for method in (each for each in self.pending if each in self.arguments):
            given = [terms.local(each) for each in method.parameters]
            for path in self.reached[method]:
                if path.result is not None:
                    self.clauses.append((path.facts, self.holds(method, [*given, path.result])))

    def holds(self, holder: Holder, values: Iterable[Term]) -> Term:
        name = f"holds{list(self.arguments).index(holder)}"
        return Term("holds", BOOLEAN, Sort.BOOLEAN, tuple(values), name)

    def lemmas(self, place: object, claim: Term | None) -> dict[Holder, list[Term]] | None:
        """Those from which the claim follows at the place. An `assert` needs no claim.

        None if the engine runs out of steps.
        """
        goals: list[Clause] = []
        for path in self.reached.get(place, ()):
            broken = [] if claim is None else [logic.negated(_on(path, claim))]
            goals.append(([*path.facts, *broken], FALSE))
        if not goals or not self.arguments:
            return {}
        signatures = {
            self.holds(holder, ()).name: [_sort(each) for each in names]
            for holder, names in self.arguments.items()
        }
        text = "".join(
            f"(declare-fun {name} ({' '.join(s)}) Bool)" for name, s in signatures.items()
        )
        text += "".join(_Writer(signatures).clause(*each) for each in [*self.clauses, *goals])
        for options in _STRATEGIES:
            solver = z3.SolverFor("HORN", ctx=z3.Context())
            limits = {"rlimit": MAX_STEPS, "timeout": MAX_SECONDS * 1000}
            solver.set(**limits, **options, **_KEEP_PREDICATES)
            try:
                solver.from_string(text)
                answer = solver.check()
            except z3.Z3Exception:  # how this engine says that it has run out of steps
                continue
            if answer != z3.unknown:
                return dict(self._solution(solver.model())) if answer == z3.sat else {}
        return None

    def _solution(self, model: Any) -> Iterator[tuple[Holder, list[Term]]]:
        predicates = {each.name(): each for each in model.decls()}
        for holder, names in self.arguments.items():
            if (predicate := predicates.get(self.holds(holder, ()).name)) is not None:
                values = [z3.Const(f"x{n}", predicate.domain(n)) for n in range(len(names))]
                body = z3.simplify(model.eval(predicate(*values)))
                parts = (
                    _term(each, names) for each in (body.children() if z3.is_and(body) else [body])
                )
                yield holder, [each for each in parts if each is not None and each != logic.TRUE]


def _on(path: Path, claim: Term) -> Term:
    """A claim at the path's end, over the state on entry."""
    olds = {
        each: replace(each, old=False, args=tuple(replace(a, old=False) for a in each.args))
        for each in claim.walk()
        if each.old and each.op in logic.PLACES
    }
    result = {terms.result(path.result.type): path.result} if path.result else {}
    return logic.rewritten(claim, path.values | olds | result)


class _Clauses(Walker):
    def __init__(self, facts: Facts, method: Method, system: System) -> None:
        super().__init__(facts, method)
        self._system = system
        self._rounds = {each.round.loop: each.round for each in Guesser(facts, method).loops}

    def asserted(self, statement: Assert, path: Path) -> None:
        _, failing = self.split(statement.condition, [path.copy()])
        self._system.reached.setdefault(statement, []).extend(failing)

    def call(self, code: Expr, path: Path) -> Term | None:
        system, callee = self._system, self.facts.dispatcher.callee(code)
        if callee is None or callee.body is None or callee.owner.file is not self.method.owner.file:
            return super().call(code, path)
        is_new = callee not in system.pending
        is_plain = all(map(_is_scalar, [callee.result, *(p.type for p in callee.parameters)]))
        if not is_plain or (is_new and len(system.pending) == MAX_METHODS):
            return super().call(code, path)
        if is_new:
            system.pending.append(callee)
        names = [
            *(terms.local(each, old=True) for each in callee.parameters),
            terms.result(callee.result),
        ]
        system.arguments.setdefault(callee, names)
        values = [*(self.read(each, path) for each in code.args), self.unknown(callee.result)]
        path.facts.append(system.holds(callee, values))
        return values[-1]

    def loop(self, loop: Loop, paths: list[Path]) -> list[Path]:
        if loop not in self._rounds:
            return []
        system, changed = self._system, self._rounds[loop].changed
        for path in paths if loop.kind == "each" else ():
            path.values[position_of(loop)] = logic.ZERO
        used = [p for each in self._rounds[loop].again for fact in each.facts for p in fact.walk()]
        names = [terms.local(each) for each in readable(loop).values() if each is not loop.item]
        names += [logic.size(each) for each in names if each.type.dimensions or each.type == STRING]
        names += [
            each for each in used if each.op in ("field", "static") and not logic.symbols(each)
        ]
        places = [each for each in dict.fromkeys([*changed, *names]) if _is_scalar(each.type)]
        moved = [
            p for p in places if p in changed and any(e.value(p).op != "constant" for e in paths)
        ]
        system.arguments[loop] = [*places, *map(start, moved)]

        def holds(path: Path) -> Term:
            values = (
                path.value(each if each.old else outside(each, path))
                for each in system.arguments[loop]
            )
            return system.holds(loop, values)

        for path in paths:
            path.values |= {start(each): path.value(outside(each, path)) for each in moved}
            system.clauses.append(([*path.facts], holds(path)))
            path.values |= {outside(each, path): self.unknown(each.type) for each in changed}
            path.writes = []
            path.facts.append(holds(path))
        tops = [each.copy() for each in paths]
        system.reached[loop] = [
            top for each in tops for top in each.given(guard_of(self, loop, each))
        ]
        again, stopping, leaving = go_round(self, loop, paths)
        system.clauses += [(each.facts, holds(each)) for each in again]
        return stopping + leaving


def _sort(term: Term) -> str:
    return BOOL if term.type == BOOLEAN else INT


class _Writer:
    """One clause in SMT-LIB. What the engine cannot take, like a product, is a variable."""

    def __init__(self, signatures: dict[str, list[str]]) -> None:
        self._signatures = signatures
        self._variables: dict[tuple[Term, str], Smt] = {}

    def clause(self, facts: list[Term], head: Term) -> str:
        premise = smt.and_(*(self._write(each, BOOL) for each in facts))
        body = f"(=> {premise} {self._write(head, BOOL)})"
        sizes = [
            smt.le("0", name) for (each, _), name in self._variables.items() if each.op == "size"
        ]
        declared = "".join(f"({name} {sort})" for (_, sort), name in self._variables.items())
        return f"(assert (forall ((unused Int){declared}) (=> {smt.and_(*sizes)} {body})))"

    def _write(self, term: Term, sort: str) -> Smt:
        is_right = _is_scalar(term.type) and _sort(term) == sort
        found = self._operation(term) if is_right else None
        return found or self._variables.setdefault((term, sort), f"x{len(self._variables)}")

    def _operation(self, term: Term) -> Smt | None:
        op, args = term.op, term.args
        if op == "constant":
            is_number = type(term.value) is int
            return smt.number(int(term.value or 0)) if is_number else str(term.value).lower()
        if op == "holds":
            parts = map(self._write, args, self._signatures[term.name])
            return f"({term.name} {' '.join(parts)})" if args else term.name
        if op in logic.PLACES or not all(_is_scalar(each.type) for each in args):
            return None
        parts_ = [self._write(each, _sort(each)) for each in args]
        values = list(map(smt.value_of, parts_))
        simple = {"&&": "and", "||": "or", "==>": "=>", "<==>": "=", "!": "not", "?:": "ite"}
        simple |= {"+": "+", "-": "-", "neg": "-"} | ({"*": "*"} if any(values) else {})
        if op in COMPARISONS:
            return smt.relate(parts_[0], op, parts_[1])
        if op in ("/", "%") and values[1]:
            name, (a, b) = "div" if op == "/" else "mod", parts_
            return smt.ite(smt.le("0", a), f"({name} {a} {b})", f"(- ({name} (- {a}) {b}))")
        if op == "shift" or (op == "cast" and term.type == LONG):
            return smt.plus(parts_[0], smt.number(unshift(term)[1]))
        return f"({simple[op]} {' '.join(parts_)})" if op in simple else None


def _term(formula: Any, names: list[Term]) -> Term | None:
    """A part of the engine's solution. Its sums are in `long`, so that they do not wrap."""
    if z3.is_int_value(formula):
        return constant(formula.as_long()) if abs(formula.as_long()) < 2**63 else None
    if not z3.is_app(formula):
        return None
    op, found = formula.decl().name(), [_term(each, names) for each in formula.children()]
    args = [each for each in found if each is not None]
    if not found:
        return names[int(op[1:])] if op[1:].isdigit() else constant(op == "true")
    if len(args) < len(found):
        return None
    match op:
        case "and" | "or":
            return (logic.all_of if op == "and" else logic.any_of)(*args)
        case "not":
            return logic.negated(args[0])
        case "=" | "<=" | ">=" | "<" | ">":
            return tree.binary(args[0], "==" if op == "=" else op, args[1])
        case "if":
            return tree.conditional(*args)
        case "+" | "*":
            combine = Polynomial.__add__ if op == "+" else Polynomial.__mul__
            return expression(reduce(combine, map(polynomial, args)), is_long=True)
        case "mod":  # which is never negative
            rest = tree.binary(args[0], "%", args[1])
            return tree.binary(tree.binary(rest, "+", args[1]), "%", args[1])
    return None
