"""Solving for arguments that take a branch which the search could not.

It runs as a process of its own, so that it can be stopped at a deadline. It reads the files and the
questions as JSON, and prints a line for each solution. Unlike the prover it guesses freely, since
every solution is then really run.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from tasseo.analysis.callees import initializer
from tasseo.analysis.facts import Facts
from tasseo.analysis.regions import Region
from tasseo.errors import TasseoError
from tasseo.explorer.names import name_of
from tasseo.ir import graph as ir
from tasseo.java.model import BOOLEAN, CHAR, STRING, Method, Statement, Type
from tasseo.java.program import Program
from tasseo.symbolic import floats, smt
from tasseo.symbolic.executor import Invocation, Run, Strategy, inline
from tasseo.symbolic.machine import Machine, TooLargeError
from tasseo.symbolic.memory import Value, cell_sort, sort_of
from tasseo.symbolic.operations import evaluate
from tasseo.symbolic.smt import FALSE, INT, Detail, Smt, le
from tasseo.symbolic.solver import Solver, new_context

_MAX_CALL_DEPTH = 4
# Past this many terms, loops go round no more and calls are no longer followed.
_MAX_TERMS = 4000
_ROUNDS = 6
# A loop whose bounds are constants is followed to its end, if that comes within this many rounds.
_MAX_FIXED_ROUNDS = 100
# One aim that is hard to meet must not take the time of all the others.
_STEPS = 300_000
# A string or an array may be this long, but the solver picks only its first few items.
_MAX_SIZE, _LETTERS, _ITEMS = 1000, 16, 8


@dataclass
class _Unknown:
    """An argument. It is left as it was if it has no `scalar` and no `length`."""

    term: Smt
    type: Type
    scalar: Value | None = None
    length: Smt | None = None
    items: list[_Unknown] = field(default_factory=list)

    def terms(self) -> Iterator[tuple[Smt, str]]:
        if self.scalar:
            yield self.scalar.term, sort_of(self.scalar.type)
        if self.length:
            yield self.length, INT
        for item in self.items:
            yield from item.terms()

    def solved(self, solver: Solver) -> Any:
        """As `Input.java` reads a literal; an array is its `items`."""
        if self.scalar:
            name, box = solver.name(self.scalar.term), self.type.boxed.name
            if self.type == BOOLEAN:
                return [box, str(solver.is_true(name))]
            value = solver.value(name)
            if self.type == CHAR:
                return [box, chr(int(value))]
            number = str(value) if self.type.is_integral else json.dumps(floats.decode(value))
            return [box, number]
        if self.length is None:
            return None
        size = int(solver.value(solver.name(self.length)))
        items = [item.solved(solver) for item in self.items[:size]]
        items += items[-1:] * (size - len(items))
        if self.type == STRING:
            return ["String", "".join(letter for _, letter in items)]
        return {"items": items}


class _Paths(Strategy):
    """Runs a method on symbols, and notes what sends it down each branch on some lines."""

    def __init__(self, facts: Facts, method: Method, places: set[tuple[str, int]]) -> None:
        self.machine = Machine(facts, method)
        self.machine.has_errors = False
        self.ways: dict[tuple[ir.Branch, int], list[Smt]] = {}
        self._method, self._places = method, places
        self._is_watching = self._is_in_watched_loop = False

    def run(self, fields: Mapping[str, int | bool]) -> list[_Unknown]:
        """Starts from a receiver whose fields have these values, and gives the arguments."""
        m, method = self.machine, self._method
        if first := initializer(method.owner, is_static=True):
            self.invoke(Invocation(first, m.frame.this, []))
        this = m.allocate()
        for each in (each for owner in method.owner.ancestry() for each in owner.fields.values()):
            if each.role == "field" and each.name in fields:
                m.write(Region.of_field(each), this, m.constant(fields[each.name], each.type).term)
        arguments = [self._unknown(parameter.type) for parameter in method.parameters]
        terms = [each.term for each in arguments]
        self.invoke(Invocation(method, this, terms, method.kind == "constructor"))
        m.instantiate([str(index) for index in range(_ITEMS)])
        return arguments

    def _unknown(self, type_: Type) -> _Unknown:
        m = self.machine
        if type_.is_primitive:
            value = m.unknown(type_)
            return _Unknown(value.term, type_, value)
        if type_ == STRING:
            made = m.unknown_object(STRING).term
            letters = (m.char_at(made, str(index)) for index in range(_LETTERS))
            items = [_Unknown(each, CHAR, Value(each, CHAR)) for each in letters]
        elif type_.dimensions == 1 and type_.element.is_primitive:
            items = [self._unknown(type_.element) for _ in range(_ITEMS)]
            made, region = m.allocate(), m.escapes.elements(None, type_)
            content = m.script.fresh(cell_sort(region))
            for index, item in enumerate(items):
                content = f"(store {content} {index} {item.term})"
            m.write(region, made, content)
        else:
            return _Unknown(m.unknown_object(type_).term, type_)
        m.assume(le(m.length(made), str(_MAX_SIZE)))
        return _Unknown(made, type_, length=m.length(made), items=items)

    def observe(self, step: ir.Instruction | ir.Exit) -> None:
        m = self.machine
        if isinstance(step, ir.Start):
            self._is_watching = self._is_on_lines(step.statement)
        elif isinstance(step, ir.Branch) and (self._is_watching or self._is_in_watched_loop):
            for outcome, state in enumerate(m.split(evaluate(m, step.condition))):
                self.ways.setdefault((step, outcome), []).append(state.alive)

    def _is_on_lines(self, statement: Statement) -> bool:
        node = statement.node.child_by_field_name("condition") or statement.node
        owner = self.machine.frame.method.owner.top.binary_name
        lines = range(statement.line, node.end_point.row + 2)
        return any((owner, line) in self._places for line in lines)

    def repeat(self, loop: ir.Loop, run: Run) -> None:
        m, condition = self.machine, loop.statement.condition
        outer = self._is_in_watched_loop
        self._is_in_watched_loop = self._is_on_lines(loop.statement)
        run.test(loop)
        for done in count(1):
            run.iterate(loop)
            is_fixed = condition and condition.value is None and not run.may_leave(loop)
            limit = _MAX_FIXED_ROUNDS if is_fixed else _ROUNDS
            if m.state.alive == FALSE or len(m.script) > _MAX_TERMS or done >= limit:
                break
        self._is_in_watched_loop = outer

    def invoke(self, call: Invocation) -> Smt:
        m = self.machine
        is_long = m.frame.depth > 0 and len(m.script) > _MAX_TERMS
        if is_long or m.frame.depth > _MAX_CALL_DEPTH or not m.facts.graph(call.callee):
            return m.unknown(call.callee.result).term
        was_watching, result = self._is_watching, inline(m, self, call)
        self._is_watching = was_watching
        return result

    def run_unseen(self) -> None:
        """It is taken to change nothing."""


def solutions(facts: Facts, method: Method, question: Mapping[str, Any]) -> Iterator[list[Any]]:
    """Arguments for each outcome of each condition on the question's lines."""
    paths = _Paths(facts, method, {(owner, line) for owner, line in question["places"]})
    try:
        arguments = paths.run(question["fields"])
    except (TooLargeError, RecursionError):
        return
    solver = Solver(paths.machine.script, new_context(), Detail.ROUGH, _STEPS)
    for term, sort in (each for argument in arguments for each in argument.terms()):
        solver.name(term, sort)
    # Items past those that the solver picks are only copies of the last.
    short = [solver.name(le(a.length, str(len(a.items)))) for a in arguments if a.length]
    pending = [solver.name(smt.or_(*ways)) for ways in paths.ways.values()]
    while pending:
        aim = pending.pop()
        if solver.check([aim, *short]) == "sat" or (short and solver.check([aim]) == "sat"):
            pending = [each for each in pending if not solver.is_true(each)]
            yield [each.solved(solver) for each in arguments]


def main() -> None:
    request = json.load(sys.stdin)
    program = Program(list(request["texts"]), texts=request["texts"], is_on_disk=False)
    for question in request["questions"]:
        try:
            unit = program.unit(question["path"])
        except TasseoError:
            continue
        for method in (each for each in unit.methods if name_of(each) == question["operation"]):
            for arguments in solutions(Facts([unit], is_trusting=True), method, question):
                print(
                    json.dumps({"number": question["number"], "arguments": arguments}), flush=True
                )


if __name__ == "__main__":
    main()
