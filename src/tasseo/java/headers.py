"""Reading a file's imports, classes, fields and method headers, each when it is first needed."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.java import platform
from tasseo.java.annotations import unknown_annotations
from tasseo.java.declarations import (
    CLASS_KINDS,
    FIELD_KINDS,
    LocalTypes,
    Surroundings,
    Unit,
    child_of,
    dimensions_of,
    members_of,
    modifiers_of,
)
from tasseo.java.model import STRING, UNKNOWN, VOID, Class, Method, Type, TypeVariable, Variable
from tasseo.java.recovery import parse_leniently
from tasseo.java.source import Source
from tasseo.java.subtypes import erased_name, own_type, type_of_class
from tasseo.java.syntax import descendants, line_of, parts_of, text_of

_CONSTANT = frozenset({"public", "static", "final"})
_ACCESS = frozenset({"public", "protected", "private"})
# javac reads these escapes before it looks for comments and strings, and so sees other code.
_DELIMITER = re.compile(r"\\u+00(?:0[ad]|2[27af]|5c)", re.IGNORECASE)


def outline(source: Source, surroundings: Surroundings) -> Unit:
    """Parses a file, and reads its imports and the names of its classes."""
    root, error_lines = parse_leniently(source.text.encode(errors="replace"))
    unit = Unit(source, root, error_lines, surroundings)
    unit.doubt = _disguise(unit)
    nodes = parts_of(root)
    for node in nodes:
        if node.type in ("package_declaration", "import_declaration"):
            _read_import(unit, node)
    is_compact = _is_compact(unit, nodes)
    unit.imports_base_module |= is_compact
    for node in [root] if is_compact else [each for each in nodes if each.type in CLASS_KINDS]:
        class_ = declare_class(unit, node, None, is_local=False)
        unit.top_level[class_.name] = class_
    return unit


def _disguise(unit: Unit) -> str | None:
    text = unit.source.text
    escapes = (match.start() for match in _DELIMITER.finditer(text))
    if any(_is_escape(text, at) for at in escapes) or (unit.error_lines and "\\u" in text):
        return "a \\u escape may hide code here"
    # javac leaves the invisible characters out of a name.
    if not text.isascii() and not "".join(text.split()).isprintable():
        names = (each for each in descendants(unit.root) if each.type.endswith("identifier"))
        if not all("".join(text_of(name).split()).isprintable() for name in names):
            return "a name has an invisible character"
    return None


def _is_escape(text: str, at: int) -> bool:
    start = at
    while start and text[start - 1] == "\\":
        start -= 1
    return (at - start) % 2 == 0


def _read_import(unit: Unit, node: Node) -> None:
    names = [part for part in parts_of(node) if part.type.endswith("identifier")]
    words = [text_of(each) for name in names[:1] for each in descendants(name)]
    name = ".".join(word for word in words if "." not in word)
    if node.type == "package_declaration":
        unit.package = name
        return
    if words and re.match(r"module\s+\w", words[0]):
        unit.imports_base_module |= words[0].split()[-1] in ("java.base", "java.se")
        return
    is_whole = parts_of(node)[-1].type == "asterisk"
    holder, _, simple = (name, "", "*") if is_whole else name.rpartition(".")
    if is_whole:
        unit.wildcards.append(name)
    elif simple not in unit.imports or simple in unit.static_imports:
        unit.imports[simple] = holder
    if any(child.type == "static" for child in node.children):
        unit.static_imports.setdefault(simple, []).append(holder)


def _is_compact(unit: Unit, nodes: list[Node]) -> bool:
    loose = [text_of(child_of(n, "name")) for n in nodes if n.type == "method_declaration"]
    if not unit.error_lines:
        return bool(loose)
    # A stray brace leaves methods outside their class, too.
    names = {text_of(child_of(each, "name")) for each in nodes if each.type in CLASS_KINDS}
    return "main" in loose and not unit.package and PurePath(unit.source.path).stem not in names


def declare_class(unit: Unit, node: Node, outer: Class | None, is_local: bool) -> Class:
    """The class at the node (a bare body, if anonymous) and its member classes, by name only."""
    written, modifiers = node.child_by_field_name("name"), modifiers_of(node)
    name, is_implicit = text_of(written) if written else "", node == unit.root
    if is_implicit:
        name, modifiers = PurePath(unit.source.path).stem or "Main", frozenset({"final"})
    elif (
        outer is not None
        and outer.is_interface
        and name
        and node.parent == child_of(outer.node, "body")
    ):
        modifiers |= {"public", "static"}
    kind = CLASS_KINDS.get(node.type, "class")
    class_ = Class(name, kind, node, unit.package, outer, modifiers, is_local)
    class_.is_implicit, class_.file = is_implicit, unit
    unit.check_depth(sum(1 for _ in class_.outwards()), node)
    unit.classes.append(class_)
    class_.type_parameters = _type_variables(unit, node, class_)
    for stage, work in _STAGES.items():
        class_.pending[stage] = partial(_within_limits, unit, class_, work)
    for member in members_of(class_):
        if member.type in CLASS_KINDS:
            inner = declare_class(unit, member, class_, is_local)
            class_.members[inner.name] = inner
    return class_


def _within_limits(unit: Unit, class_: Class, work: Callable[[Unit, Class], None]) -> None:
    """Another file may be the one that asks, and it is not to fail for this one's fault."""
    try:
        work(unit, class_)
    except TasseoError as error:
        unit.failure = unit.failure or error
        class_.has_unseen_members = True


