"""What a method's own code suggests: the conditions that it tests, and the values that it computes.

Each is written in terms of the parameters and the fields, by putting in what the locals stand for.
No care is taken over what changes on the way, since these are only proposals.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tasseo.inference import building
from tasseo.inference.purity import Purity
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.terms import Sort, Term, constant, sort_of
from tasseo.java.code import expressions
from tasseo.java.literals import quote
from tasseo.java.members import is_accessible
from tasseo.java.model import (
    CHAR,
    COMPARISONS,
    INT,
    LONG,
    STEPS,
    UNKNOWN,
    Block,
    Class,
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
MAX_WEIGHT = 14
_MAX_CALL_DEPTH = 2
_MAX_STATEMENTS = 300
# What a call that changes a container returns is what this one would have, just before.
_PEEKS = {"put": "get", "remove": "get", "poll": "peek", "pop": "peek"}
_OPERATORS = {*tree.ARITHMETIC, *COMPARISONS, "&&", "||", "!", "neg", "~", "?:"}

_Scope = dict[Variable | None, Term | None]  # the key None stands for `this`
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


def class_term(class_: Class, seen_from: Class) -> Term | None:
    """How code in one class names another before a dot, if it certainly can."""
    is_around = any(class_ in each.ancestry() for each in seen_from.outwards())
    name = class_.path if class_.package in (seen_from.package, "java.lang") else ""
    if not name and class_.kind != "annotation" and "public" in class_.modifiers:
        name = class_.qualified_name
    type_ = terms.this(class_, class_).type
    is_named = (is_around or name) and not class_.is_local
    return (
        Term("class", type_, Sort.REFERENCE, name="" if is_around else name) if is_named else None
    )


def read(method: Method, purity: Purity) -> Reading:
    reader = _Reader(method, purity)
    scope: _Scope = {each: terms.local(each) for each in method.parameters}
    scope[None] = None if method.is_static else building.this(method.owner)
    reader.run([method.body] if method.body else [], scope, ())
    return reader.found


class _Reader:
    def __init__(self, method: Method, purity: Purity) -> None:
        self.found = Reading()
        self._method, self._home, self._purity = method, method.owner, purity
        self._depth = 0
        self._left = _MAX_STATEMENTS
        self._passes: list[_Pass | None] = []

    def run(self, statements: Iterable[Statement], scope: _Scope, path: _Path) -> _Path | None:
        """The path on which the code goes on after the statements, or None if it does not."""
        after: _Path | None = path
        for statement in statements:
            self._left -= 1
            if after is None or self._left < 0:
                break
            after = self._statement(statement, scope, after)
        return after

    def _statement(self, statement: Statement, scope: _Scope, path: _Path) -> _Path | None:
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

    def _branch(self, branch: If, scope: _Scope, path: _Path) -> _Path | None:
        self._visit(branch.condition, scope, path)
        test = self.term(branch.condition, scope)
        yes, no = self._split(branch.condition, scope, path)
        scopes = dict(scope), dict(scope)
        ends = (
            self.run([branch.then], scopes[0], yes),
            self.run([branch.otherwise] if branch.otherwise else [], scopes[1], no),
        )
        if ends[0] is None or ends[1] is None:
            scope.update(scopes[ends[0] is None])
            return ends[ends[0] is None]
        for local in scopes[0].keys() & scopes[1].keys():
            one, other = scopes[0][local], scopes[1][local]
            if one != other:
                one = tree.conditional(test, one, other) if test and one and other else None
            scope[local] = one
        return path

    def _split(self, condition: Expr, scope: _Scope, path: _Path) -> tuple[_Path, _Path]:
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

    def _note_tests(self, condition: Expr, scope: _Scope) -> None:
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
            for branch in value.args[1:] if value.op == "?:" else ():
                self._note_value(branch)

    def _note_search(self, loop: _Pass, test: Term) -> None:
        """That the result is the first index which passes the test, or the first which fails."""
        if self._method.result != INT or loop.domain.op != "range" or self._depth:
            return
        result = terms.result(INT)
        before = tree.span(loop.domain.args[0], result)
        for sought in (test, building.negation(test)):
            missed = tree.quantified("forall", loop.variable, before, building.negation(sought))
            hit = sought.substituted(loop.variable, result)
            at_end = tree.binary(result, "==", loop.domain.args[1])
            self.found.facts += [hit, tree.any_of(at_end, hit), missed]

    def _switch(self, switch: Switch, scope: _Scope, path: _Path) -> None:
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

    def _loop(self, loop: Loop, scope: _Scope, path: _Path) -> None:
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

    def _pass(self, loop: Loop, starts: _Scope, inner: _Scope, outside: int) -> _Pass | None:
        local: Variable | None
        if loop.item and loop.items and (items := self.term(loop.items, starts)):
            type_ = element_type(items.type)
            if type_ == UNKNOWN or not (items.type.dimensions or building.size(items)):
                return None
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
        return _Pass(variable, domain, outside)

    def _visit(self, code: Expr, scope: _Scope, path: _Path) -> None:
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

    def _assign(self, code: Expr, scope: _Scope, path: _Path) -> None:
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

    def _follow(self, call: Expr, scope: _Scope, path: _Path) -> None:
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
        inner: _Scope = dict(zip(callee.parameters, args, strict=False))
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

    def term(self, code: Expr, scope: _Scope) -> Term | None:
        """The expression as a claim in this method could say it, if one can."""
        op, type_ = code.op, code.type
        if op == "local":
            return scope.get(code.variable)
        if op == "this":
            return (
                scope[None] if not code.name and type_.declaration in self._around(scope) else None
            )
        if op == "field" and code.variable:
            return self._field(code, code.variable, scope)
        if op == "literal" or code.value is not None:
            return _literal(code)
        if op == "call":
            return self._call(code, scope)
        args = [arg for each in code.args if (arg := self.term(each, scope))]
        if len(args) < len(code.args) or not args or type_ == UNKNOWN:
            return None
        if op in _OPERATORS or (op == "cast" and type_.is_primitive):
            return Term(op, type_, sort_of(type_), tuple(args), code=code)
        if op == "length":
            return building.size(args[0])
        if op == "index":
            return terms.element(building.contents(args[0], type_), args[1])
        return None

    def _around(self, scope: _Scope) -> list[Class]:
        this = scope[None]
        return this.type.declaration.ancestry() if this and this.type.declaration else []

    def _field(self, code: Expr, field: Variable, scope: _Scope) -> Term | None:
        owner = field.owner
        if owner is None or not (owner.is_library or self._home.can_read(field)):
            return _literal(code) if code.value is not None else None
        if field.role != "static":
            holder = self.term(code.receiver, scope) if code.receiver else None
            return holder and replace(terms.field_of(holder, field), type=code.type)
        if (class_ := class_term(owner, self._home)) is None:
            return None
        name = f"{class_.name}.{field.name}".removeprefix(".")
        op = "static" if code.value is None else "constant"
        return Term(op, code.type, sort_of(code.type), (), name, False, field, code.value, code)

    def _call(self, code: Expr, scope: _Scope) -> Term | None:
        if code.name == "requireNonNull" and code.args:
            return self.term(code.args[0], scope)
        callee, holder = code.method or code.library, code.receiver
        if code.method is None and holder and code.name in _PEEKS:
            is_map = building.is_a(holder.type, "Map")
            if is_map == bool(code.args):
                code = Expr("call", code.type, code.args[:1], None, _PEEKS[code.name], None, holder)
        if callee is None or callee.is_variadic or code.type == UNKNOWN:
            return None
        if not self._purity.is_pure_call(code, self._home):
            return None
        if code.method and not is_accessible(callee, self._home, holder.type if holder else None):
            return None
        if callee.is_static or holder is None:
            receiver = class_term(callee.owner, self._home)
        else:
            receiver = self.term(holder, scope)
        args = [arg for each in code.args if (arg := self.term(each, scope))]
        if receiver is None or len(args) < len(code.args):
            return None
        if code.name in ("size", "length") and not args and (size := building.size(receiver)):
            return size
        return Term("call", code.type, sort_of(code.type), (receiver, *args), code.name, code=code)


def _literal(code: Expr) -> Term | None:
    value = code.value
    if value is None:
        return building.NULL
    if code.type == CHAR and isinstance(value, int):
        name = "'" + quote(chr(value))[1:-1].replace("'", "\\'") + "'"
        return Term("constant", CHAR, Sort.INTEGER, name=name, value=value)
    plain = constant(value)
    if code.type == LONG and plain.type == INT:
        return replace(plain, type=LONG, name=f"{value}L")
    return plain if plain.type == code.type and value == value else None


def _converted(value: Term, target: Expr) -> Term:
    """A local's type decides where the arithmetic on it wraps."""
    is_widened = target.type.is_primitive and value.type != target.type
    return tree.cast(value, target.type) if is_widened and value.op != "constant" else value


def _is(subject: Term, label: Term) -> Term:
    is_text = subject.type.name == "String"
    return building.equal(subject, label) if is_text else tree.binary(subject, "==", label)


def _forget_written(code: Statement, scope: _Scope) -> None:
    for each in expressions(code):
        if each.target is not None and each.target.op == "local":
            scope[each.target.variable] = None


def _is_usable(term: Term) -> bool:
    return building.weight(term) <= MAX_WEIGHT and not tree.free_variables(term)
