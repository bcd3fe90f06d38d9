"""The paths through a method's statements, with each value as a tree over the state at their start.

This is only for guessing, so what is rare is left out: exceptions, aliases, and most of what calls
change. What a loop does to a path is left to a subclass.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from tasseo.analysis.facts import Facts
from tasseo.analysis.immutables import UNSTEADY, is_immutable
from tasseo.analysis.provisos import is_comparison
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.polynomials import expression
from tasseo.invariants.terms import Sort, Term, constant, sort_of
from tasseo.java import model
from tasseo.java.literals import promoted
from tasseo.java.model import (
    BOOLEAN,
    CHAR,
    COMPARISONS,
    INT,
    LONG,
    OBJECT,
    STEPS,
    STRING,
    UNKNOWN,
    VOID,
    Expr,
    Jump,
    Method,
    Statement,
    Type,
)
from tasseo.java.type_names import COLLECTIONS, LISTS, MAPS
from tasseo.prover.loops import logic
from tasseo.prover.loops.logic import FALSE, TRUE

# Paths that are more than this at one place are joined, and lose what tells them apart.
MAX_PATHS = 12
# A value with more nodes than this would make no readable claim.
MAX_NODES = 60
# A helper with at most this many expressions, such as `swap`, is followed.
MAX_HELPER_SIZE = 40


class Write(NamedTuple):
    holder: Term  # an array or a list
    at: Term
    value: Term


@dataclass
class Path:
    values: dict[Term, Term] = field(default_factory=dict)  # of the places that it has changed
    facts: list[Term] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    jump: Jump | None = None  # the one that it is taking, and so is passing statements over
    result: Term | None = None
    has_looped: bool = False

    def copy(self) -> Path:
        return replace(self, values={**self.values}, facts=[*self.facts], writes=[*self.writes])

    def value(self, place: Term) -> Term:
        return self.values.get(place, place)

    def rewritten(self, changes: dict[Term, Term]) -> Path:
        def change(term: Term) -> Term:
            return logic.rewritten(term, changes)

        return replace(
            self,
            values={place: change(value) for place, value in self.values.items()},
            facts=logic.conjuncts(logic.all_of(*map(change, self.facts))),
            writes=[Write(*map(change, each)) for each in self.writes],
            result=self.result and change(self.result),
        )

    def given(self, test: Term) -> list[Path]:
        """The path where the test holds too, or none if that plainly cannot be."""
        path, tests = self.copy(), logic.conjuncts(test)
        while tests:
            first, *tests = tests
            if known := _solved(first):
                path = path.rewritten(known)
                tests = logic.conjuncts(logic.rewritten(logic.all_of(*tests), known))
            elif any(logic.entails(each, logic.negated(first)) for each in (TRUE, *path.facts)):
                return []
            elif not any(logic.entails(each, first) for each in path.facts):
                path.facts.append(first)
        return [] if FALSE in path.facts else [path]


def _solved(test: Term) -> dict[Term, Term]:
    """The value that the test gives a symbol that a loop has left."""
    if logic.is_symbol(flag := test.args[0] if test.op == "!" else test):
        return {flag: constant(flag is test)}
    if test.op == "==" and logic.is_integer_test(test):
        zero = logic.gap(*test.args)
        if not all(each.op in logic.PLACES or each.op == "?:" for each in zero.atoms):
            return {}
        for atom in zero.atoms:
            if logic.is_witness(atom) and (value := zero.solved(atom)) is not None:
                return {atom: expression(value)}
    return {}


class Walker(ABC):
    def __init__(self, facts: Facts, method: Method) -> None:
        self.facts, self.method = facts, method
        self._numbers = count()
        self._is_in_helper = False

    @abstractmethod
    def loop(self, loop: model.Loop, paths: list[Path]) -> list[Path]:
        """The paths after the loop, or jumping out of it. Its `setup` has been run."""

    def asserted(self, statement: model.Assert, path: Path) -> None:  # noqa: B027
        """The path has reached an `assert`."""

    def unknown(self, type_: Type, name: str = "") -> Term:
        return logic.symbol(name, next(self._numbers), type_)

    def run(self, statements: Iterable[Statement | None], paths: list[Path]) -> list[Path]:
        for statement in filter(None, statements):
            if going := [each for each in paths if each.jump is None]:
                going = going if len(going) <= MAX_PATHS else [self._joined(going)]
                paths = [each for each in paths if each.jump] + self._statement(statement, going)
        return paths

    def split(self, condition: Expr, paths: list[Path]) -> tuple[list[Path], list[Path]]:
        tested = [(path, self.read(condition, path)) for path in paths]
        return (
            [each for path, test in tested for each in path.given(test)],
            [each for path, test in tested for each in path.given(logic.negated(test))],
        )

    def _joined(self, paths: list[Path]) -> Path:
        first, joined = paths[0], Path(has_looped=any(each.has_looped for each in paths))
        joined.facts = [fact for fact in first.facts if all(fact in each.facts for each in paths)]
        for place in dict.fromkeys(place for each in paths for place in each.values):
            is_same = all(each.value(place) == first.value(place) for each in paths)
            joined.values[place] = first.value(place) if is_same else self.unknown(place.type)
        return joined

    def _statement(self, statement: Statement, paths: list[Path]) -> list[Path]:
        match statement:
            case model.Block():
                return landed(self.run(statement.statements, paths), "break", [statement.label])
            case model.If():
                if_true, if_false = self.split(statement.condition, paths)
                after_then = self.run([statement.then], if_true)
                return after_then + self.run([statement.otherwise], if_false)
            case model.Loop():
                return self.loop(statement, self.run(statement.setup, paths))
            case model.Switch():
                return self._switch(statement, paths)
            case model.Try():
                return self.run([*statement.resources, statement.body, statement.cleanup], paths)
            case model.Evaluate() if helper := self._helper(statement.expression):
                return [
                    p for path in paths for p in self._follow(statement.expression, helper, path)
                ]
            case Jump(kind="throw"):
                return []
            case Jump(kind="return", value=Expr(op="?:", args=(test, *values))):
                sides = zip(values, self.split(test, paths), strict=True)
                return [
                    p for v, some in sides for p in self.run([replace(statement, value=v)], some)
                ]
        for path in paths:
            match statement:
                case model.Declare(assignment=Expr() as code) | model.Evaluate(expression=code):
                    self.read(code, path)
                case model.Declare(variable=variable):
                    path.values[terms.local(variable)] = self.unknown(variable.type)
                case model.Assert():
                    self.asserted(statement, path)
                case Jump():
                    path.result = self.read(statement.value, path) if statement.value else None
                    path.jump = statement
        return paths

    def _switch(self, switch: model.Switch, paths: list[Path]) -> list[Path]:
        labels = [each for case in switch.cases for each in case.labels]

        def entering(chosen: list[Expr], is_default: bool) -> list[Path]:
            found = []
            for path in (each.copy() for each in paths):
                subject = self.read(switch.subject, path)
                tests = [logic.compare(subject, "==", self.read(e, path)) for e in labels]
                pairs = zip(labels, tests, strict=True)
                others = [logic.negated(logic.any_of(*tests))] if is_default else []
                test = logic.any_of(*(test for label, test in pairs if label in chosen), *others)
                found += path.given(test if subject.type.is_integral else self.unknown(BOOLEAN))
            return found

        going: list[Path] = []
        for case in switch.cases:
            going = self.run(case.statements, going + entering(case.labels, case.is_default))
        has_default = any(case.is_default for case in switch.cases)
        return landed(going, "break", [], is_target=True) + entering([], not has_default)

    def _helper(self, call: Expr) -> Method | None:
        callee = call.method if call.op == "call" and not self._is_in_helper else None
        if callee is None or callee.body is None or callee is self.method or callee.is_variadic:
            return None
        is_own = callee.is_static or (call.receiver is not None and call.receiver.op == "this")
        is_short = not callee.loops and len(callee.expressions) <= MAX_HELPER_SIZE
        return callee if is_own and is_short and callee.result == VOID else None

    def _follow(self, call: Expr, callee: Method, path: Path) -> list[Path]:
        def own(values: dict[Term, Term], is_local: bool) -> dict[Term, Term]:
            return {p: v for p, v in values.items() if (p.op == "variable") == is_local}

        given = zip(callee.parameters, call.args, strict=True)
        arguments = {terms.local(parameter): self.read(arg, path) for parameter, arg in given}
        saved, path.values = own(path.values, True), own(path.values, False) | arguments
        self._is_in_helper = True
        ends = self.run([callee.body], [path])
        self._is_in_helper = False
        return [replace(each, values=own(each.values, False) | saved, jump=None) for each in ends]

    def read(self, code: Expr, path: Path) -> Term:
        """The expression's value. Its assignments change the path."""
        term = self._read(code, path)
        return (
            term if term is not None and len(term.walk()) <= MAX_NODES else self.unknown(code.type)
        )

    def _read(self, code: Expr, path: Path) -> Term | None:
        op, type_ = code.op, code.type
        if op == "literal" or code.value is not None:
            return _constant(code)
        if code.target is not None:
            return self._assignment(code, code.target, path)
        if op in ("local", "field"):
            place = self.place(code, path)
            return place and path.value(place)
        if op == "this":
            return terms.this(type_.declaration, self.method.owner) if type_.declaration else None
        if op == "call":
            return self.call(code, path)
        args = [self.read(each, path) for each in code.args]
        match op:
            case "length":
                return logic.size(args[0])
            case "index":
                return _item(args[0], args[1], path)
            case "new[]" | "{}" | "new":
                made = self.unknown(type_)
                if type_.dimensions:
                    length = args[0] if op == "new[]" else constant(len(args))
                    path.facts.append(logic.compare(logic.size(made), "==", length))
                elif type_.is_among(COLLECTIONS) and not args:
                    path.values[logic.size(made)] = logic.ZERO
                return made
            case "pos":
                return args[0]
        is_operator = op in (*tree.ARITHMETIC, *COMPARISONS, "&&", "||", "!", "neg", "~", "?:")
        if type_ == BOOLEAN:
            op = {"&": "&&", "|": "||", "^": "!="}.get(op, op)
        is_known = type_.is_primitive or (op == "?:" and type_ != UNKNOWN)
        return _operation(op, type_, args) if is_known and (is_operator or op == "cast") else None

    def place(self, code: Expr, path: Path) -> Term | None:
        variable = code.variable
        if variable is None or code.op not in ("local", "field"):
            return None
        if variable.role == "field":
            owner = self.read(code.receiver, path) if code.receiver else None
            return owner and terms.field_of(owner, variable)
        return terms.static(variable) if variable.role == "static" else terms.local(variable)

    def _assignment(self, code: Expr, target: Expr, path: Path) -> Term:
        place = self.place(target, path)
        address = [self.read(each, path) for each in target.args]
        old = _item(address[0], address[1], path) if address else place and path.value(place)
        old = old or self.unknown(target.type)
        value = constant(STEPS[code.op]) if code.op in STEPS else self.read(code.args[1], path)
        if code.op != "=":
            op, type_ = "+" if code.op in STEPS else code.op[:-1], promoted(old.type, value.type)
            if old.type == BOOLEAN:
                op, type_ = {"&": "&&", "|": "||", "^": "!="}[op], BOOLEAN
            is_known = type_.is_primitive
            value = _operation(op, type_, [old, value]) if is_known else self.unknown(target.type)
        value = self.unknown(target.type) if value.type == UNKNOWN else value
        if target.type == LONG and value.type != LONG and value.op != "constant":
            value = tree.cast(value, LONG) if value.type.is_integral else self.unknown(LONG)
        if address:
            path.writes.append(Write(address[0], address[1], value))
        elif place is not None:
            path.values[place] = value
        return old if code.op in ("x++", "x--") else value

    def call(self, code: Expr, path: Path) -> Term | None:
        source, name = code.receiver, code.name
        if source is None or source.op == "class":
            receiver = Term("class", OBJECT, Sort.REFERENCE, name=source.name if source else "")
        else:
            receiver = self.read(source, path)
        args, type_ = [self.read(each, path) for each in code.args], receiver.type
        is_sized = type_.is_among(COLLECTIONS) or type_.is_among(MAPS)
        if not args and (is_sized or type_ == STRING):
            length = path.value(logic.size(receiver))
            if name in ("size", "length", "isEmpty"):
                return logic.compare(length, "==", logic.ZERO) if name == "isEmpty" else length
        if type_.is_among(LISTS) and (name, len(args)) in (("get", 1), ("add", 1), ("set", 2)):
            return self._of_list(name, receiver, args, path)
        if code.type in (UNKNOWN, VOID) or not self._is_function(code):
            return None
        return Term("call", code.type, sort_of(code.type), (receiver, *args), name, code=code)

    def _is_function(self, call: Expr) -> bool:
        """Whether a claim could make the call again, and get the same."""
        if call.method is not None:
            return call.method is not self.method and self.facts.queries.of(call.method) is not None
        owner = call.library.owner if call.library else None
        holder = Type(owner.name, library=owner) if owner else UNKNOWN
        is_of_values = is_immutable(holder) and all(is_immutable(each.type) for each in call.args)
        return is_comparison(call) or (is_of_values and call.name not in UNSTEADY)

    def _of_list(self, name: str, items: Term, args: list[Term], path: Path) -> Term | None:
        if name == "get":
            return _item(items, args[0], path)
        length = path.value(logic.size(items))
        path.writes.append(Write(items, length if name == "add" else args[0], args[-1]))
        if name == "add":
            path.values[logic.size(items)] = logic.plus(length, 1)
        return None


