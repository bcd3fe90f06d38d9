"""The names by which Python and the JVM speak of one method."""

import re

from tasseo.java.declarations import unit_of
from tasseo.java.model import Class, Method, Type
from tasseo.java.subtypes import erased, erased_name


def name_of(method: Method) -> str:
    """As in `p.Outer$Inner#m(int,java.lang.String[])`, with the parameters that javac adds."""
    owner = method.owner
    if method.kind == "initializer":
        return f"{owner.binary_name}#<{'clinit' if method.is_static else 'init'}>()"
    types = [_type_name(parameter.type, owner) for parameter in method.parameters]
    if method.kind == "method":
        return f"{owner.binary_name}#{method.name}({','.join(types)})"
    if owner.kind == "enum":
        types = ["java.lang.String", "int", *types]
    elif owner.outer and _is_inner(owner, owner.outer):
        types = [owner.outer.binary_name, *types]
    return f"{owner.binary_name}#<init>({','.join(types)})"


def _is_inner(class_: Class, outer: Class) -> bool:
    return class_.kind == "class" and "static" not in class_.modifiers and not outer.is_interface


def _type_name(type_: Type, user: Class) -> str:
    name = erased_name(type_)
    if not erased(type_).is_unseen:
        return name
    holder = unit_of(user).imports.get(re.split(r"[.\[]", name)[0])
    return f"{holder}.{name}" if holder else name


def without_packages(name: str) -> str:
    """What a method's two names share if a parameter's class is only known to javac."""
    head, _, types = name.partition("(")
    return f"{head}({re.sub(r'[^,]*[.$]', '', types)}"
