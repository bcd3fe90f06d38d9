"""The JDK's immutable values, and those of its methods that are plain functions of them."""

from __future__ import annotations

from functools import lru_cache

from tasseo.java.declarations import child_of
from tasseo.java.model import NULL, Class, Expr, Type, Variable
from tasseo.java.subtypes import class_of
from tasseo.java.syntax import parts_of, text_of
from tasseo.java.type_names import BOXES

_CLASSES = frozenset(
    {
        *(f"java.lang.{name}" for name in (*BOXES, "String", "Math", "StrictMath")),
        *("java.util.UUID", "java.util.Locale", "java.util.concurrent.TimeUnit"),
        *("java.time.temporal.ChronoUnit", "java.time.temporal.ChronoField"),
    }
)
# These read a clock, a setting or a source of randomness, or tell equal objects apart.
UNSTEADY = frozenset(
    {
        *("now", "random", "randomUUID", "isProbablePrime", "nextProbablePrime", "intern"),
        *("getInteger", "getLong", "getBoolean", "getDefault", "currentTimeMillis", "nanoTime"),
    }
)
_OF_ENUMS = frozenset({"ordinal", "name", "compareTo", "equals"})


def is_immutable(type_: Type) -> bool:
    """Whether a value never changes, and every value that equals it behaves as it does."""
    if type_.is_primitive or type_ == NULL:
        return True
    class_ = class_of(type_)
    if class_ is None or not class_.is_library:
        return False
    is_time = class_.package == "java.time" and "final" in class_.modifiers
    return is_time or class_.package == "java.math" or class_.qualified_name in _CLASSES


def is_enum(type_: Type) -> bool:
    class_ = class_of(type_)
    return class_ is not None and class_.kind == "enum"


def is_enum_constant(field: Variable) -> bool:
    enum = field.owner
    return enum is not None and enum.kind == "enum" and field.name in _constants(enum)


@lru_cache(256)
def _constants(enum: Class) -> frozenset[str]:
    declared = (e for e in parts_of(child_of(enum.node, "body")) if e.type == "enum_constant")
    return frozenset(text_of(child_of(each, "name")) for each in declared)


def is_function(call: Expr) -> bool:
    """Whether a call of the JDK changes nothing, and gives equal results for equal operands."""
    method, receiver = call.library, call.receiver
    if method is None or call.name in UNSTEADY or not is_immutable(call.type):
        return False
    if method.owner.name == "Enum" and receiver and is_enum(receiver.type):
        return call.name in _OF_ENUMS
    if call.name == "equals" and method.owner.name == "Objects":
        return is_immutable(call.args[0].type) or is_enum(call.args[0].type)
    holder = receiver.type if receiver else Type(method.owner.name, library=method.owner)
    is_fed_values = call.name == "equals" or all(is_immutable(each.type) for each in call.args)
    return is_immutable(holder) and is_fed_values


def is_class_of(call: Expr) -> bool:
    """Whether it is `x.getClass()`, which no class can override."""
    return call.op == "call" and call.name == "getClass" and call.library is not None


def is_constant(read: Expr) -> bool:
    """Whether it names one of the JDK's constants, such as `BigDecimal.ZERO`."""
    holder = read.receiver
    is_static = read.op == "field" and holder is not None and holder.op == "class"
    return bool(is_static and holder and is_immutable(holder.type) and is_immutable(read.type))
