"""A file's proposals as goals, and the few lines that those which hold come to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tasseo.analysis.facts import Facts
from tasseo.errors import TasseoError
from tasseo.invariants.expressions import excuses
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.java_terms import LEVEL
from tasseo.invariants.report import Invariant
from tasseo.invariants.throwing import contract
from tasseo.java.model import Class, Method, Type
from tasseo.java.points import Point, PointKind, shows_class
from tasseo.java.type_names import LISTS
from tasseo.proposer import documented, forms, objects, signs
from tasseo.proposer.forms import FALSE, NONE, TRUE, Form
from tasseo.proposer.paths import Outcome, Paths, Throw
from tasseo.proposer.postconditions import NOTHING, Postconditions
from tasseo.proposer.spelling import Speller
from tasseo.proposer.state import State

# A longer claim or condition is no help to a reader.
MAX_LENGTH = 240
MAX_CONDITION = 160
# In nodes: a larger condition for a failure that no guard asks for is seldom one that can hold.
MAX_IMPLICIT = 16
# Claims about one case, or conditions for one exception, share a line up to this length.
MAX_JOINED = 130
# The first guards and the first effects matter most.
MAX_THROWS = 12
MAX_STATEMENTS = 24
MAX_INVARIANTS = 24
# In expressions: the longest helper that a proof can be relied on to follow.
MAX_SHORT = 60

_NULL = Type("NullPointerException")


class Proposal(NamedTuple):
    point: PointKind
    claim: str  # for an exception contract, its condition
    guard: str = ""  # the case in which the claim holds
    exception: str | None = None
    better: str | None = None  # a claim that, if it holds too, makes this one needless
    is_alone: bool = False  # it keeps a line to itself
    is_documented: bool = False  # it comes from the Javadoc
    signs: frozenset[str] = frozenset()  # what it rests on

    def invariant(self) -> Invariant:
        if self.exception:
            return replace(contract(self.exception, self.claim), evidence="predicted")
        text = f"{self.guard} ==> {self.claim}" if self.guard else self.claim
        return Invariant(text, evidence="predicted")


def propose(file: FileGoals, facts: Facts) -> dict[Goal, Proposal]:
    """Goals with the evidence `predicted`, one for each small claim. The file is left as it is."""
    goals: dict[Goal, Proposal] = {}
    for point, proposal in proposals(file.points, facts):
        with suppress(TasseoError):  # such as Javadoc that is no Java
            goals[file.goal(proposal.invariant(), point)] = proposal
    return goals


def proposals(places: Sequence[Point], facts: Facts) -> Iterator[tuple[Point, Proposal]]:
    """Those for a file's points, as text that has not been read back."""
    paths, ends = Paths(facts), defaultdict[Class, list[State]](list)
    points = {(each.method or each.owner, each.kind): each for each in places}
    found: list[tuple[Method | Class, Proposal]] = []
    methods = [each.method for each in places if each.kind == "entry" and each.method]
    outcomes = {each: paths.of(each) for each in methods if not each.is_main}
    for method, outcome in outcomes.items():
        # What a private helper does is in its callers' contracts, unless they name it. A long one
        # has its guards proposed too, since proofs know it only by its contract.
        if outcome and (shows_class(method) or method in paths.named):
            found += [(method, each) for each in _of_method(facts, method, outcome)]
            ends[method.owner] += filter(None, [outcome.state])
        elif outcome and (method.loops or len(method.expressions) > MAX_SHORT):
            guards = _exceptions(Speller(facts, method.owner, method), method, outcome)
            found += [(method, each) for each in guards if each.exception]
    for class_, finals in ends.items():
        found += [(class_, each) for each in _of_class(facts, class_, finals)]
    for holder, proposal in found:
        if point := points.get((holder, proposal.point)):
            met = paths.met[holder] if isinstance(holder, Method) else ()
            yield point, proposal._replace(signs=proposal.signs.union(f"met {e}" for e in met))


