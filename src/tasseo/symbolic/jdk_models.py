"""Calls into the JDK, run on symbols by the clauses of their rows in `java/jdk.txt`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from tree_sitter import Node

from tasseo.analysis.exceptions import any_of
from tasseo.analysis.immutables import is_class_of, is_enum, is_function, is_immutable
from tasseo.analysis.jdk_calls import JdkCall, is_collection, is_container
from tasseo.analysis.provisos import is_comparison
from tasseo.analysis.regions import Region
from tasseo.ir.values import COMPARISONS, Op
from tasseo.java.declarations import child_of
from tasseo.java.jdk_table import JdkMethod, parsed_clause
from tasseo.java.literals import promoted
from tasseo.java.model import BOOLEAN, CHAR, INT, NULL, OBJECT, STRING, UNKNOWN, Expr, Type
from tasseo.java.syntax import parts_of, text_of
from tasseo.java.type_names import BOXES, LISTS, MAPS, PRIMITIVES, TEXTS
from tasseo.symbolic import functions, integers, smt
from tasseo.symbolic.functions import JdkFunction, Operand
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.memory import (
    State,
    Value,
    cell_sort,
    note_widest,
    region_sort,
    sort_of,
    zero_of,
)
from tasseo.symbolic.operations import HIDDEN_CAST, binary, convert, negate
from tasseo.symbolic.smt import BOOL, FALSE, Detail, Smt, and_, eq, exists, ite, not_, or_


class _Named(NamedTuple):
    """What a name in a clause stands for. A container is read as it is in the `state`."""

    value: Value
    source: Expr | None = None
    state: State | None = None


def run(m: Machine, known: JdkCall, receiver: Value | None, arguments: list[Value]) -> Value:
    call, operands = known.call, [*filter(None, [receiver]), *arguments]
    function = JdkFunction(m, call, operands) if is_function(call) else None
    if is_class_of(call) and receiver:
        class_ = m.script.apply("class_of", smt.INT, receiver.term)
        return Value(m.script.know(class_, smt.lt("0", class_)), call.type)
    if known.disturbed and receiver:
        m.note_write(None, receiver.term if known.disturbed.type.is_among(TEXTS) else None)
    is_spelled = call.name == "equals" and all(each.type == STRING for each in operands)
    if function and not (is_spelled and receiver) and (found := function.exactly()):
        return found
    if known.row is not None:
        return _run_row(m, known, known.row, receiver, arguments, function)
    if function:
        function.may_throw()
        m.may_throw()
        return function.result(call.type)
    if is_comparison(call):
        return _compare(m, known, operands)
    m.may_throw(known.other_failures)
    if known.is_clone and receiver is not None:
        content = m.cell(m.state, m.escapes.elements(call.receiver, receiver.type), receiver.term)
        return Value(
            m.new_array(call, receiver.type, m.length(receiver.term), content), receiver.type
        )
    if call.op != "new":
        return m.unknown(call.type)
    made = m.allocate()
    if is_collection(call.type):
        m.write(m.escapes.size(call), made, "0")
        m.write(m.escapes.members(call), made, smt.filled(BOOL, FALSE))
    return Value(made, call.type)


def _compare(m: Machine, known: JdkCall, operands: list[Value]) -> Value:
    """An `equals` that we cannot see gives one answer, as long as nothing changes."""
    is_still = all(each.region is None or each.region.kind == "field" for each in m.writes)
    if m.is_building or not is_still or m.facts.queries.of(m.root) is None:
        m.may_throw(known.other_failures)
        return m.unknown(BOOLEAN)
    key, references = known.call.library, [(each.term, smt.INT) for each in operands]
    m.throw_unless(functions.returns(m, key, references), known.other_failures)
    return Value(functions.applied(m, key, BOOL, references), BOOLEAN)


def view_from_elsewhere(m: Machine, state: State, collection: Smt) -> tuple[Smt, State]:
    """A stand-in for a collection that we did not see made, and the state in which to read it.

    It may be a view of any other, or of an array, so any change to those gives another stand-in.
    """
    shared = [*m.escapes.regions(None, OBJECT), m.escapes.elements(None, OBJECT.array())]
    versions = [(state.heap[each].term, region_sort(each)) for each in shared]
    stand_in = functions.applied(m, "view", smt.INT, [(collection, smt.INT), *versions])
    return stand_in, replace(state, heap=m.elsewhere)


def _run_row(
    m: Machine,
    known: JdkCall,
    row: JdkMethod,
    receiver: Value | None,
    arguments: list[Value],
    function: JdkFunction | None,
) -> Value:
    call, before = known.call, m.state
    names = {"this": _Named(receiver, call.receiver)} if receiver else {}
    if known.is_from_elsewhere and receiver:
        stand_in, state = view_from_elsewhere(m, before, receiver.term)
        names["this"] = _Named(Value(stand_in, receiver.type), None, state)
    parameters = zip(row.parameter_names, row.parameter_types, arguments, call.args, strict=False)
    for name, wanted, given, source in parameters if not row.is_variadic else ():
        type_ = Type(wanted) if wanted in PRIMITIVES else given.type
        names[name] = _Named(Value(convert(m, given, type_), type_), source)
    written = names.get(row.clauses.get("writes", [""])[0])
    if written:
        names["old"] = written._replace(state=before)
    is_held = receiver is not None and is_collection(receiver.type)
    reader = _Reader(m, names, key=_key(m, known, arguments[0]) if is_held and arguments else "0")
    failures = [(any_of(name), reader.truth(parsed_clause(when))) for name, when in row.throws]
    for kinds, condition in failures:
        m.require(not_(condition), kinds)
    # A list that runs out of memory or stack does so before it changes, or after.
    is_atomic = "total" in row and known.made in LISTS
    if is_atomic:
        m.may_throw()
    if written and known.changed:
        m.tick()
        for region in m.escapes.written_by(known):
            m.havoc_cell(region, written.value.term)
    state_of_this = reader.holdings("this") if is_held and not written else None
    others = known.other_failures
    if others and function:
        function.may_throw()
    elif others and state_of_this:
        m.throw_unless(_answers(m, known, reader.key, state_of_this, arguments), others)
    is_cast = row.result == "T" and call.args[0].op != "local"
    is_generic = (is_cast or row.result in ("E", "K", "V")) and m.has_errors
    if function or state_of_this:  # thrown above
        others = frozenset()
    if is_generic:
        others |= HIDDEN_CAST
    if not is_atomic:
        m.may_throw(others)
    if written and known.changed:
        reader.change(row, written, before)
    result = _result(m, known, row, reader, function)
    if state_of_this and "returns" not in row and result.type.is_primitive:
        m.assume(functions.is_result(m, row.name, [*state_of_this, (reader.key, smt.INT)], result))
    names["result"] = _Named(result, call)
    for clause in row.clauses.get("ensures", ()) if result.type != UNKNOWN else ():
        m.assume(reader.promise(parsed_clause(clause)))
    if is_atomic:
        m.may_throw(others)
    return result


def _key(m: Machine, known: JdkCall, value: Value) -> Smt:
    """The slot of a key, or of an element that is sought. Where we cannot tell, it is any slot."""
    type_, class_ = value.type, value.type.declaration
    held = known.call.receiver.type.element if known.call.receiver else UNKNOWN
    if type_.is_primitive:
        return "0"  # an index
    if known.is_from_elsewhere and not type_.is_among(BOXES):
        return value.term  # it may go by identity
    is_sorted = (known.made or "").startswith("Tree")
    is_apart = is_sorted and any(each.name.endswith("BigDecimal") for each in (type_, held))
    fields = [f for c in class_.ancestry() for f in c.fields.values()] if class_ else []
    is_mutable = any(f.role == "field" and not m.facts.usage.is_stable(f) for f in fields)
    if class_ is None:
        is_mutable = not (
            is_immutable(type_) or is_enum(type_) or type_.variable or type_ == OBJECT
        )
    elif not is_sorted and not any(each.declared("equals") for each in class_.ancestry()):
        is_mutable = False
    is_mutable |= held.is_among(TEXTS) and held != STRING
    return m.script.fresh(smt.INT) if is_apart or is_mutable else functions.identity(m, value)


def _answers(
    m: Machine, known: JdkCall, key: Smt, state: list[Operand], arguments: list[Value]
) -> Smt:
    """That a look into a collection throws nothing, for want of an order or of a key."""
    receiver = known.call.receiver
    answers = functions.returns(m, known.row, [*state, (key, smt.INT)])
    held = receiver.type.element if receiver else UNKNOWN
    is_ordered = held == STRING or held.is_among(BOXES) or is_enum(held)
    if known.made is None or not is_ordered or any(each.type != held for each in arguments[:1]):
        return answers
    return or_(answers, and_(*(exists(each.term) for each in arguments[:1])))


def _result(
    m: Machine, known: JdkCall, row: JdkMethod, reader: _Reader, function: JdkFunction | None
) -> Value:
    call, spelled = known.call, row.result
    is_exact = spelled in PRIMITIVES or spelled in BOXES or spelled == "String"
    type_ = Type(spelled) if is_exact else call.type if call.type.dimensions else OBJECT
    is_nullable = spelled in ("E", "K", "V", "T") or spelled.endswith("?")
    if "returns" in row:
        clause = row.clauses["returns"][0]
        value = replace(reader, watched=m.state.alive).value(parsed_clause(clause))
        value = Value(convert(m, value, type_), type_)
        if function and "all(" in clause:  # which is exact only over a constant range
            m.assume(eq(value.term, function.result(type_).term))
        return value
    if function:
        return function.result(type_, is_object=not is_nullable)
    if known.makes_container:
        m.tick()
        content = m.script.fresh(cell_sort(m.escapes.elements(call, type_)))
        return Value(m.new_array(call, type_, m.script.fresh(smt.INT), content), type_)
    if spelled == "A":  # of an array whose type we do not know
        return m.unknown(UNKNOWN)
    return m.unknown(type_) if is_nullable or type_.is_primitive else m.unknown_object(type_)


@dataclass
class _Reader:
    """Evaluates a clause, which has no checks of its own to make."""

    m: Machine
    names: dict[str, _Named]
    watched: Smt = FALSE
    key: Smt = "0"  # the slot of the call's first argument, in a set or a map

    def truth(self, node: Node) -> Smt:
        return convert(self.m, self.value(node), BOOLEAN)

    def index(self, node: Node) -> Smt:
        return convert(self.m, self.value(node), INT)

    def promise(self, node: Node) -> Smt:
        """A clause that will only be assumed, so that its quantifier can have instances."""
        if not text_of(node).startswith("all("):
            return self.truth(node)
        first, stop, body = parts_of(child_of(node, "arguments"))
        m, now = self.m, self.m.state
        frozen = replace(
            self, names={n: e._replace(state=e.state or now) for n, e in self.names.items()}
        )
        arrays = [each for each in self.names.values() if is_container(each.value.type)]
        regions = [m.escapes.elements(each.source, each.value.type) for each in arrays]
        return m.universal(
            regions, self.index(first), self.index(stop), lambda at: frozen._at(body, at)
        )

    def holdings(self, name: str) -> list[Operand]:
        """All that we know of the state of a collection."""
        m, ((owner, type_), source, state) = self.m, self.names[name]
        regions = m.escapes.regions(source, type_)
        cells = [(m.cell(state or m.state, each, owner), cell_sort(each)) for each in regions]
        return [(owner, smt.INT), *cells]

    def change(self, row: JdkMethod, written: _Named, before: State) -> None:
        m, (owner, type_) = self.m, written.value
        values = m.escapes.elements(written.source, type_)
        members = m.escapes.members(written.source)

        def put(region: Region, item: Smt) -> None:
            m.write(region, owner, f"(store {m.cell(before, region, owner)} {self.key} {item})")

        for clause in row.clauses.get("stores", ()):
            self._store(clause, written, before)
        for clause in row.clauses.get("enters", ()):
            put(members, smt.TRUE)
            if value := clause.partition(" with ")[2]:
                put(values, self.value(parsed_clause(value)).term)
        if row.clauses.get("drops") == ["everything"]:
            m.write(members, owner, smt.filled(BOOL, FALSE))
        elif "drops" in row:
            put(members, FALSE)
            put(values, "0")

    def _store(self, clause: str, written: _Named, before: State) -> None:
        name, _, place = clause.partition(" ")
        m, (owner, type_), item = self.m, written.value, self.names[name].value
        region = m.escapes.elements(written.source, type_)
        if place == "everywhere":
            m.write(region, owner, smt.filled(sort_of(region.type), convert(m, item, region.type)))
        else:
            index = self.index(parsed_clause(place.removeprefix("at ")))
            content = m.cell(before, region, owner)
            m.note_index(region, index)
            m.write(region, owner, f"(store {content} {index} {convert(m, item, OBJECT)})")

    def value(self, node: Node) -> Value:
        m, parts, text = self.m, parts_of(node), text_of(node)
        match node.type:
            case "identifier" | "this":
                return self.names[text].value
            case "parenthesized_expression":
                return self.value(parts[0])
            case "true" | "false" | "null_literal":
                return Value("0", NULL) if text == "null" else Value(text, BOOLEAN)
            case "decimal_integer_literal" | "character_literal":
                return Value(text if text.isdigit() else str(ord(text[1])), INT)
            case "field_access" if text_of(parts[0]) in BOXES:
                type_ = Type(text_of(parts[0])).unboxed
                low, high = integers.range_of(type_)
                return Value(smt.number(high if "MAX" in text else low), type_)
            case "field_access":
                return Value(m.length(self.value(parts[0]).term), INT)
            case "array_access":
                return self._element(self.names[text_of(parts[0])], self.index(parts[1]))
            case "cast_expression":
                type_ = Type(text_of(parts[0]))
                return Value(convert(m, self.value(parts[1]), type_), type_)
            case "unary_expression" if text.startswith("!"):
                return Value(not_(self.truth(parts[0])), BOOLEAN)
            case "unary_expression":
                operand = self.value(parts[0])
                return Value(negate(m, operand, self.watched), operand.type)
            case "ternary_expression":
                return self._choose(*parts)
            case "binary_expression":
                return self._binary(child_of(node, "operator").type, *map(self.value, parts))
        return self._call(node)

    def _binary(self, symbol: str, left: Value, right: Value) -> Value:
        op, type_ = Op({"&&": "&", "||": "|"}.get(symbol, symbol)), promoted(left.type, right.type)
        if UNKNOWN in (left.type, right.type):
            return self.m.unknown(BOOLEAN)
        if left.type.is_primitive and type_ != UNKNOWN:
            left, right = (Value(convert(self.m, each, type_), type_) for each in (left, right))
        term = binary(self.m, op, left, right.term, self.watched)
        return Value(term, BOOLEAN if op in COMPARISONS else left.type)

    def _choose(self, condition: Node, *arms: Node) -> Value:
        script, is_first = self.m.script, self.truth(condition)
        one, other = (
            replace(self, watched=and_(self.watched, when)).value(arm)
            for arm, when in zip(arms, (is_first, not_(is_first)), strict=True)
        )
        type_ = BOOLEAN if one.type == BOOLEAN else promoted(one.type, other.type)
        type_ = type_ if one.type.is_primitive else OBJECT
        terms = [e.term if type_ == OBJECT else convert(self.m, e, type_) for e in (one, other)]
        chosen = script.define(sort_of(type_), ite(is_first, *terms))
        return Value(note_widest(script, chosen, terms) if type_.is_integral else chosen, type_)

    def _element(self, holder: _Named, index: Smt) -> Value:
        m, (owner, type_) = self.m, holder.value
        region = m.escapes.elements(holder.source, type_)
        return Value(m.read(holder.state or m.state, region, owner, index), region.type)

    def _call(self, node: Node) -> Value:
        m, name = self.m, text_of(child_of(node, "name"))
        args = parts_of(child_of(node, "arguments"))
        if name == "all":
            return Value(self._all(self.index(args[0]), self.index(args[1]), args[2]), BOOLEAN)
        if name in ("same", "isDefault"):
            term, type_ = self.value(args[0])
            return Value(
                eq(term, self.value(args[1]).term if args[1:] else zero_of(type_)), BOOLEAN
            )
        if name == "item":
            return self._element(self.names[text_of(args[0])], self.index(args[1]))
        holder = self.names[text_of(child_of(node, "object"))]
        owner = holder.value.term
        match name:
            case "length":
                spelled = m.spelling(owner)
                return Value(m.length(owner) if spelled is None else str(len(spelled)), INT)
            case "charAt":
                return Value(m.char_at(owner, self.index(args[0])), CHAR)
            case "size":
                return Value(
                    m.read(holder.state or m.state, m.escapes.size(holder.source), owner), INT
                )
            case "contains" | "containsKey":
                return Value(self._has(holder), BOOLEAN)
            case "get" if holder.value.type.is_among(MAPS):
                found = ite(self._has(holder), self._element(holder, self.key).term, "0")
                return Value(m.script.define(smt.INT, found), OBJECT)
            case "orElse":  # an Optional never changes
                held = m.script.apply("held", smt.INT, owner)
                return Value(m.admit(held, OBJECT), OBJECT)
            case "get":
                return self._element(holder, self.index(args[0]))
        other = self.value(args[0])
        is_equal = m.same_text(owner, other.term) if other.type == STRING else m.script.fresh(BOOL)
        return Value(and_(is_equal, exists(other.term)), BOOLEAN)

    def _has(self, holder: _Named) -> Smt:
        m, region = self.m, self.m.escapes.members(holder.source)
        return m.read(holder.state or m.state, region, holder.value.term, self.key)

    def _at(self, body: Node, index: Smt) -> Smt:
        variable, condition = parts_of(body)
        names = self.names | {text_of(variable): _Named(Value(index, INT))}
        return replace(self, names=names, watched=FALSE).truth(condition)

    def _all(self, first: Smt, stop: Smt, body: Node) -> Smt:
        """Exact over a constant range. Over any other, false only where an index shows it."""
        script, start, end = self.m.script, smt.value_of(first), smt.value_of(stop)
        if start is not None and end is not None:
            return and_(*(self._at(body, smt.number(index)) for index in range(start, end)))
        holds, witness = script.fresh(BOOL), script.limit(script.fresh(smt.INT), 0, 2**31 - 1)
        is_shown = and_(smt.within(first, witness, stop), not_(self._at(body, witness)))
        return script.know(holds, or_(holds, is_shown), detail=Detail.EXACT)