def _type_variables(unit: Unit, node: Node, inside: Class) -> dict[str, TypeVariable]:
    found: dict[str, TypeVariable] = {}

    def read_bounds(variable: TypeVariable, bounds: Node) -> None:
        variable.bounds = [UNKNOWN]
        try:
            variable.bounds = [unit.type_of(each, inside, found) for each in parts_of(bounds)]
        except TasseoError as error:
            unit.failure = unit.failure or error

    clause = node.child_by_field_name("type_parameters")
    for parameter in parts_of(clause) if clause else ():
        parts = {part.type: part for part in parts_of(parameter)}
        if "type_identifier" in parts:
            variable = TypeVariable(text_of(parts["type_identifier"]))
            found[variable.name] = variable
            if "type_bound" in parts:
                variable.pending["bounds"] = partial(read_bounds, variable, parts["type_bound"])
    return found


def _listed_types(unit: Unit, class_: Class, *clauses: str) -> Iterator[Type]:
    local = {**unit.captured_types.get(class_, {}), **class_.type_parameters}
    for clause in (each for each in class_.node.named_children if each.type in clauses):
        first = parts_of(clause)[0]
        for each in parts_of(first) if first.type == "type_list" else [first]:
            yield unit.type_of(each, class_.outer, local)


def _read_supertypes(unit: Unit, class_: Class) -> None:
    extended = list(_listed_types(unit, class_, "superclass"))
    implemented = list(_listed_types(unit, class_, "super_interfaces", "extends_interfaces"))
    class_.superclass = extended[0].declaration if extended else None
    class_.interfaces = [each.declaration for each in implemented if each.declaration]
    class_.has_unseen_supertype = not all(each.declaration for each in extended + implemented)
    if class_.kind in ("enum", "record") and (
        base := platform.find("java.lang", class_.kind.title())
    ):
        arguments = (type_of_class(class_),) * len(base.type_parameters)
        extended = [replace(type_of_class(base), arguments=arguments)]
    class_.supertypes = extended + implemented


def _read_permitted(unit: Unit, class_: Class) -> None:
    if "sealed" not in class_.modifiers:
        return
    if listed := [each.declaration for each in _listed_types(unit, class_, "permits")]:
        class_.permitted = None if None in listed else [each for each in listed if each]
    elif not unit.error_lines:
        class_.permitted = [c for c in unit.classes if not c.is_local and class_ in c.parents]


def _read_members(unit: Unit, class_: Class) -> None:
    members = members_of(class_)
    components = class_.node.child_by_field_name("parameters")
    for each in parameters_of(unit, components, class_, {}):
        hidden = frozenset({"private", "final"})
        class_.fields[each.name] = Variable(each.name, each.type, "field", hidden, class_)
    initialized = set()
    for member in members:
        if member.type in FIELD_KINDS:
            fields = _declare_fields(unit, member, class_)
            initialized |= {each.role == "static" for each in fields if each.initializer}
        elif member.type == "enum_constant":
            name = text_of(child_of(member, "name"))
            class_.fields[name] = Variable(name, type_of_class(class_), "static", _CONSTANT, class_)
            initialized.add(True)
        elif member.type in ("static_initializer", "block") and unit.is_intact(member):
            initialized.add(member.type != "block")
        elif member.type.endswith(("method_declaration", "constructor_declaration")):
            class_.methods.append(_declare_method(unit, member, class_))
    for is_static in sorted(initialized, reverse=True):
        name, modifiers = ("<clinit>", {"static"}) if is_static else ("<init>", set())
        method = Method(name, "initializer", class_, class_.node, frozenset(modifiers), [], VOID)
        class_.methods.append(method)
    for method in class_.methods:
        method.pending["body"] = partial(unit.surroundings.read_bodies, unit)
    class_.implicit = list(_implicit_methods(class_, components))
    annotated = [class_.node, *(each for each in members if each.type not in CLASS_KINDS)]
    class_.has_unseen_members = _has_error(unit, class_) or any(
        unknown_annotations(each, unit) for each in annotated
    )


_STAGES = {"supertypes": _read_supertypes, "permitted": _read_permitted, "members": _read_members}