def lines(file: FileGoals, held: Mapping[Goal, Proposal]) -> list[Goal]:
    """The goals that hold, less the needless ones, and joined where they are of one case."""
    claims = {(goal.point, each.guard, each.claim) for goal, each in held.items()}
    found: list[tuple[Goal, Proposal]] = []
    latest: dict[tuple[object, ...], int] = {}
    for goal, each in held.items():
        rivals = {(goal.point, case, each.better) for case in ("", each.guard)}
        if each.guard:
            rivals.add((goal.point, "", each.claim))
        if not rivals.isdisjoint(claims):
            continue
        known = goal.invariant
        verdict = known.evidence, known.unless, tuple(known.assumes or ())
        key = goal.point, each.point, each.guard, each.exception, verdict
        is_alone = each.is_alone or _has_excuse(goal)
        if not is_alone and key in latest:
            first = found[latest[key]][1]
            claim = f"{first.claim} {'||' if each.exception else '&&'} {each.claim}"
            if len(claim) + len(each.guard) <= MAX_JOINED:
                joined = first._replace(claim=claim)
                weakest = min(
                    goal, found[latest[key]][0], key=lambda e: e.invariant.confidence or 1
                )
                found[latest[key]] = _restated(file, weakest, joined), joined
                continue
        if not is_alone:
            latest[key] = len(found)
        found.append((goal, each))
    return [goal for goal, _ in found]


def _has_excuse(goal: Goal) -> bool:
    """In Daikon's notation a claim says nothing where an owner is null, but joined ones are Java.

    A final field of the method's own object is no such owner, since the method has used it.
    """
    owners = (each.args[0] for each in excuses(goal.claim.terms))
    return not all(
        each.op == "field"
        and each.args[0].is_this
        and each.variable
        and "final" in each.variable.modifiers
        for each in owners
    )


def _restated(file: FileGoals, goal: Goal, proposal: Proposal) -> Goal:
    new = proposal.invariant()
    return file.goal(replace(goal.invariant, text=new.text, when=new.when, java=None), goal.point)


def _of_method(facts: Facts, method: Method, outcome: Outcome) -> Iterator[Proposal]:
    yield from _exceptions(Speller(facts, method.owner, method), method, outcome)
    if final := outcome.state:
        yield from _postconditions(Speller(facts, method.owner, method, final), method, final)
    if not method.result.is_primitive and documented.is_never_null(method):
        yield Proposal("exit", "\\result != null", is_alone=True, is_documented=True)


def _exceptions(speller: Speller, method: Method, outcome: Outcome) -> Iterator[Proposal]:
    found: dict[Form, Throw] = {}
    for each in outcome.throws.values():
        when = forms.surely(speller.scrubbed(each.when))
        if when != FALSE and _is_news(each) and len(speller.text(when)) <= MAX_CONDITION:
            found.setdefault(when, each)
    found = _widest(found)
    texts = {when: speller.text(when, 0 if when.op == "?:" else LEVEL["||"]) for when in found}
    promised = list(documented.throws(method))
    for rank, (when, each) in enumerate(list(found.items())[:MAX_THROWS]):
        name, is_alone = each.exception.name, when.op in ("?:", "&&")
        own = {*each.signs, *signs.of_forms(when), f"guard {min(rank, 4)}"}
        own.add("implicit" if each.is_implicit else "explicit")
        own.update("as documented" for _, text in promised if text == texts[when])
        yield Proposal("entry", texts[when], "", name, is_alone=is_alone, signs=frozenset(own))
    for exception, text in promised:
        if text not in texts.values():
            rivals = (each.exception.name == exception for each in outcome.throws.values())
            own = {f"on a path {any(rivals)}"}
            yield Proposal("entry", text, "", exception, is_documented=True, signs=frozenset(own))
    # That it throws no more than this is worth a line where a guard could be too strict.
    guards = [when for when, each in found.items() if not each.is_implicit]
    certain = [w for w, each in found.items() if w in guards or each.exception == _NULL]
    tests = (part for each in guards for part in forms.parts(each, "||"))
    if outcome.state and any(NONE not in each.args for each in tests):
        text = f"\\old({speller.text(forms.or_(*certain))})"
        if len(text) <= MAX_LENGTH:
            told = [found[each].signs for each in certain if each in found]
            untold = [each for each in outcome.throws.values() if each.signs not in told]
            own = {*signs.of_forms(*certain), *(f"also {each.exception.name}" for each in untold)}
            own.add(f"unsaid {min(3, len(outcome.throws) - len(certain))}")
            own.add(f"in part {any(each.when.is_opaque for each in outcome.throws.values())}")
            yield Proposal("throw", text, is_alone=True, signs=frozenset(own))


