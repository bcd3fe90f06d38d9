"""One file, compiled with probes and ready to be called."""

from __future__ import annotations

import logging
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tasseo.errors import TasseoError
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.java.model import Variable
from tasseo.runtime.sandbox import Attempt
from tasseo.tester.data import Datum
from tasseo.tester.failures import Failure, Failures
from tasseo.tester.probes import Probed, claims_method, probe
from tasseo.tester.runner import Runner
from tasseo.tester.sourcepath import Sourcepath
from tasseo.tester.subjects import Catalogue, Subject, member_name

log = logging.getLogger(__name__)

# A call may pass this many probes, which takes a few milliseconds. A unit test should be quick.
MAX_STEPS = 1_000_000
# No result depends on what these have been through, and a logger can take a second to load anew.
_STATELESS = ("Logger", "Log", "Pattern", "String")


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one call did. `ending` is returned, threw, endless, lost, dropped or unusable."""

    subject: Subject
    case: Datum
    ending: str
    probes: frozenset[int] = frozenset()
    unmet: tuple[Goal, ...] = ()  # preconditions
    broken: tuple[Goal, ...] = ()  # postconditions
    failure: Failure | None = None
    seen: tuple[Datum, ...] = ()  # the result, the arguments afterwards, and the getters' results
    attempt: Attempt | None = None  # for which it was dropped, or its arguments are unusable
    reason: str = ""  # what was thrown as unusable arguments were made
    is_costly: bool = False  # it took a JVM down

    @property
    def is_testable(self) -> bool:
        return self.ending == "returned" or bool(self.failure and self.failure.is_deliberate)


class Bench:
    def __init__(self, file: FileGoals, runner: Runner, sourcepath: Sourcepath) -> None:
        """Raises `TasseoError` if the file does not compile."""
        self.unit, self.runner, self._sourcepath = file.unit, runner, sourcepath
        self.catalogue = Catalogue(file)
        self.subjects, self.skipped = self.catalogue.subjects()
        self.folder = Path(tempfile.mkdtemp(dir=runner.folder))
        self.classes = self.folder / "classes"
        self._left_out: set[Goal | Subject] = set()
        self.statements = self._compile().statements if self.subjects else {}
        self._failures = Failures(self.unit)
        fields = (field for class_ in self.unit.classes for field in class_.fields.values())
        self.has_statics = any(map(_may_change, fields))

    def _compile(self) -> Probed:
        public = (n for n, class_ in self.unit.top_level.items() if "public" in class_.modifiers)
        source = self.folder / f"{next(public, 'Subject')}.java"
        has_tests = True
        while True:
            probed = probe(self.unit, self.subjects, self._left_out, has_tests)
            source.write_text(probed.text, "utf-8", "replace", newline="")
            errors = self.runner.compile(source, self.classes, self._sourcepath.of(self.unit))
            if not errors:
                return probed
            positions = [each.position for each in errors if Path(each.path) == source]
            refused = {owner for span, owner in probed.spans if any(p in span for p in positions)}
            if not refused and not has_tests:
                first = errors[0]
                path = (
                    self.unit.source.path
                    if Path(first.path) == source
                    else self._sourcepath.original(first.path)
                )
                raise TasseoError(
                    f"{path}:{first.line}: does not compile: {first.message.splitlines()[0]}. "
                    "If it needs libraries, name them with --classpath."
                )
            for goal in refused:
                if isinstance(goal, Goal) and goal.invariant.evidence != "predicted":
                    place = f"{self.unit.source.path}:{goal.point.line}"
                    log.warning(f"{place}: `{goal.claim.text}` does not compile, and is left out.")
            self._left_out |= refused
            has_tests = has_tests and bool(refused)  # a probe may have hidden a constant from javac

    def run(self, subject: Subject, case: Datum) -> Outcome:
        owner, _, types = member_name(subject.method).split(" ")
        claims = None if subject in self._left_out else f"{owner} {claims_method(subject)} {types}"
        getters = [member_name(each) for each in subject.getters]
        answer, attempt = self.runner.call(
            self.classes, case, MAX_STEPS, claims, getters, self.has_statics
        )
        false, before = answer.get("broken", ()), len(subject.preconditions)
        return Outcome(
            subject,
            case,
            answer["ending"],
            frozenset(answer.get("hit", ())),
            tuple(goal for n, goal in enumerate(subject.preconditions) if n in false),
            tuple(goal for n, goal in enumerate(subject.postconditions, before) if n in false),
            self._failures.of(answer["failure"], subject.method) if "failure" in answer else None,
            tuple(map(self._portable, answer.get("seen", ()))),
            attempt,
            answer.get("reason", ""),
            answer.get("isCostly", False),
        )

    def _portable(self, described: list[Any]) -> Datum:
        value = Datum.from_json(described)
        texts = [each.text for each in value.walk() if each.kind == "String"]
        is_local = any(place in text for place in self.runner.places for text in texts)
        return Datum("opaque") if is_local else value


def _may_change(field: Variable) -> bool:
    """Whether the field is static state, which each call must find as the class began with it."""
    is_stateless = field.type.is_primitive or str(field.type) in _STATELESS
    return field.role == "static" and not ("final" in field.modifiers and is_stateless)
