"""From the explorer's failures to findings: each a bug, told once, and shown to happen again."""

from __future__ import annotations

import logging
import re
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tasseo.explorer.build import Build
from tasseo.explorer.results import Exploration, Witness
from tasseo.findings import promises
from tasseo.findings.replay import Ending, Replayer
from tasseo.findings.rules import rules_of
from tasseo.findings.stacks import Site, Sources
from tasseo.findings.triage import Crash, Verdict, judge, judge_hang
from tasseo.invariants.report import Finding
from tasseo.java.declarations import Unit, unit_of
from tasseo.java.literals import quote
from tasseo.java.members import overridden
from tasseo.java.model import INT, STEPS, Loop, Method
from tasseo.java.syntax import line_of

log = logging.getLogger(__name__)

CRASHES = "tasseo.explorer.findings.Crashes"
LAWS = "tasseo.explorer.findings.Laws"

# A call on numbers of at most 100 is taken to hang if it is still busy after this long.
HANG_SECONDS = 1.5
_CRASH_SECONDS = 10.0
# If a cause's shortest reproducer does not compile or fails otherwise, the next ones are tried.
_TRIES = 3
_MAX_MESSAGE = 200
_MAX_ALIKE = 3
_EXHAUSTED = ("java.lang.OutOfMemoryError", "java.lang.StackOverflowError")
_NULL_NAME = re.compile(r'because "(\w+)" is null')
_NULL_FIELD = re.compile(r'because "(?:[^"]*\.)?this\.(\w+)" is null')


@dataclass(frozen=True)
class _Suspect:
    finding: Finding
    cause: Hashable
    home: str | None  # the package that its reproducer must be in
    customs: tuple[Hashable, ...] = ()  # what it may have in common with other causes


