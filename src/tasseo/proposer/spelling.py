"""Forms as JML, in the words that one method's contract may use."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager

from tasseo.analysis.facts import Facts
from tasseo.analysis.jdk_calls import is_collection
from tasseo.invariants.java_terms import LEVEL, PRIMARY, UNARY, Code
from tasseo.java import literals
from tasseo.java.calls import runtime_classes
from tasseo.java.declarations import unit_of
from tasseo.java.members import is_accessible
from tasseo.java.model import (
    BOOLEAN,
    CHAR,
    COMPARISONS,
    FLOAT,
    INT,
    LONG,
    STRING,
    Class,
    Method,
    Type,
    Variable,
)
from tasseo.java.subtypes import class_of, is_subclass, widens
from tasseo.proposer import forms
from tasseo.proposer.forms import Callee, Form
from tasseo.proposer.paths import stamp
from tasseo.proposer.state import CONTENTS, State, is_fresh, place_of

_LIMITS = {
    limit: f"{box}.{name}_VALUE"
    for box, bits in (("Integer", 31), ("Long", 63))
    for name, limit in (("MIN", -(2**bits)), ("MAX", 2**bits - 1))
}
_READS = ("static", "field", "element", "length", "call")


class UnsayableError(Exception):
    """The form has no words at this point."""


def getter_of(field: Variable) -> Method | None:
    """The method that does nothing but return the field."""
    assert field.owner is not None
    for each in (*field.owner.methods, *field.owner.implicit):
        if each.parameters or each.is_static or "private" in each.modifiers:
            continue
        if each.is_implicit and (each.kind, each.name) == ("method", field.name):
            return each
        is_short = each.body and len(each.body.statements) == len(each.returns) == 1
        value = each.returns[0].value if is_short and each.result == field.type else None
        if value and value.variable is field and value.receiver and value.receiver.op == "this":
            return each
    return None


class Speller:
    """For a claim at the method's exit, where the state is `final`, or else on entry."""

    def __init__(
        self, facts: Facts, owner: Class, method: Method | None, final: State | None = None
    ) -> None:
        self._facts, self._owner, self._method, self._final = facts, owner, method, final
        heap = final.heap if final else {}
        self._changed = [p for p, value in heap.items() if not is_fresh(p) and value != p]
        self._fields = {each.ref for each in self._changed} | set(final.lost if final else ())
        self._is_in_old = False

    def text(self, form: Form, level: int = 0) -> str:
        """In parentheses, if it binds less tightly than the level."""
        text, own = self._code(form)
        return text if own >= level else f"({text})"

    def can_say(self, form: Form) -> bool:
        try:
            return not form.is_opaque and bool(self.text(form))
        except UnsayableError:
            return False

    def scrubbed(self, form: Form) -> Form:
        """The form, with each test or choice that has no words made unknown."""
        if form.op == "?:":
            return forms.choose(*map(self.scrubbed, form.args))
        if form.op in ("&&", "||"):
            return (forms.and_ if form.op == "&&" else forms.or_)(*map(self.scrubbed, form.args))
        is_kept = form.op in ("new", "optional") or form.is_opaque or self.can_say(form)
        return form if is_kept else Form("unknown", form.type, (form,))

    def place(self, form: Form) -> str:
        """A field or a parameter by its own name, as a frame lists it."""
        if form.op == "field" and self._owner.can_read(form.ref) and self._fits(form):
            return f"{self.place(form.args[0])}.{form.ref.name}"
        if form.op not in ("this", "parameter", "static"):
            raise UnsayableError
        return self._static(form.ref) if form.op == "static" else getattr(form.ref, "name", "this")

    def _fits(self, read: Form) -> bool:
        wanted = Type(read.ref.owner.name, declaration=read.ref.owner)
        holder = read.args[0].type
        hides = holder.declaration and holder.declaration.find_field(read.ref.name) is not read.ref
        return bool(is_subclass(holder, wanted)) and not hides

    def _code(self, form: Form) -> Code:
        op, args = form.op, form.args
        if op in _READS:
            return self._timed(form)
        if op in COMPARISONS or (op in LEVEL and op not in ("?:", "&&", "||", "<==>")):
            return self._binary(form)
        match op:
            case "constant":
                return self._constant(form)
            case "parameter":
                is_moved = form.ref.is_reassigned and self._final and not self._is_in_old
                return f"\\old({form.ref.name})" if is_moved else form.ref.name, PRIMARY
            case "this":
                return "this", PRIMARY
            case "new" if form.ref == "this" and self._final:
                return "this", PRIMARY
            case "result":
                return "\\result", PRIMARY
            case "named":
                return f"{self._class(form.ref[0])}.{form.ref[1]}", PRIMARY
            case "now":
                return self._read(args[0]), PRIMARY
            case "box":
                return self._code(args[0])
            case "&&" | "||":
                return f" {op} ".join(self.text(each, LEVEL[op]) for each in args), LEVEL[op]
            case "<==>":
                return " <==> ".join(self.text(each, LEVEL["||"]) for each in args), LEVEL[op]
            case "!":
                return f"!{self.text(args[0], UNARY)}", UNARY
            case "neg":
                return f"-{self.text(args[0], PRIMARY)}", UNARY
            case "cast":
                return f"({form.type}) {self.text(args[0], UNARY)}", UNARY
            case "instanceof":
                return f"{self.text(args[0], UNARY)} instanceof {self._class(form.ref)}", LEVEL["<"]
            case "?:" if args[1].op == "?:" and args[2].op != "?:":
                return self._code(Form(op, form.type, (forms.not_(args[0]), args[2], args[1])))
            case "?:":
                then, otherwise = _narrowed_pair(form.type, *args[1:])
                test, arm = (self.text(each, LEVEL["||"]) for each in (args[0], then))
                return f"{test} ? {arm} : {self.text(otherwise)}", 0
            case "concat":
                is_text = any(each.type == STRING for each in args[:2]) and len(args) > 1
                pieces = [self.text(each, LEVEL["*"]) for each in args]
                return " + ".join(pieces if is_text else ['""', *pieces]), LEVEL["+"]
        raise UnsayableError

    def _binary(self, form: Form) -> Code:
        op, (left, right) = form.op, form.args
        if op in ("<<", ">>", ">>>"):
            right = narrowed(right)
            left = narrowed(left) if form.type == INT else left
        elif left.type.is_primitive and left.type != BOOLEAN:
            is_exact = op in COMPARISONS and left.type.is_integral
            left, right = _narrowed_pair(None if is_exact else left.type, left, right)
        level = LEVEL[op] if LEVEL[op] >= LEVEL["+"] else UNARY  # few recall how `&` binds
        if op in COMPARISONS:
            return f"{self.text(left, LEVEL['<<'])} {op} {self.text(right, LEVEL['<<'])}", LEVEL[op]
        return f"{self.text(left, level)} {op} {self.text(right, min(level + 1, UNARY))}", LEVEL[op]

    def _timed(self, read: Form) -> Code:
        """A read of the state on entry needs `\\old` if the method may have changed it."""
        if read.op == "call" and read.ref.stamp:
            if not self._is_in_old and read.ref.stamp == self._last_stamp(read):
                return self._read(read), PRIMARY
            if read.note is None:
                raise UnsayableError
            return self._code(read.note)
        is_late = any(
            e.op in ("now", "result") or (e.op == "call" and e.ref.stamp) for e in read.walk()
        )
        if self._is_in_old or not self._is_stale(read, is_deep=not is_late):
            return self._read(read), PRIMARY
        if read.has("now", "result"):
            raise UnsayableError
        with self._on_entry():
            return f"\\old({self._read(read)})", PRIMARY

    @contextmanager
    def _on_entry(self) -> Iterator[None]:
        self._is_in_old = True
        try:
            yield
        finally:
            self._is_in_old = False

    def _last_stamp(self, call: Form) -> frozenset[tuple[Form, Form]]:
        method, final = call.ref.method, self._final
        if final is not None and method and (query := self._facts.queries.of(method)):
            return stamp(query, list(call.args), final)
        if final is None or call.ref.is_static or not is_collection(call.args[0].type):
            return frozenset()
        place = place_of(CONTENTS, call.args[0])
        return frozenset({(place, final.at(place))} if final.at(place) != place else ())

    def _is_stale(self, read: Form, is_deep: bool) -> bool:
        if self._final is None or read.op not in _READS:
            return False
        has_owner = read.args and not (read.op == "call" and read.ref.is_static)
        if is_deep and has_owner and self._is_stale(read.args[0], is_deep):
            return True
        if read.op == "call":
            return bool(self._last_stamp(read))
        if read.op == "element":
            return CONTENTS in self._fields
        return read.op != "length" and read.ref in self._fields

    def _read(self, read: Form) -> str:
        op, args = read.op, read.args
        if op == "static":
            return self._static(read.ref)
        if op == "call":
            return self._call(read.ref, args)
        if op == "field":
            return self._field(read)
        if not args[0].type.dimensions:
            raise UnsayableError
        owner = self.text(args[0], PRIMARY)
        return f"{owner}.length" if op == "length" else f"{owner}[{self.text(narrowed(args[1]))}]"

    def _field(self, read: Form) -> str:
        field, owner = read.ref, read.args[0]
        getter, holder = getter_of(field), Type(field.owner.name, declaration=field.owner)
        is_readable = self._owner.can_read(field)
        if getter and getter is not self._method and is_accessible(getter, self._owner, None):
            is_sure = "final" in getter.modifiers or runtime_classes(field.owner) == [field.owner]
            is_public = self._method is not None and "public" in getter.modifiers
            is_built = owner.op != "new" or field.owner.kind != "record"
            if not is_readable or (is_sure and is_public and is_built):
                return self._call(Callee(getter.name, holder, method=getter), (owner,))
        if not is_readable:
            raise UnsayableError
        return f"{self._receiver(owner, holder, self._fits(read))}.{field.name}"

    def _receiver(self, owner: Form, holder: Type, fits: bool) -> str:
        if fits:
            return self.text(owner, PRIMARY)
        return f"(({self._class(holder)}) {self.text(owner, UNARY)})"

    def _call(self, callee: Callee, operands: tuple[Form, ...]) -> str:
        args, method = operands if callee.is_static else operands[1:], callee.method
        for arg, wanted in zip(args, method.parameters if method else (), strict=False):
            is_class = not (wanted.type.is_primitive or wanted.type.variable)
            if is_class and is_subclass(arg.type, wanted.type) is False:
                raise UnsayableError  # it came through a cast, which forms do not keep
        if method and len(method.owner.declared(callee.name)) == 1:
            args = tuple(map(narrowed, args))
        listed = f"{callee.name}({', '.join(map(self.text, args))})"
        if callee.is_static:
            is_own = callee.holder.declaration is self._owner
            return listed if is_own else f"{self._class(callee.holder)}.{listed}"
        owner = operands[0]
        if owner.op == "box" or owner.type.is_primitive:
            raise UnsayableError
        fits = method is None or bool(is_subclass(owner.type, callee.holder))
        receiver = self._receiver(owner, callee.holder, fits)
        return listed if receiver == "this" else f"{receiver}.{listed}"

    def _static(self, field: Variable) -> str:
        assert field.owner is not None
        if not self._owner.can_read(field) and not forms.is_enum_constant(place_of(field, None)):
            raise UnsayableError
        return f"{self._class(Type(field.owner.name, declaration=field.owner))}.{field.name}"

    def _class(self, type_: Type) -> str:
        class_ = class_of(type_)
        if class_ is None or class_.is_local or class_.top.is_implicit:
            raise UnsayableError
        for each in class_.outwards() if class_.top is not self._owner.top else ():
            is_public = "public" in each.modifiers or (each.outer and each.outer.is_interface)
            if "private" in each.modifiers or not (
                is_public or each.package == self._owner.package
            ):
                raise UnsayableError
        for named, text in ((class_, class_.name), (class_.top, class_.path)):
            found = unit_of(self._owner).find_type(named.name, self._owner, {})
            if found is not None and class_of(found) is named:
                return text
        return (
            class_.name if class_.qualified_name == "java.util.Objects" else class_.qualified_name
        )

    def _constant(self, form: Form) -> Code:
        value, type_, source = form.ref, form.type, form.note
        field = source.variable if source and source.op == "field" else None
        is_named = (
            field and field.role == "static" and (field.type, field.constant) == (type_, value)
        )
        if is_named and field and self.can_say(place_of(field, None)):
            return self._static(field), PRIMARY
        if value is None or isinstance(value, bool):
            return {None: "null", True: "true", False: "false"}[value], PRIMARY
        if isinstance(value, str):
            return literals.quote(value), PRIMARY
        if type_ == CHAR:
            is_plain = 32 <= value < 127 and chr(value) not in "'\\"
            escaped = {9: "'\\t'", 10: "'\\n'", 13: "'\\r'", 39: "'\\''", 92: "'\\\\'"}
            text = f"'{chr(value)}'" if is_plain else escaped.get(value, f"(char) {value}")
        elif type_.is_integral and value in _LIMITS and (type_ == INT or abs(value) > 2**31):
            text = _LIMITS[value]
        elif type_.is_integral:
            text = f"{value}L" if type_ == LONG else str(value)
        elif math.isfinite(value):
            text = f"{value!r}f" if type_ == FLOAT else repr(value)
        elif math.isnan(value):
            text = f"{type_.boxed}.NaN"
        else:
            text = f"{type_.boxed}.{'POSITIVE' if value > 0 else 'NEGATIVE'}_INFINITY"
        return text, UNARY if text[0] in "-(" else PRIMARY