def _has_error(unit: Unit, class_: Class) -> bool:
    at = bisect_left(unit.error_lines, line_of(class_.node))
    return any(line <= class_.node.end_point[0] + 1 for line in unit.error_lines[at : at + 1])


def _declare_fields(unit: Unit, node: Node, class_: Class) -> list[Variable]:
    modifiers = _CONSTANT if node.type == "constant_declaration" else modifiers_of(node)
    type_ = unit.type_of(node.child_by_field_name("type"), class_, {})
    found = []
    for declarator in node.children_by_field_name("declarator"):
        field = Variable(
            text_of(child_of(declarator, "name")),
            type_.array(dimensions_of(declarator)),
            "static" if "static" in modifiers else "field",
            modifiers,
            owner=class_,
            initializer=declarator.child_by_field_name("value"),
        )
        if field.initializer and (field.type.is_primitive or field.type == STRING):
            _defer_constant(unit, field, node)
        class_.fields[field.name] = field
        found.append(field)
    return found


def _defer_constant(unit: Unit, field: Variable, node: Node) -> None:
    assert field.owner is not None
    if "final" in field.modifiers:
        # Lombok's `@Builder.Default` moves the initialiser out of the declaration.
        names = (text_of(child_of(each, "name")) for each in unknown_annotations(node, unit))
        if any(name.endswith("Default") for name in names):
            field.may_be_constant = True
        else:
            field.pending["constant"] = partial(unit.surroundings.fold, unit, field)


def _declare_method(unit: Unit, node: Node, class_: Class) -> Method:
    variables = _type_variables(unit, node, class_)
    header = class_.node if node.type == "compact_constructor_declaration" else node
    parameters = header.child_by_field_name("parameters")
    result = node.child_by_field_name("type")
    thrown = (
        part for each in node.named_children if each.type == "throws" for part in parts_of(each)
    )
    return Method(
        name=text_of(child_of(node, "name")),
        kind="method" if result else "constructor",
        owner=class_,
        node=node,
        modifiers=modifiers_of(node),
        parameters=parameters_of(unit, parameters, class_, variables),
        result=unit.type_of(result, class_, variables).array(dimensions_of(node))
        if result
        else VOID,
        is_variadic=_is_variadic(parameters),
        type_parameters=variables,
        throws=tuple([unit.type_of(each, class_, variables) for each in thrown]),
    )


def _is_variadic(parameters: Node | None) -> bool:
    listed = parameters.named_children if parameters else ()
    return any(each.type == "spread_parameter" for each in listed)


def _implicit_methods(class_: Class, components: Node | None) -> Iterator[Method]:
    def method(name: str, modifiers: set[str], types: dict[str, Type], result: Type) -> Method:
        parameters = [Variable(each, type_, "parameter") for each, type_ in types.items()]
        made = Method(name, "method", class_, class_.node, frozenset(modifiers), parameters, result)
        made.is_implicit = True
        return made

    state = {f.name: f.type for f in class_.fields.values() if components and f.role == "field"}
    accessors = {
        each.name for each in class_.methods if each.kind == "method" and not each.parameters
    }
    yield from (
        method(name, {"public"}, {}, state[name]) for name in state if name not in accessors
    )
    if class_.kind == "enum":
        yield method("values", {"public", "static"}, {}, own_type(class_).array())
        yield method("valueOf", {"public", "static"}, {"name": STRING}, own_type(class_))
    declared = [each for each in class_.methods if each.kind == "constructor"]
    canonical = [erased_name(each) for each in state.values()]
    if components:
        declared = [m for m in declared if [erased_name(p.type) for p in m.parameters] == canonical]
    if not declared and class_.name and not class_.is_interface:
        constructor = method(class_.name, set(class_.modifiers & _ACCESS), state, VOID)
        constructor.kind, constructor.is_variadic = "constructor", _is_variadic(components)
        yield constructor


def parameters_of(
    unit: Unit, node: Node | None, inside: Class, local: LocalTypes
) -> list[Variable]:
    found = []
    for each in parts_of(node) if node else ():
        if each.type == "formal_parameter":
            type_ = unit.type_of(each.child_by_field_name("type"), inside, local)
            name, dimensions = child_of(each, "name"), dimensions_of(each)
        elif each.type == "spread_parameter":
            parts = [part for part in parts_of(each) if part.type != "modifiers"]
            type_ = unit.type_of(parts[0], inside, local)
            name, dimensions = child_of(parts[-1], "name"), 1
        else:
            continue
        type_ = UNKNOWN if is_inferred(type_) else type_.array(dimensions)  # in a lambda
        if text_of(name) != "this":  # a receiver, written out to carry an annotation
            found.append(Variable(text_of(name), type_, "parameter"))
    return found


def is_inferred(type_: Type) -> bool:
    """Whether the word stands for the type of the variable's initialiser."""
    return type_.is_unseen and type_.name in ("var", "val", "lombok.var", "lombok.val")