def _widest(throws: dict[Form, Throw]) -> dict[Form, Throw]:
    """`a == null` says more than `strict && a == null`, and all that it and its opposite say."""
    found: dict[Form, Throw] = {}
    for when, each in throws.items():
        if when.op == "&&":
            *case, last = when.args
            opposite = forms.and_(forms.not_(forms.and_(*case)), last)
            wider = [
                f for f in (last, opposite) if f in throws and throws[f].exception == each.exception
            ]
            if last in wider:
                continue
            when = last if wider else when
        found.setdefault(when, each)
    return found


def _is_news(throw: Throw) -> bool:
    """Whoever follows a null field or runs off their own array has a bug, and no contract."""
    last = throw.when
    while last.op in ("&&", "||", "?:"):
        last = last.args[-1]
    if not throw.is_implicit:
        return not (throw.exception == _NULL and last.op == "==" and _is_set_once(last.args[0]))
    if throw.when.size > MAX_IMPLICIT:
        return False
    if throw.exception == _NULL:
        return last.op == "==" and last.args[0].op == "parameter"
    if "Index" in throw.exception.name:
        return throw.when.has("parameter")
    is_fixed = all("final" in each.ref.modifiers for each in last.walk() if each.op == "field")
    return last.has("parameter", "call") or not is_fixed


def _is_set_once(value: Form) -> bool:
    """Whether it is a final field, which a check for null meets only when it is handed on."""
    field = value.note if value.op == "call" and value.ref.method else value
    return field is not None and field.op == "field" and "final" in field.ref.modifiers


def _postconditions(speller: Speller, method: Method, final: State) -> Iterator[Proposal]:
    reader = Postconditions(method, final, speller)

    def spelled(claim: Form, guard: Form) -> str:
        if claim is NOTHING:
            return "\\only_assigned(\\nothing)"
        return speller.text(claim, 0 if _is_loose(claim) and guard == TRUE else LEVEL["||"])

    state = {f"lost {bool(final.lost)}", *(f"may give {each.op}" for each in final.result.leaves)}
    for guard, claim, better in list(dict.fromkeys(reader.statements()))[:MAX_STATEMENTS]:
        case = "" if guard == TRUE else speller.text(guard, LEVEL["||"])
        text = spelled(claim, guard)
        rival = better and speller.can_say(better) and speller.text(better)
        is_alone = claim is NOTHING or _is_loose(claim)
        if len(case) + len(text) <= MAX_LENGTH:
            own = {*state, *signs.of_forms(claim), f"says {claim.op}", f"second best {bool(rival)}"}
            own.update(f"if {each}" for each in signs.of_forms(guard))
            yield Proposal("exit", text, case, None, rival or None, is_alone, signs=frozenset(own))
    if places := reader.frame():
        text = f"\\only_assigned({', '.join(places)})"
        yield Proposal("exit", text, is_alone=True, signs=frozenset({"says frame"}))


def _is_loose(claim: Form) -> bool:
    return claim.op in ("<==>", "||", "?:")


def _of_class(facts: Facts, class_: Class, finals: list[State]) -> Iterator[Proposal]:
    speller = Speller(facts, class_, None)
    for each in list(filter(speller.can_say, objects.invariants(class_, finals)))[:MAX_INVARIANTS]:
        is_debt = each.op == ">=" and each.args[1].op == "neg"
        better = f"{speller.text(each.args[0])} >= 0" if is_debt else None
        own = frozenset({*signs.of_forms(each), *objects.upkeep(each, class_, finals)})
        yield Proposal("object", speller.text(each), better=better, is_alone=True, signs=own)
    # That a result is null only when nothing is there rests on a list's holding no null.
    results = (each.result.leaves for each in finals if NONE in each.result.leaves)
    read = (leaf.args[0] for some in results for leaf in some if leaf.op == "call" and leaf.args)
    for each in dict.fromkeys(read):
        if each.op == "field" and each.args[0].op == "this" and each.type.is_among(LISTS):
            name = f"this.{each.ref.name}"
            text = f"(\\forall int k; 0 <= k && k < {name}.size(); {name}.get(k) != null)"
            yield Proposal("object", text, is_alone=True)
