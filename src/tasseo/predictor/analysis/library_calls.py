"""Guesses at what a call gives and does when its method is not in the file, mostly by its name."""

from __future__ import annotations

import re
from math import inf

from tasseo.analysis.written import changed_container
from tasseo.java import library
from tasseo.java.model import BOOLEAN, CHAR, Expr, Type
from tasseo.java.type_names import MAPS, ORDERED
from tasseo.predictor.analysis.memory import Memory
from tasseo.predictor.analysis.results import Result, extremum
from tasseo.predictor.analysis.values import EITHER, INPUT, SIZE, UNKNOWN, Value, exactly

_READS_INPUT = re.compile(r"(?i:next|read|scan|parse|get(int|long))|[nr]?[ilsd]$")
_CHARACTER = Value(32, 126, tags=frozenset({"char"}))


def reads_input(method_name: str) -> bool:
    return _READS_INPUT.match(method_name) is not None


def call_library(memory: Memory, call: Expr, receiver: Result | None, args: list[Result]) -> Result:
    name, type_ = call.name, call.type.unboxed
    if call.op == "new":
        copied = args[0].size if args else None
        return Result(memory.created(call), size=copied or Result(exactly(0)))
    if (container := changed_container(call)) is not None:
        is_storing = args and name in (*library.ADDS, *library.PUTS, "set", "fill")
        stored = args[0 if name in library.PUTS else -1].value if is_storing else None
        how = name if name in ("sort", "fill") else "written"
        growth = _growth(name, container.type)
        memory.store(container, INPUT if name == "read" else stored, how, growth)
    if name in ("min", "max") and len(args) == 2:
        return extremum(name, *args)
    if name == "abs" and args:
        return Result(Value(0, inf, tags=frozenset({name})), args[0].plus((0, inf)))
    if name == "sqrt" and args:
        return Result(Value(min(1, max(0, args[0].value.low)), inf), args[0].plus((-inf, 0)))
    if name in ("indexOf", "lastIndexOf", "size", "length") and call.receiver:
        length = (receiver and receiver.size) or Result(SIZE)
        return Result(Value(-1, inf), length.plus((-inf, -1))) if args else length
    if call.receiver is not None and (name in library.PEEKS or name in library.TAKES):
        if call.receiver.type.is_among(MAPS) and name == "get":
            return Result(UNKNOWN.tagged("looked up"))
        return Result(memory.summaries.elements(memory.cell(call.receiver)))
    if type_ in (CHAR, BOOLEAN):
        return Result(_CHARACTER if type_ == CHAR else EITHER)
    if type_.is_primitive:
        return Result(INPUT if reads_input(name) or name == "valueOf" else UNKNOWN.tagged(name))
    is_same_size = name in ("toCharArray", "clone", "toString", "toLowerCase", "toUpperCase")
    size = receiver.size if receiver and is_same_size else None
    if name == "copyOf" and len(args) == 2:
        size = args[1]
    elif reads_input(name) or name == "split":
        size = Result(INPUT)
    return Result(memory.created(call, "input" if reads_input(name) else name), size=size)


def _growth(name: str, container: Type) -> Value:
    is_bag = container.is_among(ORDERED) or "Queue" in container.name
    if name in library.ADDS or name in library.PUTS:
        return Value(1, 1) if is_bag else EITHER
    if name in library.TAKES or name == "remove":
        return Value(-1, -1) if is_bag else Value(-1, 0)
    if name in ("set", "sort", "reverse", "setCharAt", "swap", "shuffle"):
        return exactly(0)
    if name in ("append", "insert"):
        return Value(1, inf)
    return Value(0, inf) if name == "addAll" else Value()
