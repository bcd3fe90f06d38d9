"""Reading an expression in Java or JML as a tree. The front end resolves its names and types."""

from __future__ import annotations

from dataclasses import replace

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.terms import Sort, Term, constant, shift, sort_of
from tasseo.invariants.user_java import (
    BINDING_CALLS,
    EXCEPTION,
    FRAME,
    JML_CALLS,
    OLD,
    RESULT,
    arguments_of,
    called,
    declared_names,
    is_variable,
)
from tasseo.ir.assignment import readable
from tasseo.java.declarations import child_of
from tasseo.java.expressions import ExpressionReader
from tasseo.java.grouping import OPERATIONS, regrouped
from tasseo.java.literals import promoted
from tasseo.java.model import (
    BOOLEAN,
    INT,
    LONG,
    STRING,
    UNKNOWN,
    VOID,
    Block,
    Class,
    Expr,
    Loop,
    Method,
    Statement,
    Type,
    Variable,
)
from tasseo.java.points import AT_EXIT, Point
from tasseo.java.syntax import descendants, parts_of, text_of
from tasseo.java.type_names import BITS, COLLECTIONS, LISTS, MAPS

_ORDERS = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}  # and their mirror images
_RANGES = (
    "a quantifier's variables must be `int` or `long`, or objects with a range such as "
    "`items.contains(x)` or `map.containsKey(x)`"
)
_PRIMARIES = ("identifier", "field_access", "method_invocation", "array_access", "class_literal")


def read_tree(node: Node, point: Point) -> Term:
    """`node` is an expression that `check_java` has let through."""
    return _TreeReader(point).truth(node)


class _Typer(ExpressionReader):
    """The front end, told the types of JML's words."""

    folds: dict[Node, Type]

    def lambda_body(self, node: Node) -> Statement:
        return Block(node, [])

    def switch(self, node: Node, yields: bool) -> Statement:
        return Block(node, [])

    def local_class(self, node: Node, supertype: Type | None = None) -> Class:
        raise AssertionError("`check_java` lets no class through")

    def emit(self, expression: Expr) -> Expr:
        if expression.op == "call" and expression.name == OLD:
            return expression.args[0]
        if expression.op != "call" or expression.name not in JML_CALLS:
            return expression
        return Expr("unknown", BOOLEAN)

    def _read(self, node: Node, expected: Type = UNKNOWN) -> Expr:
        type_ = self.folds.get(node)
        return Expr("unknown", type_) if type_ else super()._read(node, expected)


def _stand_in(point: Point) -> Method:
    """A method of the point's class, with its parameters, for a claim's code to belong to."""
    method = point.method
    static = frozenset({"static"} if point.kind == "class" else ())
    node, modifiers = (method.node, method.modifiers) if method else (point.owner.node, static)
    parameters = method.parameters if method else []
    return Method("<claim>", "method", point.owner, node, modifiers, parameters, VOID)


