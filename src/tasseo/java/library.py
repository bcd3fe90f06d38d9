"""Finding the JDK's classes, constants and methods in the table, for want of a classpath.

A method that the table does not list is unknown, even if its class is listed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from tasseo.java.jdk_table import JdkClass, JdkMethod, read_table
from tasseo.java.model import Constant, Expr
from tasseo.java.types import BOXES, NULL, OBJECT, PRIMITIVES, UNKNOWN, Type

CLASSES = read_table()
CONSTANTS: dict[tuple[str, str], tuple[Constant, Type]] = {
    (class_.name, name): (float(value) if "." in value else int(value), Type(type_))
    for class_ in CLASSES.values()
    for name, (type_, value) in class_.fields.items()
    if value is not None
}
_ROWS = [row for class_ in CLASSES.values() for rows in class_.methods.values() for row in rows]
# For guesses about a receiver of unknown type: names, by what they do with an element or a key.
ADDS, PUTS, TAKES, PEEKS = (
    frozenset(row.name for row in _ROWS if role in row)
    for role in ("adds", "puts", "takes", "peeks")
)
MUTATORS = frozenset(row.name for row in _ROWS if row.writes == 0)
# Static methods that change an argument, and its position.
IN_PLACE = {row.name: row.writes - 1 for row in _ROWS if row.is_static and row.writes}

_WIDENING = ("byte", "short", "int", "long", "float", "double")
_BOX_OF = {primitive: box for box, primitive in BOXES.items()}


def class_of(type_: Type) -> JdkClass | None:
    is_plain = type_.declaration is None and not type_.dimensions
    return CLASSES.get(type_.name) if is_plain else None


@cache
def ancestry(name: str) -> tuple[str, ...]:
    """A listed class and then its listed supertypes, nearest first. For an exception, all."""
    found = [name]
    for each in found:
        found += [above for above in CLASSES[each].supertypes if above not in found]
    return (*found, "Object") if name != "Object" else (name,)


@cache
def traits(name: str) -> frozenset[str]:
    is_keyed = any("keyed" in CLASSES[each].traits for each in ancestry(name))
    return CLASSES[name].traits | ({"keyed"} if is_keyed else set())


def field_type(owner: Type, name: str) -> Type:
    """Of a static field, such as `System.out`."""
    class_ = class_of(owner)
    return Type(class_.fields[name][0]) if class_ and name in class_.fields else UNKNOWN


def lookup(call: Expr) -> JdkMethod | None:
    """The row of the method that javac picks for the call, if that is certain."""
    if call.op != "call" or call.receiver is None or call.method is not None:
        return None
    rows = overloads(call.receiver.type, call.name, [arg.type for arg in call.args])
    return rows[0] if len(rows) == 1 else None


def overriding(row: JdkMethod, class_name: str) -> JdkMethod:
    """The row that describes the method in an object of that class."""
    rows = _rows_named(class_name, row.name)
    return next((each for each in rows if each.parameter_types == row.parameter_types), row)


def result_type(receiver: Expr, name: str, args: tuple[Expr, ...]) -> Type:
    """What a call to a method of the JDK returns, or `UNKNOWN`."""
    owner, types = receiver.type, [arg.type for arg in args]
    if name == "clone" and owner.dimensions:
        return owner
    rows = overloads(owner, name, types)
    if not rows and receiver.op != "class" and (name != "equals" or types == [OBJECT]):
        rows = overloads(OBJECT, name, types)  # no class can overload these
    found = {instantiated(row.result, row, owner, types) for row in rows}
    return found.pop() if len(found) == 1 else UNKNOWN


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
    is_known = given.is_primitive or given.dimensions or given.declaration or class_of(given)
    if wanted == "Object...":
        return may_box
    if wanted in ("Object", "E", "K", "V", "T"):
        return may_box or (None if given == UNKNOWN else not given.is_primitive)
    if given == NULL:
        return wanted not in PRIMITIVES
    if not is_known:
        return None
    if wanted in PRIMITIVES:
        return _widens(given.unboxed if may_box else given, wanted)
    if wanted == "A" or wanted.endswith("[]"):
        return bool(given.dimensions) and wanted in ("A", str(given))
    if given.declaration and not given.dimensions:
        return None if "final" not in traits(wanted) else False
    return class_of(given) is not None and wanted in ancestry(given.name)


def _widens(given: Type, wanted: str) -> bool:
    if not given.is_primitive or given.name == wanted:
        return given.is_primitive
    if given.name == "char":
        return wanted in _WIDENING[2:]
    return given.name in _WIDENING and wanted in _WIDENING[_WIDENING.index(given.name) :]


def instantiated(spelled: str, row: JdkMethod, owner: Type, args: Sequence[Type]) -> Type:
    """A type of the row's, with its variables filled in from the receiver and the arguments."""
    name, _, argument = spelled.removesuffix("?").removesuffix(">").partition("<")
    variables = CLASSES[row.owner].variables
    if name in variables:
        is_raw = len(owner.arguments) != len(variables)
        return UNKNOWN if is_raw else owner.arguments[variables.index(name)]
    if name in ("A", "T"):
        first = args[0]
        if first.is_primitive:
            return Type(_BOX_OF[first.name])
        return first if first != NULL and (name == "T" or first.dimensions) else UNKNOWN
    if "." in name:  # a class that the table does not list
        return UNKNOWN
    inner = instantiated(argument, row, owner, args) if argument else UNKNOWN
    return Type(name.rstrip("[]"), (inner,) if inner != UNKNOWN else (), name.count("["))
