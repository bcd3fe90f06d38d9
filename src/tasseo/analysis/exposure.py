"""The members that code outside the text may use, though Java's rules of access forbid it.

That code is what an annotation processor generates, and whatever works by reflection: dependency
injection, data binding, field updaters, serialization and native methods.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from tasseo.analysis.reflection import FINDERS, Reflection
from tasseo.java.annotations import is_harmless, possible_names
from tasseo.java.declarations import Unit, child_of
from tasseo.java.model import Class, Method, Type, Variable
from tasseo.java.syntax import JAVA, parts_of, text_of

# One of their annotations anywhere in a class shows that they write all its fields, final or not.
_BINDERS = re.compile(r"json|gson|jackson|moshi|xml|yaml|persistence|hibernate|\.data\.", re.I)
# Calls and annotations by which an object is filled in from data.
_DECODERS = re.compile(
    r"json|^read|parse|marshal|^load|deserial|convert|bind|decode|forEntity|forObject"
    r"|TypeToken|TypeReference|RequestBody|ModelAttribute|Payload|InjectMocks",
    re.I,
)
# What other libraries, and people's own helpers, call the methods that take a member's name.
_HELPERS = re.compile(r"field|handle|updater|offset|reflect|internalstate|unsafe|invoke", re.I)
# Methods that take a class only for its name or its identity.
_NAMERS = re.compile(
    r"(get|for)?(Log|Logger|Name|SimpleName|CanonicalName|Package|ClassLoader|Enclosing\w*)"
    r"|logger|getResource\w*|equals|is[A-Z]\w*|cast|desiredAssertionStatus|assert\w+"
    r"|noneOf|allOf|valueOf|getEnumConstants|lookup|privateLookupIn"
)
# Serialization calls these, and the first two fill in an object that no constructor has set up.
_READ_HOOKS = frozenset({"readObject", "readObjectNoData"})
_HOOKS = _READ_HOOKS | {"readResolve", "writeObject", "writeReplace"}
_NUMBERS = frozenset({"java.math.BigDecimal", "java.math.BigInteger"})


@cache
def _uses() -> Query:
    return Query(
        JAVA,
        "[(method_invocation) (object_creation_expression)] @call"
        "[(annotation) (marker_annotation)] @annotation",
    )


class Exposure:
    def __init__(self, units: Iterable[Unit], is_trusting: bool) -> None:
        self._is_trusting = is_trusting
        self._reflection = Reflection()
        self._units: set[Unit] = set()
        self._annotated: set[Variable] = set()
        self._injected: set[Variable] = set()
        self._augmented: set[Class] = set()
        self._bound: set[Class] = set()  # all of whose members are in reach
        self._read_by_hand: set[Class] = set()
        self._woven: set[Node] = set()
        self._rewritten: set[Node] = set()
        # Classes and members by their simple names, as reflection was given them.
        self._reflected: set[str] = set()
        self._named: set[tuple[str | None, str]] = set()
        self._overridden: set[str] = set()  # methods, by their class's full name and their own
        for unit in units:
            self.read(unit)

    def is_exposed(self, field: Variable) -> bool:
        """Whether outside code may read the field, and so reach what it holds."""
        assert field.owner is not None
        is_annotated = field in self._annotated or field.owner in self._augmented
        is_reflected = self._is_reflected(field.owner, field.name)
        return is_annotated or is_reflected or self.is_skipped(field)

    def is_overwritten(self, field: Variable) -> bool:
        """Whether outside code may write the field even if it is final."""
        owner, modifiers = field.owner, field.modifiers
        assert owner is not None
        if field.constant is not None or ("final" in modifiers and field.role == "static"):
            return False
        return field in self._injected or self._is_reflected(owner, field.name)

    def is_skipped(self, field: Variable) -> bool:
        """Whether an object that was deserialized may have zero there."""
        is_custom = field.role == "field" and field.owner in self._read_by_hand
        return is_custom or "transient" in field.modifiers

    def is_augmented(self, class_: Class) -> bool:
        """Whether the class may have methods and constructors that the text does not show."""
        return class_ in self._augmented

    def may_have_more_methods(self, class_: Class) -> bool:
        return class_ in self._augmented or not self._annotated.isdisjoint(class_.fields.values())

    def is_called(self, method: Method) -> bool:
        """Whether outside code may call the method, even if it is private."""
        owner = method.owner
        is_found = self._is_reflected(owner, method.name) or method.name in _HOOKS
        return is_found or owner in self._augmented or self.is_woven(method)

    def is_woven(self, method: Method) -> bool:
        """Whether a call of the method may run more than its body."""
        return method.kind != "initializer" and method.node in self._woven

    def is_rewritten(self, method: Method) -> bool:
        """Whether the body that runs may not be the one in the text."""
        return method.node in self._rewritten

    def is_overridden(self, method: Method) -> bool:
        """Whether a subclass in the files that were read may override the method."""
        names = (f"{method.owner.qualified_name}.{each}" for each in (method.name, "*"))
        return not self._overridden.isdisjoint(names)

    @property
    def extends_numbers(self) -> bool:
        """Whether a class extends `BigDecimal` or `BigInteger`, which are not final."""
        return not self._overridden.isdisjoint(_NUMBERS)

    def reached(self) -> list[list[str]]:
        """What the files that were read expose of one another, by name."""
        typed = self._reflection
        classes = [{each.qualified_name for each in some} for some in (self._bound, typed.met)]
        names = [self._reflected, set(map(str, self._named)), typed.names, typed.class_names]
        names.append(self._overridden)
        return [sorted(each) for each in (*classes, *names)]

    def _is_reflected(self, owner: Class, name: str) -> bool:
        is_named = (None, name) in self._named or (owner.name, name) in self._named
        typed = self._reflection
        is_met = name in typed.names or owner.name in typed.class_names or typed.meets(owner)
        return is_named or is_met or owner in self._bound or owner.name in self._reflected

    def read(self, unit: Unit) -> None:
        if unit in self._units or self._is_trusting:
            return
        self._units.add(unit)
        self._reflection.read(unit)
        found = QueryCursor(_uses()).captures(unit.root)
        classes = {class_.node: class_ for class_ in unit.classes}
        for call in found.get("call", ()):
            self._read_call(call, unit, classes)
        for annotation in found.get("annotation", ()):
            if not is_harmless(annotation, unit):
                self._read_annotation(annotation, unit, classes)
        for class_ in unit.classes:
            if class_.outer in self._augmented:  # as Lombok completes a nested builder
                self._augmented.add(class_)
            if any("native" in each.modifiers for each in class_.methods):
                self._bound.add(class_)
            if hooks := [each.node for each in class_.methods if each.name in _READ_HOOKS]:
                self._read_by_hand.add(class_)
                self._rewritten.update(hooks)  # where even final fields change
            names = {each.name for each in class_.methods if each.kind == "method"}
            if class_ in self._augmented:
                names.add("*")
            above = (each for each in class_.lineage[1:] if not each.is_interface)
            self._overridden.update(f"{c.qualified_name}.{name}" for c in above for name in names)
            self._overridden.update(_NUMBERS & {c.qualified_name for c in class_.lineage})

    def _bind(self, types: list[Type]) -> None:
        """A data binder writes the objects that an object holds as well."""
        for type_ in types:
            types += type_.arguments
            for class_ in type_.declaration.ancestry() if type_.declaration else ():
                if class_ not in self._bound and class_.kind != "enum":
                    self._bound.add(class_)
                    types += [each.type for each in class_.fields.values() if each.role == "field"]

    def _read_call(self, call: Node, unit: Unit, declared: dict[Node, Class]) -> None:
        name = text_of(call.child_by_field_name("name") or child_of(call, "type"))
        receiver = call.child_by_field_name("object")
        operands = [*([receiver] if receiver else []), *parts_of(child_of(call, "arguments"))]
        literals = [each for each in operands if each.type == "class_literal"]
        classes = [text_of(parts_of(each)[0]).rpartition(".")[2] for each in literals]
        names = [text_of(each)[1:-1] for each in operands if each.type == "string_literal"]
        is_finder = FINDERS.fullmatch(name)
        if _DECODERS.search(name.partition("<")[0]) and (literals or "<" in name):
            inside = declared.get(_path_to_class(call, declared)[-1])
            written = [parts_of(each)[0] for each in literals] or [child_of(call, "type")]
            self._bind([unit.type_of(each, inside, {}) for each in written])
        if receiver is not None and receiver.type == "identifier":
            is_helper = _HELPERS.search(f"{text_of(receiver)}.{name}")
        else:
            is_helper = _HELPERS.search(name)
        if names and (is_finder or is_helper):
            is_owner_first = bool(classes) and literals[0] in operands[:2]
            owner = classes[0] if is_finder and is_owner_first else None
            self._named.update((owner, each) for each in names)
        elif classes and not _NAMERS.fullmatch(name):
            self._reflected.update(classes)
        elif is_finder:
            self._bound.update(unit.classes)

    def _read_annotation(self, node: Node, unit: Unit, classes: dict[Node, Class]) -> None:
        path, names = _path_to_class(node, classes), possible_names(node, unit)
        if (class_ := classes.get(path[-1])) is None:
            return
        if any(map(_BINDERS.search, names)):
            self._bind([Type(class_.name, declaration=class_)])
        elif _DECODERS.search(names[0].rpartition(".")[2]) and path[2:]:
            self._bind([unit.type_of(path[2].child_by_field_name("type"), class_, {})])
        member = next((each for each in reversed(path[:-1]) if "body" not in each.type), node)
        if member.type in ("field_declaration", "constant_declaration"):
            declared = member.children_by_field_name("declarator")
            named = (class_.fields.get(text_of(child_of(each, "name"))) for each in declared)
            fields = set(filter(None, named))
            self._annotated |= fields
            if not _respects_final(node, names):
                self._injected |= fields
            if any(name.endswith(".Default") for name in names) or "lazy" in text_of(node):
                self._rewritten.add(class_.node)  # Lombok moves the field's initialiser elsewhere
        elif any(each.type in ("block", "constructor_body") for each in path):
            self._rewritten.add(member if member.type.endswith("declaration") else class_.node)
        elif member.type.endswith(("method_declaration", "constructor_declaration")):
            self._woven.add(member)
            if any(name.endswith(("Builder", "Delegate")) for name in names):
                self._augmented.update(class_.members.values())
        elif member.type != "enum_constant":
            self._augmented.add(class_)


def _path_to_class(node: Node, classes: dict[Node, Class]) -> list[Node]:
    path = [node]
    while path[-1] not in classes and path[-1].parent is not None:
        path.append(path[-1].parent)
    return path


def _respects_final(annotation: Node, names: list[str]) -> bool:
    """What Lombok writes must compile, but it takes away a default's or a lazy initialiser."""
    is_lombok = any(name.startswith("lombok.") for name in names)
    is_accessor = names[0].endswith((".Getter", ".Setter", ".With", ".NonNull", ".Exclude"))
    return is_lombok and is_accessor and "lazy" not in text_of(annotation)
