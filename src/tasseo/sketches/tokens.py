"""Turns a Java method into a sketch: its body as tokens, with names and literals abstracted.

Spellings that mean the same give the same sketch: every body gets braces, each variable gets a
declaration of its own, and modifiers, generics and comments are dropped.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.java.syntax import parse, parts_of, text_of
from tasseo.sketches.signature import (
    CLASS,
    JavaType,
    Signature,
    declared_type,
    field_of,
    methods_in,
    signature_of,
    type_of,
)

METHOD = "<Method>"
FIELD = "<Field>"
NUMBER = "<NumberLiteral>"
STRING = "<StringLiteral>"
CHARACTER = "<CharLiteral>"
BOOLEAN = "<BooleanLiteral>"
INEQUALITY = "<IneqOp>"
END = "<End>"

VARIABLE = re.compile(r"(arg|var|i|elem)\d+")

_LITERALS = {
    "binary_integer_literal": NUMBER,
    "decimal_floating_point_literal": NUMBER,
    "decimal_integer_literal": NUMBER,
    "hex_floating_point_literal": NUMBER,
    "hex_integer_literal": NUMBER,
    "octal_integer_literal": NUMBER,
    "character_literal": CHARACTER,
    "string_literal": STRING,
    "true": BOOLEAN,
    "false": BOOLEAN,
}
_TYPES = {
    *("annotated_type", "array_type", "boolean_type", "floating_point_type", "generic_type"),
    *("integral_type", "scoped_type_identifier", "type_identifier", "void_type"),
}
_DROPPED = {"annotation", "marker_annotation", "modifiers", "type_arguments"}
_SCOPES = {"block", "catch_clause", "switch_block", "try_with_resources_statement"}

# Syntax that the synthesiser never writes. It is tokenised all the same, and noted.
_FOREIGN = {
    *("assert_statement", "class_body", "class_literal", "do_statement", "instanceof_expression"),
    *("labeled_statement", "lambda_expression", "method_reference", "super", "switch_expression"),
    *("synchronized_statement", "this", "throw_statement", "try_statement"),
    "try_with_resources_statement",
}

# Java's convention for naming classes, which tells `Math.max` from `LIMITS.get` and `cache.get`.
_CLASS_NAME = re.compile(r"(?:[a-z_]\w*\.)*(?:[A-Z]\w*\.)*([A-Z]\w*[a-z]\w*)")


@dataclass(frozen=True)
class MethodSketch:
    signature: Signature
    tokens: tuple[str, ...]
    components: frozenset[str]
    """What the sketch hides or holds: `Math.max`, `.charAt`, `new ArrayList`, `%`, `[]`, `10`."""
    is_synthesisable: bool
    """Whether the method keeps to the syntax that the synthesiser has."""


def sketch_of_source(source: str) -> MethodSketch:
    """The sketch of the first method in some Java source: a lone method, or a whole class."""
    root = parse(source.encode()).root_node
    methods = [method for method in methods_in(root) if method.child_by_field_name("body")]
    if not methods or methods[0].has_error:
        raise TasseoError("The source holds no well-formed Java method with a body.")
    return sketch_of(methods[0])


def sketch_of(method: Node) -> MethodSketch:
    signature = signature_of(method)
    writer = _Writer(signature)
    try:
        writer.write_all(parts_of(field_of(method, "body")))
    except RecursionError:
        raise TasseoError(f"Method {signature.name} is nested too deeply to sketch.") from None
    return MethodSketch(
        signature, tuple(writer.tokens), frozenset(writer.components), not writer.met_foreign_syntax
    )


class _Writer:
    """Walks a body in source order. A node is written by the method named for its type, if any."""

    def __init__(self, signature: Signature) -> None:
        self.tokens: list[str] = []
        self.components: set[str] = set()
        self.met_foreign_syntax = False
        self._names: dict[str, str] = {}
        self._declared: Counter[str] = Counter()
        for name, _ in signature.parameters:
            self._declare(name, "arg")

    def write_all(self, parts: Sequence[Node | str]) -> None:
        for part in parts:
            if isinstance(part, str):
                self.tokens.append(part)
            elif not part.is_extra and part.type not in _DROPPED:
                self._write_node(part)

    def _write(self, *parts: Node | str) -> None:
        self.write_all(parts)

    def _write_node(self, node: Node) -> None:
        kind = node.type
        self.met_foreign_syntax |= kind in _FOREIGN
        if kind in _LITERALS:
            self.components.add(text_of(node))
            self._write(_LITERALS[kind])
        elif kind in _TYPES:
            self._write(type_of(node).token)
        elif node.is_named and (special := getattr(self, f"_on_{kind}", None)):
            special(node)
        elif kind in _SCOPES:
            with self._scope():
                self.write_all(node.children)
        else:
            self.write_all(node.children or [text_of(node)])

    @contextmanager
    def _scope(self) -> Iterator[None]:
        outer = dict(self._names)
        yield
        self._names = outer

    def _declare(self, name: str, role: str) -> str:
        self._declared[role] += 1
        self._names[name] = f"{role}{self._declared[role]}"
        return self._names[name]

    def _write_body(self, body: Node) -> None:
        with self._scope():
            self._write("{", *(parts_of(body) if body.type == "block" else [body]), "}")

    def _write_declarator(self, declarator: Node, java_type: JavaType, role: str) -> None:
        self._write(self._declare(text_of(field_of(declarator, "name")), role))
        if value := declarator.child_by_field_name("value"):
            creation = ["new", java_type.token] if value.type == "array_initializer" else []
            self._write("=", *creation, value)

    def _write_receiver(self, receiver: Node) -> str:
        """Writes what stands before a dot, and returns its name if it is a class."""
        text = text_of(receiver)
        named = _CLASS_NAME.fullmatch(text)
        if named and text.partition(".")[0] not in self._names:
            self._write(CLASS, ".")
            return named[1]
        self._write(receiver, ".")
        return ""

    def _on_identifier(self, node: Node) -> None:
        self._write(self._names.get(text_of(node), FIELD))

    def _on_local_variable_declaration(self, node: Node) -> None:
        for declarator in node.children_by_field_name("declarator"):
            java_type = declared_type(field_of(node, "type"), declarator)
            self._write(java_type.token)
            self._write_declarator(declarator, java_type, "var")
            self._write(";")

    def _on_if_statement(self, node: Node) -> None:
        self._write("if", field_of(node, "condition"))
        self._write_body(field_of(node, "consequence"))
        if alternative := node.child_by_field_name("alternative"):
            self._write("else")
            if alternative.type == "if_statement":
                self._write(alternative)
            else:
                self._write_body(alternative)

    def _on_while_statement(self, node: Node) -> None:
        self._write("while", field_of(node, "condition"))
        self._write_body(field_of(node, "body"))

    def _on_for_statement(self, node: Node) -> None:
        body = field_of(node, "body")
        with self._scope():
            for child in node.children[:-1]:
                if child.type != "local_variable_declaration":
                    self._write(child)
                    continue
                java_type = type_of(field_of(child, "type"))
                for index, declarator in enumerate(child.children_by_field_name("declarator")):
                    self._write("," if index else java_type.token)
                    self._write_declarator(declarator, java_type, "i")
                self._write(";")
            self._write_body(body)

    def _on_enhanced_for_statement(self, node: Node) -> None:
        self._write("for", "(", declared_type(field_of(node, "type"), node).token)
        place = len(self.tokens)
        self._write(":", field_of(node, "value"), ")")  # the element is not yet in scope here
        with self._scope():
            self.tokens.insert(place, self._declare(text_of(field_of(node, "name")), "elem"))
            self._write_body(field_of(node, "body"))

    def _on_method_invocation(self, node: Node) -> None:
        if receiver := node.child_by_field_name("object"):
            owner = self._write_receiver(receiver)
            self.components.add(f"{owner}.{text_of(field_of(node, 'name'))}")
        self._write(METHOD, field_of(node, "arguments"))

    def _on_field_access(self, node: Node) -> None:
        owner = self._write_receiver(field_of(node, "object"))
        self.components.add(f"{owner}.{text_of(field_of(node, 'field'))}")
        self._write(FIELD)

    def _on_method_reference(self, node: Node) -> None:
        target = node.children[0]
        is_class = _CLASS_NAME.fullmatch(text_of(target))
        self._write(CLASS if is_class else target, "::", METHOD)

    def _on_object_creation_expression(self, node: Node) -> None:
        self.components.add(f"new {type_of(field_of(node, 'type')).name}")
        self.write_all(node.children)

    def _on_array_creation_expression(self, node: Node) -> None:
        self.components.add("new []")
        java_type = type_of(field_of(node, "type"))
        dimensions = node.children_by_field_name("dimensions")
        if values := node.child_by_field_name("value"):
            self._write("new", java_type.array(text_of(dimensions[0]).count("[")).token, values)
        else:
            self._write("new", java_type.token, *dimensions)

    def _on_array_access(self, node: Node) -> None:
        self.components.add("[]")
        self.write_all(node.children)

    def _on_ternary_expression(self, node: Node) -> None:
        self.components.add("?:")
        self.write_all(node.children)

    def _on_cast_expression(self, node: Node) -> None:
        self.components.add(f"({type_of(field_of(node, 'type')).token})")
        self.write_all(node.children)

    def _on_binary_expression(self, node: Node) -> None:
        operator = field_of(node, "operator").type
        is_inequality = operator in ("<", "<=", ">", ">=")
        self.components.add("<" if is_inequality else operator)
        token = INEQUALITY if is_inequality else operator
        self._write(field_of(node, "left"), token, field_of(node, "right"))

    def _on_assignment_expression(self, node: Node) -> None:
        if operator := field_of(node, "operator").type.removesuffix("="):
            self.components.add(operator)
        self.write_all(node.children)

    def _on_unary_expression(self, node: Node) -> None:
        operator, operand = field_of(node, "operator").type, field_of(node, "operand")
        if operator == "-" and _LITERALS.get(operand.type) == NUMBER:
            self.components.add(f"-{text_of(operand)}")
            self._write(NUMBER)
        else:
            self.components.add("negate" if operator == "-" else operator)
            self._write(operator, operand)

    def _on_update_expression(self, node: Node) -> None:
        first, *_, last = node.children
        is_statement = node.parent and node.parent.type in ("expression_statement", "for_statement")
        self.write_all([last, first] if is_statement and last.is_named else node.children)

    def _on_lambda_expression(self, node: Node) -> None:
        parameters = field_of(node, "parameters")
        with self._scope():
            self._write("(")
            listed = [parameters] if parameters.type == "identifier" else parts_of(parameters)
            for index, parameter in enumerate(listed):
                if index:
                    self._write(",")
                name = text_of(parameter.child_by_field_name("name") or parameter)
                self._write(self._declare(name, "var"))
            self._write(")", "->", field_of(node, "body"))

    def _write_binding(self, node: Node) -> None:
        """Any other construct whose `name`, if it has one, declares a variable."""
        name = node.child_by_field_name("name")
        for child in node.children:
            self._write(self._declare(text_of(child), "var") if child == name else child)

    _on_catch_formal_parameter = _on_resource = _on_instanceof_expression = _write_binding
    _on_formal_parameter = _write_binding
