"""Asking Z3 about a script."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Literal

import z3

from tasseo.symbolic.smt import BOOL, INT, Detail, Script, Smt

Answer = Literal["sat", "unsat", "unknown"]

# Z3 counts its own steps, so that a busy machine gets the same answers as an idle one. This many
# take about a third of a second. Nonlinear arithmetic counts poorly, hence the limit on time too.
MAX_STEPS = 1_000_000
_STEPS_PER_MILLISECOND = 250
# A linear question gets this many times as long, for the rare one whose work Z3 does not count.
_PATIENCE = 5


z3.set_param("model.compact", False)  # which takes longer than most answers do


def new_context() -> Any:
    """Z3's contexts are not thread-safe, so each job has its own."""
    return z3.Context()


class Solver:
    """Questions are sets of named booleans to be made true."""

    def __init__(
        self, script: Script, context: Any, detail: Detail = Detail.CHEAP, steps: int = MAX_STEPS
    ) -> None:
        self._script, self._context, self._detail = script, context, detail
        self._solver = z3.SimpleSolver(ctx=context)
        patience = _PATIENCE if detail is Detail.CHEAP else 1
        self._solver.set(rlimit=steps, timeout=patience * steps // _STEPS_PER_MILLISECOND)
        self._solver.set("array.extensional", False)  # no claim compares whole arrays
        if detail is Detail.CHEAP:
            self._solver.set("arith.solver", 2)  # the older engine, quicker on linear problems
        self._constants: dict[str, Any] = {}
        self._model: Any = None
        self._probes: dict[Smt, str] = {}
        self._told: set[str] = set()
        self._unparsed: list[str] = []  # what `evaluate` has yet to read
        self._parser: Any = None
        self._parsed: dict[Smt, Any] = {}
        self.switches: list[str] = []  # those that the named terms depend on

    def name(self, term: Smt, sort: str = BOOL) -> str:
        """A constant that equals the term, to assume or to read from a model."""
        if term not in self._probes:
            name = self._probes[term] = f"p{len(self._probes)}"
            text, switches = self._script.text(term, self._told, self._detail)
            self.switches += switches
            self._unparsed.append(text)
            self._solver.from_string(
                f"{text}(declare-const {name} {sort})(assert (= {name} {term}))"
            )
            make = {BOOL: z3.Bool, INT: z3.Int}.get(sort, z3.Real)
            self._constants[name] = make(name, self._context)
        return self._probes[term]

    def know(self, fact: Smt) -> None:
        """A fact about terms on which a named one depends."""
        self._solver.from_string(f"(assert {fact})")

    def _constant(self, name: str) -> Any:
        if name not in self._constants:
            self._constants[name] = z3.Bool(name, self._context)
        return self._constants[name]

    def check(self, assumed: list[str]) -> Answer:
        # The plain `check` spends longer on checking its arguments than Z3 does on most questions.
        literals = (z3.Ast * len(assumed))(*(self._constant(name).ast for name in assumed))
        self._model = None
        answer = z3.Z3_solver_check_assumptions(
            self._context.ref(), self._solver.solver, len(assumed), literals
        )
        if answer == z3.Z3_L_TRUE:
            self._model = self._solver.model()
            return "sat"
        return "unsat" if answer == z3.Z3_L_FALSE else "unknown"

    @property
    def steps(self) -> int:
        """Those that all the solvers of its context have taken, as far as Z3 can count."""
        context, counts = self._context.ref(), self._solver.statistics()
        for position in reversed(range(len(counts))):
            if z3.Z3_stats_get_key(context, counts.stats, position) == "rlimit count":
                return int(counts[position][1])
        return 0

    def core(self) -> set[str]:
        """After "unsat": assumed names that are enough to make it so."""
        context = self._context.ref()
        found = self._solver.unsat_core()
        return {
            z3.Z3_ast_to_string(context, z3.Z3_ast_vector_get(context, found.vector, position))
            for position in range(len(found))
        }

    def is_true(self, name: str) -> bool:
        """After "sat": the value of a named boolean."""
        context = self._context.ref()
        declaration = z3.Z3_get_app_decl(context, self._constant(name).ast)
        value = z3.Z3_model_get_const_interp(context, self._model.model, declaration)
        return bool(value) and bool(z3.Z3_get_bool_value(context, value) == z3.Z3_L_TRUE)

    def evaluate(self, term: Smt) -> Any:
        """After "sat": the `bool` or `int` value of any term that is built from those it knows."""
        if term not in self._parsed:
            self._parser = self._parser or z3.ParserContext(self._context)
            text, self._unparsed = "".join([*self._unparsed, f"(assert (= {term} {term}))"]), []
            self._parsed[term] = self._parser.from_string(text)[-1].arg(0)
        value = self._model.eval(self._parsed[term], model_completion=True)
        if z3.is_bool(value):
            return z3.is_true(value)
        return value.as_long() if z3.is_int_value(value) else None

    def value(self, name: str) -> Fraction:
        """After "sat": the value of a named number."""
        value = self._model.eval(self._constants[name], model_completion=True)
        return Fraction((value.approx() if z3.is_algebraic_value(value) else value).as_string())
