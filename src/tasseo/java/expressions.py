"""Turning expression nodes into resolved, typed expressions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from tasseo.java import library
from tasseo.java.declarations import Captures, Unit, child_of, dimensions_of
from tasseo.java.grouping import OPERATIONS, regrouped
from tasseo.java.literals import convert, fold, read_literal
from tasseo.java.model import COMPARISONS, Class, Expr, Method, Pattern, Statement, Variable
from tasseo.java.syntax import parts_of, text_of
from tasseo.java.types import BOOLEAN, INT, NULL, STRING, UNKNOWN, Type, promoted

_UNARY = {"-": "neg", "+": "pos", "~": "~", "!": "!"}
_LITERALS = frozenset(
    {
        *(f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary")),
        *(f"{base}_floating_point_literal" for base in ("decimal", "hex")),
        *("true", "false", "character_literal", "string_literal"),
    }
)


def bindings(condition: Expr | None, when: bool) -> list[Variable]:
    """The pattern variables that come into scope where the condition is true, or false."""
    if condition is None:
        return []
    if condition.op == "!":
        return bindings(condition.args[0], not when)
    if condition.op == ("&&" if when else "||"):
        return [variable for arg in condition.args for variable in bindings(arg, when)]
    return list(condition.bound) if condition.op == "instanceof" and when else []


class ExpressionReader(ABC):
    """Reads the expressions of one method, and lists each in `method.expressions`."""

    def __init__(self, unit: Unit, method: Method, captures: Captures) -> None:
        self.unit = unit
        self.method = method
        self.captures = captures
        self.scope = {parameter.name: parameter for parameter in method.parameters}
        self.local_types: ChainMap[str, Class | None] = ChainMap()
        self.depth = 0
        self._originals: dict[Node, Node] = {}

    @abstractmethod
    def lambda_body(self, node: Node) -> Statement: ...

    @abstractmethod
    def switch(self, node: Node, yields: bool) -> Statement: ...

    @abstractmethod
    def local_class(self, node: Node, supertype: Type | None = None) -> Class: ...

    @contextmanager
    def scoped(self, variables: Iterable[Variable] = ()) -> Iterator[None]:
        outer = self.scope
        self.scope = outer | {variable.name: variable for variable in variables}
        yield
        self.scope = outer

    def type_of(self, node: Node | None) -> Type:
        return self.unit.type_of(node, self.method.owner, self.local_types)

    def emit(self, expression: Expr) -> Expr:
        self.method.expressions.append(expression)
        return expression

    def expression(self, node: Node, expected: Type = UNKNOWN) -> Expr:
        if node.type in OPERATIONS:
            node, originals = regrouped(node)
            self._originals |= originals
        return self._read(node, expected)

    def _read(self, node: Node, expected: Type = UNKNOWN) -> Expr:
        node = self._originals.get(node, node)
        kind = node.type
        if kind == "identifier":
            return self.emit(self._name(text_of(node)))
        if kind in _LITERALS:
            value, type_ = read_literal(kind, text_of(node))
            return self.emit(
                Expr("literal" if value is not None else "unknown", type_, value=value)
            )
        self.depth += 1
        self.unit.check_depth(self.depth, node)
        if kind == "parenthesized_expression":
            found = self.expression(parts_of(node)[0])
        else:
            found = self.emit(self._compound(node, expected))
            if (target := found.target) and target.op == "local" and target.variable:
                target.variable.is_reassigned = True
        self.depth -= 1
        return found

    def _child(self, node: Node, name: str) -> Expr:
        read = self._read if node.type in OPERATIONS else self.expression
        return read(child_of(node, name))

    def _compound(self, node: Node, expected: Type) -> Expr:
        match node.type:
            case "method_invocation":
                return self._call(node)
            case "binary_expression":
                return self._binary(node)
            case "field_access":
                return self._field_access(node)
            case "array_access":
                array, index = self._child(node, "array"), self._child(node, "index")
                return Expr("index", array.type.element, (array, index))
            case "assignment_expression":
                target, value = self._child(node, "left"), self._child(node, "right")
                return Expr(child_of(node, "operator").type, target.type, (target, value))
            case "update_expression":
                target = self.expression(parts_of(node)[0])
                first, last = node.children[0].type, node.children[-1].type
                return Expr(
                    f"{first}x" if first in ("++", "--") else f"x{last}", target.type, (target,)
                )
            case "unary_expression":
                op, operand = _UNARY[child_of(node, "operator").type], self._child(node, "operand")
                type_ = BOOLEAN if op == "!" else promoted(operand.type)
                return Expr(op, type_, (operand,), fold(op, type_, (operand,)))
            case "cast_expression":
                type_, operand = self.type_of(child_of(node, "type")), self._child(node, "value")
                return Expr("cast", type_, (operand,), fold("cast", type_, (operand,)))
            case "ternary_expression":
                return self._ternary(node)
            case "null_literal":
                return Expr("literal", NULL)
            case "this" | "super":
                return _this(self.method.owner, as_super=node.type == "super")
            case "object_creation_expression":
                return self._new(node)
            case "array_creation_expression":
                return self._new_array(node)
            case "array_initializer":
                elements = [self.expression(each, expected.element) for each in parts_of(node)]
                return Expr("{}", expected, tuple(elements))
            case "instanceof_expression":
                subject = self._child(node, "left")
                pattern = self.pattern(node.child_by_field_name("pattern") or node)
                bound = pattern.variables
                return Expr("instanceof", BOOLEAN, (subject,), bound=bound, pattern=pattern)
            case "lambda_expression":
                return self._lambda(node)
            case "switch_expression":
                return Expr("switch", body=self.switch(node, yields=True))
            case "method_reference":
                holder = parts_of(node)[0]
                is_value = "type" not in holder.type
                args = (self.expression(holder),) if is_value else ()
                return Expr("unknown", args=args, name=text_of(node.children[-1]))
        return Expr("unknown")

    def _name(self, name: str) -> Expr:
        variable = self.scope.get(name)
        for around in self.method.owner.outwards() if variable is None else ():
            if field := around.find_field(name):
                receiver = self.emit(_this(around)) if field.role == "field" else None
                return _field(field, receiver)
            if variable := self.captures.get(around, {}).get(name):
                break
        if variable is not None:
            return Expr("local", variable.type, value=variable.constant, variable=variable)
        declaration = self.unit.find_class(name, self.method.owner, self.local_types)
        if declaration is not None or (name[:1].isupper() and not name.isupper()):
            return Expr("class", Type(name, declaration=declaration), name=name)
        return Expr("field", name=name)

    def _field_access(self, node: Node) -> Expr:
        owner = self._child(node, "object")
        name = text_of(child_of(node, "field"))
        declaration = owner.type.declaration if not owner.type.dimensions else None
        if name == "length" and owner.type.dimensions:
            return Expr("length", INT, (owner,))
        if declaration is not None and len(parts_of(node)) == 2:
            if name == "this":
                return _this(declaration)
            variable = declaration.find_field(name)
            if variable is not None and (variable.role == "field" or owner.op != "call"):
                return _field(variable, owner if variable.role == "field" else None)
            if name in declaration.members:
                return Expr("class", Type(name, declaration=declaration.members[name]), name=name)
        elif owner.op == "class" and (owner.name, name) in library.CONSTANTS:
            value, type_ = library.CONSTANTS[owner.name, name]
            return Expr("literal", type_, value=value)
        return Expr("field", name=name, receiver=owner)

    def _binary(self, node: Node) -> Expr:
        op = child_of(node, "operator").type
        left = self._child(node, "left")
        if op in ("&&", "||") and (bound := bindings(left, op == "&&")):
            with self.scoped(bound):
                right = self._child(node, "right")
        else:
            right = self._child(node, "right")
        if (
            op in COMPARISONS
            or op in ("&&", "||")
            or (op in ("&", "|", "^") and left.type.unboxed == BOOLEAN)
        ):
            type_ = BOOLEAN
        elif op == "+" and STRING in (left.type, right.type):
            type_ = STRING
        else:
            is_shift = op in ("<<", ">>", ">>>")
            type_ = promoted(left.type) if is_shift else promoted(left.type, right.type)
        return Expr(op, type_, (left, right), fold(op, type_, (left, right)))

    def _ternary(self, node: Node) -> Expr:
        condition = self._child(node, "condition")
        with self.scoped(bindings(condition, True)):
            then = self._child(node, "consequence")
        with self.scoped(bindings(condition, False)):
            otherwise = self._child(node, "alternative")
        args, type_ = (condition, then, otherwise), _common_type(then, otherwise)
        return Expr("?:", type_, args, fold("?:", type_, args))

    def arguments(self, node: Node) -> tuple[Expr, ...]:
        arguments = node.child_by_field_name("arguments")
        return tuple([self.expression(each) for each in parts_of(arguments)]) if arguments else ()

    def _call(self, node: Node) -> Expr:
        name = text_of(child_of(node, "name"))
        holder = node.child_by_field_name("object")
        receiver = self.expression(holder) if holder else None
        args = self.arguments(node)
        callee = None
        if receiver is None:
            for around in self.method.owner.outwards():
                if named := _methods_named(around, name):
                    callee = choose_overload(named, args)
                    if not all(method.is_static for method in ([callee] if callee else named)):
                        receiver = self.emit(_this(around))
                    break
        elif receiver.type.declaration is not None and not receiver.type.dimensions:
            callee = choose_overload(_methods_named(receiver.type.declaration, name), args)
        if callee is not None:
            type_ = callee.result
        else:
            type_ = library.result_type(receiver, name, args) if receiver else UNKNOWN
        return Expr("call", type_, args, name=name, receiver=receiver, method=callee)

    def _new(self, node: Node) -> Expr:
        first, *_, last = parts_of(node)
        written = child_of(node, "type")
        is_qualified = node.children[0].type != "new"
        outer = self.expression(first) if is_qualified else None
        type_ = self.type_of(written)
        args = self.arguments(node)
        constructor = constructor_of(type_.declaration, args)
        if last.type == "class_body":
            self.local_class(last, type_)
        return Expr("new", type_, args, receiver=outer, method=constructor)

    def _new_array(self, node: Node) -> Expr:
        type_ = self.type_of(child_of(node, "type")).array(dimensions_of(node))
        if initializer := node.child_by_field_name("value"):
            return self._compound(initializer, type_)
        sizes = [
            self.expression(parts_of(each)[-1])
            for each in node.children_by_field_name("dimensions")
            if each.type == "dimensions_expr"
        ]
        return Expr("new[]", type_, tuple(sizes))

    def _lambda(self, node: Node) -> Expr:
        header = child_of(node, "parameters")
        if header.type == "formal_parameters":
            parameters = self.unit.parameters_of(header, self.method.owner, self.local_types)
        else:
            names = parts_of(header) if header.type == "inferred_parameters" else [header]
            parameters = [Variable(text_of(name), UNKNOWN, "parameter") for name in names]
        with self.scoped(parameters):
            body = self.lambda_body(child_of(node, "body"))
        return Expr("lambda", bound=tuple(parameters), body=body)

    def pattern(self, node: Node) -> Pattern:
        """The pattern of a `case`, of a record's component, or at the end of an `instanceof`."""
        parts = parts_of(node)
        if node.type == "record_pattern":
            components = tuple(map(self.pattern, parts_of(parts[-1])))
            return Pattern(self.type_of(parts[0]), components=components)
        if node.type == "instanceof_expression":
            written, name = child_of(node, "right"), node.child_by_field_name("name")
        elif len(parts) >= 2:
            written, name = parts[-2:]
        else:
            return Pattern(None)
        type_ = None if text_of(written) == "var" else self.type_of(written)
        return Pattern(type_, Variable(text_of(name), type_ or UNKNOWN, "local") if name else None)


