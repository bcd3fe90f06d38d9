"""Classes under the names that the JVM gives them, which Daikon and Randoop both use."""

import re
from contextlib import suppress

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.invariants.report import Report
from tasseo.java.declarations import Unit
from tasseo.java.model import Class, Method
from tasseo.java.program import Program, read_unit
from tasseo.java.source import Source
from tasseo.java.syntax import descendants, parts_of, text_of
from tasseo.java.types import BOXES, COLLECTIONS, MAPS, PRIMITIVES, TEXTS

# Without a classpath, these are the classes that a wildcard or implicit import is known to bring.
_JDK_CLASSES = {
    "java.lang": {
        *BOXES,
        *TEXTS,
        *("Object", "Number", "CharSequence", "Comparable", "Iterable", "Runnable", "Class"),
        *("Enum", "Record", "Thread", "Appendable", "Readable", "AutoCloseable", "ClassLoader"),
        *("Throwable", "Exception", "RuntimeException", "Error", "Void"),
    },
    "java.util": {
        *(COLLECTIONS | MAPS) - {"ConcurrentHashMap"},
        *("Iterator", "Comparator", "Optional", "Random", "Scanner", "StringTokenizer", "BitSet"),
        *("Date", "Locale", "Properties", "UUID", "EnumSet", "EnumMap"),
    },
    "java.io": {
        *("File", "InputStream", "OutputStream", "Reader", "Writer", "Serializable"),
        *("BufferedReader", "BufferedWriter", "PrintStream", "PrintWriter", "StreamTokenizer"),
    },
    "java.math": {"BigInteger", "BigDecimal"},
    "java.util.function": {"Function", "BiFunction", "Predicate", "Supplier", "Consumer"},
}


def units_of(report: Report) -> dict[str, Unit]:
    """The report's files by path, parsed from the source that came with it or else from disk."""
    project, units = Program([file.path for file in report.files]), {}
    for file in report.files:
        with suppress(TasseoError):
            text = file.source
            units[file.path] = (
                project.unit(file.path)
                if text is None
                else read_unit(Source(file.path, text), project)
            )
    return units


def class_name(class_: Class) -> str:
    nested = class_.path.replace(".", "$")
    return f"{class_.package}.{nested}" if class_.package else nested


def parameter_types(unit: Unit, method: Method) -> list[tuple[str | None, int]]:
    """Each parameter's erased element type, or None if it cannot be told, and its dimensions."""
    header = method.node if method.node.child_by_field_name("parameters") else method.owner.node
    listed = header.child_by_field_name("parameters")
    nodes = [
        next(part for part in parts_of(each) if part.type != "modifiers")
        for each in (parts_of(listed) if listed else ())
        if each.type != "receiver_parameter"
    ]
    return [
        (_erased(node, unit, method), parameter.type.dimensions)
        for node, parameter in zip(nodes, method.parameters, strict=True)
    ]


def _erased(node: Node, unit: Unit, method: Method, depth: int = 0) -> str | None:
    while node.type in ("array_type", "generic_type", "annotated_type"):
        node = parts_of(node)[-1 if node.type == "annotated_type" else 0]
    names = [text_of(each) for each in descendants(node) if each.type == "type_identifier"]
    if text_of(node) in PRIMITIVES or not names:
        return text_of(node)
    variables = _type_variables(method)
    if names[0] in variables:
        bound = variables[names[0]]
        is_bounded = bound is not None and depth < len(variables)  # broken code may have a cycle
        return (
            _erased(bound, unit, method, depth + 1) if bound and is_bounded else "java.lang.Object"
        )
    if declared := unit.type_of(node, method.owner, {}).declaration:
        return class_name(declared)
    package = "" if names[0][0].islower() else _package_of(names[0], unit)
    if package is None:
        return None
    # By convention, what follows a name with a capital is a nested class.
    dotted = ".".join(filter(None, (package, *names)))
    return re.sub(r"(?<![^.])[A-Z].*", lambda nested: nested[0].replace(".", "$"), dotted)


def _package_of(name: str, unit: Unit) -> str | None:
    if name in unit.imports:
        return unit.imports[name]
    known = (each for each in ("java.lang", *unit.wildcards) if name in _JDK_CLASSES.get(each, ()))
    return next(known, None)


def _type_variables(method: Method) -> dict[str, Node | None]:
    """The type variables in scope, each with the first of its bounds."""
    found: dict[str, Node | None] = {}
    for holder in (method.node, *(around.node for around in method.owner.outwards())):
        clause = holder.child_by_field_name("type_parameters")
        for variable in parts_of(clause) if clause else ():
            parts = {part.type: part for part in parts_of(variable)}
            bound = parts_of(parts["type_bound"])[0] if "type_bound" in parts else None
            found.setdefault(text_of(parts["type_identifier"]), bound)
    return found
