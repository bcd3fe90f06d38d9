"""Finding what a call into the JDK does, in the table `jdk.txt`.

A method that the table does not list is unknown, even if its class is listed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from tasseo.java.jdk_table import JdkClass, JdkMethod, read_table
from tasseo.java.model import NULL, UNKNOWN, Expr, Type
from tasseo.java.subtypes import is_subclass, widens
from tasseo.java.type_names import PRIMITIVES

CLASSES = read_table()
_NAMES = frozenset(CLASSES)
_ROWS = [row for class_ in CLASSES.values() for rows in class_.methods.values() for row in rows]
# For guesses about a receiver of unknown type: names, by what they do with an element or a key.
ADDS, PUTS, TAKES, PEEKS = (
    frozenset(row.name for row in _ROWS if role in row)
    for role in ("adds", "puts", "takes", "peeks")
)
MUTATORS = frozenset(row.name for row in _ROWS if row.writes == 0)
# Static methods that change an argument, and its position.
IN_PLACE = {row.name: row.writes - 1 for row in _ROWS if row.is_static and row.writes}


def class_of(type_: Type) -> JdkClass | None:
    return CLASSES[type_.name] if type_.is_among(_NAMES) else None


@cache
def ancestry(name: str) -> tuple[str, ...]:
    """A listed class and then the listed supertypes whose rows it inherits, nearest first."""
    found = [name]
    for each in found:
        found += [above for above in CLASSES[each].supertypes if above not in found]
    return tuple(found)


def traits(type_: Type) -> frozenset[str]:
    return _traits(type_.name) if class_of(type_) else frozenset()


@cache
def _traits(name: str) -> frozenset[str]:
    is_keyed = any("keyed" in CLASSES[each].traits for each in ancestry(name))
    return CLASSES[name].traits | ({"keyed"} if is_keyed else set())


def holder(call: Expr) -> Type:
    """The type before the dot, or the class from which a static method was imported."""
    if call.receiver is not None:
        return call.receiver.type
    return Type(call.library.owner.name) if call.library and call.library.is_static else UNKNOWN


def lookup(call: Expr) -> JdkMethod | None:
    """The row of the method that javac picks for the call, if that is certain."""
    if call.op != "call" or call.method is not None:
        return None
    rows = overloads(holder(call), call.name, [arg.type for arg in call.args])
    return rows[0] if len(rows) == 1 else None


def overriding(row: JdkMethod, class_name: str) -> JdkMethod:
    """The row that describes the method in an object of that class."""
    rows = _rows_named(class_name, row.name)
    return next((each for each in rows if each.parameter_types == row.parameter_types), row)


@cache
def _rows_named(class_name: str, name: str) -> list[JdkMethod]:
    found: dict[tuple[str, ...], JdkMethod] = {}
    for each in ancestry(class_name):
        for row in CLASSES[each].methods.get(name, ()):
            if not row.is_static or each == class_name:
                found.setdefault(row.parameter_types, row)
    return list(found.values())


def overloads(owner: Type, name: str, args: Sequence[Type]) -> list[JdkMethod]:
    """The rows that a call with these types may mean. As in Java, boxing comes last."""
    rows = _rows_named(owner.name, name) if class_of(owner) else []
    rows = [row for row in rows if row.is_variadic or len(row.parameter_types) == len(args)]
    found: list[JdkMethod] = []
    for may_box in (False, True):
        for row in rows:
            pairs = zip(row.parameter_types, args, strict=False)
            fits = [_fits(wanted, given, may_box) for wanted, given in pairs]
            if False not in fits and row not in found:
                found.append(row)
            if all(fits):
                return found
    return found


def _fits(wanted: str, given: Type, may_box: bool) -> bool | None:
    """Whether the argument suits the parameter. None if we cannot tell."""
    if wanted == "Object...":
        return may_box
    if wanted in ("Object", "E", "K", "V", "T"):
        return may_box or (None if given == UNKNOWN else not given.is_primitive)
    if given == NULL:
        return wanted not in PRIMITIVES
    if wanted in PRIMITIVES:
        if given == UNKNOWN or (may_box and given.variable):
            return None
        number = given.unboxed if may_box else given
        return number.is_primitive and widens(number, Type(wanted))
    if wanted == "A" or wanted.endswith("[]"):
        return None if given == UNKNOWN else bool(given.dimensions) and wanted in ("A", str(given))
    return is_subclass(given, Type(wanted))
