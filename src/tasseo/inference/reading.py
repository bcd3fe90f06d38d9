"""What a method's own code suggests: the conditions that it tests, and the values that it computes.

Each is written in terms of the parameters and the fields, by putting in what the locals stand for.
Writes to the heap are ignored, since these terms are only sampled in runs.

`proposer.paths` also follows a method's paths, but to another end. It tracks the heap, passes over
loops, and merges the branches into whole contracts. This module keeps each test and value apart,
as the miner's vocabulary, and reads a loop as a quantifier or a sum.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from tasseo.inference import building
from tasseo.inference.phrasing import Phrasing, Scope
from tasseo.inference.purity import Purity
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.terms import Term, constant
from tasseo.java.code import expressions
from tasseo.java.model import (
    COMPARISONS,
    INT,
    LONG,
    STEPS,
    UNKNOWN,
    Block,
    Declare,
    Evaluate,
    Expr,
    If,
    Jump,
    Loop,
    Method,
    Statement,
    Switch,
    Try,
    Variable,
)
from tasseo.java.subtypes import element_type

# A term that is heavier than this would make a line too long to read.
MAX_WEIGHT = 20
_MAX_CALL_DEPTH = 2
_MAX_STATEMENTS = 300

_Path = tuple[Term, ...]


@dataclass
class Reading:
    tests: list[Term] = field(default_factory=list)  # with no `&&` or `||` at the top
    paths: list[_Path] = field(default_factory=list)  # the tests on the way to each branch
    guards: list[tuple[_Path, str]] = field(default_factory=list)  # with the exception's name
    values: list[Term] = field(default_factory=list)
    facts: list[Term] = field(default_factory=list)  # what its loops may leave true of the result


@dataclass
class _Pass:
    """A loop's variable, and the range or the collection that it runs over."""

    variable: Term
    domain: Term
    outside: int  # how many of the path's tests come before the loop
    is_returned: bool


def read(method: Method, purity: Purity) -> Reading:
    reader = _Reader(method, purity)
    scope: Scope = {each: terms.local(each) for each in method.parameters}
    scope[None] = None if method.is_static else building.this(method.owner)
    reader.run([method.body] if method.body else [], scope, ())
    return reader.found