def _common_type(first: Expr, second: Expr) -> Type:
    """The type of a `?:` with these branches (JLS 15.25)."""
    if first.type == second.type:
        return first.type
    for one, other in ((first, second), (second, first)):
        own = one.type.unboxed
        if other.type == NULL and not one.type.is_primitive:
            return one.type
        fits = other.type == INT and other.value is not None and own.is_integral
        if fits and convert(other.value, own) == other.value:
            return own
        if own == other.type or (own, other.type.unboxed) == (Type("short"), Type("byte")):
            return own
    return promoted(first.type, second.type)


def _this(class_: Class, as_super: bool = False) -> Expr:
    if as_super:
        parent = class_.superclass
        return Expr(
            "this", Type(parent.name, declaration=parent) if parent else UNKNOWN, name="super"
        )
    return Expr("this", Type(class_.name, declaration=class_))


def _field(variable: Variable, receiver: Expr | None) -> Expr:
    value = variable.constant if receiver is None or receiver.op == "this" else None
    return Expr("field", variable.type, (), value, variable.name, variable, receiver)


def _methods_named(class_: Class, name: str) -> list[Method]:
    """The methods of that name, less those that a subclass overrides."""
    found: dict[str, Method] = {}
    for ancestor in class_.ancestry():
        for method in ancestor.methods:
            if method.name == name and method.kind == "method":
                found.setdefault(method.signature, method)
    return list(found.values())


def constructor_of(class_: Class | None, args: tuple[Expr, ...]) -> Method | None:
    methods = class_.methods if class_ else []
    return choose_overload([method for method in methods if method.kind == "constructor"], args)


def choose_overload(methods: list[Method], args: tuple[Expr, ...]) -> Method | None:
    """The only method that takes this many arguments, or the one of exactly these types."""
    fitting = [
        method
        for method in methods
        if len(args) == len(method.parameters)
        or (method.is_variadic and len(args) >= len(method.parameters) - 1)
    ]
    if len(fitting) > 1:
        types = [(arg.type.name, arg.type.dimensions) for arg in args]
        fitting = [
            method
            for method in fitting
            if types == [(each.type.name, each.type.dimensions) for each in method.parameters]
        ]
    return fitting[0] if len(fitting) == 1 else None