class _TreeReader:
    def __init__(self, point: Point) -> None:
        self._point = point
        self._typer = _Typer(point.unit, _stand_in(point))
        if isinstance(point.statement, Loop):
            self._typer.scope = dict(readable(point.statement))
        self._result = Variable(RESULT, point.method.result if point.method else VOID, "local")
        self._typer.scope[RESULT] = self._result
        self._typer.scope[EXCEPTION] = Variable(EXCEPTION, Type("Throwable"), "local")
        self._typer.folds = {}
        self._folds: dict[Node, Term] = {}
        self._bound: dict[Variable, Term] = {}

    def truth(self, node: Node) -> Term:
        term = self._term(node)
        is_known = term.type.is_primitive or term.type.dimensions or term.type == STRING
        if is_known and term.type != BOOLEAN:
            raise TasseoError(f"expected a boolean, but found an expression of type {term.type}")
        return term

    def _term(self, node: Node) -> Term:
        node = regrouped(node)[0] if node.type in OPERATIONS else node
        if node.type == "parenthesized_expression":
            return self._term(parts_of(node)[0])
        word, parts = called(node), arguments_of(node)
        if word == OLD:
            return self._term(parts[0]).at_entry()
        if word in BINDING_CALLS:
            return self._folds.get(node) or self._quantifier(word[1:], parts[0])
        if node.type == "identifier" and text_of(node) == EXCEPTION:
            code = self._typer.expression(node)
            return Term("java", code.type, Sort.REFERENCE, (), "\\exception", value=True, code=code)
        if word == FRAME:
            return tree.frame(*map(self._place, parts))
        if word in ("$implies", "$iff"):
            arrow = "==>" if word == "$implies" else "<==>"
            return tree.binary(self.truth(parts[0]), arrow, self.truth(parts[1]))
        self._read_folds(node)
        code = self._typer.expression(node)
        has_pattern = any(each.bound for each in code.walk() if each.op == "instanceof")
        is_doubtful = self._typer.method.doubt and node.named_child_count
        term = None if has_pattern or is_doubtful else self._known(node, code)
        if term and term.op == "bound" and not term.type.is_primitive:
            return term
        return replace(term or self._other_java(node, code), code=code)

    def _read_folds(self, node: Node) -> None:
        """The front end needs their types before it can type what is around them."""
        pending = list(node.named_children)
        while pending:
            word = called(part := pending.pop()) or ""
            if word[1:] in tree.FOLDS and word in BINDING_CALLS:
                self._folds[part] = self._term(part)
                self._typer.folds[part] = self._folds[part].type
            elif part.type != "lambda_expression":
                pending += part.named_children

    def _place(self, node: Node) -> Term:
        place = self._term(node)
        if place.op not in ("variable", "static", "field") or place.root.name == "return":
            raise TasseoError("`\\only_assigned` takes fields, parameters or `\\nothing`")
        return place

    def _known(self, node: Node, code: Expr) -> Term | None:
        op, type_, parts = code.op, code.type, parts_of(node)

        def operator(*operands: Node) -> Term:
            return Term(op, type_, sort_of(type_), tuple(map(self._term, operands)))

        is_signed = op == "neg" and parts[0].type.endswith("literal")
        is_named = node.type in ("identifier", "field_access") and code.value is not None
        if op == "literal" or is_named or (is_signed and code.value is not None):
            details = (), text_of(node), False, code.variable, code.value
            return Term("constant", type_, sort_of(type_), *details)
        match node.type:
            case "binary_expression" if op in _ORDERS and _is_order(parts[0]):
                earlier = self._term(parts[0])  # JML reads `a <= b < c` as `a <= b && b < c`
                middle = earlier.args[1].args[1] if earlier.op == "&&" else earlier.args[1]
                return tree.all_of(earlier, tree.binary(middle, op, self._term(parts[1])))
            case "binary_expression" | "ternary_expression":
                return operator(*parts)
            case "unary_expression" if op != "pos":
                return operator(parts[0])
            case "cast_expression" if type_.is_primitive:
                return operator(parts[-1])
            case "cast_expression" if len(parts) == 2:
                return replace(operator(parts[1]), op="downcast", name=text_of(parts[0]))
            case "instanceof_expression" if len(parts) == 2:
                return replace(operator(parts[0]), op="instanceof", name=text_of(parts[1]))
            case "array_access" if code.args[0].type.dimensions:
                return self._element(parts[0], parts[1])
            case "method_invocation":
                return self._call(node, code)
            case "field_access" if op == "length":
                return Term("size", INT, Sort.INTEGER, (self._term(parts[0]),))
        return self._name(node, code)

    def _name(self, node: Node, code: Expr) -> Term | None:
        variable, type_, point = code.variable, code.type, self._point
        if code.op == "this":
            return self._this(code)
        if variable is None:
            return None
        if code.op == "local":
            if variable is self._result:
                return terms.result(type_)
            return self._bound.get(variable) or terms.local(variable, point.kind in AT_EXIT)
        if variable.role == "static":
            is_plain = all(
                each.type in ("identifier", "field_access", ".") for each in node.children
            )
            name = text_of(node)
            is_plain = is_plain and not any(word in name for word in (OLD, RESULT, "("))
            return (
                Term("static", type_, sort_of(type_), (), name, False, variable)
                if is_plain
                else None
            )
        if node.type == "field_access":
            owner: Term | None = self._term(child_of(node, "object"))
        else:
            owner = self._this(code.receiver) if code.receiver else None
        return owner and replace(terms.field_of(owner, variable), type=type_, sort=sort_of(type_))

    def _this(self, code: Expr) -> Term | None:
        class_, seen_from = code.type.declaration, self._point.owner
        is_nameable = class_ is not None and (class_ is seen_from or class_.name)
        return terms.this(class_, seen_from) if class_ and is_nameable and not code.name else None

    def _element(self, holder: Node, index: Node) -> Term:
        """Boxes and strings stay references here, since that is what `==` compares."""
        owner = self._term(holder)
        contents = Term("contents", owner.type.element, sort_of(owner.type.element), (owner,))
        return terms.element(contents, self._term(index))

    def _call(self, node: Node, code: Expr) -> Term | None:
        holder, parts = node.child_by_field_name("object"), arguments_of(node)
        type_ = code.receiver.type if code.receiver else UNKNOWN
        is_sized = type_.is_among(COLLECTIONS) or type_.is_among(MAPS)
        if holder and not parts and code.name == ("size" if is_sized else "length"):
            if is_sized or type_ == STRING:
                return Term("size", INT, Sort.INTEGER, (self._term(holder),))
        elif holder and code.name == "get" and type_.is_among(LISTS) and len(parts) == 1:
            return self._element(holder, parts[0])
        if code.receiver is None or code.receiver.op == "class":
            name = text_of(holder) if holder else ""
            receiver: Term | None = Term("class", type_, Sort.REFERENCE, name=name)
        elif holder is None or code.receiver.name == "super":
            receiver = self._this(code.receiver)
        else:
            receiver = self._term(holder)
        if receiver is None or node.child_by_field_name("type_arguments"):
            return None
        operands = (receiver, *map(self._term, parts))
        return Term("call", code.type, sort_of(code.type), operands, code.name)

    def _other_java(self, node: Node, code: Expr) -> Term:
        """The text as it is, but for the variables and JML in it, which writers may replace."""
        own, source, pieces, args = declared_names(node), node.text or b"", [], []
        done, pending = 0, list(reversed(node.named_children))
        while pending:
            part = pending.pop()
            is_free = is_variable(part) and text_of(part) not in own
            is_this = part.type == "this" and part.prev_sibling is None
            if called(part) in (OLD, *JML_CALLS):
                if not own.isdisjoint(map(text_of, descendants(part))):
                    raise TasseoError("JML's words cannot stand inside a lambda or after a pattern")
            elif not (is_free or is_this):
                pending += reversed(part.named_children)
                continue
            pieces.append(source[done : part.start_byte - node.start_byte])
            args.append(self._term(part))
            done = part.end_byte - node.start_byte
        escaped = (
            p.decode().replace("{", "{{").replace("}", "}}") for p in (*pieces, source[done:])
        )
        is_primary = node.type in (*_PRIMARIES, "lambda_expression", "method_reference")
        details = tuple(args), "{}".join(escaped), False, None, is_primary
        return Term("java", code.type, sort_of(code.type), *details)

    def _quantifier(self, op: str, lambda_: Node) -> Term:
        declared = self._typer.expression(lambda_).bound
        for variable in declared:
            if variable.type.is_primitive and variable.type not in (INT, LONG):
                raise TasseoError(_RANGES)
            if any(variable.name == outer.name for outer in self._bound):
                raise TasseoError(f"`{variable.name}` is bound twice")
        outer = self._bound
        own = {v: Term("bound", v.type, sort_of(v.type), name=v.name) for v in declared}
        self._bound = outer | own
        with self._typer.scoped(declared):
            *limits, last = arguments_of(child_of(lambda_, "body"))
            range_ = list(map(self.truth, limits))
            body = self.truth(last) if op in (*tree.QUANTIFIERS, "num_of") else self._term(last)
        self._bound = outer
        conditions = [each for part in range_ for each in tree.operands(part, "&&")]
        while not range_ and op == "forall" and body.op == "==>":
            conditions, body = conditions + tree.operands(body.args[0], "&&"), body.args[1]
        if op in tree.FOLDS and op != "num_of":
            type_ = body.type.unboxed
            if not (type_.is_integral or (op not in ("min", "max") and sort_of(type_).is_number)):
                raise TasseoError(f"`\\{op}` cannot be taken of values of type {body.type}")
        if not range_ and op in ("exists", "num_of"):
            *conditions, body = tree.operands(body, "&&")
        return _nested(op, list(own.values()), conditions, body)


