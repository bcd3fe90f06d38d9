"""What a method, or a stretch of its code, may write and throw, with all that it calls.

A method's summary is computed once, after those of its callees; recursion is iterated until
nothing grows. What a method requires and ensures takes a solver, and is the prover's part.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from tasseo.analysis.callees import Resolver, Running, quiet_failures
from tasseo.analysis.escapes import Escapes, is_local
from tasseo.analysis.exceptions import ANY, Kinds, escaping
from tasseo.analysis.jdk_calls import JdkCall
from tasseo.analysis.provisos import Provisos
from tasseo.analysis.regions import Region
from tasseo.analysis.usage import Usage
from tasseo.analysis.written import Written
from tasseo.ir.graph import (
    Assign,
    Block,
    Call,
    Check,
    Handler,
    Implicit,
    Lambda,
    NewArray,
    Throw,
    Thrown,
    blocks,
)
from tasseo.ir.values import Element, Field, Local
from tasseo.java.model import Class, Expr, Method, Variable
from tasseo.java.points import shows_class


@dataclass(slots=True)
class Effects:
    """An object's first values are no change, and neither is a write to a container of its own."""

    regions: set[Region] = field(default_factory=set)
    throws: set[Thrown] = field(default_factory=set)  # but not the errors of the virtual machine
    # The classes of which it may run a method that is not private, and whether on an object.
    entered: set[tuple[Class, bool]] = field(default_factory=set)
    is_open: bool = False  # it may run code that we cannot see, which may call ours
    # If it is open: under these, the rest of this record says all. Unless it `is_wild`, that is.
    provisos: set[str] = field(default_factory=set)
    is_wild: bool = False
    disturbs: bool = False  # it may change a builder or a stream that it did not make
    written: Written = field(default_factory=Written)  # only where the analysis is trusting
    # The next two are only of a stretch of code, and empty in a method's summary.
    locals: set[Variable] = field(default_factory=set)
    # Regions that are written only in the object or array that the expression names.
    cells: list[tuple[Region, Expr]] = field(default_factory=list)

    @property
    def is_pure(self) -> bool:
        """Whether it changes nothing in the heap that was there before it ran."""
        return not (self.regions or self.cells or self.is_open)

    def include(self, callee: Effects, handlers: Iterable[Handler]) -> bool:
        """Says whether anything was new."""
        before = self._size
        self.written.include(callee.written)
        self.regions |= callee.regions
        self.throws |= escaping(frozenset(callee.throws), handlers)
        self.entered |= callee.entered
        self.is_open |= callee.is_open
        self.provisos |= callee.provisos
        self.is_wild |= callee.is_wild
        self.disturbs |= callee.disturbs
        return self._size > before

    @property
    def _size(self) -> int:
        return (
            len(self.regions)
            + len(self.throws)
            + len(self.entered)
            + len(self.written)
            + self.is_open
            + len(self.provisos)
            + self.is_wild
            + self.disturbs
        )


OPEN = Effects(throws=set(ANY), is_open=True, is_wild=True)

_Calls = list[tuple[Method, tuple[Handler, ...]]]


