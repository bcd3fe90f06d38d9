"""Queries: methods that change nothing, and whose result depends only on what they read.

Such a method may stand in a claim, and two calls of it in one state give one result. Many are
queries only if other code is well behaved, and those say so in their provisos.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from tasseo.analysis.callees import Resolver, Running
from tasseo.analysis.escapes import Escapes, is_local
from tasseo.analysis.immutables import UNSTEADY, is_immutable
from tasseo.analysis.jdk_calls import JdkCall, JdkCalls, is_collection, is_container
from tasseo.analysis.provisos import CUSTOM_COLLECTIONS, UNLAWFUL_KEYS, WALKING, Provisos
from tasseo.analysis.regions import Region
from tasseo.analysis.usage import Usage
from tasseo.ir import graph as ir
from tasseo.ir.values import Element, Field
from tasseo.java.model import OBJECT, Expr, Method, Type, Variable
from tasseo.java.type_names import TEXTS

# A method that reaches more methods than this is not looked into.
MAX_REACHED = 64

# The JDK's streams, views and factories: they run only the functions that they are handed.
# They go by name alone. A row in `jdk.txt` would also change how a call of one is lowered.
_PIPELINES = {
    owner: frozenset(names.split())
    for owners, names in {
        "Stream IntStream LongStream DoubleStream": """filter map mapToInt mapToLong mapToDouble
            mapToObj boxed limit skip count sum average min max anyMatch allMatch noneMatch reduce
            findFirst toList range rangeClosed of sorted distinct collect takeWhile dropWhile""",
        "Optional OptionalInt OptionalLong OptionalDouble": """of ofNullable empty isPresent isEmpty
            get orElse orElseThrow getAsInt getAsLong getAsDouble map filter orElseGet""",
        "Collectors": "toList toSet toUnmodifiableList toUnmodifiableSet counting",
        "Comparator": """comparing comparingInt comparingLong comparingDouble naturalOrder
            reverseOrder reversed thenComparing thenComparingInt thenComparingLong""",
        "Collection List Set Map": "stream values keySet entrySet subList of copyOf",
        "Entry": "getKey getValue",
        "Arrays": "stream asList",
        "Collections": "unmodifiableList unmodifiableSet unmodifiableMap emptyList emptySet",
    }.items()
    for owner in owners.split()
}
_COMPARING = ("sorted", "distinct", "toSet", "toUnmodifiableSet", "copyOf", "of", "Order", "aring")


@dataclass
class Query:
    fields: dict[Variable, None] = field(default_factory=dict)  # those that it may read
    containers: dict[Region, None] = field(default_factory=dict)  # likewise
    provisos: set[str] = field(default_factory=set)
    makes_objects: bool = False  # of the program's classes
    callees: list[Method] = field(default_factory=list)  # the direct ones


class _ChangesError(Exception):
    """The code may change something, or depend on something that we do not follow."""


class Queries:
    def __init__(
        self, usage: Usage, resolver: Resolver, jdk: JdkCalls, escapes: Escapes, provisos: Provisos
    ) -> None:
        self._usage, self._resolver, self._jdk = usage, resolver, jdk
        self._escapes, self._provisos = escapes, provisos
        self.of = cache(self._of)
        self._own = cache(self._read)

    def _of(self, method: Method) -> Query | None:
        """What it reads with all that it calls. It speaks only of calls that return."""
        found, reached = Query(), [method]
        for each in reached:
            if (own := self._own(each)) is None or len(reached) > MAX_REACHED:
                return None
            found.fields |= own.fields
            found.containers |= own.containers
            found.provisos |= own.provisos
            found.makes_objects |= each.kind == "constructor"
            reached += [callee for callee in dict.fromkeys(own.callees) if callee not in reached]
        return found

    def _read(self, method: Method) -> Query | None:
        self._escapes.read(self._usage.file(method.owner))
        if (graph := self._resolver.graph(method)) is None:
            return None
        found = Query({v: None for e in method.expressions if (v := e.variable) and v.owner})
        if method.is_implicit and method.name in method.owner.fields:
            found.fields[method.owner.fields[method.name]] = None
        for each in (each for each in method.expressions if is_container(each.type)):
            found.containers |= dict.fromkeys(self._escapes.regions(each, each.type))
            if is_collection(each.type) and not self._escapes.group(each):  # it may be a view
                found.containers[self._escapes.elements(None, OBJECT.array())] = None
        found.containers = {each: None for each in found.containers if not is_local(each)}
        try:
            for step in _steps(graph):
                if isinstance(step, ir.Assign):
                    self._assign(step, method)
                elif isinstance(step, Running):
                    self._run(step, method, found)
        except _ChangesError:
            return None
        return found

    def _assign(self, step: ir.Assign, home: Method) -> None:
        target = step.target
        if isinstance(target, Element):
            _require(is_local(self._escapes.elements(target.array.source, target.array.type)))
        elif isinstance(target, Field):
            is_first = not step.source or self._usage.is_initial_write(step.source)
            _require(is_first and target.owner is not None and home.kind != "method")

    def _run(self, step: Running, home: Method, found: Query) -> None:
        callees = self._resolver.callees(step, home.owner)
        is_walk = isinstance(step, ir.Implicit) and step.hook in WALKING
        if callees is None and not is_walk and (assumed := self._provisos.reading(step)):
            callees = assumed.callees
            found.provisos |= assumed.provisos
        source = step.source
        if isinstance(callees, JdkCall):
            call = callees.call
            _require(not callees.is_of_stream and call.name not in UNSTEADY)
            _require(call.name != "hashCode" or all(is_immutable(e.type) for e in call.operands))
            mutable = [
                e for e in call.operands if e.type.is_among(TEXTS) and e.type.name != "String"
            ]
            _require(all(self._is_made(e, home) for e in (*mutable, callees.changed) if e))
        elif callees is not None:
            found.callees += callees
            if isinstance(step, ir.Implicit) and step.hook is ir.Hook.FUNCTION and source:
                self._reference(source, found)
            is_unread = isinstance(step, ir.Implicit) and step.hook is ir.Hook.UNKNOWN
            _require(not is_unread or (source is not None and is_immutable(source.type)))
        elif isinstance(step, ir.Call):
            self._pipeline(step.source, found)
        else:
            _require(is_walk and source is not None)
            self._collection(source, found)

    def _is_made(self, value: Expr, home: Method) -> bool:
        is_own = is_container(value.type) and is_local(self._escapes.elements(value, value.type))
        return is_own or self._jdk.is_made_in(value, home)

    def _reference(self, reference: Expr, found: Query) -> None:
        """A method reference, which is taken to run."""
        _require(bool(reference.args) and reference.name not in (*UNSTEADY, "new", "hashCode"))
        holder = reference.args[0].type
        if not reference.candidates:
            _require(is_immutable(holder) and reference.name not in ("valueOf", "formatted"))
        for callee in reference.candidates:
            provisos = self._provisos.of_running(callee, holder)
            _require(provisos is not None and callee.name not in ("toString", "equals"))
            found.provisos |= provisos or set()
            found.callees.append(callee)

    def _pipeline(self, call: Expr, found: Query) -> None:
        _require(_is_pipeline(call) and (call.name != "collect" or len(call.args) == 1))
        assert call.library is not None
        owner, parameters = call.library.owner.name, call.library.parameters
        if call.name.endswith(_COMPARING) and not owner.startswith("Optional"):
            found.provisos.add(UNLAWFUL_KEYS)
        if owner == "Entry":
            found.provisos.add(CUSTOM_COLLECTIONS)
        elif call.receiver and call.receiver.op != "class" and not owner.startswith("Optional"):
            self._operand(call.receiver, call.receiver.type, found)
        for arg, parameter in zip(call.args, parameters, strict=False):
            self._operand(arg, parameter.type, found)

    def _operand(self, value: Expr, wanted: Type, found: Query) -> None:
        if is_collection(wanted):
            self._collection(value, found)
        elif not (wanted.variable or wanted.dimensions or wanted == OBJECT or is_immutable(wanted)):
            is_reference = value.op == "unknown" and bool(value.name)
            is_text = value.op == "call" and value.name in ("chars", "codePoints") and value.library
            _require(value.op == "lambda" or is_reference or bool(is_text) or _is_pipeline(value))

    def _collection(self, value: Expr | None, found: Query) -> None:
        _require(value is not None and is_collection(value.type))
        if value and not (self._jdk.collection(value) or _is_pipeline(value)):
            found.provisos.add(CUSTOM_COLLECTIONS)


def _is_pipeline(call: Expr) -> bool:
    if call.op != "call" or call.library is None:
        return False
    owner = call.library.owner.name
    return call.name in _PIPELINES.get("Collection" if is_collection(Type(owner)) else owner, ())


def _require(is_harmless: bool) -> None:
    if not is_harmless:
        raise _ChangesError


def _steps(graph: ir.Graph) -> Iterator[ir.Instruction]:
    """Those of its lambdas too, but not those after which it can only throw."""
    for block in ir.blocks(*graph.order):
        _require(not block.handlers)
        for step in () if isinstance(block.exit, ir.Throw) else block.instructions:
            yield step
            if isinstance(step, ir.Lambda):
                yield from _steps(step.graph)
