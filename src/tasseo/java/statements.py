"""Turning the bodies of a file's methods into statements, with their scopes."""

from __future__ import annotations

import re
from typing import Literal

from tree_sitter import Node

from tasseo.java import flow
from tasseo.java.annotations import unknown_annotations
from tasseo.java.code import walk
from tasseo.java.declarations import (
    CLASS_KINDS,
    FIELD_KINDS,
    Unit,
    child_of,
    dimensions_of,
    members_of,
    modifiers_of,
)
from tasseo.java.expressions import ExpressionReader, bindings
from tasseo.java.headers import declare_class, is_inferred
from tasseo.java.literals import convert
from tasseo.java.model import (
    STRING,
    UNKNOWN,
    VOID,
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
    Pattern,
    Statement,
    Switch,
    Try,
    Type,
    Variable,
)
from tasseo.java.names import this
from tasseo.java.overloads import full_type
from tasseo.java.subtypes import element_type, type_of_class
from tasseo.java.syntax import descendants, parts_of, text_of

_COMMA = re.compile(rb"(?:\s|//.*|/\*(?s:.*?)\*/)*+,")
_LOOPS: dict[str, Literal["while", "do", "for", "each"]] = {
    "while_statement": "while",
    "do_statement": "do",
    "for_statement": "for",
    "enhanced_for_statement": "each",
}


# Syntax that no constant expression has.
_NEVER_CONSTANT = frozenset(
    {"method_invocation", "method_reference", "this", "super", "null_literal", "array_access"}
    | {f"{kind}_expression" for kind in ("object_creation", "array_creation", "switch", "lambda")}
)


def read_bodies(unit: Unit, classes: list[Class], depth: int = 0) -> None:
    """Reads the code of the classes, their initialisers first."""
    methods = [method for class_ in classes for method in class_.methods]
    for method in sorted(methods, key=lambda each: each.kind != "initializer"):
        if method.kind == "initializer":
            _Reader(unit, method, depth).read_initializers()
        elif (body := method.node.child_by_field_name("body")) and unit.is_intact(method.node):
            _Reader(unit, method, depth).read_body(body)
    for class_ in classes:
        # Lombok's `@ExtensionMethod` sends calls to other methods than the text names.
        names = (text_of(child_of(a, "name")) for a in unknown_annotations(class_.node, unit))
        if any(name.endswith("ExtensionMethod") for name in names):
            unit.doubt = "a processor may redirect the calls here"


def fold_field(unit: Unit, field: Variable) -> None:
    assert field.owner is not None and field.initializer is not None
    if not any(each.type in _NEVER_CONSTANT for each in descendants(field.initializer)):
        scratch = Method("", "initializer", field.owner, field.initializer, frozenset(), [], VOID)
        _settle(field, _Reader(unit, scratch, 0).expression(field.initializer))
        if (scratch.doubt or field.initializer.has_error) and field.constant is not None:
            field.constant, field.may_be_constant = None, True


def _settle(variable: Variable, value: Expr) -> None:
    """Records whether a final variable with this initialiser is a constant (JLS 4.12.4)."""
    if variable.type.is_primitive or variable.type in (STRING, UNKNOWN):
        variable.constant = convert(value.value, variable.type)
        variable.may_be_constant = value.may_be_constant


