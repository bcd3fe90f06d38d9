"""Turning expression nodes into resolved, typed expressions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace

from tree_sitter import Node

from tasseo.java.declarations import Unit, child_of, dimensions_of, member_of
from tasseo.java.grouping import OPERATIONS, regrouped
from tasseo.java.headers import parameters_of
from tasseo.java.literals import convert, fold, promoted, read_literal
from tasseo.java.members import lambda_parameters, methods_named, superclass_of
from tasseo.java.model import (
    BOOLEAN,
    COMPARISONS,
    INT,
    NULL,
    STRING,
    UNKNOWN,
    VOID,
    Class,
    Expr,
    Method,
    Pattern,
    Statement,
    Type,
    Variable,
)
from tasseo.java.names import Names, class_name, this
from tasseo.java.subtypes import class_of, is_same, is_same_class, own_type, type_of_class
from tasseo.java.syntax import parts_of, text_of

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


class ExpressionReader(Names, ABC):
    """Reads the expressions of one method."""

    def __init__(self, unit: Unit, method: Method) -> None:
        super().__init__(unit, method)
        self.depth = 0
        self.yielded: list[Expr] | None = None  # by the innermost switch expression
        self._originals: dict[Node, Node] = {}

    @abstractmethod
    def lambda_body(self, node: Node) -> Statement: ...

    @abstractmethod
    def switch(self, node: Node, yields: bool) -> Statement: ...

    @abstractmethod
    def local_class(self, node: Node, supertype: Type | None = None) -> Class: ...

    def expression(self, node: Node, expected: Type = UNKNOWN) -> Expr:
        if node.type in OPERATIONS:
            node, originals = regrouped(node)
            if originals is None:
                self.doubt("the parser may group an expression otherwise than Java does")
            self._originals |= originals or {}
        return self._read(node, expected)

    def _read(self, node: Node, expected: Type = UNKNOWN) -> Expr:
        node = self._originals.get(node, node) if self._originals else node
        kind = node.type
        if kind == "identifier":
            name = text_of(node)
            return self.emit(self.variable(name) or _unresolved(name))
        if kind in _LITERALS:
            value, type_ = read_literal(kind, text_of(node))
            op = "literal" if value is not None else "unknown"
            return self.emit(Expr(op, type_, value=value, may_be_constant=value is None))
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
                return _operation(op, type_, (operand,))
            case "cast_expression":
                written = node.children_by_field_name("type")
                type_ = self.type_of(written[0]) if len(written) == 1 else UNKNOWN
                return _operation("cast", type_, (self._child(node, "value"),))
            case "ternary_expression":
                return self._ternary(node)
            case "null_literal":
                return Expr("literal", NULL)
            case "this":
                return this(self.method.owner)
            case "super":
                return self._super()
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
                return self._lambda(node, expected)
            case "switch_expression":
                outer, results = self.yielded, list[Expr]()
                self.yielded = results
                body = self.switch(node, yields=True)
                self.yielded = outer
                return Expr("switch", _shared_type(results), body=body)
            case "method_reference":
                return self._method_reference(node)
            case "class_literal":
                named = self.type_of(parts_of(node)[0])
                named = Type("Void") if named == VOID else named.boxed
                return Expr("unknown", Type("Class", (named,)))
            case "template_expression":
                self.unit.doubt = "a string template may hide code here"
        self.doubt("an expression is of a kind that is not read")
        return Expr("unknown")

    def _qualifier(self, node: Node) -> Expr:
        """What stands before a dot: an object, or a class."""
        return self._settled(self._ambiguous(node))

    def _ambiguous(self, node: Node) -> Expr | list[str]:
        """The same, or the words of what may yet turn out to be a package (JLS 6.5.2)."""
        if node.type == "identifier":
            name = text_of(node)
            found = self.variable(name) or self.class_named(name)
            return self.emit(found) if found else [name]
        if node.type != "field_access" or not _is_plain_access(node):
            return self.expression(node)
        self.depth += 1
        self.unit.check_depth(self.depth, node)
        owner, name = self._ambiguous(child_of(node, "object")), text_of(child_of(node, "field"))
        self.depth -= 1
        if isinstance(owner, Expr):
            return self.emit(self.member(owner, name, is_qualifier=True))
        type_ = self.unit.in_package(".".join(owner), name)
        return self.emit(class_name(type_)) if type_ else [*owner, name]

    def _settled(self, owner: Expr | list[str]) -> Expr:
        if isinstance(owner, Expr):
            return owner
        found = self.emit(_unresolved(owner[0]))
        for name in owner[1:]:
            found = self.emit(self.member(found, name, is_qualifier=True))
        return found

    def _receiver(self, node: Node) -> Expr | None:
        """The object of a field access or a call, which may be `Interface.super`."""
        holder = node.child_by_field_name("object")
        owner = self._qualifier(holder) if holder else None
        if owner is None or not any(each.type == "super" for each in parts_of(node)[1:2]):
            return owner
        named = class_of(owner.type)
        if named is self.method.owner:
            return self.emit(self._super())
        if named is not None and named.is_interface:
            return self.emit(Expr("this", owner.type, name="super"))
        self.doubt("`super` is that of a class around this one, or of one out of view")
        return self.emit(Expr("unknown", args=(self.emit(this(self.method.owner)),)))

    def _super(self) -> Expr:
        parent = self.method.owner.superclass
        is_class = parent is not None and not parent.is_interface
        return Expr("this", type_of_class(parent) if parent and is_class else UNKNOWN, name="super")

    def _field_access(self, node: Node) -> Expr:
        owner, name = self._receiver(node), text_of(child_of(node, "field"))
        if owner is None:
            return Expr("unknown")
        if name == "this" and owner.type.declaration is not None:
            return this(owner.type.declaration)
        return self.member(owner, name, is_qualifier=False)

    def _method_reference(self, node: Node) -> Expr:
        holder, name = parts_of(node)[0], text_of(node.children[-1])
        args = (self._qualifier(holder),) if "type" not in holder.type else ()
        class_ = class_of(self.holder(args[0]) if args else self.type_of(holder))
        named = class_ and (class_.declared(name) if name == "new" else methods_named(class_, name))
        candidates = tuple([each for each in named or () if not each.owner.is_library])
        return Expr("unknown", args=args, name=name, candidates=candidates)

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
            or (op in ("&", "|", "^") and BOOLEAN in (left.type.unboxed, right.type.unboxed))
        ):
            type_ = BOOLEAN
        elif op == "+" and STRING in (left.type, right.type):
            type_ = STRING
        else:
            is_shift = op in ("<<", ">>", ">>>")
            type_ = promoted(left.type) if is_shift else promoted(left.type, right.type)
        return _operation(op, type_, (left, right))

    def _ternary(self, node: Node) -> Expr:
        condition = self._child(node, "condition")
        with self.scoped(bindings(condition, True)):
            then = self._child(node, "consequence")
        with self.scoped(bindings(condition, False)):
            otherwise = self._child(node, "alternative")
        return _operation("?:", _common_type(then, otherwise), (condition, then, otherwise))

    def arguments(self, node: Node) -> tuple[Expr, ...]:
        arguments = node.child_by_field_name("arguments")
        return tuple([self.expression(each) for each in parts_of(arguments)]) if arguments else ()

    def _call(self, node: Node) -> Expr:
        name, receiver = text_of(child_of(node, "name")), self._receiver(node)
        if name in ("this", "super"):  # after other statements, where the parser sees a method
            return self.chaining(name, receiver, node)
        written = node.child_by_field_name("type_arguments")
        types = [self.type_of(each) for each in parts_of(written)] if written else []
        nodes = parts_of(child_of(node, "arguments"))
        args = [Expr("lambda" if each.type == "lambda_expression" else "unknown") for each in nodes]
        for position, each in enumerate(nodes):
            target = UNKNOWN
            if args[position].op == "lambda":  # its parameters' types come from what is read so far
                target = self.resolve(receiver, name, args, types)[0].lambda_target(position)
            args[position] = self.expression(each, target)
        return self.call(receiver, name, tuple(args), types)

    def chaining(self, name: str, outer: Expr | None, node: Node) -> Expr:
        """A constructor's `this(...)` or `super(...)`."""
        args, owner = self.arguments(node), self.method.owner
        type_ = own_type(owner) if name == "this" else superclass_of(owner)
        found = self.construct(type_, args, is_on_super=True)
        return found.applied_to(Expr("call", VOID, args, name=name, receiver=outer))

    def _new(self, node: Node) -> Expr:
        first, *_, last = parts_of(node)
        written = child_of(node, "type")
        outer = self.expression(first) if node.children[0].type != "new" else None
        type_ = self.type_of(written)
        if outer is not None:
            name = type_.name.rpartition(".")[2]
            inner = member_of(outer.type, name) or Type(name, is_unseen=True)
            type_ = replace(inner, arguments=type_.arguments)
        return self.creation(type_, self.arguments(node), outer, last)

    def creation(self, type_: Type, args: tuple[Expr, ...], outer: Expr | None, last: Node) -> Expr:
        """A new object, which is of an anonymous class if the `last` node is the body of one."""
        is_anonymous = last.type == "class_body"
        found = self.construct(type_, args, is_on_super=is_anonymous)
        if is_anonymous:
            type_ = Type(type_.name, declaration=self.local_class(last, type_))
        return found.applied_to(Expr("new", type_, args, receiver=outer))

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

    def _lambda(self, node: Node, target: Type) -> Expr:
        header = child_of(node, "parameters")
        if header.type == "formal_parameters":
            parameters = parameters_of(self.unit, header, self.method.owner, self.local_types)
        else:
            names = parts_of(header) if header.type == "inferred_parameters" else [header]
            parameters = [Variable(text_of(name), UNKNOWN, "parameter") for name in names]
            for parameter, type_ in zip(parameters, lambda_parameters(target), strict=False):
                parameter.type = type_
        with self.scoped(parameters):
            body = self.lambda_body(child_of(node, "body"))
        return Expr("lambda", bound=tuple(parameters), body=body)

    def pattern(self, node: Node) -> Pattern:
        """The pattern of a `case`, of a record's component, or at the end of an `instanceof`."""
        parts = parts_of(node)
        if node.type == "pattern":
            return self.pattern(parts[0])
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


