"""A quick look at what code reads and writes, for the ranking. Nothing is proved from it."""

from __future__ import annotations

import re
from dataclasses import replace

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.terms import Sort, Term, constant
from tasseo.java import library
from tasseo.java.model import (
    BOOLEAN,
    INT,
    VOID,
    Block,
    Evaluate,
    Expr,
    If,
    Jump,
    Loop,
    Method,
    Statement,
    Variable,
)
from tasseo.java.syntax import text_of
from tasseo.java.type_names import COLLECTIONS, MAPS

# Calls within the file are followed this far.
_CALL_DEPTH = 3
_LOOKUP = re.compile(r"get|remove|put|(peek|poll|floor|ceiling|higher|lower)\w*")


class Footprint:
    """The variables that a method or a loop mentions, and those that it may change."""

    def __init__(self, code: Method | Loop) -> None:
        self.mentioned: set[Variable | None] = set()
        self.written: set[Variable | None] = set()
        seen: set[Method] = set()
        file = (code.method if isinstance(code, Loop) else code).owner.file
        level = list(code.repeated if isinstance(code, Loop) else code.expressions)
        self.mentioned.update(each.variable for each in code.expressions)
        for _ in range(_CALL_DEPTH + 1):
            for each in level:
                self.mentioned.add(each.variable)
                self.written.update(part.variable for part in _changed_by(each))
            called = {e.method for e in level if e.method and e.method.owner.file is file} - seen
            seen |= called
            is_building = isinstance(code, Method) and code.kind == "constructor"
            # What a constructor writes is a new object's state, unless it is this one's.
            followed = (each for each in called if is_building or each.kind != "constructor")
            level = [each for method in followed for each in method.expressions]
        self.written.add(code.item if isinstance(code, Loop) else None)
        self.written.discard(None)


def _changed_by(expression: Expr) -> list[Expr]:
    if expression.target is not None:
        target = expression.target
        while target.op == "index":
            target = target.args[0]
        return [target]
    if expression.op != "call":
        return []
    if (callee := expression.method) is not None:  # which may be in a file that is not read
        is_command = callee.result in (VOID, BOOLEAN) and not re.match("is|has|can", callee.name)
        return [expression.receiver] if is_command and expression.receiver else []
    if expression.name in library.IN_PLACE:
        return list(expression.args)
    receiver = expression.receiver
    return list(receiver.walk()) if receiver and expression.name in library.MUTATORS else []


def is_accessor(method: Method) -> bool:
    """Whether the body just fetches or stores values, so that a line could only repeat it."""
    match method.body.statements if method.body else []:
        case [Jump(kind="return", value=Expr() as value)]:
            return _is_fetch(value) or (method.signature == "toString()" and value.op == "+")
        case [*steps, Jump(kind="return", value=Expr(op="this") | Expr(name="self"))]:  # a builder
            stores = [each for each in steps if not _is_check(each)]
            return len(stores) == 1 and _is_store(stores[0])
        case [_, *others] as statements if method.kind == "constructor" or not others:
            return all(map(_is_store, statements))
    return False


def _is_check(statement: Statement) -> bool:
    match statement:
        case If(then=Jump(kind="throw") | Block(statements=[Jump(kind="throw")]), otherwise=None):
            return True
        case Evaluate(expression=Expr(op="call", name=name)):
            return name.startswith(("check", "require", "validate"))
    return False


def _is_store(statement: Statement) -> bool:
    match statement:
        case Evaluate(expression=Expr(op="=", args=(target, value))):
            return _is_fetch(target) and _is_fetch(value)
        case Evaluate(expression=Expr(op="call", name="super", args=args)):
            return all(map(_is_fetch, args))
    return False


def cache_of(method: Method) -> Variable | None:
    """The private field in which a method such as `hashCode` keeps its result for the next call."""
    returned = {each.value.variable if each.value else None for each in method.returns}
    field = returned.pop() if len(returned) == 1 and not method.parameters else None
    if field is None or "private" not in field.modifiers:
        return None
    writers = {
        other
        for other in method.owner.methods
        for each in other.expressions
        if each.target is not None and each.target.variable is field
    }
    is_tested = any(e.op == "==" and e.args[0].variable is field for e in method.expressions)
    return field if writers == {method} and is_tested else None


def is_one_step(method: Method) -> bool:
    """Whether the body returns what one operator or a chain of calls gives, read at a glance."""
    match method.body.statements if method.body else []:
        case [Jump(kind="return", value=Expr() as value)]:
            is_chain = method.result != BOOLEAN and _is_chain(value)
            return is_chain or all(map(_is_fetch, value.operands))
    return False


def _is_chain(value: Expr) -> bool:
    if value.op != "call" or not all(map(_is_fetch, value.args)):
        return _is_fetch(value)
    return value.receiver is None or _is_chain(value.receiver)


def hands_on(method: Method) -> bool:
    """Whether each result is a new object, or that of a static method of the program."""
    values = [each.value for each in method.returns if each.value]
    return all(e.op in ("new", "lambda") or bool(e.method and e.method.is_static) for e in values)


def may_seem_null(method: Method) -> bool:
    """Whether a reader could doubt that it has a result: it speaks of null, or looks one up."""
    is_looked_up = any(e.library and _LOOKUP.fullmatch(e.name) for e in method.expressions)
    return is_looked_up or "null" in text_of(method.node)


def _is_fetch(value: Expr) -> bool:
    if value.op == "call":  # as in `return items.size()`
        return not value.args and value.name not in library.MUTATORS and _is_held(value)
    is_name = value.op in ("literal", "local", "this", "class", "field", "length")
    return value.value is not None or (is_name and all(map(_is_fetch, value.operands)))


def _is_held(call: Expr) -> bool:
    return call.receiver is not None and call.receiver.op == "field" and _is_fetch(call.receiver)


def without_getters(term: Term) -> Term:
    """One spelling for what has several: `balance()` and `balance`, or `ok == true` and `ok`."""
    if not term.args:
        return term
    term = replace(term, args=tuple(map(without_getters, term.args)))
    owner, callee = term.args[0], term.code.method if term.code else None
    if term.op == "==" and isinstance(truth := term.args[1].value, bool):
        return owner if truth else tree.not_(owner)
    if term.op != "call" or term.args[1:]:
        return term
    if term.name == "isEmpty" and any(map(owner.type.is_among, (COLLECTIONS, MAPS))):
        size = Term("size", INT, Sort.INTEGER, (owner,), old=term.old)
        return tree.binary(size, "==", constant(0))
    match callee.body.statements if callee and callee.body else []:
        case [Jump(value=Expr(op="field", variable=Variable(role="field") as variable))]:
            return replace(terms.field_of(owner, variable), old=term.old)
    if callee and callee.is_implicit and (component := callee.owner.fields.get(callee.name)):
        return replace(terms.field_of(owner, component), old=term.old)
    return term