def landed(
    paths: list[Path], kind: str, labels: Iterable[str | None], is_target: bool = False
) -> list[Path]:
    """Ends the jumps of that kind to the labels, and those without one if `is_target`."""
    ends = {*filter(None, labels), *([None] if is_target else [])}
    for path in paths:
        if path.jump and path.jump.kind == kind and path.jump.label in ends:
            path.jump = None
    return paths


def _operation(op: str, type_: Type, args: list[Term]) -> Term:
    return logic.rebuilt(Term(op, type_, sort_of(type_), tuple(args)), args)


def _item(holder: Term, index: Term, path: Path) -> Term:
    written = [each for each in path.writes if (each.holder, each.at) == (holder, index)]
    return written[-1].value if written else logic.element(holder, index)


def _constant(code: Expr) -> Term | None:
    value = code.value
    if isinstance(value, float) and not abs(value) < float("inf"):
        return None
    if (
        code.type == CHAR
        and isinstance(value, int)
        and 32 <= value < 127
        and chr(value) not in "'\\"
    ):
        return Term("constant", CHAR, Sort.INTEGER, name=f"'{chr(value)}'", value=value)
    limits = {-(2**31): "Integer.MIN_VALUE", 2**31 - 1: "Integer.MAX_VALUE"}
    if type(value) is int and value in limits:
        return Term("constant", INT, Sort.INTEGER, name=limits[value], value=value)
    if isinstance(value, str):  # as the front end reads one: an object, and not just its text
        return Term("constant", STRING, Sort.REFERENCE, value=value) if value.isascii() else None
    return constant(value)
