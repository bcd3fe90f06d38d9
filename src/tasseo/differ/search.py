"""Aiming the explorer at the edits, for as long as that may still show something."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tasseo.differ.edits import Callers, Edits
from tasseo.differ.members import PUBLIC, STATIC, Member
from tasseo.differ.replaying import Replayer, Suspect
from tasseo.differ.results import Script
from tasseo.differ.sides import Side
from tasseo.differ.witnesses import Evidence, choose, suspect_of
from tasseo.explorer.results import Reach, Witness
from tasseo.explorer.search import Plan, Session

ORACLE = "tasseo.explorer.diff.DiffOracle"
# For an edited field, this many of the nearest methods that use it are aimed at.
MAX_USERS = 8
MAX_CALLERS = 200
# The explorer's patience in each round. Most changes show in the first, which is short.
_ROUNDS = (0.05, 0.5, 2.0)
_HASHING = ("java/util/HashMap", "java/util/HashSet", "java/util/stream/Collectors")


@dataclass
class Findings:
    confirmed: list[Evidence] = field(default_factory=list)
    changes: dict[Member, list[Evidence]] = field(default_factory=dict)  # the best of those
    reach: dict[str, Reach] = field(default_factory=dict)
    lambda_runs: Counter[str] = field(default_factory=Counter)  # of those in edited fields


class Search:
    """The `suspects` are the members that have changed, or that newly override another."""

    def __init__(self, old: Side, new: Side, edits: Edits, callers: Callers) -> None:
        self._old, self._new = old, new
        self._members = {each.name: each for each in new.compiled.members}
        known = {each.name for each in old.compiled.classes.values()}
        added = (each for each in edits.added if each.owner.name in known)
        self.suspects = [*edits.changed, *filter(callers.may_override, added)]
        heirs = (heir for each in edits.rebased for heir in callers.subclasses(each))
        self._classes = [each.name for each in heirs if not each.is_local]
        self._outwards = {each: callers.outwards([each]) for each in self.suspects}

    def _targets(self, member: Member) -> list[str]:
        """The explorer finds a method's callers by itself."""
        if not member.is_value:
            return [member.name]
        users = [each.name for each in self._outwards[member] if not each.is_value]
        return [member.name, *member.lambdas, *users[:MAX_USERS]]

    def names(self) -> set[str]:
        """Those by which a test would call the edited code: the nearest that are not private."""
        exposed = ([e for e in outwards if e.is_exposed] for outwards in self._outwards.values())
        return {each.use.name for some in exposed for each in some[:MAX_USERS]}

    def plan(self, seed: int, literals: Sequence[int | float | str], is_sandboxed: bool) -> Plan:
        # An edit that another calls has the longer list of callers, and comes after that one.
        ordered = sorted(self.suspects, key=lambda each: len(self._outwards[each]))
        edits = [
            {
                "name": each.name,
                "parts": [*self._targets(each), *each.lambdas],
                "callers": [caller.name for caller in self._outwards[each][:MAX_CALLERS]],
            }
            for each in ordered
        ]
        methods = (name for each in self.suspects for name in self._targets(each))
        # A field that is an object may only show what it is by its own methods.
        classes = (each.owner.name for each in self.suspects if each.is_value)
        counted = [name for each in self.suspects if each.is_value for name in each.lambdas]
        return Plan(
            oracles={
                ORACLE: {"old": self._old.build.to_json(), "edits": edits, "counted": counted}
            },
            seed=seed,
            targets=list(dict.fromkeys([*methods, *classes, *self._classes])),
            literals=literals,
            readable=self._old.classpath,
            is_sandboxed=is_sandboxed,
            disturbs=True,
        )

    def run(
        self,
        session: Session,
        replayer: Replayer,
        doubtful: Sequence[Member],
        deadline: float,
        on_difference: Callable[[list[Member]], None],
        progress: Callable[[], None],
    ) -> Findings:
        """`doubtful` are the suspects that are not known to be equivalent."""
        findings, tried = Findings(), set[object]()
        uses = (use.owner for each in self._old.compiled.members for use in each.uses)
        uses_hashing = any(owner in _HASHING for owner in uses)
        claims = list(self._readings())
        for patience in _ROUNDS:
            open_ = [each for each in doubtful if each not in findings.changes]
            is_narrowed = findings.changes and open_ and not self._classes
            aims = [name for each in open_ for name in self._targets(each)] if is_narrowed else []
            seconds = max(deadline - time.monotonic(), 1)
            news = {ORACLE: {"open": [*(each.name for each in open_), *self._classes]}}
            found = session.explore(
                seconds, news, lambda _: progress(), patience=patience, aims=aims
            )
            for witness in found.witnesses.values():
                if (identity := (witness.key, witness.listing.text)) not in tried:
                    tried.add(identity)
                    claims.append(self._claim(witness))
            on_difference([m for each in claims for m in (*each.causes, *each.later)])
            verdicts = replayer.confirm([each.suspect for each in claims], uses_hashing)
            for claim, verdict in zip(claims, verdicts, strict=True):
                if verdict:
                    findings.confirmed.append(claim.seen(*verdict))
            claims, findings.reach = [], found.methods
            findings.lambda_runs = sum(map(Counter, found.results.get(ORACLE, ())), Counter[str]())
            findings.changes = choose(findings.confirmed)
            is_settled = all(each in findings.changes for each in doubtful)
            is_open = not is_settled or (self._classes and not findings.changes)
            if not is_open or found.is_interrupted or time.monotonic() > deadline:
                break
        return findings

    def _readings(self) -> Iterator[Evidence]:
        """An edited constant is its own witness."""
        for member in self.suspects:
            if member.is_field and member.is_exposed and member.access & STATIC:
                package, _, name = member.owner.name.rpartition(".")
                outer = f"{package}.{name.partition('$')[0]}"
                expression = f"{name.replace('$', '.')}.{member.use.name}"
                imports = [outer] if package else []
                home = None if member.access & PUBLIC else package
                script = Script([], expression, False, imports, home)
                yield Evidence(Suspect(script, "RESULT", False), False, [member], [])

    def _claim(self, witness: Witness) -> Evidence:
        later = [self._members[each] for each in witness.detail["later"]]
        is_of_state = witness.detail["statement"] is not None
        return Evidence(suspect_of(witness), is_of_state, self._causes(witness), later)

    def _causes(self, witness: Witness) -> list[Member]:
        """If no edited code ran, it was a distant field that differed, or what a class inherits."""
        if names := witness.detail["causes"]:
            return [self._members[each] for each in names]
        operations = [each["operation"] for each in reversed(witness.sequence)]
        called = [self._members[each] for each in operations if each in self._members]
        for member in called:
            leading = (each for each in self.suspects if member in self._outwards[each])
            if nearest := min(leading, key=lambda e: self._outwards[e].index(member), default=None):
                return [nearest]
        return called[:1] or self.suspects[:1] or list(self._members.values())[:1]