class Summaries:
    def __init__(
        self,
        usage: Usage,
        resolver: Resolver,
        escapes: Escapes,
        provisos: Provisos,
        is_trusting: bool,
    ) -> None:
        self._provisos, self._is_trusting = provisos, is_trusting
        self._usage, self._resolver, self._escapes = usage, resolver, escapes
        self._known: dict[Method, Effects] = {}

    def of(self, method: Method) -> Effects:
        if method not in self._known:
            self._summarize(method)
        return self._known[method]

    def of_code(self, home: Method, code: Iterable[Block]) -> Effects:
        found, calls = self._direct(home, code, is_summary=False)
        for callee, handlers in calls:
            found.include(self.of(callee), handlers)
        return found

    def may_change(self, effects: Effects, region: Region, inside: Class) -> bool:
        if region in effects.regions:
            return True
        if not effects.is_open or is_local(region):
            return False
        field = region.key
        if not (isinstance(field, Variable) and field.owner and self._usage.is_stable(field)):
            return True
        return field.role == "static" and self._resolver.may_initialize(field.owner, inside)

    def _summarize(self, root: Method) -> None:
        found: dict[Method, Effects] = {}
        callers: dict[Method, _Calls] = defaultdict(list)
        pending = [root]
        while pending:
            method = pending.pop()
            if method not in found:
                found[method], calls = self._own(method)
                for callee, handlers in calls:
                    if callee in self._known:
                        found[method].include(self._known[callee], handlers)
                    else:
                        callers[callee].append((method, handlers))
                        pending.append(callee)
        grown = deque(reversed(found))  # callees first, which settles most in one round
        waiting = set(found)
        while grown:
            waiting.remove(callee := grown.popleft())
            for caller, handlers in callers[callee]:
                if found[caller].include(found[callee], handlers) and caller not in waiting:
                    waiting.add(caller)
                    grown.append(caller)
        self._known |= found

    def _own(self, method: Method) -> tuple[Effects, _Calls]:
        graph = self._resolver.graph(method)
        if graph is None:
            return Effects(throws=set(ANY), is_open=True, is_wild=True), []
        found, calls = self._direct(method, blocks(*graph.order), is_summary=True)
        found.regions |= {region for region, _ in found.cells if not is_local(region)}
        found.locals, found.cells = set(), []
        if shows_class(method):
            found.entered.add((method.owner, False))
            found.entered.add((method.owner, method.kind == "method" and not method.is_static))
        if self._is_trusting:  # a guess must be quick, so it stays within the file
            found.is_open |= any(callee.owner.file is not method.owner.file for callee, _ in calls)
            for each in method.expressions:
                found.written.add(each)
        if found.is_open:
            found.throws |= ANY
        if found.is_wild or self._is_trusting:  # other files can add nothing, and are not read
            calls = [each for each in calls if each[0].owner.file is method.owner.file]
        return found, calls

    def _direct(
        self, home: Method, code: Iterable[Block], is_summary: bool
    ) -> tuple[Effects, _Calls]:
        self._escapes.read(self._usage.file(home.owner))
        found, calls = Effects(), _Calls()
        for block in code:
            thrown: set[Thrown] = set()
            for step in block.instructions:
                if isinstance(step, Assign):
                    if not (is_summary and self._is_first_value(step, home)):
                        self._add_write(found, step)
                elif isinstance(step, Check):
                    thrown.add(step.throws)
                elif isinstance(step, Running):
                    callees, failures = self._run(found, step, home)
                    calls += [(callee, block.handlers) for callee in callees]
                    thrown |= failures
                if isinstance(step, Call | Implicit | Lambda | NewArray) and step.result:
                    found.locals.add(step.result)
            if isinstance(block.exit, Throw) and block.exit.statement is not None:
                thrown.add(block.exit.throws)
            found.throws |= escaping(frozenset(thrown), block.handlers)
            found.locals.update(handler.variable for handler in block.handlers)
        return found, calls

    def _run(self, found: Effects, step: Running, home: Method) -> tuple[tuple[Method, ...], Kinds]:
        callees = self._resolver.callees(step, home.owner)
        unseen: Kinds = frozenset()
        if callees is None:
            found.is_open, unseen = True, ANY
            if not self._is_trusting and (likely := self._provisos.reading(step)):
                found.provisos |= likely.provisos
                callees = likely.callees
            else:
                found.is_wild, callees = True, ()
        if isinstance(callees, JdkCall):
            if changed := callees.changed:
                found.cells += [(r, changed) for r in self._escapes.written_by(callees)]
            if disturbed := callees.disturbed:
                found.disturbs |= not self._resolver.jdk.is_made_in(disturbed, home)
            return (), unseen | callees.throws
        return callees, unseen | quiet_failures(step)

    def _is_first_value(self, write: Assign, home: Method) -> bool:
        if not isinstance(write.target, Field) or write.target.owner is None:
            return False
        if write.source is None:  # as a record assigns its components
            return home.kind == "constructor"
        return self._usage.is_initial_write(write.source)

    def _add_write(self, found: Effects, write: Assign) -> None:
        target = write.target
        if isinstance(target, Local):
            found.locals.add(target.variable)
            return
        if isinstance(target, Element):
            owner = target.array.source
            region = self._escapes.elements(owner, target.array.type)
        else:
            owner = target.owner.source if target.owner else None
            region = Region.of_field(target.variable)
        if owner is None:
            found.regions.add(region)
        else:
            found.cells.append((region, owner))
