"""What the JDK's everyday methods compute. `library` has said that they run no other code.

A model returns None to leave the result unknown. By then what the call writes is forgotten too,
unless the model is one of those that write.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tasseo.java.model import Expr
from tasseo.java.types import (
    BOOLEAN,
    BOXES,
    CHAR,
    DOUBLE,
    INT,
    LISTS,
    LONG,
    MAPS,
    OBJECT,
    STRING,
    UNKNOWN,
    Type,
    promoted,
)
from tasseo.prover.evaluator import Evaluator
from tasseo.prover.library import GROWS, SHRINKS, KnownCall, is_collection
from tasseo.prover.machine import MAX_LENGTH, MAX_SPELLED
from tasseo.symbolic import floats, integers, smt
from tasseo.symbolic.memory import Region, State, Value, note_widest, sort_of
from tasseo.symbolic.smt import (
    BOOL,
    Detail,
    Smt,
    and_,
    eq,
    exists,
    implies,
    ite,
    le,
    lt,
    minus,
    not_,
    or_,
    plus,
    within,
)

_NEVER_NULL = frozenset(
    {"next", "nextLine", "nextToken", "toString", "valueOf", "split", "trim", "strip", "repeat"}
    | {"toLowerCase", "toUpperCase", "concat", "replace", "replaceAll", "format", "substring"}
    | {"toBinaryString", "join", "copyOfRange"}
)
# The models that spell out each way in which their method throws.
_CHECKED_IN_FULL = frozenset(
    {"length", "isEmpty", "charAt", "equals", "size", "get", "min", "max", "abs", "floorMod"}
    | {"sqrt", "isDigit", "isLetter", "isUpperCase", "isLowerCase", "addExact", "multiplyExact"}
)
# The ASCII characters for which each test is true. Beyond ASCII the answer is left unknown.
_CHARACTER_TESTS = {
    "isDigit": ["09"],
    "isUpperCase": ["AZ"],
    "isLowerCase": ["az"],
    "isLetter": ["AZ", "az"],
    "isAlphabetic": ["AZ", "az"],
    "isLetterOrDigit": ["09", "AZ", "az"],
    "isWhitespace": ["\t\r", "\x1c "],
}


class Call(NamedTuple):
    expression: Expr
    known: KnownCall
    receiver: Smt
    args: list[Value]
    before: State  # before its effects were forgotten


def invoke(
    m: Evaluator, expression: Expr, known: KnownCall, receiver: Smt, args: list[Value]
) -> Value:
    call = Call(expression, known, receiver, args, m.state)
    if known.changed is not None:
        position = expression.operands.index(known.changed)
        changed = receiver if position == 0 else args[position - 1].term
        m.tick()
        for region in m.sharing.regions(known.changed, known.changed.type):
            m.scramble(region, changed)
    m.may_exhaust()
    found = _MODELS[known.family](m, call)
    if found is None or expression.name not in _CHECKED_IN_FULL:
        m.may_throw()
    if found is not None:
        return found
    is_text = known.family != "collection"
    if expression.op == "new" or (is_text and expression.name in _NEVER_NULL):
        return m.unknown_object(expression.type)
    return m.unknown(expression.type)


def _number(m: Evaluator, term: Smt, type_: Type = INT) -> Value:
    return Value(m.admit(m.script.define(smt.INT, term), type_), type_)


def _truth(m: Evaluator, term: Smt) -> Value:
    return Value(m.script.define(BOOL, term), BOOLEAN)


def _ranging(m: Evaluator, low: Smt, high: Smt) -> Value:
    value = m.unknown(INT)
    m.assume(le(low, value.term, high))
    return value


def _static(m: Evaluator, call: Call) -> Value | None:
    holder, name, args = call.known.holder, call.expression.name, call.args
    if holder in ("Arrays", "System"):
        return _array(m, call)
    type_ = promoted(*(arg.type for arg in args))
    if name == "valueOf" and holder in BOXES and [a.type.name for a in args] == [BOXES[holder]]:
        return None if args[0].type.dimensions else m.convert(args[0], Type(holder))
    if type_ == UNKNOWN or not args:
        return None
    if holder in ("Math", "StrictMath"):
        return _math(m, name, args, type_)
    if holder == "Character" and name in _CHARACTER_TESTS and type_ == INT:
        code = m.convert(args[0], INT).term
        ranges = [le(str(ord(ends[0])), code, str(ord(ends[1]))) for ends in _CHARACTER_TESTS[name]]
        return _truth(m, ite(le("0", code, "127"), or_(*ranges), m.script.fresh(BOOL)))
    if holder in ("Integer", "Long") and name == "bitCount":
        return _ranging(m, "0", "32" if holder == "Integer" else "64")
    if holder in ("Integer", "Long") and name in ("min", "max"):
        return _math(m, name, args, Type(BOXES[holder]))
    if holder in ("Integer", "Long") and name == "compare":
        a, b = (m.convert(arg, type_).term for arg in args)
        order = m.unknown(INT)
        m.assume(eq(lt(order.term, "0"), lt(a, b)), eq(eq(order.term, "0"), eq(a, b)))
        return order
    return None


def _math(m: Evaluator, name: str, args: list[Value], type_: Type) -> Value | None:
    script = m.script
    if name == "sqrt":
        return Value(floats.square_root(script, m.convert(args[0], DOUBLE).term), DOUBLE)
    a, b = (m.convert(args[position], type_).term for position in (0, -1))
    if name in ("min", "max"):
        term = ite(le(a, b), a, b) if name == "min" else ite(le(a, b), b, a)
        if type_.is_integral:
            return Value(note_widest(script, script.define(smt.INT, term), [a, b]), type_)
        term = ite(floats.is_nan(script, a), a, ite(floats.is_nan(script, b), b, term))
        return Value(script.define(smt.REAL, term), type_)
    if not type_.is_integral:
        size = script.define(smt.REAL, ite(lt(a, floats.ZERO), f"(- {a})", a))
        return Value(size, type_) if name == "abs" else None
    if name == "abs":
        negated = integers.operate(script, "-", "0", a, type_, m.state.alive)
        return _number(m, ite(lt(a, "0"), negated, a), type_)
    exact = {"addExact": integers.add, "subtractExact": integers.subtract}.get(name)
    if exact or name in ("multiplyExact", "toIntExact"):
        type_ = INT if name == "toIntExact" else type_
        term = a if name == "toIntExact" else (exact or integers.multiply)(script, a, b)
        low, high = map(smt.number, integers.range_of(type_))
        m.require(le(low, term, high))
        return Value(integers.narrow(script, term, type_), type_)
    if name == "floorMod":
        m.require(not_(eq(b, "0")))
        rest = integers.remainder(script, a, b)
        is_off = and_(not_(eq(rest, "0")), not_(eq(lt(rest, "0"), lt(b, "0"))))
        type_ = LONG if args[1].type.unboxed == LONG else INT
        term = script.define(smt.INT, ite(is_off, plus(rest, b), rest))
        return Value(integers.narrow(script, term, type_), type_)
    return None


def _string(m: Evaluator, call: Call) -> Value | None:
    name, string, args = call.expression.name, call.receiver, call.args
    assert call.expression.receiver is not None
    owner = call.expression.receiver.type
    if owner.is_among(BOXES) and name == f"{owner.unboxed.name}Value":
        return m.convert(Value(string, owner), owner.unboxed)
    if owner != STRING:
        is_builder = owner.name in ("StringBuilder", "StringBuffer")
        return _ranging(m, "0", str(MAX_LENGTH)) if is_builder and name == "length" else None
    length = m.length(string)
    match name:
        case "length":
            return Value(length, INT)
        case "isEmpty":
            return _truth(m, eq(length, "0"))
        case "charAt":
            index = m.convert(args[0], INT).term
            m.require(within("0", index, length))
            return Value(m.char_at(string, index), CHAR)
        case "indexOf" | "lastIndexOf":
            return _ranging(m, smt.number(-1), length)
        case "equals" if args[0].type == STRING:
            return _truth(m, same_text(m, string, args[0].term))
        case "startsWith" | "endsWith" | "contains" if len(args) == 1:
            return _affix(m, name, string, args[0].term)
        case "substring":
            first, stop = [*(m.convert(arg, INT).term for arg in args), length][:2]
            m.require(le("0", first, stop, length))
            part = m.unknown_object(STRING)
            m.assume(eq(m.length(part.term), minus(stop, first)))
            return part
        case "toCharArray":
            content = m.script.fresh(smt.array_of(smt.INT))
            letters = m.new_array(call.expression, CHAR.array(), length, content)
            region = m.sharing.elements(call.expression, letters.type)
            _describe(m, region, letters.term, length, lambda at: m.char_at(string, at))
            return letters
    return None


def same_text(m: Evaluator, left: Smt, right: Smt) -> Smt:
    same = m.script.define(BOOL, eq(m.text(left), m.text(right)))
    for literal, other in ((left, right), (right, left)):
        if (text := m.spelling(literal)) is not None and len(text) <= MAX_SPELLED:
            is_spelled = and_(eq(m.length(other), str(len(text))), _occurs(m, text, other, "0"))
            m.script.know(same, eq(same, and_(exists(other), is_spelled)))
    return same


def _occurs(m: Evaluator, text: str, string: Smt, start: Smt) -> Smt:
    letters = [eq(m.char_at(string, plus(start, str(n))), str(ord(c))) for n, c in enumerate(text)]
    return and_(le("0", start, minus(m.length(string), str(len(text)))), *letters)


def _affix(m: Evaluator, name: str, string: Smt, part: Smt) -> Value | None:
    text = m.spelling(part)
    if text is None or len(text) > MAX_SPELLED:
        return m.unknown(BOOLEAN)
    if name != "contains":
        start = "0" if name == "startsWith" else minus(m.length(string), str(len(text)))
        return _truth(m, _occurs(m, text, string, start))
    found = m.script.fresh(BOOL)
    witnessed = implies(found, _occurs(m, text, string, m.script.fresh(smt.INT)))
    return Value(m.script.know(found, witnessed, detail=Detail.EXACT), BOOLEAN)


def _describe(
    m: Evaluator,
    region: Region,
    array: Smt,
    stop: Smt,
    element: Callable[[Smt], Smt],
    *also: Region,
) -> None:
    state = m.state

    def is_as_described(index: Smt) -> Smt:
        return eq(m.read(state, region, array, index), element(index))

    m.assume(m.universal([region, *also], "0", stop, is_as_described))


def _array(m: Evaluator, call: Call) -> Value | None:
    expression, args, before = call.expression, call.args, call.before
    source = (
        expression.receiver if call.known.family == "array" else next(iter(expression.args), None)
    )
    if source is None or not source.type.dimensions:
        return None
    array = call.receiver if call.known.family == "array" else args[0].term
    region, length = m.sharing.elements(source, source.type), m.length(array)
    name, count = expression.name, len(args)
    if name in ("clone", "copyOf", "fill", "sort", "arraycopy"):
        m.require(exists(array))
    if name == "clone":
        return m.new_array(expression, source.type, length, m.cell(before, region, array))
    if name == "fill" and count == 2:
        filler = m.convert(args[1], source.type.element).term
        m.write(region, array, smt.filled(sort_of(region.type), filler))
    elif name == "sort" and count == 1 and region.type.is_integral:
        after = m.state

        def ascends(at: Smt) -> Smt:
            return le(m.read(after, region, array, at), m.read(after, region, array, plus(at, "1")))

        m.assume(m.universal([region], "0", minus(length, "1"), ascends))
    elif name == "copyOf" and count == 2:
        size = m.convert(args[1], INT).term
        copy = m.new_array(expression, source.type, size, m.script.fresh(region.cell_sort))
        zero = {smt.INT: "0", BOOL: smt.FALSE}.get(sort_of(region.type), floats.ZERO)

        def copied(at: Smt) -> Smt:
            return ite(lt(at, length), m.read(before, region, array, at), zero)

        _describe(m, m.sharing.elements(expression, source.type), copy.term, size, copied, region)
        return copy
    return None


def _creation(m: Evaluator, call: Call) -> Value | None:
    if not is_collection(call.expression.type):
        return None
    made = m.allocate()
    m.write(m.sharing.size(call.expression), made, "0")
    return Value(made, call.expression.type)


def _collection(m: Evaluator, call: Call) -> Value | None:
    holder, name, args, owner = (
        call.expression.receiver,
        call.expression.name,
        call.args,
        call.receiver,
    )
    assert holder is not None
    sizes, region = m.sharing.size(holder), m.sharing.elements(holder, holder.type)
    size, made = m.read(call.before, sizes, owner), call.known.holder
    if name in ("size", "isEmpty"):
        return Value(size, INT) if name == "size" else _truth(m, eq(size, "0"))
    now = m.read(m.state, sizes, owner)
    if name == "clear":
        m.assume(eq(now, "0"))
    elif name in GROWS:
        may_be_there = made in MAPS or "Set" in made
        grown = and_(le(size, now, plus(size, "1")), lt("0", now))
        m.assume(
            or_(eq(size, str(MAX_LENGTH)), grown if may_be_there else eq(now, plus(size, "1")))
        )
    elif name in SHRINKS:
        is_sure = name != "remove" or not args
        fewer = ite(eq(size, "0"), "0", minus(size, "1"))
        m.assume(eq(now, fewer) if is_sure else le(fewer, now, size))
        if name in ("pop", "removeFirst", "removeLast"):
            m.assume(lt("0", size))
    if made not in LISTS or name not in ("get", "set", "add"):
        return None
    element = holder.type.element if holder.type.element != UNKNOWN else OBJECT
    content = m.cell(call.before, region, owner)
    if name == "add":
        if len(args) == 1 and element.is_among(BOXES) | (not args[0].type.is_primitive):
            m.note_index(region, size)
            m.write(region, owner, f"(store {content} {size} {m.convert(args[0], element).term})")
        return None
    index = m.convert(args[0], INT).term
    m.require(within("0", index, size))
    if name == "set":
        m.assume(eq(now, size))
        m.write(region, owner, f"(store {content} {index} {m.convert(args[1], element).term})")
    return Value(m.read(call.before, region, owner, index), holder.type.element)


_MODELS: dict[str, Callable[[Evaluator, Call], Value | None]] = {
    "static": _static,
    "value": _string,
    "stream": lambda m, call: None,
    "array": _array,
    "collection": _collection,
    "creation": _creation,
}