def narrowed(form: Form) -> Form:
    """The value without a conversion that Java would make by itself."""
    if form.op == "cast" and widens(form.args[0].type.unboxed, form.type):
        return narrowed(form.args[0]) if form.type != FLOAT else form
    if form.op == "?:" and all(each.op == "constant" for each in form.leaves):
        types = {narrowed(each).type for each in form.leaves}
        return forms.mapped(form, narrowed) if len(types) == 1 else form
    if form.op != "constant" or not form.type.is_primitive or form.type == BOOLEAN:
        return form
    source = form.note
    if source and source.type.is_primitive and source.value == form.ref:
        is_named = source.op == "field"
        if widens(source.type, form.type) and (is_named or source.type != LONG):
            return forms.constant(source.value, source.type, source)
    is_small = form.type == LONG and literals.wrap(form.ref, INT) == form.ref
    return forms.constant(form.ref, INT, source) if is_small else form


def _narrowed_pair(type_: Type | None, left: Form, right: Form) -> tuple[Form, Form]:
    """As few conversions as still make Java work in that type, if the type matters."""
    if type_ is not None and (not type_.is_primitive or type_ == BOOLEAN):
        return left, right
    for one, other in ((narrowed(left), narrowed(right)), (left, narrowed(right))):
        is_typed = type_ is None or literals.promoted(one.type, other.type) == type_
        if is_typed and (one.type.is_primitive or other.type.is_primitive):
            return one, other
    return left, right