def _is_order(node: Node) -> bool:
    return node.type == "binary_expression" and child_of(node, "operator").type in _ORDERS


def _nested(op: str, variables: list[Term], conditions: list[Term], body: Term) -> Term:
    """One quantifier for each variable, over the range that the conditions give it."""
    early: list[Term] = []
    while conditions and set(variables).isdisjoint(conditions[0].walk()):
        early, conditions = [*early, conditions[0]], conditions[1:]  # it may guard an end
    if variables:
        variable, *later = variables
        find_domain = _span if variable.type.is_primitive else _members
        domain, rest = find_domain(variable, conditions, variables)
        inner = _nested(op, later, rest, body)
        if op in tree.QUANTIFIERS:
            body = tree.quantified(op, variable, domain, inner)
        else:
            body = tree.fold("sum" if op == "num_of" and later else op, variable, domain, inner)
    if not early:
        return body
    if op in tree.FOLDS and body.type != BOOLEAN:
        return tree.conditional(tree.all_of(*early), body, tree.neutral(op, promoted(body.type)))
    return tree.binary(tree.all_of(*early), "==>" if op == "forall" else "&&", body)


def _span(variable: Term, conditions: list[Term], unset: list[Term]) -> tuple[Term, list[Term]]:
    """The integers that the conditions allow, and the conditions that say more than that."""
    half = 2 ** (BITS[variable.type.name] - 1)
    low, high = (_end(variable, side, conditions, unset) for side in "><")
    first = shift(low[0], low[1] == ">") if low else constant(-half)
    stop = shift(high[0], high[1] == "<=") if high else shift(constant(half - 1), 1)
    rest = [each for each in conditions if not any(e and e[2] is each for e in (low, high))]
    return tree.span(first, stop, variable.type), rest


