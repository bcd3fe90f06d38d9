"""Turning one method into the sites at which candidates must hold.

A loop is cut at the top of its body: candidates are checked on arrival and assumed from there on.
A call checks what the callee assumes on entry, and assumes what the callee shows at its exits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tasseo.invariants.claims import OneValue
from tasseo.java.code import is_this, walk
from tasseo.java.model import Class, Expr, Jump, Loop, Method
from tasseo.java.points import PointKind, shows_class, shows_object
from tasseo.java.types import UNKNOWN, VOID
from tasseo.prover.candidates import Candidate, Candidates, Site
from tasseo.prover.claim_reader import ClaimReader
from tasseo.prover.executor import Walk
from tasseo.prover.footprints import Footprint, Footprints
from tasseo.prover.formulas import Scene, UnreadableError
from tasseo.prover.lemmas import Lemma, loop_lemmas
from tasseo.prover.machine import TooLargeError
from tasseo.prover.resolution import is_chaining, may_inherit_anything
from tasseo.symbolic.memory import Region, State, Value, zero_of
from tasseo.symbolic.smt import BOOL, FALSE, TRUE, Smt, and_, eq, exists, implies, not_

# A short method without loops says more in full than any summary of it.
MAX_INLINED_SIZE = 120
MAX_INLINED_DEPTH = 2
# Claims from elsewhere in a method that are tried at one loop, the nearest first.
MAX_BORROWED = 40


class Verifier(ClaimReader):
    def __init__(self, footprints: Footprints, candidates: Candidates, method: Method) -> None:
        super().__init__(footprints, method)
        self.sites: list[Site] = []
        self._candidates = candidates
        self._is_checking = True  # not so in an inlined callee, which has a verifier of its own
        self._is_in_lambda = False
        self._before_loops: State | None = None
        self._of_class = candidates.invariants(method, "class")
        self._of_object = [] if method.is_static else candidates.invariants(method, "object")
        self._entry = self.state

    def verify(self) -> list[Site]:
        method, at = self.root, self._candidates.at
        for parameter in method.parameters:
            self.set_local(parameter, self.unknown(parameter.type).term)
        self._entry = self.state
        at_throw = [*at(method, "throw"), *self._owed_on_throwing()]
        self.raised = [] if at_throw else None
        self._enter()
        self._run_body()
        ends: dict[Jump | None, list[State]] = {jump: [] for jump in method.returns}
        ends[None] = [self.state]
        for departure in self.departures:
            if departure.jump not in ends:  # such as a `break` outside any loop
                raise TooLargeError
            ends[departure.jump].append(departure.state)
        for jump, states in ends.items():
            self.join(*states)
            self._leave(jump)
        if self.raised:
            thrown, self.raised = self.raised, None
            self.join(*thrown)
            self._check(at_throw, self._scene())
        elif lemmas := [each for each in at_throw if each.goal is None]:
            self.sites.append(Site(self.script, dict.fromkeys(lemmas, FALSE)))
        self.instantiate()
        return self.sites

    def _scene(self) -> Scene:
        result = self.state.locals.get(self.frame.result)
        return Scene(self.root, self.state, self._entry, self.frame.this, result)

    def _formula(self, candidate: Candidate, scene: Scene, is_goal: bool) -> Smt:
        assert candidate.claim is not None
        if isinstance(candidate.claim, OneValue):
            return self._one_value(candidate, scene) if is_goal else TRUE
        return self.formulas.of(candidate.claim, scene, is_goal)

    def _check(self, candidates: list[Candidate], scene: Scene) -> None:
        if self._is_checking and self.state.alive != FALSE:
            self._grant([each for each in candidates if each.is_assumed], scene)
            checked = (each for each in candidates if not each.is_assumed)
            self._add_site({each: self._formula(each, scene, is_goal=True) for each in checked})

    def _add_site(self, formulas: dict[Candidate, Smt]) -> None:
        if formulas and self._is_checking and self.state.alive != FALSE:
            failing = {c: and_(self.state.alive, not_(holds)) for c, holds in formulas.items()}
            self.sites.append(Site(self.script, failing))

    def _grant(self, candidates: Iterable[Candidate], scene: Scene) -> None:
        self.assume(
            *(implies(c.switch, self._formula(c, scene, is_goal=False)) for c in candidates)
        )

    def _kept(self, candidates: list[Candidate]) -> list[Candidate]:
        return [each for each in candidates if each in self._candidates.kept]

    def _owed_on_throwing(self) -> list[Candidate]:
        method = self.root
        if method.kind == "initializer":  # objects that it made outlive its failure
            calls_out = self._calls_out(self.footprints.of_method(method), of_object=False)
            return self._kept(self._of_class) if calls_out else []
        is_visible = shows_class(method) if method.kind == "method" else self._is_reachable()
        of_class = self._kept(self._of_class) if shows_class(method) else []
        return of_class + (self._kept(self._of_object) if is_visible else [])

    def _is_reachable(self) -> bool:
        """Whether other code may hold a reference to `this`."""
        return self.root.kind == "method" or self._candidates.leaks_while_built(self.root.owner)

    def _enter(self) -> None:
        method, scene = self.root, self._scene()
        visible = self._of_class + (self._of_object if method.kind == "method" else [])
        visible = visible if shows_class(method) else []
        own = self._candidates.at(method, "entry")
        is_closed = method in self.program.closed
        given = self._kept(visible) + (own if is_closed else [])
        self._grant(given, scene)
        self._check([each for each in visible + own if each not in given], self._scene())

    def _run_body(self) -> None:
        method = self.root
        assert method.body is not None
        statements = method.body.statements
        if method.kind == "initializer":
            self._start_at_zero("static")
        elif method.kind == "constructor":
            self._start_at_zero("field")
            first = statements[0] if statements else None
            chained = first.expression if first and is_chaining(first) else None
            if chained is None:
                self._build_ancestors(self.footprints.construction(method))
            else:
                self.run(first)
                statements = statements[1:]
            initializer = self.program.initializer(method.owner, is_static=False)
            if initializer is not None and not (chained and chained.name == "this"):
                self.run(initializer.body)
        for statement in statements:
            self.run(statement)

    def _start_at_zero(self, role: str) -> None:
        owner = self.root.owner
        is_first = role == "field" or (
            len(owner.ancestry()) == 1 and not may_inherit_anything(owner)
        )
        if not is_first or any(
            each in self.program.opaque for each in self.program.constructors(owner)
        ):
            return
        for field in owner.fields.values():
            if field.role == role and field.constant is None:
                self.write(Region.of_field(field), self.frame.this, zero_of(field.type))

    def _build_ancestors(self, before: Footprint) -> None:
        whole = Footprint(methods=before.methods, is_open=before.is_open)
        for constructor in list(before.methods):
            inner = self.footprints.of_method(constructor)
            whole.regions |= inner.regions
            whole.is_open |= inner.is_open
        if whole.methods or whole.is_open:
            self.run_unseen(whole)
            self._forget_fields(self.root.owner.ancestry()[1:])

    def _forget_fields(self, classes: list[Class]) -> None:
        """Another constructor has set them, which its footprint does not count as a change."""
        self.tick()
        for field in (each for class_ in classes for each in class_.fields.values()):
            if field.role == "field":
                self.scramble(Region.of_field(field), self.frame.this)

    def depart(self, jump: Jump) -> None:
        # A trace may be taken before a `finally` block as well as after it.
        if (
            jump.kind == "return"
            and self.cleanups
            and self.frame.depth == 0
            and not self._is_in_lambda
        ):
            self._leave(jump, only_goals=True)
        super().depart(jump)

    def _leave(self, jump: Jump | None, only_goals: bool = False) -> None:
        method, at = self.root, self._candidates.at
        owed = [*at(method, "exit"), *at(jump or method, "return")]
        if method.kind == "initializer":
            owed += self._kept(self._of_class)
        elif shows_class(method):
            owed += self._of_class + (self._of_object if shows_object(method) else [])
        elif method.kind == "constructor":
            owed += self._kept(self._of_object)
        self._check([each for each in owed if each.goal or not only_goals], self._scene())

    def _one_value(self, candidate: Candidate, scene: Scene) -> Smt:
        assert isinstance(candidate.claim, OneValue) and candidate.goal is not None
        term, point = candidate.claim.term, candidate.goal.point
        try:
            value, is_there = self.formulas.value(term, scene)
            if term.op == "static" and term.variable and "final" in term.variable.modifiers:
                return exists(value) if not term.type.is_primitive else FALSE  # set once, from null
            if (
                point.method is None
                or self._is_in_lambda
                or not self.program.runs_once(point.method)
            ):
                return FALSE
            once = self._candidates.runs_once.switch
            if point.kind != "loop" or self._before_loops is None:
                return once
            first, was_there = self.formulas.value(term, replace(scene, now=self._before_loops))
        except UnreadableError:
            return FALSE
        return (
            and_(once, is_there, was_there, eq(value, first))
            if not term.type.is_primitive
            else FALSE
        )

    def repeat(self, loop: Loop, walk_: Walk | None) -> list[State]:
        is_outermost = self._before_loops is None
        self._before_loops = self._before_loops or self.state
        start = self.state
        self.state, skipped = (
            (start, replace(start, alive=FALSE)) if loop.kind == "do" else self.test(loop, walk_)
        )
        ends = [skipped]
        if self.state.alive != FALSE:
            ends.append(self._induct(loop, walk_))
        self._before_loops = None if is_outermost else self._before_loops
        return ends

    def _induct(self, loop: Loop, walk_: Walk | None) -> State:
        code = [loop, *walk(loop.condition, loop.body, *loop.updates)]
        footprint = self.footprints.of_code(self.frame.method, code)
        footprint.locals |= {walk_.position} if walk_ else set()
        own = self._candidates.at(loop, "loop")
        claims = own + self._borrowed(loop, own, footprint)
        lemmas: dict[Candidate, Lemma] = {
            self._candidates.new(): lemma for lemma in loop_lemmas(self, loop, walk_)
        }

        def check() -> None:
            first = len(self.sites)
            self._check(claims, self._scene())
            if self.state.alive != FALSE:
                self._add_site({each: lemma() for each, lemma in lemmas.items()})
            if len(self.sites) == first + 2:  # one question is cheaper than two
                self.sites[first].failures.update(self.sites.pop().failures)

        check()
        self.tick()
        self.forget(footprint)
        if loop.kind != "do":  # however it got here, the test has just come out true
            with self._unchecked():
                self.state = self.test(loop, walk_)[0]
        self.assume(
            self.script.fresh(BOOL), *(implies(c.switch, lemma()) for c, lemma in lemmas.items())
        )
        self._grant(claims, self._scene())
        self.state, ended = self.iterate(loop, walk_)
        check()
        return ended

    def _borrowed(self, loop: Loop, own: list[Candidate], footprint: Footprint) -> list[Candidate]:
        """Claims of other points about what the loop changes, to carry them through it."""
        others = [c for c in self._candidates.of_method(self.root) if c.goal and c not in own]
        others.sort(key=lambda each: abs((each.goal.point.line if each.goal else 0) - loop.line))
        seen = {each.claim.key for each in own if each.claim}
        found = []
        for each in [*self._of_class, *self._of_object, *others]:
            claim, variables = each.claim, each.variables
            if claim is None or claim.key in seen or isinstance(claim, OneValue):
                continue
            is_readable = all(v.owner or v in self.state.locals for v in variables)
            if is_readable and self.may_disturb(footprint, each):
                seen.add(claim.key)
                found.append(self._candidates.new(claim))
        return found[:MAX_BORROWED]

    @contextmanager
    def _unchecked(self) -> Iterator[None]:
        """For code that is checked elsewhere, and whose exceptions are counted there."""
        saved = self._is_checking, self.raised
        self._is_checking, self.raised = False, None
        yield
        self._is_checking, self.raised = saved

    def defer(self, lambda_: Expr) -> None:
        if not self._is_checking or self.is_reading_claim:
            return
        saved = self.state, self.frame, self.departures, self.raised, self._is_in_lambda
        self.frame = replace(self.frame, result=replace(self.frame.result, type=UNKNOWN))
        self.departures, self.raised, self._is_in_lambda = [], None, True
        self.assume(self.script.fresh(BOOL))
        self.state = replace(self.state, heap=self.blank_heap(self.tick()), clock=self.state.clock)
        for parameter in lambda_.bound:
            self.set_local(parameter, self.unknown(parameter.type).term)
        self.run(lambda_.body)
        self.state, self.frame, self.departures, self.raised, self._is_in_lambda = saved

    def _calls_out(self, footprint: Footprint, of_object: bool) -> bool:
        """Whether the code may come to a point where the class's invariants must hold."""
        return footprint.is_open or any(
            each.owner is self.root.owner
            and shows_class(each)
            and not (of_object and (each.is_static or each.kind == "constructor"))
            for each in footprint.methods
        )

    def _owed_to(self, footprint: Footprint, call: Expr | None = None) -> list[Candidate]:
        """The invariants that must hold before the code runs, and then hold after it."""
        if self._is_in_lambda or self.frame.depth or self.is_reading_claim:
            return []
        callee = self.program.callee(call) if call else None
        # A private method of our own answers for its calls itself.
        is_helper = (
            callee is not None and callee.owner is self.root.owner and not shows_class(callee)
        )
        owed = []
        if self._calls_out(footprint, of_object=False):
            answered = self._candidates.invariants(callee, "class") if callee and is_helper else []
            owed += self._kept(_without(self._of_class, answered))
        # A static one knows of no object, even if it is called as `this.helper()`.
        is_on_this = (
            call and callee and not callee.is_static and is_this(call.receiver, callee.owner)
        )
        if self._calls_out(footprint, of_object=True) and self._is_reachable():
            is_answered = callee and is_helper and is_on_this
            answered = (
                self._candidates.invariants(callee, "object") if callee and is_answered else []
            )
            owed += self._kept(_without(self._of_object, answered))
        return owed

    def run_unseen(self, footprint: Footprint) -> None:
        owed = self._owed_to(footprint)
        self._check(owed, self._scene())
        self.forget(footprint)
        self._grant(owed, self._scene())
        self.may_throw()

    def call_unseen(self, call: Expr) -> Value:
        value = super().call_unseen(call)
        if call.op == "call" and call.name in ("this", "super"):
            self._forget_fields(self.root.owner.ancestry()[call.name == "super" :])
        return value

    def invoke(self, call: Expr, callee: Method, this: Smt, arguments: list[Smt]) -> Value:
        if self.is_reading_claim:
            return self._invoke_in_claim(callee, this, arguments)
        at, footprint = self._candidates.at, self.footprints.of_method(callee)
        before = replace(self.state, locals=dict(zip(callee.parameters, arguments, strict=True)))
        if callee in self.program.closed:
            self._check(at(callee, "entry"), Scene(callee, before, before, this))
        owed = self._owed_to(footprint, call)
        self._check(owed, self._scene())

        def after(result: Smt | None) -> Scene:
            return Scene(callee, replace(self.state, locals={}), before, this, result)

        if self._can_inline(callee):
            is_checking, self._is_checking = self._is_checking, False
            first = len(self.raised or ())
            value = self.inline(callee, this, arguments)
            self._is_checking = is_checking
            if not footprint.is_open:
                return value
            self._explain_throws(first, owed, callee, after)
        else:
            self.forget(footprint)
            if callee.kind == "constructor":
                self.tick()
                if call.op == "call":
                    self._forget_fields(callee.owner.ancestry())
            first = len(self.raised or ())
            self.may_throw()
            self._explain_throws(first, owed, callee, after)
            value = Value(this, call.type) if call.op == "new" else self.unknown(callee.result)
        self._grant(owed, self._scene())
        promised = list(at(callee, "exit"))
        if shows_object(callee):
            promised += (
                self._kept(at(callee.owner, "object"))
                if call.op == "new" or call.name == "this"
                else []
            )
        self._grant(promised, after(value.term if callee.result != VOID else None))
        return value

    def _invoke_in_claim(self, callee: Method, this: Smt, arguments: list[Smt]) -> Value:
        """No contract helps here, since the program itself may never make such a call."""
        if self._can_inline(callee):
            return self.inline(callee, this, arguments)
        self.may_throw()
        return self.unknown(callee.result)

    def _explain_throws(
        self, first: int, owed: list[Candidate], callee: Method, after: Callable[[None], Scene]
    ) -> None:
        """Adds what is known to hold when the callee throws to the states raised since `first`."""
        if self.raised is None or len(self.raised) == first:
            return
        normal = self.state
        self.join(*self.raised[first:])
        self._grant(owed, self._scene())
        self._grant(self._candidates.at(callee, "throw"), after(None))
        self.raised[first:], self.state = [self.state], normal

    def _can_inline(self, callee: Method) -> bool:
        return (
            callee.kind == "method"
            and not callee.loops
            and not callee.owner.is_local
            and callee not in self.program.opaque
            and len(callee.expressions) <= MAX_INLINED_SIZE
            and self.frame.depth < MAX_INLINED_DEPTH
            and callee is not self.frame.method
        )


def _without(candidates: list[Candidate], others: list[Candidate]) -> list[Candidate]:
    left_out = set(others)
    return [each for each in candidates if each not in left_out]


def check_anywhere(footprints: Footprints, candidates: Candidates, class_: Class) -> list[Site]:
    """An invariant that others may break must follow from the rest, in a state that is unknown.

    The entry to each method checks that, unless the methods get only some of the invariants.
    """
    sites = []
    kinds: tuple[PointKind, ...] = ("class", "object")
    for kind in (each for each in kinds if candidates.is_sliced(class_, each)):
        idle = Method("<idle>", "method", class_, class_.node, frozenset(), [], VOID)
        verifier = Verifier(footprints, candidates, idle)
        verifier._of_class = candidates.at(class_, "class")
        verifier._of_object = candidates.at(class_, kind) if kind == "object" else []
        verifier._enter()
        verifier.instantiate()
        sites += verifier.sites
    return sites
