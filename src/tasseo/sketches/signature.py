"""A method's signature, and the tokens that stand for its types."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.java.syntax import descendants, parse, parts_of, text_of

# The model reads the signature as a fixed row of slots: the result and this many arguments.
MAX_ARGUMENTS = 4

# Far beyond any real header, and shallow enough for nested generics to be read recursively.
MAX_SIGNATURE_CHARACTERS = 1000

CLASS = "<Class>"
CLASS_ARRAY = "<Class>[]"

PRIMITIVES = frozenset({"boolean", "byte", "char", "double", "float", "int", "long", "short"})

# The types that keep their names in a sketch. All others are `<Class>` or `<Class>[]`.
NAMED_TYPES = PRIMITIVES | {
    *("void", "Object", "String", "StringBuilder"),
    *("List", "Set", "Map", "ArrayList", "HashSet", "HashMap"),
    *("byte[]", "char[]", "double[]", "int[]", "long[]", "String[]", "int[][]"),
}
TYPE_TOKENS = NAMED_TYPES | {CLASS, CLASS_ARRAY}


class JavaType(NamedTuple):
    name: str  # without its package
    arguments: tuple["JavaType", ...] = ()
    dimensions: int = 0

    @property
    def token(self) -> str:
        erased = self.name + "[]" * self.dimensions
        if erased in NAMED_TYPES:
            return erased
        return CLASS_ARRAY if self.dimensions else CLASS

    def array(self, dimensions: int = 1) -> "JavaType":
        return self._replace(dimensions=self.dimensions + dimensions)

    def __str__(self) -> str:
        arguments = f"<{', '.join(map(str, self.arguments))}>" if self.arguments else ""
        return self.name + arguments + "[]" * self.dimensions


@dataclass(frozen=True)
class Signature:
    name: str
    result: JavaType
    parameters: tuple[tuple[str, JavaType], ...]

    @property
    def types(self) -> tuple[JavaType, ...]:
        """The result's type, then the arguments'."""
        return (self.result, *(java_type for _, java_type in self.parameters))

    @property
    def arguments(self) -> dict[str, JavaType]:
        """The parameters' types, by the names that a sketch gives them."""
        return {f"arg{number}": each for number, each in enumerate(self.types[1:], start=1)}

    @property
    def tokens(self) -> tuple[str, ...]:
        return tuple(java_type.token for java_type in self.types)

    def __str__(self) -> str:
        parameters = ", ".join(f"{java_type} {name}" for name, java_type in self.parameters)
        return f"{self.result} {self.name}({parameters})"


def parse_signature(text: str) -> Signature:
    """Reads a Java method header such as `static int sum(int[] values)`."""
    if len(text) > MAX_SIGNATURE_CHARACTERS:
        raise TasseoError(f"A signature has at most {MAX_SIGNATURE_CHARACTERS} characters.")
    header = text.strip().removesuffix(";")
    root = parse(f"class C {{ {header}\n; }}".encode(errors="replace")).root_node
    members = [] if root.has_error else parts_of(field_of(root.children[0], "body"))
    if root.child_count != 1 or [member.type for member in members] != ["method_declaration"]:
        raise TasseoError(
            f"{text!r} is not a Java method's signature. "
            "Give a result type, a name and named parameters, as in 'int sum(int[] values)'."
        )
    signature = signature_of(members[0])
    names = [name for name, _ in signature.parameters]
    for name, java_type in signature.parameters:
        if java_type.name == "void":
            raise TasseoError(f"Parameter {name} of {text!r} cannot be void.")
        if names.count(name) > 1:
            raise TasseoError(f"{text!r} has two parameters named {name}.")
    return signature


def signature_of(method: Node) -> Signature:
    parameters = []
    for parameter in parts_of(field_of(method, "parameters")):
        if parameter.type == "formal_parameter":
            java_type = declared_type(field_of(parameter, "type"), parameter)
            parameters.append((text_of(field_of(parameter, "name")), java_type))
        elif parameter.type == "spread_parameter":
            parts = [part for part in parts_of(parameter) if part.type != "modifiers"]
            parameters.append((text_of(field_of(parts[-1], "name")), type_of(parts[0]).array()))
    result = declared_type(field_of(method, "type"), method)
    return Signature(text_of(field_of(method, "name")), result, tuple(parameters))


def declared_type(written: Node, declarator: Node) -> JavaType:
    """The type of a declaration, with any brackets that follow its name, as in `int a[]`."""
    brackets = declarator.child_by_field_name("dimensions")
    return type_of(written).array(text_of(brackets).count("[") if brackets else 0)


def type_of(node: Node) -> JavaType:
    match node.type:
        case "array_type":
            return declared_type(field_of(node, "element"), node)
        case "generic_type":
            name, arguments = parts_of(node)
            return JavaType(type_of(name).name, tuple(map(type_of, parts_of(arguments))))
        case "scoped_type_identifier" | "annotated_type":
            return type_of(parts_of(node)[-1])
        case "wildcard":
            is_bounded_above = any(child.type == "extends" for child in node.children)
            return type_of(parts_of(node)[-1]) if is_bounded_above else JavaType("Object")
    return JavaType(text_of(node))


def methods_in(root: Node) -> list[Node]:
    return [node for node in descendants(root) if node.type == "method_declaration"]


def field_of(node: Node, name: str) -> Node:
    """A child that the grammar requires."""
    child = node.child_by_field_name(name)
    if child is None:
        raise ValueError(f"A {node.type} lacks its {name}.")
    return child


def words_of(identifier: str) -> list[str]:
    """`countURLsIn_text2` is count, urls, in and text."""
    words = re.findall(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+", identifier)
    return [word.lower() for word in words]
