"""The back end for Java: a tree as one expression, with `\\old(e)` and `\\result` at exits.

The expression must compile wherever its point is, from Java 8 on. So it names classes in full, and
no lambda in it captures a local that is reassigned. It calls no `equals` that a user wrote.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tasseo.invariants import expressions as tree
from tasseo.invariants.terms import Sort, Term, constant, spell_constant, unshift
from tasseo.java.model import COMPARISONS, LONG, UNKNOWN
from tasseo.java.type_names import BITS, PRIMITIVES, TEXTS

ARRAYS = "java.util.Arrays"
STREAMS = "java.util.stream"
_STREAMED = {"int": "Int", "long": "Long", "double": "Double"}
_FOLDING = {"sum": "$x + $y", "product": "$x * $y"} | {
    name: f"Math.{name}($x, $y)" for name in ("min", "max")
}

# How tightly each operator binds, the loosest first.
_LEVELS = ["?:", "<==>", "==>", "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >> >>>"]
_LEVELS += ["+ -", "* / %", "unary", "primary"]
LEVEL = {op: level for level, ops in enumerate(_LEVELS) for op in ops.split()}
UNARY, PRIMARY = LEVEL["unary"], LEVEL["primary"]

# Some code, and how tightly its outermost operator binds.
Code = tuple[str, int]


class InexpressibleError(Exception):
    """The claim has no faithful form here."""


def to_java(term: Term) -> str | None:
    try:
        return JavaWriter().write(term)
    except InexpressibleError:
        return None


def primitive_of(*terms: Term) -> str:
    """The primitive type whose streams can hold the terms' values, or "" for objects."""
    if terms[0].sort is Sort.INTEGER:
        return "long" if any(term.type.unboxed == LONG for term in terms) else "int"
    return "double" if terms[0].sort is Sort.REAL else ""


def has_bound(term: Term) -> bool:
    return any(inner.op == "bound" for inner in term.walk())


