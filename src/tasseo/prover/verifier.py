"""Turning one method into the sites at which candidates must hold.

A loop is cut at the top of its body: candidates are checked on arrival and assumed from there on.
A call checks what the callee assumes on entry, and assumes what the callee shows at its exits.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tasseo.analysis.callees import constructors
from tasseo.analysis.exceptions import ERRORS, Kinds, divide
from tasseo.analysis.facts import Facts
from tasseo.analysis.regions import Region
from tasseo.analysis.repetition import likely_effects
from tasseo.analysis.summaries import OPEN, Effects
from tasseo.invariants.claims import JavaExpression, OneValue
from tasseo.invariants.expressions import is_quantified
from tasseo.ir import graph as ir
from tasseo.java.model import VOID, Assert, Class, Jump, Method, Type
from tasseo.java.points import shows_object
from tasseo.prover.candidates import Candidate, Candidates, Site
from tasseo.prover.claim_reader import ClaimReader
from tasseo.prover.loops.lemmas import Guess, loop_lemmas
from tasseo.prover.obligations import Obligations
from tasseo.prover.values import Scene, UnreadableError
from tasseo.symbolic.executor import (
    Invocation,
    Returned,
    Run,
    Strategy,
    can_inline,
    inline,
    join_returns,
)
from tasseo.symbolic.machine import Machine, Raised
from tasseo.symbolic.memory import State, Value, zero_of
from tasseo.symbolic.operations import evaluate
from tasseo.symbolic.smt import BOOL, FALSE, TRUE, Smt, and_, eq, exists, implies, not_, or_

# Claims from elsewhere in a method that are tried at one loop, the nearest first.
MAX_BORROWED = 40


class Verifier(Strategy):
    def __init__(self, facts: Facts, candidates: Candidates, duties: Obligations) -> None:
        self._m = Machine(facts, duties.method)
        self._facts, self._candidates, self._duties = facts, candidates, duties
        self._method, self._script = duties.method, self._m.script
        self._m.proviso = candidates.proviso
        self._reader = ClaimReader(self._m, self._grant_lasting)
        self._sites: list[Site] = []
        self._is_checking = True  # not so in an inlined callee, which has a verifier of its own
        self._is_in_lambda = False
        self._before_loops: State | None = None
        self._guesses: dict[Candidate, Guess] = {}  # of the loops that we are inside
        self._entry = self._m.state

    def verify(self, graph: ir.Graph) -> list[Site]:
        m, method = self._m, self._method
        for parameter in graph.parameters:
            m.set_local(parameter, m.unknown(parameter.type).term)
        self._entry = m.state
        at_throw = [*self._candidates.at(method, "throw"), *self._duties.on_throwing()]
        contracts = [each for each in self._candidates.of_method(method) if each.never]
        m.raised = [] if at_throw or contracts else None
        given, owed = self._duties.on_entry()
        self._grant(given, self._scene())
        self._check(owed, self._scene())
        self._start_at_zero()
        ends: dict[Jump | None, list[Returned]] = defaultdict(list)
        for each in Run(m, self).graph(graph):
            ends[each.statement].append(each)
        raised, m.raised = m.raised, None
        for jump, returns in ends.items():
            result = join_returns(m, returns, method.result)
            self._check(self._duties.on_return(jump), self._scene(result))
        self._check_classes(contracts, raised or [])
        if raised:
            reasons = [each for each in at_throw if _is_about_entry(each)]
            m.join(*(each.state for each in raised))
            self._check([each for each in at_throw if each not in reasons], self._scene())
            # Why it throws is a question that leaves out the errors of the virtual machine.
            m.join(*(each.state for each in raised if not each.kinds <= ERRORS))
            self._check(reasons, self._scene())
        elif lemmas := [each for each in at_throw if each.goal is None]:
            self._sites.append(Site(self._script, dict.fromkeys(lemmas, FALSE)))
        self._reader.instantiate()
        return self._sites

    def _check_classes(self, contracts: list[Candidate], raised: list[Raised]) -> None:
        """Never returning is not enough for a contract: it must name what is thrown instead."""
        for each in contracts:
            assert each.goal and each.never and each.goal.invariant.exception
            point, name = each.goal.point, each.goal.invariant.exception.rpartition(".")[2]
            type_ = point.unit.find_type(name, point.owner, {}) or Type(name)
            ways = [state.alive for state, kinds in raised if divide(kinds, [type_])[0]]
            self._m.state = self._entry
            is_idle = self._formula(each, self._scene(), True) if point.kind == "exit" else FALSE
            self._sites.append(Site(self._script, {each.never: and_(or_(*ways), not_(is_idle))}))

    def _scene(self, result: Smt | None = None) -> Scene:
        result = result if self._method.result != VOID else None
        return Scene(self._method, self._m.state, self._entry, self._m.frame.this, result)

    def _formula(self, candidate: Candidate, scene: Scene, is_goal: bool) -> Smt:
        assert candidate.claim is not None
        if isinstance(candidate.claim, OneValue):
            return self._one_value(candidate, scene) if is_goal else TRUE
        if guess := self._guesses.get(candidate):
            scene = guess.scene(self._m, scene)
        scene = replace(scene, is_watched=True) if candidate.is_stated else scene
        return self._reader.formulas.of(candidate.claim, scene, is_goal)

    def _check(self, candidates: list[Candidate], scene: Scene) -> None:
        if self._is_checking and self._m.state.alive != FALSE:
            self._grant([each for each in candidates if each.is_assumed], scene)
            checked = (each for each in self._left(candidates) if not each.is_assumed)
            self._add_site({each: self._formula(each, scene, is_goal=True) for each in checked})

    def _left(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        return (each for each in candidates if each not in self._candidates.fallen)

    def _add_site(self, formulas: dict[Candidate, Smt]) -> None:
        alive = self._m.state.alive
        if formulas and self._is_checking and alive != FALSE:
            failing = {each: and_(alive, not_(holds)) for each, holds in formulas.items()}
            self._sites.append(Site(self._script, failing))

    def _grant(self, candidates: Iterable[Candidate], scene: Scene) -> None:
        granted = [
            implies(c.switch, self._formula(c, scene, is_goal=False))
            for c in self._left(candidates)
        ]
        self._m.assume(*granted)

    def _grant_lasting(self, value: Value) -> None:
        """An object's invariants about its final fields hold whoever has it, at any time."""
        m, class_ = self._m, value.type.declaration
        if class_ is None or value.type.dimensions or value.term == m.frame.this:
            return
        home = Method("<object>", "method", class_, class_.node, frozenset(), [], VOID)
        scene = Scene(home, m.state, m.state, value.term)
        for each in self._left(self._candidates.lasting(class_)):
            holds = self._formula(each, scene, is_goal=False)
            m.assume(implies(and_(each.switch, exists(value.term)), holds))

    def _start_at_zero(self) -> None:
        m, owner = self._m, self._method.owner
        if self._method.kind == "constructor":
            untouched = [each for each in owner.ancestry() if not self._has_prologue(each)]
            m.set_fields(untouched, m.frame.this, to_zero=True)
        is_first = len(owner.ancestry()) == 1 and not owner.has_unknown_ancestor
        if self._method.kind != "initializer" or not is_first:
            return
        for field in owner.fields.values():
            if field.role == "static" and field.constant is None and not field.may_be_constant:
                m.write(Region.of_field(field), "0", zero_of(field.type))

    def _has_prologue(self, class_: Class) -> bool:
        """Since Java 25, a constructor may set fields before it calls `this(...)`."""
        return not self._facts.usage.file(class_).is_whole or any(
            each.doubt or (each.body and each.chaining not in (None, *each.body.statements[:1]))
            for each in constructors(class_)
        )

    def _one_value(self, candidate: Candidate, scene: Scene) -> Smt:
        assert isinstance(candidate.claim, OneValue) and candidate.goal is not None
        term, point, formulas = candidate.claim.term, candidate.goal.point, self._reader.formulas
        try:
            value, is_there = formulas.value(term, scene)
            if term.op == "static" and term.variable and "final" in term.variable.modifiers:
                return exists(value) if not term.type.is_primitive else FALSE  # set once, from null
            runs_once = point.method and self._facts.dispatcher.runs_once(point.method)
            if self._is_in_lambda or not runs_once:
                return FALSE
            once = self._candidates.runs_once.switch
            if point.kind != "loop" or self._before_loops is None:
                return once
            first, was_there = formulas.value(term, replace(scene, now=self._before_loops))
        except UnreadableError:
            return FALSE
        is_same = and_(once, is_there, was_there, eq(value, first))
        return FALSE if term.type.is_primitive else is_same

    def observe(self, step: ir.Instruction | ir.Exit) -> None:
        self._reader.observe(step)
        if isinstance(step, ir.Lambda) and self._is_checking:
            self._verify_lambda(step.graph)
        elif isinstance(step, ir.Start | ir.Violation) and isinstance(step.statement, Assert):
            holds = FALSE if isinstance(step, ir.Violation) else TRUE
            self._add_site(dict.fromkeys(self._candidates.at(step.statement, "assert"), holds))
        elif isinstance(step, ir.Returning) and self._is_checking and not self._is_in_lambda:
            # A trace may be taken before a `finally` block as well as after it.
            result = evaluate(self._m, step.value) if step.value else None
            goals = [each for each in self._duties.on_return(step.statement) if each.goal]
            self._check(goals, self._scene(result))

    def _verify_lambda(self, graph: ir.Graph) -> None:
        """Its body may run at any later time."""
        m = self._m
        saved, writes = (m.state, m.raised, self._is_in_lambda), len(m.writes)
        m.raised, self._is_in_lambda = None, True
        m.assume(self._script.fresh(BOOL))
        m.state = replace(m.state, heap=m.blank_heap(m.tick()), clock=m.state.clock)
        for parameter in graph.parameters:
            m.set_local(parameter, m.unknown(parameter.type).term)
        Run(m, self).graph(graph)
        m.state, m.raised, self._is_in_lambda = saved
        del m.writes[writes:]  # whoever runs it answers for them

    def repeat(self, loop: ir.Loop, run: Run) -> None:
        outer, self._before_loops = self._before_loops, self._before_loops or self._m.state
        run.test(loop)
        if self._m.state.alive != FALSE:
            self._induct(loop, run)
        self._before_loops = outer

    def _induct(self, loop: ir.Loop, run: Run) -> None:
        m, sites = self._m, self._sites
        effects = self._facts.summaries.of_code(m.frame.method, ir.blocks(loop))
        own = self._candidates.at(loop.statement, "loop")
        outer, self._guesses = self._guesses, self._guesses | self._guesses_at(loop, effects)
        claims = [each for each in own if not each.is_corollary]
        claims += self._borrowed(loop.statement.line, own, effects)
        claims += [each for each in self._guesses if each not in outer]
        lemmas = {self._candidates.new(): lemma for lemma in loop_lemmas(m, loop)}

        def check() -> None:
            first = len(sites)
            self._check(claims, self._scene())
            if m.state.alive != FALSE:
                self._add_site({each: lemma() for each, lemma in lemmas.items()})
            if len(sites) == first + 2:  # one question is cheaper than two
                sites[first].failures.update(sites.pop().failures)

        check()
        m.tick()
        self._forget(loop, effects)
        raised, m.raised = m.raised, None
        with self._unchecked():  # however it got here, the test has just come out true
            Run(m, self).test(loop)
        m.raised = raised
        hoped = [implies(each.switch, lemma()) for each, lemma in lemmas.items()]
        m.assume(self._script.fresh(BOOL), *hoped)
        self._grant(claims, self._scene())
        self._check([each for each in own if each.is_corollary], self._scene())
        run.iterate(loop)
        check()
        self._guesses = outer

    def _forget(self, loop: ir.Loop, effects: Effects) -> None:
        """Gives up what earlier rounds may have changed, which is less under some provisos."""
        m = self._m
        is_doubtful = effects.is_open and m.proviso is not None
        likely = likely_effects(self._facts, m.frame.method, loop) if is_doubtful else None
        if likely is None:
            m.havoc(effects)
            return
        (assumed, provisos), ends = likely, []
        for start, own in zip(m.split(m.allows(provisos)), (assumed, effects), strict=True):
            m.state = start
            m.havoc(own)
            ends.append(m.state)
        m.join(*ends)

    def _guesses_at(self, loop: ir.Loop, effects: Effects) -> dict[Candidate, Guess]:
        """The loop's own, and those of the loops around it about items that it writes."""
        claims = self._candidates.guessed.get(loop.statement, ())
        carried = {
            guess: None
            for each, guess in self._guesses.items()
            if is_quantified(guess.claim.meaning()) and self._reader.may_disturb(effects, each)
        }
        found = [*(Guess(claim, loop, self._m.state) for claim in claims), *carried]
        return {self._candidates.new(each.claim): each for each in found}

    def _borrowed(self, line: int, own: list[Candidate], effects: Effects) -> list[Candidate]:
        """Claims of other points about what the loop changes, to carry them through it."""
        others = [c for c in self._candidates.of_method(self._method) if c.is_worth_carrying]
        others.sort(key=lambda each: abs((each.goal.point.line if each.goal else 0) - line))
        seen = {each.claim.key for each in own if each.claim}
        found: list[Candidate] = []
        for each in [*self._duties.of_class, *self._duties.of_object, *others]:
            claim = each.claim
            if len(found) == MAX_BORROWED:
                break
            if claim is None or claim.key in seen or isinstance(claim, OneValue):
                continue
            is_readable = all(v.owner or v in self._m.state.locals for v in each.variables)
            if is_readable and self._reader.may_disturb(effects, each):
                seen.add(claim.key)
                found.append(self._candidates.new(claim))
        return found

    @contextmanager
    def _unchecked(self) -> Iterator[None]:
        """For code that is checked elsewhere."""
        was_checking, self._is_checking = self._is_checking, False
        yield
        self._is_checking = was_checking

    def _owed_to(self, effects: Effects, call: Invocation | None = None) -> list[Candidate]:
        if self._is_in_lambda or self._m.frame.depth:
            return []
        is_on_this = call is not None and call.this == self._m.frame.this
        return self._duties.around(effects, call.callee if call else None, is_on_this)

    def run_unseen(self) -> None:
        owed = self._owed_to(OPEN)
        self._check(owed, self._scene())
        self._m.havoc(OPEN)
        self._grant(owed, self._scene())

    def invoke(self, call: Invocation) -> Smt:
        m, (callee, this, arguments, _) = self._m, call
        effects, promised = self._facts.summaries.of(callee), self._candidates.promised
        before = replace(m.state, locals=dict(zip(callee.parameters, arguments, strict=True)))
        if self._facts.dispatcher.is_closed(callee):
            self._check(self._candidates.at(callee, "entry"), Scene(callee, before, before, this))
        owed = self._owed_to(effects, call)
        self._check(owed, self._scene())

        def grant(promises: list[Candidate], result: Smt | None = None) -> None:
            self._grant(owed, self._scene())
            self._grant(promises, Scene(callee, replace(m.state, locals={}), before, this, result))

        first = len(m.raised or ())
        if can_inline(m, callee):
            with self._unchecked():
                result = inline(m, self, call)
            # Of another class's object, only the promises tell what its invariants are.
            is_on_other = not callee.is_static and this != m.frame.this
            if not (effects.is_open or is_on_other):
                return result
        else:
            m.havoc(effects)
            if callee.kind == "constructor":
                m.tick()
                m.set_fields(() if call.is_new else callee.owner.ancestry(), this, to_zero=False)
            m.may_throw(frozenset(effects.throws))
            result = m.unknown(callee.result).term
        if owed or promised(callee, "throw"):
            self._explain_throws(first, lambda: grant(promised(callee, "throw")))
        is_built = callee.kind == "constructor" and shows_object(callee)
        invariants = self._candidates.built(callee.owner) if is_built else []
        grant(promised(callee, "exit") + invariants, result if callee.result != VOID else None)
        return result

    def _explain_throws(self, first: int, grant: Callable[[], None]) -> None:
        """Adds what is known to hold when the callee throws to the states raised since `first`."""
        m, normal = self._m, self._m.state
        if m.raised is None:
            return
        by_kinds: dict[Kinds, list[State]] = defaultdict(list)
        for state, kinds in m.raised[first:]:
            by_kinds[kinds].append(state)
        del m.raised[first:]
        for kinds, states in by_kinds.items():
            m.join(*states)
            grant()
            m.raised.append(Raised(m.state, kinds))
        m.state = normal


def _is_about_entry(candidate: Candidate) -> bool:
    claim = candidate.claim
    return candidate.goal is not None and isinstance(claim, JavaExpression) and claim.meaning().old