class _Reader(ExpressionReader):
    def __init__(self, unit: Unit, method: Method, depth: int) -> None:
        super().__init__(unit, method)
        self.depth = depth
        self.returns = method.returns

    def read_body(self, node: Node) -> None:
        self._finish(self._block(node))

    def _finish(self, body: Block) -> None:
        self.method.body = body
        self.method.falls_off_end = flow.completes(body)
        # javac let it pass, so it knew a guard for a constant where we do not.
        if self.method.result != VOID and any(map(_may_be_endless, self.method.loops)):
            self.method.falls_off_end = False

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
            elif member.type in FIELD_KINDS:
                for declarator in member.children_by_field_name("declarator"):
                    field = class_.fields.get(text_of(child_of(declarator, "name")))
                    if field and field.initializer and (field.role == "static") == is_static:
                        value = self.expression(field.initializer, field.type)
                        statements.append(Evaluate(declarator, self._assignment(field, value)))
        self._finish(Block(class_.node, statements))

    def _enum_constant(self, node: Node) -> Statement:
        class_ = self.method.owner
        field = class_.fields.get(text_of(child_of(node, "name")))
        value = self.creation(type_of_class(class_), self.arguments(node), None, parts_of(node)[-1])
        self.emit(value)
        return Evaluate(node, self._assignment(field, value) if field else value)

    def _assignment(self, variable: Variable, value: Expr) -> Expr:
        if variable.owner is None:
            target = Expr("local", variable.type, variable=variable)
        else:
            receiver = self.emit(this(variable.owner)) if variable.role == "field" else None
            target = Expr("field", variable.type, (), None, variable.name, variable, receiver)
        return self.emit(Expr("=", variable.type, (self.emit(target), value)))

    def local_class(self, node: Node, supertype: Type | None = None) -> Class:
        unit, first = self.unit, len(self.unit.classes)
        class_ = declare_class(unit, node, self.method.owner, is_local=True)
        if supertype is None:
            self.local_types[class_.name] = class_
        else:
            del class_.pending["supertypes"]
            class_.supertypes, class_.superclass = [supertype], supertype.declaration
            class_.has_unseen_supertype = supertype.declaration is None
        unit.captures[class_] = dict(self.scope)
        unit.captured_types[class_] = dict(self.local_types)
        read_bodies(unit, unit.classes[first:], self.depth)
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
        is_final = "final" in modifiers or (is_inferred(type_) and type_.name.endswith("val"))
        statements: list[Statement] = []
        for declarator in declarators:
            name, assignment = text_of(child_of(declarator, "name")), None
            declared = UNKNOWN if is_inferred(type_) else type_.array(dimensions_of(declarator))
            variable = Variable(name, declared, "local", modifiers)
            self.declare([variable])
            if initializer := declarator.child_by_field_name("value"):
                value = self.expression(initializer, declared)
                if is_inferred(type_):
                    variable.type = full_type(value)
                if is_final:
                    _settle(variable, value)
                assignment = self._assignment(variable, value)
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
                return self._evaluate(node, self.expression(parts[0]))
            case "return_statement":
                jump = Jump(node, "return", self.expression(parts[0]) if parts else None)
                self.returns.append(jump)
                return jump
            case "throw_statement":
                return Jump(node, "throw", self.expression(parts[0]))
            case "yield_statement":
                return self._yield(node)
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
                holder = node.child_by_field_name("object")
                outer = self.expression(holder) if holder else None
                call = self.chaining(child_of(node, "constructor").type, outer, node)
                return self._evaluate(node, self.emit(call))
        return Block(node, [])

    def _evaluate(self, node: Node, expression: Expr) -> Evaluate:
        statement = Evaluate(node, expression)
        if expression.op == "call" and expression.name in ("this", "super"):
            self.method.chaining = statement
        return statement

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
            if not bound or branch is None:
                continue
            if not flow.completes(branch):
                self.declare(bound)
            elif any(isinstance(each, Loop) and _may_be_endless(each) for each in walk(branch)):
                self.doubt(f"{bound[0].name} is in scope only if a loop's guard is a constant")
        return If(node, condition, then, otherwise)

    def _loop(self, node: Node, labels: tuple[str, ...]) -> Loop:
        expressions = self.method.expressions
        first = len(expressions)
        loop = Loop(node, _LOOPS[node.type], Block(node, []), labels=labels, method=self.method)
        self.method.loops.append(loop)
        with self.scoped():
            self._loop_header(loop)
            first_repeated = len(expressions)
            condition = node.child_by_field_name("condition")
            if condition is not None and loop.kind != "do":
                loop.condition = self.expression(condition)
            with self.scoped(bindings(loop.condition, True)):
                loop.scope = dict(self.scope)
                loop.scope.pop("_", None)
                loop.body = self._statement(child_of(node, "body"))
                loop.updates = [self.expression(e) for e in node.children_by_field_name("update")]
            if condition is not None and loop.kind == "do":
                loop.condition = self.expression(condition)
        loop.expressions, loop.repeated = expressions[first:], expressions[first_repeated:]
        if (bound := bindings(loop.condition, False)) and not flow.breaks_out(loop.body):
            self.declare(bound)
        return loop

    def _loop_header(self, loop: Loop) -> None:
        node = loop.node
        if loop.kind == "each":
            loop.items = self.expression(child_of(node, "value"))
            type_ = self.type_of(child_of(node, "type")).array(dimensions_of(node))
            type_ = element_type(full_type(loop.items)) if is_inferred(type_) else type_
            loop.item = Variable(text_of(child_of(node, "name")), type_, "local")
            self.declare([loop.item])
        for part in node.children_by_field_name("init"):
            if part.type == "local_variable_declaration":
                loop.setup += self._sequence([part])
            else:
                loop.setup.append(Evaluate(part, self.expression(part)))

    def switch(self, node: Node, yields: bool) -> Switch:
        subject = self.expression(child_of(node, "condition"))
        with self.scoped():
            cases = [self._case(e, subject.type, yields) for e in parts_of(child_of(node, "body"))]
        return Switch(node, subject, cases)

    def _case(self, node: Node, subject: Type, yields: bool) -> Case:
        case, parts = Case([], False, [], [], None, []), parts_of(node)
        body = [part for part in parts if part.type != "switch_label"]
        is_arrow = node.type == "switch_rule"
        with self.scoped():
            for label in (part for part in parts if part.type == "switch_label"):
                self._label(case, label, subject)
                # The parser takes one pattern, and is not shown those after a comma.
                if case.patterns and _is_before_comma(parts_of(label)[:1], node):
                    case.patterns.append(Pattern(UNKNOWN))
            if is_arrow and yields and body[0].type == "expression_statement":
                case.statements = [self._yield(body[0])]
            else:
                case.statements = self._sequence(body)
                if is_arrow and not yields:
                    case.statements.append(Jump(node, "break"))
        # Its locals stay in scope in the cases below, and its pattern variables do not.
        self.declare(each.variable for each in case.statements if isinstance(each, Declare))
        return case

    def _label(self, case: Case, label: Node, subject: Type) -> None:
        case.is_default |= not parts_of(label)
        for part in parts_of(label):
            if part.type == "pattern":
                case.patterns.append(self.pattern(part))
                case.bound += case.patterns[-1].variables
                self.declare(case.patterns[-1].variables)
            elif part.type == "guard":
                case.guard = self.expression(parts_of(part)[0])
                case.bound += bindings(case.guard, True)
                self.declare(bindings(case.guard, True))
            elif text_of(part) == "default":
                case.is_default = True
            elif part.type == "identifier" and not self._is_constant(text_of(part), subject):
                case.labels.append(Expr("unknown", name=text_of(part)))  # of an enum, as a rule
            else:
                case.labels.append(self.expression(part))

    def _is_constant(self, name: str, subject: Type) -> bool:
        found = (subject.unboxed.is_primitive or subject == STRING) and self.find_variable(name)
        return bool(found and found[0].constant is not None)

    def _yield(self, node: Node) -> Statement:
        value = self.expression(parts_of(node)[0])
        if self.yielded is None:  # before Java 14, `yield(x)` called a method
            return Evaluate(node, self.emit(self.call(None, "yield", (value,), ())))
        self.yielded.append(value)
        return Jump(node, "yield", value)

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
                named = next(p for p in parts_of(parts_of(clause)[0]) if p.type == "catch_type")
                types = tuple(map(self.type_of, parts_of(named)))
                caught = Variable(text_of(name), types[0] if len(types) == 1 else UNKNOWN, "local")
                statement.caught[caught] = types
                with self.scoped([caught]):
                    statement.catches.append((caught, self._block(child_of(clause, "body"))))
            elif clause.type == "finally_clause":
                statement.cleanup = self._block(parts_of(clause)[0])
        return statement


def _is_before_comma(parts: list[Node], case: Node) -> bool:
    rests = ((case.text or b"")[each.end_byte - case.start_byte :] for each in parts)
    return any(_COMMA.match(rest) for rest in rests)


def _may_be_endless(loop: Loop) -> bool:
    return loop.condition is not None and loop.condition.may_be_constant
