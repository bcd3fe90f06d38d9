"""An expression of a method's code, as a claim at that method could say it."""

from __future__ import annotations

from dataclasses import replace

from tasseo.inference import building
from tasseo.inference.purity import Purity
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.terms import Sort, Term, constant, sort_of
from tasseo.java.literals import quote
from tasseo.java.members import is_accessible
from tasseo.java.model import (
    CHAR,
    COMPARISONS,
    INT,
    LONG,
    UNKNOWN,
    Class,
    Expr,
    Jump,
    Variable,
)
from tasseo.java.subtypes import element_type

# What a call that changes a container returns is what this one would have, just before.
_PEEKS = {"put": "get", "remove": "get", "poll": "peek", "pop": "peek"}
_STAGES = ("filter", "map", "mapToInt", "mapToLong")
_TERMINALS = ("sum", "count", "anyMatch", "allMatch", "noneMatch")
_OPERATORS = {*tree.ARITHMETIC, *COMPARISONS, "&&", "||", "!", "neg", "~", "?:"}

Scope = dict[Variable | None, Term | None]  # what each local stands for, and None for `this`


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


class Phrasing:
    def __init__(self, home: Class, purity: Purity) -> None:
        self._home, self._purity = home, purity

    def term(self, code: Expr, scope: Scope) -> Term | None:
        """None if it has an effect, or names what a claim cannot."""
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

    def _around(self, scope: Scope) -> list[Class]:
        this = scope[None]
        return this.type.declaration.ancestry() if this and this.type.declaration else []

    def _field(self, code: Expr, field: Variable, scope: Scope) -> Term | None:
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

    def _call(self, code: Expr, scope: Scope) -> Term | None:
        if code.name == "requireNonNull" and code.args:
            return self.term(code.args[0], scope)
        if (
            code.method is None
            and code.name in _TERMINALS
            and (whole := self._pipeline(code, scope))
        ):
            return whole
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

    def _pipeline(self, end: Expr, scope: Scope) -> Term | None:
        """A collection's stream that filters and maps, and ends in a sum, a count or a test."""
        stages, source = [end], end.receiver
        while source and source.op == "call" and source.name in _STAGES:
            stages, source = [source, *stages], source.receiver
        if not (source and source.name == "stream" and source.receiver and not source.args):
            return None
        items = self.term(source.receiver, scope)
        if items is None or element_type(items.type) == UNKNOWN or not building.size(items):
            return None
        domain = building.contents(items, element_type(items.type))
        item = variable = Term("bound", domain.type, domain.sort, name="e")
        tests: list[Term] = []
        for stage in (each for each in stages if each.args):
            if (value := self._applied(stage.args[0], item, scope)) is None:
                return None
            if stage.name.startswith("map"):
                item = (
                    tree.cast(value, LONG)
                    if stage.name == "mapToLong" and value.type != LONG
                    else value
                )
            else:
                tests.append(building.negation(value) if stage.name == "allMatch" else value)
        if end.name == "sum" and item.type in (INT, LONG):
            addend = tree.conditional(tree.all_of(*tests), item, constant(0)) if tests else item
            return tree.fold("sum", variable, domain, addend)
        if end.name == "sum" or not tests:
            return None
        if end.name == "count":
            return tree.fold("num_of", variable, domain, tree.all_of(*tests))
        found = tree.quantified("exists", variable, domain, tree.all_of(*tests))
        return found if end.name == "anyMatch" else tree.not_(found)

    def _applied(self, function: Expr, item: Term, scope: Scope) -> Term | None:
        if function.op == "lambda" and isinstance(function.body, Jump) and function.body.value:
            inner = scope | dict.fromkeys(function.bound, item)
            return self.term(function.body.value, inner)
        match function.candidates:
            case [method] if not method.parameters and self._purity.is_pure(method):
                is_seen = is_accessible(method, self._home, item.type)
                return building.observe(item, method) if is_seen else None
        return building.size(item) if function.name in ("size", "length") else None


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
