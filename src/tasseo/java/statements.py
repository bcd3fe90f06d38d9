"""Turning the bodies of a file's methods into statements, with their scopes."""

from __future__ import annotations

from collections import ChainMap
from typing import Literal

from tree_sitter import Node

from tasseo.java import flow
from tasseo.java.declarations import (
    CLASS_KINDS,
    Captures,
    LocalTypes,
    Unit,
    child_of,
    dimensions_of,
    members_of,
    modifiers_of,
    type_parameters_of,
)
from tasseo.java.expressions import ExpressionReader, bindings, constructor_of
from tasseo.java.literals import convert
from tasseo.java.model import (
    Assert,
    Block,
    Case,
    Class,
    Declare,
    Evaluate,
    Expr,
    If,
    Jump,
    Loop,
    Method,
    Statement,
    Switch,
    Try,
    Variable,
)
from tasseo.java.syntax import parts_of, text_of
from tasseo.java.types import UNKNOWN, VOID, Type

_LOOPS: dict[str, Literal["while", "do", "for", "each"]] = {
    "while_statement": "while",
    "do_statement": "do",
    "for_statement": "for",
    "enhanced_for_statement": "each",
}


def read_bodies(
    unit: Unit, classes: list[Class], captures: Captures, local: LocalTypes, depth: int = 0
) -> None:
    """Reads the code of the classes. Initialisers go first, since they define the constants."""
    for class_ in classes:
        for is_static in (True, False):
            name = "<clinit>" if is_static else "<init>"
            modifiers = frozenset({"static"} if is_static else ())
            method = Method(name, "initializer", class_, class_.node, modifiers, [], VOID)
            _Reader(unit, method, captures, local, depth).read_initializers()
            class_.methods += [method] if method.expressions or method.loops else []
    for class_ in classes:
        for method in class_.methods:
            body = method.node.child_by_field_name("body")
            if method.kind != "initializer" and body and unit.is_intact(method.node):
                _Reader(unit, method, captures, local, depth).read_body(body)


