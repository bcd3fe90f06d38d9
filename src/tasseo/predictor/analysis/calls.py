"""Where a file calls its own methods, and how often each is likely to run."""

from __future__ import annotations

from collections import defaultdict
from typing import Literal, NamedTuple

from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.model import Expr, Loop, Method

Frequency = Literal["once", "several", "looped", "unknown"]
_RISING: tuple[Frequency, ...] = ("once", "several", "unknown", "looped")


class CallSite(NamedTuple):
    caller: Method
    call: Expr
    loop: Loop | None  # the innermost one around the call


class CallSites:
    def __init__(self, file: Vocabularies, is_whole_program: bool) -> None:
        self._is_whole_program = is_whole_program
        self.sites: dict[Method, list[CallSite]] = defaultdict(list)
        methods = list(file.unit.methods)
        callees: dict[Method, list[Method]] = {method: [] for method in methods}
        for method in methods:
            innermost = {
                each: loop for loop in method.loops for each in loop.repeated if each.method
            }
            for call in method.expressions:
                if call.method in callees:
                    self.sites[call.method].append(CallSite(method, call, innermost.get(call)))
                    callees[method].append(call.method)
        methods.sort(
            key=lambda method: (
                method.kind != "initializer",
                not method.is_main,
                bool(self.sites[method]),
            )
        )
        self.callers_first = _postorder(methods, callees)[::-1]
        self.callers_first.sort(key=lambda method: method.kind != "initializer")
        self._rank = {method: rank for rank, method in enumerate(self.callers_first)}
        self.frequency: dict[Method, Frequency] = {}
        # A method that nothing live calls may well never run, as with most of a contest template.
        self.live = set(_postorder([m for m in methods if self._is_root(m)], callees))
        for method in self.callers_first:
            self.sites[method] = [site for site in self.sites[method] if site.caller in self.live]
            self.frequency[method] = self._frequency(method)

    def _is_root(self, method: Method) -> bool:
        is_entry = method.is_main or method.kind == "initializer" or method.name == "run"
        return is_entry or not self._is_whole_program

    def _frequency(self, method: Method) -> Frequency:
        sites = self.sites[method]
        if method.kind == "initializer" and not method.is_static:
            built = [self.frequency.get(m) for m in method.owner.methods if m.kind == "constructor"]
            return "once" if self._is_whole_program and "looped" not in built else "unknown"
        if not sites or not self.sees_all_callers(method):
            return (
                "once"
                if method.is_main or (self._is_whole_program and self._is_root(method))
                else "unknown"
            )
        found = ["looped" if s.loop else self.frequency.get(s.caller, "looped") for s in sites]
        return max([*found, "several" if len(sites) > 1 else "once"], key=_RISING.index)

    def sees_all_callers(self, method: Method) -> bool:
        return self._is_whole_program or "private" in method.modifiers

    def is_recursive(self, caller: Method, callee: Method) -> bool:
        """Whether such a call closes a cycle."""
        return caller in self.live and self._rank[caller] >= self._rank[callee]


def _postorder(roots: list[Method], callees: dict[Method, list[Method]]) -> list[Method]:
    order, seen = [], set()
    pending = [(root, False) for root in reversed(roots)]
    while pending:
        method, is_finished = pending.pop()
        if is_finished:
            order.append(method)
        elif method not in seen:
            seen.add(method)
            pending += [(method, True), *((callee, False) for callee in callees[method])]
    return order
