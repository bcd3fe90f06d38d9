"""Compiling a file's trials into a copy of its source, at the places that the miner samples.

As with the miner's probes, no line is added. A claim holds at the points below its own, so a class
or object invariant is tested around each method that shows the class or the object.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tasseo.checker.scope import FINAL_RESULT, Scope
from tasseo.checker.tally import Checks, formula_numbers
from tasseo.checker.trials import Trial
from tasseo.invariants.goals import FileGoals
from tasseo.java.model import VOID, Class, Loop, Method
from tasseo.java.points import Point, shows_class, shows_object
from tasseo.runtime.probes import CHECK, exit_edits, exit_number, method_edits
from tasseo.runtime.splicing import Edit, apply_edits, surround

# The JVM compiles no method of over 8,000 bytes, and a trial takes up to a few hundred.
MAX_TRIALS_IN_LAMBDA = 16

_HELPERS = {"class": "private static void $checkClass", "object": "private void $checkObject"}
_FAILING = "$frame.thrown = $thrown; "
# Comments that tell which trial a stretch of the code belongs to, should javac refuse it.
_MARKED = re.compile(r"/\*\$(\d+)\*/.*?/\*\$\*/")


class Rewriter:
    def __init__(self, file: FileGoals, trials: list[Trial], checks: Checks) -> None:
        self._unit = file.unit
        self._checks = checks
        self._trials: dict[Point, list[Trial]] = defaultdict(list)
        for trial in trials:
            self._trials[trial.goal.point].append(trial)
        self._wholes = {(p.owner, p.kind) for p in self._trials if p.method is None}
        self.refused: set[Trial] = set()
        self.text = self._rewritten()

    def refuse(self, trials: Iterable[Trial]) -> None:
        """Leaves out the code of these trials. What the JVM then says of them means nothing."""
        self.refused.update(trials)
        self.text = self._rewritten()

    def _rewritten(self) -> str:
        return apply_edits(self._unit, [*self._edits(), *exit_edits(self._unit)])

    def culprit(self, position: int) -> Trial | None:
        """The trial whose code is at this position of `text`, counted as javac does."""
        offset = len(self.text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "replace"))
        marks = (mark for mark in _MARKED.finditer(self.text) if offset < mark.end())
        mark = next(marks, None)
        return self._checks.trials.get(int(mark[1])) if mark and mark.start() <= offset else None

    def _edits(self) -> Iterator[Edit]:
        of_method: dict[Method, list[Point]] = defaultdict(list)
        for point in self._trials:
            if point.method is None:
                member = next(m for m in point.owner.methods if m.body and shows_class(m))
                visits = self._visits(point, Scope("$", self._checks.slot_of))
                yield from surround(member.node, f"{_HELPERS[point.kind]}() {{ {visits} }} ", "")
            elif isinstance(point.statement, Loop):
                scope = Scope("$now", self._checks.slot_of)
                visits = self._visits(point, scope)
                before = f"{{ {{ {scope.once_built}{scope.declarations}{visits} }} "
                yield from surround(point.statement.body.node, before, " }")
            else:
                of_method[point.method].append(point)
        for method in self._unit.methods:
            yield from self._method_edits(method, of_method.get(method, []))

    def _method_edits(self, method: Method, points: list[Point]) -> Iterator[Edit]:
        statics = self._helper(method.owner, "class") if shows_class(method) else ""
        whole = self._helper(method.owner, "object") if shows_object(method) else ""
        if not (points or statics or whole):
            return
        scope = Scope("$then", self._checks.slot_of)
        before = statics + (whole if method.kind == "method" else "")
        after = f"if ($frame.exit >= 0) {{ {statics}{whole} }}"
        for point in points:
            visits = self._visits(point, scope)
            if point.kind == "entry":
                before += visits
            else:
                after += f" if ($frame.exit {_exit_test(point)}) {{ {visits} }}"
        result = f"final var {FINAL_RESULT} = $result; " if method.result != VOID else ""
        frame = f"final {CHECK}.Call $frame = new {CHECK}.Call();"
        entering = f" {scope.declarations}{before} {frame}"
        yield from method_edits(method, entering, scope.once_built, result + after, _FAILING)

    def _helper(self, class_: Class, kind: str) -> str:
        return f"{_HELPERS[kind].split()[-1]}(); " if (class_, kind) in self._wholes else ""

    def _visits(self, point: Point, scope: Scope) -> str:
        trials = tuple(self._trials[point])
        return " ".join(
            self._visit(trials[start : start + MAX_TRIALS_IN_LAMBDA], scope)
            for start in range(0, len(trials), MAX_TRIALS_IN_LAMBDA)
        )

    def _visit(self, group: tuple[Trial, ...], scope: Scope) -> str:
        numbers = formula_numbers(group)
        cases: dict[str, str] = {}
        for trial in (trial for trial in group if trial not in self.refused):
            scope.marks = f"/*${self._checks.slot_of(trial)}*/", "/*$*/"
            for formula in (formula for formula in trial.formulas if formula not in cases):
                value = scope.plain(formula, trial.goal)
                if trial.mode == "HOLDS" and formula == trial.formula:
                    value = f"({value}) ? true : false"  # so that javac insists on a boolean
                cases[formula] = f"case {numbers[formula]}: return {value};".join(scope.marks)
        body = f"switch ($n) {{ {' '.join(cases.values())} }} return null;"
        return f"{CHECK}.visit({self._checks.group_of(group)}, $n -> {{ {body} }});"


def _exit_test(point: Point) -> str:
    if point.kind == "return":
        return f"== {exit_number(point)}"
    return "< 0 && !$frame.isJvmError()" if point.kind == "throw" else ">= 0"