class Hunt:
    """Add its `oracles` to a search, and hand the result to `findings`."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self.sources = Sources(units)
        self.settings = rules_of(self.sources)
        self.oracles: Mapping[str, Mapping[str, Any]] = dict.fromkeys(
            (CRASHES, LAWS), self.settings
        )

    def findings(
        self,
        exploration: Exploration,
        build: Callable[[], Build],
        seconds: float,
        is_sandboxed: bool = True,
    ) -> list[Finding]:
        """`build` is asked for only if there is something to replay.

        Hangs are slow to confirm, so they are tried only until `seconds` have passed.
        """
        deadline = time.monotonic() + seconds
        by_cause: dict[Hashable, list[_Suspect]] = {}
        for suspect in sorted(_without_customs(list(self._suspects(exploration))), key=_preference):
            by_cause.setdefault(suspect.cause, []).append(suspect)
        if not by_cause:
            return []
        suspects = [each for alike in by_cause.values() for each in alike[:_TRIES]]
        confirmed: dict[Hashable, Finding] = {}
        with Replayer(build(), is_sandboxed) as replayer:
            tried: set[Hashable] = set()
            for name, suspect in _compiled(suspects, replayer).items():
                is_hang = suspect.finding.kind == "hang"
                if suspect.cause in confirmed or suspect.cause in tried:
                    continue
                if is_hang and tried and time.monotonic() + HANG_SECONDS > deadline:
                    log.warning("There was no time to confirm every call that seems to hang.")
                    break
                tried |= {suspect.cause} if is_hang else set()
                (ending,) = replayer.run(name, ["run"], HANG_SECONDS if is_hang else _CRASH_SECONDS)
                if shown := self._confirmed(suspect, ending):
                    confirmed.setdefault(shown.cause, shown.finding)
        return sorted(confirmed.values(), key=lambda each: (each.path, each.line))

    def _suspects(self, exploration: Exploration) -> Iterator[_Suspect]:
        for witness in exploration.witnesses.values():
            if witness.oracle in (CRASHES, LAWS):
                suspect = self._breach(witness) if witness.oracle == LAWS else self._crash(witness)
                yield from filter(None, [suspect])

    def _crash(self, witness: Witness) -> _Suspect | None:
        crash, is_hang = Crash.from_json(witness.detail), witness.detail["kind"] == "hang"
        if (judge_hang if is_hang else judge)(crash, self.sources) is not Verdict.BUG:
            return None
        sites, exception = self.sources.sites(crash.frames), crash.lineage[0]
        site = _at_fault(crash, sites)
        cause: Hashable = exception, site.method.owner, site.method.name
        if is_hang:
            site = _in_loop(sites)
            cause = "hang", site.path, site.line
        elif "StackOverflowError" in crash.names:  # the stack ran out anywhere in the cycle
            site = min(sites[len(sites) // 2 :], key=lambda each: (each.path, each.line))
            cause = exception, site.path
        elif field := _NULL_FIELD.search(crash.message):
            cause = exception, site.method.owner, field[1]
        called = (each for each in self.sources.called(crash.operations[-1:]) if each.body)
        entry = next(called, sites[-1].method)
        finding = Finding(
            **_naming(entry),
            kind="hang" if is_hang else "assert" if "AssertionError" in crash.names else "crash",
            reproducer=list(witness.listing.qualified_lines),
            exception=None if is_hang else exception,
            path=site.path,
            line=site.line,
            message=None if is_hang else _one_line(crash.message),
        )
        customs = () if is_hang else _customs(site, exception)
        return _Suspect(finding, cause, witness.listing.home, customs)

    def _breach(self, witness: Witness) -> _Suspect | None:
        detail, listing = witness.detail, witness.listing
        methods = self.sources.methods.values()
        own = [each for each in methods if each.owner.binary_name == detail["class"]]
        named = (m for name in (detail["method"], "equals") for m in own if m.name == name)
        method = next((each for each in named if each.body and len(each.parameters) <= 1), None)
        called = self.sources.called(detail["operations"])
        if method is None or any(map(promises.admits_breach, [method, *called])):
            return None
        condition = detail["condition"].format(*(listing.names[at] for at in detail["objects"]))
        check = f"if ({condition}) throw new AssertionError({quote(detail['message'])});"
        finding = Finding(
            **_naming(method),
            kind="law",
            reproducer=[*listing.qualified_lines, check],
            path=unit_of(method.owner).source.path,
            line=line_of(method.node.child_by_field_name("name") or method.node),
            message=detail["message"],
        )
        return _Suspect(finding, method, listing.home)

    def _confirmed(self, suspect: _Suspect, ending: Ending) -> _Suspect | None:
        finding = suspect.finding
        if finding.kind == "law":
            exception = None if ending.thrown == "java.lang.AssertionError" else ending.thrown
            shown = replace(suspect, finding=replace(finding, exception=exception))
            return shown if ending.thrown else None
        if finding.kind != "hang":
            return suspect if ending.thrown == finding.exception else None
        if sites := self.sources.sites(ending.busy_in):
            site = _in_loop(sites)
            moved = replace(finding, path=site.path, line=site.line)
            return _Suspect(moved, ("hang", site.path, site.line), suspect.home)
        if ending.thrown in _EXHAUSTED:  # which came later than the search's limit of steps
            crash = replace(finding, kind="crash", exception=ending.thrown)
            return _Suspect(crash, (ending.thrown, finding.path), suspect.home)
        return None


def _at_fault(crash: Crash, sites: list[Site]) -> Site:
    """The innermost, unless that only follows a null which the one around it has passed."""
    named = _NULL_NAME.search(crash.message)
    is_passed = named and any(each.name == named[1] for each in sites[0].method.parameters)
    callers = (each for each in sites if each.method.name != sites[0].method.name)
    return next(callers, sites[0]) if is_passed else sites[0]


def _customs(site: Site, exception: str) -> tuple[Hashable, ...]:
    """The method that it implements, and what refused: a method of the JDK, or a cast."""
    above = [each for each in overridden(site.method) if not each.owner.is_library]
    shared: list[Hashable] = [*above[-1:]]
    if site.callee and site.calls:
        shared.append((site.path, site.callee.method))
    if exception == "java.lang.ClassCastException":
        shared.append((site.path, "a cast"))
    return tuple((each, exception) for each in shared)


def _without_customs(suspects: list[_Suspect]) -> list[_Suspect]:
    """Where many places fail alike, the call breaks a rule that they share and nobody wrote down.

    Likewise, many failed assertions in one file have one cause, so the plainest stands for them.
    """
    places: dict[Hashable, set[Hashable]] = defaultdict(set)
    for each in suspects:
        asserting = [each.finding.path] if each.finding.kind == "assert" else []
        for custom in (*each.customs, *asserting):
            places[custom].add((each.finding.path, each.finding.line))
    return [
        replace(each, cause=each.finding.path)
        if each.finding.kind == "assert" and len(places[each.finding.path]) > _MAX_ALIKE
        else each
        for each in suspects
        if all(len(places[custom]) <= _MAX_ALIKE for custom in each.customs)
    ]


def _preference(suspect: _Suspect) -> tuple[bool, int, int]:
    reproducer = suspect.finding.reproducer
    return suspect.finding.kind == "hang", len(reproducer), len("".join(reproducer))


def _compiled(suspects: list[_Suspect], replayer: Replayer) -> dict[str, _Suspect]:
    """Those whose reproducers compile, by the names of the classes that hold them."""
    kept, texts = {}, {}
    for number, suspect in enumerate(suspects):
        simple, body = f"TasseoReproducer{number}", "\n".join(suspect.finding.reproducer)
        name = f"{suspect.home or ''}.{simple}".lstrip(".")
        package = f"package {suspect.home}; " if suspect.home else ""
        kept[name] = suspect
        texts[name] = f"{package}class {simple} {{ void run() throws Throwable {{\n{body}\n}} }}"
    while kept and (errors := replayer.compile({name: texts[name] for name in kept})):
        for name, (first, *_) in errors.items():
            log.debug(f"A reproducer does not compile: {first.message}\n{texts[name]}")
            del kept[name]
    return kept


def _naming(method: Method) -> dict[str, Any]:
    return {"class_name": method.owner.path, "method": method.name, "signature": method.signature}


def _in_loop(sites: list[Site]) -> Site:
    """The outermost loop around the innermost line that is in one which may not end."""
    for site in sites:
        if heads := [loop.line for loop in site.loops if not _plainly_ends(loop)]:
            return replace(site, line=min(heads))
    return sites[-1]


def _plainly_ends(loop: Loop) -> bool:
    """A for-each loop, or one that only counts an `int` up to a constant."""
    if (test := loop.condition) is None or test.op != "<" or test.args[1].value is None:
        return loop.kind == "each"
    counter, limit = test.args
    writes = [e for e in loop.repeated if e.target and e.target.variable is counter.variable]
    is_counted = writes == loop.updates and [STEPS.get(each.op) for each in writes] == [1]
    return is_counted and counter.op == "local" and counter.type == limit.type == INT


def _one_line(message: str) -> str | None:
    """Without the JVM's account of a null, where that names a variable or a call of our probes."""
    message = re.sub(r' because (the return value of )?"[^"]*(tasseo\.|\$|<local).*', "", message)
    return " ".join(message.split())[:_MAX_MESSAGE] or None