class JavaWriter:
    """Subclasses change how names and old values are written, for places that lack `\\old`."""

    compiles = True  # and so needs casts that would only distract a reader

    def __init__(self) -> None:
        self.start()

    def start(self) -> None:
        """Forgets an expression that could not be finished."""
        self.is_inside_old = False
        # Inside a quantifier's lambda: the values that must be handed to it, and their types.
        self._captured: dict[str, str] | None = None

    def write(self, term: Term, level: int = 0) -> str:
        """In parentheses, if it binds less tightly than the level."""
        text, own = self.code(term)
        return text if own >= level else f"({text})"

    def name(self, variable: Term) -> str:
        """A variable, a static field, a class, or the variable of a quantifier."""
        if variable.op == "bound":
            return f"{variable.name}$"
        return "\\result" if variable.name == "return" else variable.name

    def old(self, term: Term, java: str) -> str:
        """The value that `java` had on entry. It is the term, or a copy of that sequence."""
        return f"\\old({java})"

    @contextmanager
    def on_entry(self, term: Term) -> Iterator[None]:
        """For writing the inside of an `\\old`, which is evaluated before any quantifier is."""
        if tree.free_variables(term):
            raise InexpressibleError
        saved = self.is_inside_old, self._captured
        self.is_inside_old, self._captured = True, None
        yield
        self.is_inside_old, self._captured = saved

    def is_old(self, term: Term) -> bool:
        return term.old and not self.is_inside_old

    def code(self, term: Term) -> Code:
        op, args = term.op, term.args
        if op in tree.CONNECTIVES:
            return self.connective(term)
        if op in COMPARISONS or op == "same":
            return self.comparison(term)
        if op in tree.ARITHMETIC:
            left = LEVEL[op] if LEVEL[op] >= LEVEL["+"] else UNARY  # few recall how `&` binds
            return f"{self.write(args[0], left)} {op} {self.write(args[1], left + 1)}", LEVEL[op]
        match op:
            case "constant":
                text = term.name or spell_constant(term.value)
                return text, UNARY if text[0] in "+-" else PRIMARY
            case "shift":
                base, offset = unshift(term)
                sign = "-" if offset < 0 else "+"
                return f"{self.write(base, LEVEL['+'])} {sign} {abs(offset)}", LEVEL["+"]
            case "!" | "neg" | "~":
                return op.replace("neg", "-") + self.write(args[0], PRIMARY), UNARY
            case "cast":
                return f"({term.type}) {self.write(args[0], UNARY)}", UNARY
            case "downcast":
                return f"({term.name}) {self.write(args[0], PRIMARY)}", UNARY
            case "instanceof":
                return f"{self.write(args[0], UNARY)} instanceof {term.name}", LEVEL["<"]
            case "?:":
                return "{} ? {} : {}".format(*(self.write(arg, LEVEL["||"]) for arg in args)), 0
            case "missing":
                return self.missing(term)
            case "in range":
                return self.code(_bounds(args[0]))
            case "count" if args[0].op == "slice":
                return self.code(tree.offset(tree.stop(args[0]), "-", tree.start(args[0])))
            case "forall" | "exists":
                return self.quantifier(term), PRIMARY
            case "fold":
                return self.fold(term)
            case "frame":
                return self.frame(term), PRIMARY
            case "element":
                is_box = term.sort is not Sort.REFERENCE and term.type != term.type.unboxed
                return self.element(term, f".{term.type.unboxed}Value()" * is_box), PRIMARY
            case "count":
                return f"(int) {self.aggregate(term)}", UNARY
            case "sum" | "min" | "max":
                return self.aggregate(term), PRIMARY
            case "array":
                return self.array(args[0], term.name), PRIMARY
            case "java":
                return self.other_java(term)
            case "unknown":
                raise InexpressibleError
        # A `var` or a lambda's parameter whose type we cannot tell may be a primitive.
        is_untyped = term.type == UNKNOWN and term.code is None and op not in ("bound", "class")
        if is_untyped and self.compiles:
            return f"(Object) {self.read(term)}", UNARY
        return self.read(term), PRIMARY

    def connective(self, term: Term) -> Code:
        op, (left, right) = term.op, term.args
        if op == "==>":
            return self.code(tree.any_of(tree.not_(left), right))
        if op == "<==>":
            return f"{self.write(left, UNARY)} == {self.write(right, UNARY)}", LEVEL["=="]
        # Two excuses may read alike, as a parameter's `a == null` does before and after.
        parts = dict.fromkeys(self.write(each, LEVEL[op]) for each in tree.operands(term, op))
        return f" {op} ".join(parts), LEVEL[op]

    def comparison(self, term: Term) -> Code:
        op, (left, right) = term.op.replace("same", "=="), term.args
        is_boxed = term.op == "same" and left.sort is Sort.BOOLEAN
        if right.text != "null" and (left.sort is Sort.TEXT or is_boxed):
            return "!" * (op == "!=") + self.equal_values(left, right), UNARY + (op == "==")
        if term.op == "same" and left.sort is Sort.REAL:
            return self.same_bits(left, right)
        level = LEVEL["<"] + 1
        other = self.write(right, level)
        is_object = left.sort is Sort.REFERENCE and other != "null" and term.code is None
        if is_object and self.compiles and left.type != right.type and right.type != UNKNOWN:
            other = f"(Object) {other}"  # javac refuses to compare types that it knows to differ
        return f"{self.write(left, level)} {op} {other}", LEVEL[op]

    def equal_values(self, left: Term, right: Term) -> str:
        return f"java.util.Objects.equals({self.write(left)}, {self.write(right)})"

    def same_bits(self, left: Term, right: Term) -> Code:
        return f"Double.compare({self.write(left)}, {self.write(right)}) == 0", LEVEL["=="]

    def missing(self, term: Term) -> Code:
        owner = term.args[0]
        return f"{self.read(owner) if term.old else self.owner(owner)} == null", LEVEL["=="]

    def other_java(self, term: Term) -> Code:
        is_own = term.code is None  # which is a call, and has no operators around its parts
        if self.is_old(term) and not is_own:
            return self.read(term), PRIMARY
        parts = (self.write(arg, 0 if is_own else PRIMARY) for arg in term.args)
        return term.name.format(*parts), PRIMARY if is_own or term.value else 0

    def read(self, term: Term) -> str:
        """What is read from memory: a variable, a field, a view of an object, or an observer."""
        if self.is_old(term):
            with self.on_entry(term):
                java = self.write(term) if term.op == "java" else self.read(term)
            return self.old(term, java)
        if not term.args:
            variable = term.variable
            is_changing = variable is not None and variable.is_reassigned
            if is_changing and self._captured is not None:
                return self._capture(self.name(term), str(term.type))
            return self.name(term)
        owner, type_ = self.owner(term.args[0]), term.args[0].type
        match term.op:
            case "field":
                return f"{owner}.{term.name}"
            case "call":
                arguments = ", ".join(map(self.write, term.args[1:]))
                return f"{owner}.{term.name}({arguments})".removeprefix(".")
            case "unboxed":
                return f"{owner}.{term.type.name}Value()"
            case "size" if type_.dimensions:
                return f"{owner}.length"
            case "size":
                return f"{owner}.{'length' if type_.is_among(TEXTS) else 'size'}()"
        return f"{owner}.keySet()" if term.op == "keys" else owner

    def owner(self, term: Term) -> str:
        """What stands before a dot. A parameter that is never assigned needs no `\\old` there."""
        variable = term.variable
        if term.op == "variable" and variable is not None and not variable.is_reassigned:
            return self.name(term)
        return self.write(term, PRIMARY)

    def container(self, sequence: Term) -> str:
        """The array or collection that holds the sequence, or a copy of it from the entry."""
        if not self.is_old(sequence):
            return self.read(sequence)
        with self.on_entry(sequence):
            holder = self.read(sequence)
        is_array = sequence.args[0].type.dimensions
        copy = f"{holder}.clone()" if is_array else f"new java.util.ArrayList<>({holder})"
        return self.old(sequence, copy)

    def index(self, index: Term) -> str:
        is_long = index.type.unboxed == LONG
        return f"(int) ({self.write(index)})" if is_long else self.write(index)

    def element(self, term: Term, unboxing: str) -> str:
        sequence, index = term.args[0], self.index(term.args[1])
        if sequence.op == "contents" and sequence.args[0].type.dimensions:
            return f"{self.container(sequence)}[{index}]{unboxing}"
        if sequence.is_indexed and (term.code is not None or not has_bound(term)):
            return f"{self.container(sequence)}.get({index}){unboxing}"
        # A set has no index, and a linked list's is slow.
        captured, self._captured = self._captured, None
        copy = self.array(sequence, primitive_of(sequence))
        self._captured = captured
        return f"{copy if captured is None else self._capture(copy, 'Object')}[{index}]"

    def aggregate(self, term: Term) -> str:
        sequence = term.args[0]
        if term.op in ("sum", "count"):
            return f"{self.stream(sequence, 'long' if term.op == 'sum' else '')}.{term.op}()"
        return f"{self.stream(sequence)}.{term.op}().getAs{_STREAMED[primitive_of(sequence)]}()"

    def frame(self, term: Term) -> str:
        raise InexpressibleError  # only a deep copy from the entry could tell

    def quantifier(self, term: Term) -> str:
        step = "allMatch({})" if term.op == "forall" else "anyMatch({})"
        return self._streamed(term, term.args[2], step, "allMatch({})")

    def fold(self, term: Term) -> Code:
        body, step = term.args[2], "filter({}).count()"
        if term.name != "num_of":
            body = tree.cast(body, term.type) if body.type != term.type else body
            zero = self.write(tree.cast(tree.neutral(term.name, term.type), term.type))
            mapping = "mapToObj" if primitive_of(term.args[1]) else "map"
            step = f"{mapping}({{}}).reduce({zero}, ($x, $y) -> {_FOLDING[term.name]})"
        return f"({term.type}) {self._streamed(term, body, step, 'map({}).findAny().get()')}", UNARY

    def _streamed(self, term: Term, body: Term, step: str, handing_over: str) -> str:
        """The step on the stream of a quantifier's values. Both steps have `{}` for a lambda."""
        variable, domain, _ = term.args
        is_outermost = self._captured is None
        captured = self._captured = {} if self._captured is None else self._captured
        lambda_ = f"{self.name(variable)} -> {self.write(body)}"
        self._captured = captured if captured or not is_outermost else None
        java = f"{self.stream(domain)}.{step.format(lambda_)}"
        if is_outermost:
            self._captured = None
        return _passing(captured, java, handing_over) if is_outermost and captured else java

    def _capture(self, java: str, type_: str) -> str:
        """A stand-in for a value that a lambda cannot name, which `_passing` then replaces."""
        assert self._captured is not None
        self._captured.setdefault(java, type_)
        return f"\uffff{list(self._captured).index(java)}\uffff"

    def stream(self, sequence: Term, primitive: str = "") -> str:
        """The elements as a stream, of the given primitive type if they are numbers."""
        own = primitive_of(sequence)
        if primitive and primitive != own:
            return f"{self.stream(sequence)}.as{_STREAMED[primitive]}Stream()"
        if sequence.op == "range":
            return self._range(sequence)
        if sequence.op == "slice":
            ends = ", ".join(map(self.index, (tree.start(sequence), tree.stop(sequence))))
            return f"{ARRAYS}.stream({self.array(sequence.args[0], own)}, {ends})"
        suffix = f"To{_STREAMED[own]}" if own else ""
        if sequence.op == "cells" and self.is_old(sequence):
            with self.on_entry(sequence):
                copy = f"{self.stream(sequence)}.toArray({'' if own else 'Boolean[]::new'})"
            return f"{ARRAYS}.stream({self.old(sequence, copy)})"
        holder = self.container(sequence)
        if sequence.op == "cells":
            rows = f"{ARRAYS}.stream({holder}).filter($r -> $r != null)"
            return f"{rows}.flatMap{suffix}($r -> {_array_stream('$r', sequence, suffix)})"
        is_array = sequence.args[0].type.dimensions
        if is_array and sequence.type.is_primitive:
            return _array_stream(holder, sequence, suffix)
        objects = f"{ARRAYS}.stream({holder})" if is_array else f"{holder}.stream()"
        return f"{objects}.map{suffix}($b -> $b)" if own else objects

    def _range(self, range_: Term) -> str:
        """Adds nothing to either end, since that could wrap."""
        (first, skipped), (last, extra) = map(unshift, range_.args)
        if skipped < 0:
            first, skipped = range_.args[0], 0
        if extra not in (0, 1):
            last, extra = range_.args[1], 0
        half = 2 ** (BITS[range_.type.name] - 1)
        if first.value == -half or last.value in (half - 1, half):
            raise InexpressibleError  # no run could try them all
        kind = primitive_of(range_, first, last)
        ends = f"{'Closed' * extra}({self.write(first)}, {self.write(last)})"
        skip = f".skip({skipped})" if skipped else ""
        narrowing = ".mapToInt($b -> (int) $b)" if kind != range_.type.name else ""
        return f"{STREAMS}.{_STREAMED[kind]}Stream.range{ends}{skip}{narrowing}"

    def array(self, sequence: Term, primitive: str) -> str:
        """The elements as an array of the primitive type, or of objects."""
        type_ = sequence.type
        is_right = type_.is_primitive and type_.name == primitive
        is_array = sequence.op == "contents" and sequence.args[0].type.dimensions
        if is_array and (is_right or not (primitive or type_.is_primitive)):
            return self.container(sequence)
        return f"{self.stream(sequence, primitive)}.toArray()"