def _members(variable: Term, conditions: list[Term], unset: list[Term]) -> tuple[Term, list[Term]]:
    """The collection that the conditions put the variable in, and the other conditions."""
    for each in conditions:
        op = {"contains": "contents", "containsKey": "keys"}.get(each.name)
        if each.op == "call" and op and each.args[1:] == (variable,):
            holder = each.args[0]
            is_known = holder.type.is_among(COLLECTIONS if op == "contents" else MAPS)
            if is_known and set(unset).isdisjoint(holder.walk()):
                domain = Term(op, variable.type, variable.sort, (holder,), old=each.old)
                return domain, [other for other in conditions if other is not each]
    raise TasseoError(_RANGES)


def _end(
    variable: Term, side: str, conditions: list[Term], unset: list[Term]
) -> tuple[Term, str, Term | None] | None:
    """A limit on that side of the variable, its relation, and the condition that says just that."""
    limits = [
        (other, op, each)
        for each in conditions
        if each.op in _ORDERS and all(arg.type.is_integral for arg in each.args)
        for this, op, other in (
            (each.args[0], each.op, each.args[1]),
            (each.args[1], _ORDERS[each.op], each.args[0]),
        )
        if this == variable and op[0] == side
    ]
    for other, op, each in limits:
        if set(unset).isdisjoint(other.walk()):
            return other, op, each
    for other, _, each in limits:  # in `i < j && j < n`, what limits j limits i too
        rest = [condition for condition in conditions if condition is not each]
        if other in unset and (found := _end(other, side, rest, unset)):
            return found[0], found[1], None
    return None