class _Reader:
    def __init__(self, method: Method, purity: Purity) -> None:
        self.found = Reading()
        self._method, self._purity = method, purity
        self.term = Phrasing(method.owner, purity).term
        self._depth = 0
        self._left = _MAX_STATEMENTS
        self._passes: list[_Pass | None] = []

    def run(self, statements: Iterable[Statement], scope: Scope, path: _Path) -> _Path | None:
        """The path on which the code goes on after the statements, or None if it does not."""
        after: _Path | None = path
        for statement in statements:
            self._left -= 1
            if after is None or self._left < 0:
                break
            after = self._statement(statement, scope, after)
        return after

    def _statement(self, statement: Statement, scope: Scope, path: _Path) -> _Path | None:
        match statement:
            case Block():
                return self.run(statement.statements, scope, path)
            case Declare(assignment=code) | Evaluate(expression=code) if code is not None:
                self._visit(code, scope, path)
            case If():
                return self._branch(statement, scope, path)
            case Loop():
                self._loop(statement, scope, path)
            case Switch():
                self._switch(statement, scope, path)
            case Try():
                return self.run([*statement.resources, statement.body], scope, path)
            case Jump(kind="throw", value=Expr(op="new") as made):
                self._guard(path, made.type.name.rpartition(".")[2])
                return None
            case Jump():
                if statement.value is not None and statement.kind != "throw":
                    self._visit(statement.value, scope, path)
                    self._note_value(self.term(statement.value, scope))
                return None
        return path

    def _guard(self, path: _Path, exception: str) -> None:
        if not self._passes:
            self.found.guards.append((path, exception))

    def _branch(self, branch: If, scope: Scope, path: _Path) -> _Path | None:
        self._visit(branch.condition, scope, path)
        test = self.term(branch.condition, scope)
        yes, no = self._split(branch.condition, scope, path)
        scopes = dict(scope), dict(scope)
        ends = (
            self.run([branch.then], scopes[0], yes),
            self.run([branch.otherwise] if branch.otherwise else [], scopes[1], no),
        )
        if None in ends:
            going_on = 1 if ends[0] is None else 0
            scope.update(scopes[going_on])
            return ends[going_on]
        for local in scopes[0].keys() & scopes[1].keys():
            one, other = scopes[0][local], scopes[1][local]
            if one != other:
                one = tree.conditional(test, one, other) if test and one and other else None
            scope[local] = one
        return path

    def _split(self, condition: Expr, scope: Scope, path: _Path) -> tuple[_Path, _Path]:
        self._note_tests(condition, scope)
        test = self.term(condition, scope)
        if test is None:
            return path, path
        sides = (*path, test), (*path, building.negation(test))
        if not self._passes:
            self.found.paths += sides
        elif len(self._passes) == 1 and (loop := self._passes[0]):
            whole = tree.all_of(*sides[0][loop.outside :])
            self._note_test(tree.quantified("exists", loop.variable, loop.domain, whole))
            self._note_search(loop, test)
        return sides

    def _note_tests(self, condition: Expr, scope: Scope) -> None:
        if condition.op in ("&&", "||", "!"):
            for part in condition.args:
                self._note_tests(part, scope)
        elif test := self.term(condition, scope):
            self._note_test(test)

    def _note_test(self, test: Term) -> None:
        if _is_usable(test):
            self.found.tests.append(test)

    def _note_value(self, value: Term | None) -> None:
        if value and _is_usable(value):
            self.found.values.append(value)
            if value.op == "?:":
                for branch in value.args[1:]:
                    self._note_value(branch)

    def _note_search(self, loop: _Pass, test: Term) -> None:
        """That the result is the first index which passes the test, or the first which fails."""
        if self._method.result != INT or loop.domain.op != "range" or not loop.is_returned:
            return
        result = terms.result(INT)
        before = tree.span(loop.domain.args[0], result)
        for sought in (test, building.negation(test)):
            missed = tree.quantified("forall", loop.variable, before, building.negation(sought))
            hit = sought.substituted(loop.variable, result)
            at_end = tree.binary(result, "==", loop.domain.args[1])
            self.found.facts += [hit, tree.any_of(at_end, hit), missed]

    def _switch(self, switch: Switch, scope: Scope, path: _Path) -> None:
        subject = self.term(switch.subject, scope)
        for case in switch.cases:
            labels = [label for each in case.labels if (label := self.term(each, scope))]
            tests = [_is(subject, label) for label in labels if subject]
            inside = (*path, tree.any_of(*tests)) if tests else path
            if tests and not self._passes:
                self.found.tests += tests
                self.found.paths.append(inside)
            if tests or not self._passes:
                self.run(case.statements, dict(scope), inside)
        _forget_written(switch, scope)

    def _loop(self, loop: Loop, scope: Scope, path: _Path) -> None:
        self.run(loop.setup, scope, path)
        starts, inner = dict(scope), dict(scope)
        _forget_written(loop, inner)
        pass_ = self._pass(loop, starts, inner, len(path))
        self._passes.append(pass_)
        if pass_ and loop.condition and len(self._passes) == 1:
            test = self.term(loop.condition, inner)
            if test is not None and test.op == "&&":  # what follows the test of the index
                self._note_search(pass_, test.args[1])
        self.run([loop.body], inner, path)
        self._passes.pop()
        _forget_written(loop, scope)

    def _pass(self, loop: Loop, starts: Scope, inner: Scope, outside: int) -> _Pass | None:
        local: Variable | None
        if loop.item and loop.items and (items := self.term(loop.items, starts)):
            type_ = element_type(items.type)
            if type_ == UNKNOWN or not (items.type.dimensions or building.size(items)):
                return None
            self._note_value(items)
            domain, local = building.contents(items, type_), loop.item
        else:
            limit = loop.condition
            while limit is not None and limit.op == "&&":
                limit = limit.args[0]
            if limit is None or limit.op != "<" or limit.args[0].op != "local":
                return None
            local, stop = limit.args[0].variable, self.term(limit.args[1], inner)
            if local is None or local.type != INT or not (first := starts.get(local)) or not stop:
                return None
            domain = tree.span(first, stop)
        letter = "k" if domain.op == "range" else "e"
        inner[local] = variable = Term("bound", domain.type, domain.sort, name=letter)
        values = (each.value for each in self._method.returns)
        return _Pass(variable, domain, outside, any(v and v.variable is local for v in values))

    def _visit(self, code: Expr, scope: Scope, path: _Path) -> None:
        """Looks into an expression for tests, assignments and calls."""
        if code.op == "?:":
            sides = self._split(code.args[0], scope, path)
            for branch, side in zip(code.args[1:], sides, strict=True):
                self._visit(branch, scope, side)
            return
        if code.op == "switch" and isinstance(code.body, Switch):
            self._switch(code.body, scope, path)
        for part in code.operands:
            self._visit(part, scope, path)
        if code.op in COMPARISONS:
            self._note_tests(code, scope)
        elif code.target is not None:
            self._assign(code, scope, path)
        elif code.op in ("call", "new"):
            self._follow(code, scope, path)

    def _assign(self, code: Expr, scope: Scope, path: _Path) -> None:
        target = code.args[0]
        op = "+" if code.op in STEPS else code.op[:-1]
        value = constant(STEPS[code.op]) if code.op in STEPS else self.term(code.args[1], scope)
        self._note_value(value)
        loop = self._passes[0] if len(self._passes) == 1 else None
        if op == "+" and value and loop and target.type in (INT, LONG):
            if tests := path[loop.outside :]:
                value = tree.conditional(tree.all_of(*tests), value, constant(0))
            self._note_value(
                tree.fold("sum", loop.variable, loop.domain, _converted(value, target))
            )
        if op:
            before = self.term(target, scope)
            is_plain = not self._passes and target.type in (INT, LONG)
            value = tree.binary(before, op, value) if before and value and is_plain else None
        if target.op == "local":
            scope[target.variable] = value and _converted(value, target)

    def _follow(self, call: Expr, scope: Scope, path: _Path) -> None:
        """Reads the helper that is called, since guards and tests are often kept in one."""
        args = [self.term(each, scope) for each in call.args]
        for arg in args:
            self._note_value(arg if arg and arg.op != "constant" else None)
        if call.name == "requireNonNull" and args and args[0]:
            self._note_test(building.is_null(args[0]))
            self._guard((*path, building.is_null(args[0])), "NullPointerException")
        callee = call.method
        if callee is None or callee.body is None or self._depth >= _MAX_CALL_DEPTH:
            return
        if callee.is_variadic or callee is self._method:
            return
        inner: Scope = dict(zip(callee.parameters, args, strict=False))
        inner[None] = self.term(call.receiver, scope) if call.receiver else None
        found = self.found
        known = len(found.values), len(found.tests), len(found.paths)
        self._depth += 1
        self.run([callee.body], inner, path)
        self._depth -= 1
        if callee.kind == "method" and "private" not in callee.modifiers:  # it has its own contract
            del found.values[known[0] :]
            if self._purity.is_pure(callee) and not self._purity.of(callee).thrown:
                del found.tests[known[1] :], found.paths[known[2] :]


def _converted(value: Term, target: Expr) -> Term:
    """A local's type decides where the arithmetic on it wraps."""
    is_widened = target.type.is_primitive and value.type != target.type
    return tree.cast(value, target.type) if is_widened and value.op != "constant" else value


def _is(subject: Term, label: Term) -> Term:
    is_text = subject.type.name == "String"
    return building.equal(subject, label) if is_text else tree.binary(subject, "==", label)


def _forget_written(code: Statement, scope: Scope) -> None:
    for each in expressions(code):
        if each.target is not None and each.target.op == "local":
            scope[each.target.variable] = None


def _is_usable(term: Term) -> bool:
    return building.weight(term) <= MAX_WEIGHT and not tree.free_variables(term)
