"""Describing a point, its terms and their pairs to the model, as bags of short strings."""

from __future__ import annotations

from tasseo.invariants.changes import Changes
from tasseo.invariants.terms import Sort, Term, unshift
from tasseo.java.model import Jump, Loop, Variable
from tasseo.java.points import Point
from tasseo.predictor.analysis.point_state import PointState
from tasseo.predictor.analysis.values import ANY_SPAN
from tasseo.predictor.file_features import FileContext
from tasseo.predictor.tokens import magnitude, shape, span_features, value_features
from tasseo.predictor.usage import Usage, steady_writes


class PointContext:
    def __init__(self, shared: FileContext, point: Point, known: PointState) -> None:
        self._shared = shared
        self._analysis = analysis = shared.analysis
        self._point = point
        self._known = known
        method, statement = point.method, point.statement
        self._loop = loop = statement if isinstance(statement, Loop) else None
        self._usage = shared.usage(loop or method or point.owner)
        self._steady = steady_writes(loop) if loop else {}
        self._guard = Usage(loop.condition.walk() if loop and loop.condition else ())
        effects = analysis.file.effects
        changes = effects.of_code(loop.repeated) if loop else method and effects.of_method(method)
        self._changes = changes or Changes(set(), set())
        self._meetings = {"meets": self._usage.between, "guards": self._guard.between}
        if loop is not None and method is not None:
            self._meetings["ever meets"] = shared.usage(method).between

    def of_point(self) -> list[str]:
        point, method, loop = self._point, self._point.method, self._loop
        vocabulary, calls = self._analysis.file[point], self._analysis.calls
        found = [f"at {point.kind}", f"terms {magnitude(len(vocabulary.terms))}"]
        found += self._shared.setting(point)
        if method is None:
            rates = {calls.frequency.get(m) for m in point.owner.methods if m.kind == "constructor"}
            return [*found, f"class {point.owner.name}", *(f"built {rate}" for rate in rates)]
        found += [f"method {method.name}", f"in {method.kind}", f"runs {calls.frequency[method]}"]
        found += [f"{point.kind} runs {calls.frequency[method]}", f"gives {method.result.name}"]
        found += self._shared.of_method(method)
        found += [f"method is {each}" for each in method.modifiers]
        found += [
            f"callers {magnitude(len(calls.sites[method]))}",
            f"returns {magnitude(len(method.returns))}",
        ]
        if parent := point.parent:
            if parent.parent:
                found.append(f"under {parent.parent.kind}")
            found.append(f"below {parent.kind}")
        if isinstance(point.statement, Jump) and point.statement.value:
            found.append(f"returns {shape(point.statement.value)}")
            if point.statement is method.returns[-1]:
                found.append("last return")
        if point.statement is not None:
            node = point.statement.node
            found += [
                f"depth {min(self._shared.depth(method, node.start_byte), 3)}",
                f"inside {node.parent.type if node.parent else ''}",
            ]
            holder = node.parent.parent if node.parent else None
            found.append(f"within {holder.type if holder else ''}")
        if loop is not None:
            found += [f"loop {loop.kind}", f"length {magnitude(len(loop.repeated))}"]
            if guard := loop.condition:
                found += [
                    f"guard {shape(guard)}",
                    f"guard {guard.op} {' '.join(map(shape, guard.args))}",
                ]
        return found

    def of_term(self, term: Term, earlier: list[Term]) -> list[str]:
        """`earlier` are the terms before it that it is paired with."""
        path = " ".join(each.op for each in term.walk()[:4])
        found = [
            f"is {path}",
            f"sort {term.sort.value}",
            f"op {term.op}",
            f"holds {term.type.name}",
        ]
        if term.old:
            found.append("old")
        if term.root.variable is None:
            found.append(f"root {term.root.name}")
        place, value, _ = self._known[term]
        found += value_features("here", value)
        if contrast := self._known.contrast.values.get(place):
            found += value_features("else", contrast)
        if self._analysis.file.may_change(term, self._changes, self._point):
            found.append("changes")
        for prefix, state in (("", self._known.state), ("else ", self._known.contrast)):
            found += [
                f"{prefix}guard {how} {other in ('0', 'None') and other}"
                for how, one, other in state.guards
                if one == place
            ]
        if term.root.name == "return" and self._point.method and self._point.kind == "exit":
            found += self._shared.of_result(self._point.method)
        spans = [
            self._known.state.differences.get((place, self._known[each].place)) for each in earlier
        ]
        if (0, 0) in spans:
            found.append("equals an earlier term")
        named = next((each for each in term.walk() if each.variable), None)
        if named is not None and named.variable is not None:
            found += self._of_variable(named.variable)
            if named is not term:
                found += [f"holder from {tag}" for tag in self._known[named].value.tags]
            if named.args and (owner := named.args[0].variable):
                found += [f"owner {owner.name.lower()}", f"owner is a {owner.role}"]
                found += [f"owner from {tag}" for tag in self._known[named.args[0]].value.tags]
        if cell := self._analysis.summaries.container(term):
            for aspect in ("stored", "initial", "size"):
                if summary := self._analysis.summaries.get((cell, aspect)):
                    found += value_features(aspect, summary)
        if term.op in ("element", "slice"):
            found += self._of_index(term)
        return found

    def _of_variable(self, variable: Variable) -> list[str]:
        found = [*self._shared.declared(variable)]
        uses = self._usage.of.get(variable)
        found += [f"used {use}" for use in uses] if uses else ["unused"]
        if self._loop is not None and self._point.method is not None:
            in_method = self._shared.usage(self._point.method).of.get(variable, set())
            found += [f"elsewhere {use}" for use in in_method.difference(uses or ())]
            found += [f"in guard {use}" for use in self._guard.of.get(variable, ())]
            if variable in self._steady:
                found.append(f"every turn {self._steady[variable]}")
            if variable is self._loop.item:
                found.append("item")
            if self._loop.items and self._loop.items.variable is variable:
                found.append("walked")
        return found

    def _of_index(self, term: Term) -> list[str]:
        index, holder = unshift(term.args[-1])[0], term.args[0].args[0]
        found = [f"index {each}" for each in value_features("", self._known[index].value)]
        found += [f"index every turn {self._steady.get(index.variable)}", f"index old {index.old}"]
        found += [
            f"indexed {way}"
            for way in self._usage.between.get((holder.variable, index.variable), ())
        ]
        size = Term("size", index.type, Sort.INTEGER, (holder,))
        room = self._known.state.difference(self._known[index].place, size.text)
        return [*found, *span_features("index - size", room)]

    def of_pair(self, left: Term, right: Term) -> list[str]:
        (one, a, x), (other, b, y) = self._known[left], self._known[right]
        found = [
            "pair",
            *span_features("gap", self._known.state.differences.get((one, other), ANY_SPAN)),
            *span_features("apart", (a.low - b.high, a.high - b.low)),
            *span_features("else gap", self._known.contrast.difference(one, other)),
            *(f"both from {tag}" for tag in a.tags & b.tags),
        ]
        for how, meetings in self._meetings.items():
            for side, pair in (("left", (x, y)), ("right", (y, x))):
                if pair in meetings:
                    found += [f"{side} {how} {way}" for way in meetings[pair]]
        for how, first, second in self._known.state.guards:
            if {first, second} == {one, other}:
                found.append(f"{'left' if first == one else 'right'} passed {how}")
        if left.op in ("element", "slice") and right.op in ("element", "slice"):
            found.append(f"same index {unshift(left.args[-1])[0] == unshift(right.args[-1])[0]}")
        relations = {
            "same place": one == other,
            "same variable": x is y,
            "same options": a.options and a.options == b.options,
            "own orig": right.old and right.text == left.at_entry().text,
            "left is inside": right.depth > left.depth and left in right.walk(),
            "right is inside": left.depth > right.depth and right in left.walk(),
        }
        return found + [name for name, holds in relations.items() if holds]
