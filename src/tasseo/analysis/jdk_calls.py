"""The calls into the JDK that are known to run none of the program's own code.

Any other call may do anything that unseen code can. A `List` that came from outside may be of any
class, so an object counts as the JDK's only if its class is final or we saw it being made.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from tasseo.analysis.exceptions import UNCHECKED, Kinds, any_of
from tasseo.analysis.immutables import is_class_of, is_enum, is_function, is_immutable
from tasseo.analysis.usage import Usage
from tasseo.java import library
from tasseo.java.jdk_table import JdkMethod
from tasseo.java.model import COMPARISONS, NULL, Expr, Method, Type
from tasseo.java.type_names import COLLECTIONS, MAPS, TEXTS

_NUMBERS = ("BigDecimal", "BigInteger")
_REDIRECTS = frozenset({"setIn", "setOut", "setErr"})


@dataclass(frozen=True, slots=True)
class JdkCall:
    """It has no `row` if it makes an object, clones an array, or is not listed in the table."""

    call: Expr
    row: JdkMethod | None = None
    is_of_stream: bool = False
    made: str | None = None  # the class of the collection that it is called on
    is_from_elsewhere: bool = False  # it reads a collection that we did not see being made

    @property
    def changed(self) -> Expr | None:
        """The array or collection that it writes."""
        row, call = self.row, self.call
        if row is None or row.writes is None:
            return None
        written = call.args[row.writes - 1] if row.writes else call.receiver
        return written if written and is_container(written.type) else None

    @property
    def disturbed(self) -> Expr | None:
        """A builder, a stream or the like that it may change, of whose state we have no model."""
        receiver, row = self.call.receiver, self.row
        is_builder = receiver and receiver.type.is_among(TEXTS) and not is_immutable(receiver.type)
        is_changed = self.is_of_stream or (is_builder and (row is None or "writes" in row))
        return receiver if is_changed else None

    @property
    def is_clone(self) -> bool:
        receiver = self.call.receiver
        return receiver is not None and receiver.type.dimensions > 0 and self.call.name == "clone"

    @property
    def makes_container(self) -> bool:
        is_fresh = self.is_clone or self.call.op == "new" or (self.row and "fresh" in self.row)
        return bool(is_fresh) and is_container(self.call.type)

    @property
    def borrowed(self) -> tuple[Expr, ...]:
        """The operands that it neither keeps nor returns."""
        row, call = self.row, self.call
        if call.receiver and is_collection(call.receiver.type):
            return (call.receiver,) if row else ()
        clauses = row.clauses.get("returns", []) + row.clauses.get("stores", []) if row else []
        kept = {clause.split()[0] for clause in clauses}
        names = zip(call.args, row.parameter_names if row else (), strict=False)
        given_away = [arg for arg, name in names if name in kept or (row and "keeps" in row)]
        return tuple(each for each in call.operands if each not in given_away)

    @property
    def other_failures(self) -> Kinds:
        """What it may throw besides what its row gives a condition for."""
        row, call = self.row, self.call
        is_total = (
            "total" in row
            if row
            else self.is_clone or (call.op == "new" and _is_exception(call.type))
        )
        is_hashed = (self.made or "").startswith(("Hash", "LinkedHash"))
        if is_total or is_hashed or is_class_of(call) or (call.op == "new" and not call.args):
            return frozenset()
        return any_of("Exception") if self.is_of_stream or row is None else UNCHECKED

    @property
    def throws(self) -> Kinds:
        named = (any_of(name) for name, _ in (self.row.throws if self.row else ()))
        return self.other_failures.union(*named)


def is_collection(type_: Type) -> bool:
    return type_.is_among(COLLECTIONS) or type_.is_among(MAPS)


def is_container(type_: Type) -> bool:
    return bool(type_.dimensions) or is_collection(type_)


def _is_exception(type_: Type) -> bool:
    return "exception" in library.traits(type_)


def _is_value(type_: Type) -> bool:
    return type_.is_primitive or "value" in library.traits(type_)


class JdkCalls:
    """With `is_trusting`, an object of one of the JDK's types is taken to be of the JDK's class."""

    def __init__(self, usage: Usage, is_trusting: bool) -> None:
        self._usage, self._is_trusting = usage, is_trusting
        self.classify = cache(self._classify)
        self._visiting: set[Expr] = set()

    def is_plain(self, value: Expr) -> bool:
        """Whether the JDK can print, hash and compare the value without calling the program."""
        if self._is_value(value.type) or value.type == NULL:
            return True
        if value.op in ("+", "-", "*", "/", "%", "neg", *COMPARISONS):
            return True
        if value.op == "?:":
            return all(map(self.is_plain, value.args[1:]))
        return self.is_stream(value)

    def is_stream(self, value: Expr) -> bool:
        """Whether it is a reader, a writer or the like, built on nothing but the JDK's objects."""
        if "wrapper" not in library.traits(value.type) or value in self._visiting:
            return False
        if self._is_trusting:
            return True
        if value.op == "field" and value.variable is None:
            home = self._usage.home.get(value)
            called = self._usage.file(home.owner).called_names if home else _REDIRECTS
            is_standard = value.receiver is None or value.receiver.type == Type("System")
            return (
                is_standard and value.name in ("in", "out", "err") and _REDIRECTS.isdisjoint(called)
            )
        if value.op == "call" and value.receiver and value.type == value.receiver.type:
            return self.classify(value) is not None  # as `printf` returns its own stream
        self._visiting.add(value)
        makers = self._usage.makers(value)
        found = makers is not None and all(
            "wrapper" in library.traits(each.type) and self.classify(each) for each in makers
        )
        self._visiting.remove(value)
        return found

    def made_as(self, makers: list[Expr] | None, declared: Type) -> str | None:
        """The JDK's class of a collection that has these makers, if they agree on one."""
        if not is_collection(declared):
            return None
        if self._is_trusting:
            return declared.name
        if not makers or not all(map(_makes_collection, makers)):
            return None
        names = {each.type.name for each in makers}
        return names.pop() if len(names) == 1 else None

    def collection(self, value: Expr) -> str | None:
        is_traced = is_collection(value.type) and not self._is_trusting
        return self.made_as(self._usage.makers(value) if is_traced else None, value.type)

    def _classify(self, call: Expr) -> JdkCall | None:
        if call.method is not None or call.candidates:
            return None
        if call.op == "new":
            return self._creation(call)
        receiver, row = call.receiver, library.lookup(call)
        if is_class_of(call):
            return JdkCall(call)
        if is_function(call):
            is_open = any(each.type.name.endswith(_NUMBERS) for each in call.operands)
            return None if is_open and self._usage.exposure.extends_numbers else JdkCall(call, row)
        if receiver and receiver.type.dimensions:
            return JdkCall(call) if call.name == "clone" else None
        if receiver and receiver.op != "class" and (made := self.collection(receiver)):
            return self._on_collection(call, receiver, row and library.overriding(row, made))
        traits = library.traits(library.holder(call))
        is_static = row.is_static if row else receiver is None or receiver.op == "class"
        is_stream = receiver is not None and not is_static and self.is_stream(receiver)
        is_final = "value" in traits or ("holder" in traits and row)
        is_closed = is_stream or is_final or (is_static and (row or "utility" in traits))
        if row and "open" in row:
            return None
        is_moved = row is not None and "moves" in row
        is_fed_plainly = all(
            self.is_plain(arg) or (row and _is_plain_array(arg.type)) for arg in call.args
        )
        is_typed = row is None or not row.writes or call.args[row.writes - 1].type.dimensions
        is_known = is_closed and is_typed and (is_moved or is_fed_plainly)
        return JdkCall(call, row, is_stream) if is_known else None

    def _creation(self, call: Expr) -> JdkCall | None:
        type_, traits = call.type, library.traits(call.type)
        if is_collection(type_):
            is_known = all(arg.type.is_primitive for arg in call.args)
        else:
            is_listed = (
                traits & {"value", "wrapper"} or type_ == Type("Object") or _is_exception(type_)
            )
            is_known = bool(is_listed) and all(
                self.is_plain(arg) or (type_.name == "String" and _is_plain_array(arg.type))
                for arg in call.args
            )
        return JdkCall(call, None, "wrapper" in traits) if is_known else None

    def _on_collection(self, call: Expr, receiver: Expr, row: JdkMethod | None) -> JdkCall | None:
        if row is None or "open" in row:
            return JdkCall(call) if self.is_view(call) else None
        made = Type(self.collection(receiver) or "")
        compares = "searches" in row or ("keyed" in library.traits(made) and "total" not in row)
        is_known = not compares or self.has_plain_keys(call, receiver)
        return JdkCall(call, row, made=made.name) if is_known else None

    def is_view(self, value: Expr) -> bool:
        """Whether it shows the keys, values or entries of a map that we saw being made."""
        is_shown = value.op == "call" and value.name in ("keySet", "values", "entrySet")
        return is_shown and value.receiver is not None and bool(self.collection(value.receiver))

    def has_plain_keys(self, call: Expr, receiver: Expr) -> bool:
        """Whether the collection can hash and compare them without calling the program."""
        is_held = self._is_value(receiver.type.element) or is_enum(receiver.type.element)
        return is_held and all(self.is_plain(each) or is_enum(each.type) for each in call.args[:1])

    def _is_value(self, type_: Type) -> bool:
        is_open = type_.name.endswith(_NUMBERS) and self._usage.exposure.extends_numbers
        return _is_value(type_) or (is_immutable(type_) and not is_open)

    def is_made_in(self, value: Expr, home: Method) -> bool:
        """Whether it is an object that this very call of the method has made."""
        while value.op == "call" and value.name == "append" and value.receiver and value.library:
            value = value.receiver
        if value.op != "local" or value.variable is None or self._usage.makers(value) is None:
            return value.op == "new" and value.type.is_among(TEXTS)
        writes = self._usage.writes(value.variable)
        return all(each.args[1].op == "new" and self._usage.home[each] is home for each in writes)


def _makes_collection(creation: Expr) -> bool:
    """Not so with a comparator, or a sorted collection from which to take one."""
    is_unsorted = "keyed" not in library.traits(creation.type) or "Hash" in creation.type.name
    has_no_order = is_unsorted or all(arg.type.is_primitive for arg in creation.args)
    is_reordered = creation.type.name == "LinkedHashMap" and len(creation.args) == 3  # by `get`
    return is_collection(creation.type) and has_no_order and not is_reordered


def _is_plain_array(type_: Type) -> bool:
    return type_.dimensions == 1 and _is_value(type_.element)