def _bounds(term: Term) -> Term:
    """That the index of an element, or the ends of a slice, are in range."""
    first, size = term.args[1], tree.length(term.args[0])
    tests = [] if first.text == "0" else [tree.binary(first, ">=", constant(0))]
    if term.op == "element":
        return tree.all_of(*tests, tree.binary(first, "<", size))
    tests.append(tree.binary(first, "<=", tree.stop(term)))
    tests += [tree.binary(tree.stop(term), "<=", size)] if term.args[2:] else []
    return tree.all_of(*tests)


def _passing(captured: dict[str, str], java: str, step: str) -> str:
    """The expression as the body of a lambda that is handed all the values in one object."""
    (*values, bundle), types = captured, list(captured.values())
    if len(set(types)) == 1 and types[0] in PRIMITIVES:
        bundle = f"new {types[0]}[] {{{', '.join(captured)}}}"
        names = [f"$v[{position}]" for position in range(len(types))]
    else:  # pairs keep their parts' types, which we may be unable to name
        for value in reversed(values):
            bundle = f"new java.util.AbstractMap.SimpleEntry<>({value}, {bundle})"
        paths = [".getValue()" * n + ".getKey()" * (n < len(values)) for n in range(len(types))]
        pairs = zip(types, paths, strict=True)
        names = [f"(({t}) $v{path})" if t in PRIMITIVES else f"$v{path}" for t, path in pairs]
    body = re.sub("\uffff([0-9]+)\uffff", lambda match: names[int(match[1])], java)
    return f"java.util.Collections.singleton({bundle}).stream().{step.format(f'$v -> {body}')}"


def _array_stream(array: str, sequence: Term, suffix: str) -> str:
    type_ = sequence.type.name
    if type_ in _STREAMED:
        return f"{ARRAYS}.stream({array})"
    step = {"boolean": "mapToObj", "float": "mapToDouble"}.get(type_, "map")
    items = f"{STREAMS}.IntStream.range(0, $a.length).{step}($i -> $a[$i])"
    return f"{STREAMS}.Stream.<{type_}[]>of({array}).flatMap{suffix}($a -> {items})"