def _unresolved(name: str) -> Expr:
    """A field that is inherited or imported from out of view."""
    return Expr("field", name=name, may_be_constant=True)


def _is_plain_access(node: Node) -> bool:
    parts = parts_of(node)
    return len(parts) == 2 and parts[1].type == "identifier"


def _operation(op: str, type_: Type, args: tuple[Expr, ...]) -> Expr:
    """One that is a constant expression if its operands are (JLS 15.29)."""
    found = Expr(op, type_, args)
    if all(arg.value is not None or arg.may_be_constant for arg in args):
        found.value = fold(op, type_, args)
        is_plain = type_.is_primitive or type_ in (STRING, UNKNOWN)
        found.may_be_constant = found.value is None and is_plain
    return found


def _common_type(first: Expr, second: Expr) -> Type:
    """The type of a `?:` with these branches (JLS 15.25)."""
    if is_same_class(first.type, second.type) or _is_inferred(first) or _is_inferred(second):
        return _shared_type([first, second])
    for one, other in ((first, second), (second, first)):
        own = one.type.unboxed
        if other.type == NULL:
            return _shared_type([one, other])
        if other.type == INT and own.name in ("byte", "short", "char") and own.is_primitive:
            if other.may_be_constant:
                return UNKNOWN
            if other.value is not None and convert(other.value, own) == other.value:
                return own
        if own == other.type or (own, other.type.unboxed) == (Type("short"), Type("byte")):
            return own
    return promoted(first.type, second.type)


def _shared_type(results: list[Expr]) -> Type:
    """The type that they all have. Otherwise it is for the context to say."""
    first, *others = [each.type for each in results if each.type != NULL] or [NULL]
    if not results or not all(is_same_class(first, each) for each in others):
        return UNKNOWN
    if first.is_primitive and len(others) + 1 < len(results):
        return UNKNOWN
    return first if all(is_same(first, each) for each in others) else replace(first, arguments=())


def _is_inferred(call: Expr) -> bool:
    """Whether the context has a say in its type. A `?:` then does not unbox it."""
    callees = [each for each in (call.method, call.library, *call.candidates) if each]
    return any(each.result.variable in each.type_parameters.values() for each in callees)