class _Reader(ExpressionReader):
    def __init__(
        self, unit: Unit, method: Method, captures: Captures, local: LocalTypes, depth: int
    ) -> None:
        super().__init__(unit, method, captures)
        self.local_types = ChainMap(dict.fromkeys(type_parameters_of(method.node)), dict(local))
        self.depth = depth
        self.returns = method.returns

    def read_body(self, node: Node) -> None:
        self.method.body = self._block(node)
        self.method.falls_off_end = flow.analyse(self.method.body)

    def read_initializers(self) -> None:
        class_, is_static = self.method.owner, self.method.is_static
        statements: list[Statement] = []
        for member in members_of(class_):
            if not self.unit.is_intact(member):
                continue
            if member.type == ("static_initializer" if is_static else "block"):
                statements.append(self._block(parts_of(member)[0] if is_static else member))
            elif member.type == "enum_constant" and is_static:
                statements.append(self._enum_constant(member))
            elif member.type in ("field_declaration", "constant_declaration"):
                for declarator in member.children_by_field_name("declarator"):
                    field = class_.fields[text_of(child_of(declarator, "name"))]
                    if field.initializer and (field.role == "static") == is_static:
                        assignment = self._initialize(field, declarator, field.initializer)
                        statements.append(Evaluate(declarator, assignment))
        self.method.body = Block(class_.node, statements)
        self.method.falls_off_end = flow.analyse(self.method.body)

    def _enum_constant(self, node: Node) -> Statement:
        class_ = self.method.owner
        type_, args = Type(class_.name, declaration=class_), self.arguments(node)
        value = self.emit(Expr("new", type_, args, method=constructor_of(class_, args)))
        if body := node.child_by_field_name("body"):
            self.local_class(body, type_)
        target = self.expression(child_of(node, "name"))
        return Evaluate(node, self.emit(Expr("=", type_, (target, value))))

    def _initialize(self, variable: Variable, declarator: Node, initializer: Node) -> Expr:
        value = self.expression(initializer, variable.type)
        if variable.type.name == "var":
            variable.type = value.type
        target = self.expression(child_of(declarator, "name"))
        if "final" in variable.modifiers:
            variable.constant = convert(value.value, variable.type)
        return self.emit(Expr("=", variable.type, (target, value)))

    def local_class(self, node: Node, supertype: Type | None = None) -> Class:
        classes = self.unit.declare_class(node, self.method.owner, is_local=True)
        class_ = classes[0]
        if supertype is None:
            self.local_types[class_.name] = class_
        else:
            class_.superclass = supertype.declaration
            class_.has_unseen_supertype = supertype.declaration is None
        self.captures[class_] = dict(self.scope)
        self.unit.declare_members(classes, self.local_types)
        read_bodies(self.unit, classes, self.captures, self.local_types, self.depth)
        return class_

    def lambda_body(self, node: Node) -> Statement:
        returns, self.returns = self.returns, []
        is_block = node.type == "block"
        body = self._block(node) if is_block else Jump(node, "return", self.expression(node))
        self.returns = returns
        return body

    def _block(self, node: Node) -> Block:
        self.local_types = self.local_types.new_child()
        with self.scoped():
            block = Block(node, self._sequence(parts_of(node)))
        self.local_types = self.local_types.parents
        return block

    def _sequence(self, nodes: list[Node]) -> list[Statement]:
        statements: list[Statement] = []
        for node in nodes:
            if node.type == "local_variable_declaration":
                statements += self._declare(node, node.children_by_field_name("declarator"))
            elif node.type in CLASS_KINDS:
                self.local_class(node)
            else:
                statements.append(self._statement(node))
        return statements

    def _declare(self, node: Node, declarators: list[Node]) -> list[Statement]:
        type_, modifiers = self.type_of(child_of(node, "type")), modifiers_of(node)
        statements: list[Statement] = []
        for declarator in declarators:
            name = text_of(child_of(declarator, "name"))
            variable = Variable(name, type_.array(dimensions_of(declarator)), "local", modifiers)
            self.scope[name] = variable
            value = declarator.child_by_field_name("value")
            assignment = self._initialize(variable, declarator, value) if value else None
            statements.append(Declare(node, variable, assignment))
        return statements

    def _statement(self, node: Node, labels: tuple[str, ...] = ()) -> Statement:
        self.depth += 1
        self.unit.check_depth(self.depth, node)
        is_loop = node.type in _LOOPS
        statement = self._loop(node, labels) if is_loop else self._simple(node, labels)
        self.depth -= 1
        return statement

    def _simple(self, node: Node, labels: tuple[str, ...]) -> Statement:
        if node.type == "block":
            return self._block(node)
        if node.type == "if_statement":
            return self._if(node)
        parts = parts_of(node)
        match node.type:
            case "expression_statement" if parts[0].type == "switch_expression":
                return self.switch(parts[0], yields=False)
            case "expression_statement":
                return Evaluate(node, self.expression(parts[0]))
            case "return_statement":
                jump = Jump(node, "return", self.expression(parts[0]) if parts else None)
                self.returns.append(jump)
                return jump
            case "throw_statement":
                return Jump(node, "throw", self.expression(parts[0]))
            case "yield_statement":
                return Jump(node, "yield", self.expression(parts[0]))
            case "break_statement":
                return Jump(node, "break", label=text_of(parts[0]) if parts else None)
            case "continue_statement":
                return Jump(node, "continue", label=text_of(parts[0]) if parts else None)
            case "labeled_statement":
                label = text_of(parts[0])
                inner = [self._statement(part, (*labels, label)) for part in parts[1:]]
                return Block(node, inner, label)
            case "switch_expression":
                return self.switch(node, yields=False)
            case "try_statement" | "try_with_resources_statement":
                return self._try(node)
            case "assert_statement":
                condition = self.expression(parts[0])
                return Assert(node, condition, self.expression(parts[1]) if parts[1:] else None)
            case "synchronized_statement":
                lock = Evaluate(node, self.expression(parts[0]))
                return Block(node, [lock, self._block(parts[-1])])
            case "explicit_constructor_invocation":
                name, owner = child_of(node, "constructor").type, self.method.owner
                args = self.arguments(node)
                callee = constructor_of(owner if name == "this" else owner.superclass, args)
                return Evaluate(node, self.emit(Expr("call", VOID, args, name=name, method=callee)))
        return Block(node, [])

    def _if(self, node: Node) -> If:
        condition = self.expression(child_of(node, "condition"))
        alternative = node.child_by_field_name("alternative")
        with self.scoped(bindings(condition, True)):
            then = self._statement(child_of(node, "consequence"))
        with self.scoped(bindings(condition, False)):
            otherwise = self._statement(alternative) if alternative else None
        # A branch that cannot complete leaves the other's pattern variables in scope.
        for branch, when in ((then, False), (otherwise, True)):
            bound = bindings(condition, when)
            if bound and branch is not None and not flow.analyse(branch):
                self.scope |= {variable.name: variable for variable in bound}
        return If(node, condition, then, otherwise)

    def _loop(self, node: Node, labels: tuple[str, ...]) -> Loop:
        expressions = self.method.expressions
        first = len(expressions)
        loop = Loop(node, _LOOPS[node.type], Block(node, []), labels=labels)
        self.method.loops.append(loop)
        with self.scoped():
            self._loop_header(loop)
            first_repeated = len(expressions)
            condition = node.child_by_field_name("condition")
            if condition is not None and loop.kind != "do":
                loop.condition = self.expression(condition)
            with self.scoped(bindings(loop.condition, True)):
                loop.readable = dict(self.scope)
                loop.body = self._statement(child_of(node, "body"))
                loop.updates = [self.expression(e) for e in node.children_by_field_name("update")]
            if condition is not None and loop.kind == "do":
                loop.condition = self.expression(condition)
        loop.expressions, loop.repeated = expressions[first:], expressions[first_repeated:]
        if (bound := bindings(loop.condition, False)) and not flow.breaks_out(loop.body):
            self.scope |= {variable.name: variable for variable in bound}
        return loop

    def _loop_header(self, loop: Loop) -> None:
        node = loop.node
        if loop.kind == "each":
            loop.items = self.expression(child_of(node, "value"))
            type_ = self.type_of(child_of(node, "type")).array(dimensions_of(node))
            type_ = loop.items.type.element if type_.name == "var" else type_
            loop.item = Variable(text_of(child_of(node, "name")), type_, "local")
            self.scope[loop.item.name] = loop.item
        for part in node.children_by_field_name("init"):
            if part.type == "local_variable_declaration":
                loop.setup += self._sequence([part])
            else:
                loop.setup.append(Evaluate(part, self.expression(part)))

    def switch(self, node: Node, yields: bool) -> Switch:
        subject = self.expression(child_of(node, "condition"))
        with self.scoped():
            cases = [self._case(each, yields) for each in parts_of(child_of(node, "body"))]
        return Switch(node, subject, cases)

    def _case(self, node: Node, yields: bool) -> Case:
        case = Case([], False, [], [], None, [])
        parts, outer = parts_of(node), dict(self.scope)
        for label in (part for part in parts if part.type == "switch_label"):
            case.is_default |= not parts_of(label)
            for part in parts_of(label):
                if part.type == "pattern":
                    case.patterns.append(self.pattern(parts_of(part)[0]))
                    case.bound += case.patterns[-1].variables
                    self.scope |= {variable.name: variable for variable in case.bound}
                elif part.type == "guard":
                    case.guard = self.expression(parts_of(part)[0])
                    case.bound += bindings(case.guard, True)
                    self.scope |= {variable.name: variable for variable in case.bound}
                elif text_of(part) == "default":
                    case.is_default = True
                elif part.type == "identifier" and not self._is_constant(text_of(part)):
                    case.labels.append(Expr("unknown", name=text_of(part)))  # of an enum
                else:
                    case.labels.append(self.expression(part))
        body = [part for part in parts if part.type != "switch_label"]
        is_arrow = node.type == "switch_rule"
        if is_arrow and yields and body[0].type == "expression_statement":
            case.statements = [Jump(body[0], "yield", self.expression(parts_of(body[0])[0]))]
        else:
            case.statements = self._sequence(body)
            case.statements += [Jump(node, "break")] if is_arrow and not yields else []
        # Its locals stay in scope in the cases below, and its pattern variables do not.
        declared = [each.variable for each in case.statements if isinstance(each, Declare)]
        self.scope = outer | {variable.name: variable for variable in declared}
        return case

    def _is_constant(self, name: str) -> bool:
        return self._name(name).value is not None

    def _try(self, node: Node) -> Try:
        resources: list[Statement] = []
        with self.scoped():
            header = node.child_by_field_name("resources")
            for resource in parts_of(header) if header else ():
                if resource.child_by_field_name("type"):
                    resources += self._declare(resource, [resource])
                else:
                    resources.append(Evaluate(resource, self.expression(parts_of(resource)[0])))
            statement = Try(node, resources, self._block(child_of(node, "body")), [], None)
        for clause in parts_of(node):
            if clause.type == "catch_clause":
                name = child_of(parts_of(clause)[0], "name")
                caught = Variable(text_of(name), UNKNOWN, "local")
                named = next(p for p in parts_of(parts_of(clause)[0]) if p.type == "catch_type")
                statement.caught[caught] = tuple(map(self.type_of, parts_of(named)))
                with self.scoped([caught]):
                    statement.catches.append((caught, self._block(child_of(clause, "body"))))
            elif clause.type == "finally_clause":
                statement.cleanup = self._block(parts_of(clause)[0])
        return statement
