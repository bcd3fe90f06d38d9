"""Proving a file's goals, and recording in each invariant how far that got."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from tasseo.analysis.callees import constructors, initializer
from tasseo.analysis.facts import Facts
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.java.declarations import Unit, unit_of
from tasseo.java.model import VOID, Block, Class, Method
from tasseo.java.points import PointKind, shows_object
from tasseo.java.syntax import line_of
from tasseo.prover.answers import Answers
from tasseo.prover.asserts import add_asserts
from tasseo.prover.candidates import Candidate, Candidates, Site
from tasseo.prover.contracts import Contracts, Promises
from tasseo.prover.guesses import Guesses
from tasseo.prover.houdini import Houdini
from tasseo.prover.loops.guesses import LoopGuesses
from tasseo.prover.obligations import Obligations
from tasseo.prover.schedule import Schedule
from tasseo.prover.verdicts import record
from tasseo.prover.verifier import Verifier
from tasseo.symbolic.machine import TooLargeError
from tasseo.symbolic.smt import Script

log = logging.getLogger(__name__)


def prove_files(
    files: Sequence[FileGoals],
    seconds: float,
    *,
    is_unaided: bool = False,
    progress: Callable[[int], None] | None = None,
) -> None:
    """Proves goals in place, callees first. `progress` is told how many files are done."""
    by_unit = {file.unit: file for file in files}
    schedule = Schedule([file.unit for file in files if is_unaided or any(file)], list(by_unit))
    facts, promises = Facts(by_unit), dict[str, Promises]()
    for done, unit in enumerate(schedule.after, len(files) - len(schedule.after) + 1):
        contracts = Contracts(schedule.called, promises)
        for warning in prove_file(by_unit[unit], facts, contracts, seconds, is_unaided=is_unaided):
            log.warning(warning)
        promises[unit.source.path] = contracts.published
        if progress:
            progress(done)


def prove_file(
    file: FileGoals,
    facts: Facts,
    contracts: Contracts,
    seconds: float,
    *,
    asserts: bool = False,
    is_unaided: bool = False,
    answers: Answers | None = None,
) -> list[str]:
    """Returns the warnings. `seconds` is the solver's processor time for each method.

    With `asserts`, the file gets a verdict on its `assert` statements. If the prover `is_unaided`,
    it adds the contracts that it can find and prove.
    """
    unit = file.unit
    stated = add_asserts(file) if asserts else {}
    for goal in file:
        _withdraw(goal)
    if unit.doubt:
        return [f"{unit.source.path}: {unit.doubt}, so nothing in this file is proved."]
    guesses = Guesses(file, facts) if is_unaided else None
    loops = LoopGuesses(file, facts, contracts.wanted, is_unaided)
    answers, slow = answers or Answers({}), dict[Method, None]()
    for is_last in (False, True):  # the second time with more lemmas, or without the costly ones
        candidates, warnings = Candidates(file, facts, contracts, stated, loops), list[str]()
        if is_unaided:
            candidates.allow_provisos()
            # A whole program has few contracts, and the predictions at its loops are what it gets.
            if not any(each.main for each in unit.top_level.values()):
                candidates.demote_predictions()
        houdini = Houdini(seconds, answers)
        methods = _set_up(unit, facts, candidates, houdini, warnings)
        houdini.settle()
        unproved = [c.verdict for c in candidates.all if c.verdict and c not in houdini.standing]
        slow |= dict.fromkeys(methods[script] for script in houdini.out_of_time)
        if is_last or not any([loops.withdraw(slow), loops.strengthen(unproved, stated)]):
            break
    record(houdini, candidates)
    candidates.publish(houdini.standing)
    loops.keep_proved()
    if guesses:
        guesses.keep_proved()
    for method in slow:
        advice = "the solver ran out of time; --timeout gives it more"
        warnings.append(
            f"{_place(method)}: some claims about {method.name} are unproved: {advice}."
        )
    return warnings


def _place(method: Method) -> str:
    return f"{unit_of(method.owner).source.path}:{line_of(method.node)}"


def _set_up(
    unit: Unit, facts: Facts, candidates: Candidates, houdini: Houdini, warnings: list[str]
) -> dict[Script, Method]:
    """Each method is settled as it comes, so that what it refutes costs the next ones nothing."""
    candidates.fallen, told = houdini.dropped, 0
    methods: dict[Script, Method] = {}
    checked, unchecked = set[Candidate](), set[Candidate]()
    for class_ in unit.classes:
        for duties in sorted(_procedures(class_, facts, candidates), key=_urgency):
            found, method = _sites_of(duties, facts, candidates), duties.method
            methods |= {site.script: method for site in found or ()}
            checked.update(each for site in found or () for each in site.failures)
            owed = set(_owed_by(method, facts, candidates)) if found is None else set()
            unchecked |= owed
            if any(each.verdict for each in owed):
                why = method.doubt or "it is too large, or an annotation may change its code"
                warnings.append(f"{_place(method)}: nothing is proved of {method.name}: {why}.")
            houdini.add(found or [], candidates.all[told:])
            told = len(candidates.all)
            houdini.settle()
        # With no method to check it on entry, nothing would tell that others can break it.
        if not any(m.kind == "method" and m.body and shows_object(m) for m in class_.methods):
            unchecked.update(set(candidates.at(class_, "object")) - candidates.kept)
    # What no site checks is at a point that the code never reaches, and nothing is claimed of it.
    checked -= unchecked
    houdini.drop(each for each in candidates.all if not (each.is_assumed or each in checked))
    return methods


def _urgency(duties: Obligations) -> tuple[bool, int]:
    """Constructors and short methods refute most, at the least cost."""
    return duties.method.kind == "method", len(duties.method.expressions)


def _procedures(class_: Class, facts: Facts, candidates: Candidates) -> Iterator[Obligations]:
    """The code that is verified on its own. An instance initialiser is part of its constructors."""
    methods = [m for m in class_.methods if m.body and (m.kind != "initializer" or m.is_static)]
    methods += [each for each in constructors(class_) if each.is_implicit]
    if initializer(class_, is_static=True) is None:
        methods.append(_empty(class_, "<clinit>", "initializer"))
    if facts.exposure.is_augmented(class_) or not constructors(class_):
        # A generated constructor runs the initialisers, and skips the checks of the written ones.
        methods.append(_empty(class_, class_.name, "constructor"))
    yield from (Obligations(facts, candidates, method) for method in methods)
    # An invariant that others may break must follow from the rest. The entry to each method checks
    # that, unless each gets only some of the invariants.
    kinds: tuple[PointKind, ...] = ("class", "object")
    for kind in (each for each in kinds if candidates.is_sliced(class_, each)):
        duties = Obligations(facts, candidates, _empty(class_, "<idle>", "method"))
        duties.of_class = candidates.at(class_, "class")
        duties.of_object = candidates.at(class_, kind) if kind == "object" else []
        yield duties


def _empty(
    class_: Class, name: str, kind: Literal["method", "constructor", "initializer"]
) -> Method:
    modifiers = frozenset({"static"} if kind == "initializer" else ())
    method = Method(name, kind, class_, class_.node, modifiers, [], VOID)
    method.body = Block(method.node, [])
    return method


def _parts(method: Method) -> list[Method]:
    first = initializer(method.owner, is_static=False) if method.kind == "constructor" else None
    return [method, first] if first else [method]


def _sites_of(duties: Obligations, facts: Facts, candidates: Candidates) -> list[Site] | None:
    graph, *others = map(facts.graph, _parts(duties.method))
    try:
        return Verifier(facts, candidates, duties).verify(graph) if graph and all(others) else None
    except (TooLargeError, RecursionError):
        return None


def _owed_by(method: Method, facts: Facts, candidates: Candidates) -> Iterator[Candidate]:
    """All that the method would have had to show."""
    yield from candidates.at(method.owner, "class")
    yield from candidates.at(method.owner, "object")
    for part in _parts(method):
        yield from candidates.of_method(part)
        for callee in filter(None, map(facts.dispatcher.callee, part.expressions)):
            if facts.dispatcher.is_closed(callee):
                yield from candidates.at(callee, "entry")


def _withdraw(goal: Goal) -> None:
    """An old proof was of the code as it was then."""
    invariant = goal.invariant
    invariant.assumes = invariant.unless = None
    if invariant.evidence == "proved":
        invariant.evidence = "stated"
