"""Describing classes, methods and variables to the model, once for all of a file's points."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import cache

from tasseo.java.annotations import annotations_of, simple_name
from tasseo.java.model import Class, Loop, Method, Variable
from tasseo.java.points import Point, shows_class
from tasseo.predictor.analysis.interpret import Analysis
from tasseo.predictor.declared import promises, words_of
from tasseo.predictor.tokens import magnitude, shape, value_features
from tasseo.predictor.usage import Usage

# How many calls deep, and how many in a method, a parameter is followed.
MAX_FORWARDING = 3


class FileContext:
    """What the points of one file share."""

    def __init__(self, analysis: Analysis, is_puzzle: bool) -> None:
        self.analysis = analysis
        self._is_puzzle = is_puzzle
        self._usage: dict[Method | Loop | Class, Usage] = {}
        self._declared: dict[Variable, list[str]] = {}
        self._method_of = {each: m for m in analysis.findings for each in m.parameters}
        self.promises = cache(promises)
        self._loop_bounds = cache(_loop_bounds)
        self._of_class = cache(self._describe_class)
        self.of_method = cache(self._of_method)
        self.of_result = cache(self._of_result)

    def setting(self, point: Point) -> list[str]:
        """Who calls the code. A whole program is the model's default, and needs no word."""
        if self.analysis.is_whole_program:
            return []
        if self._is_puzzle:
            return ["puzzle", f"puzzle {point.kind}"]
        return ["library", f"library {point.kind}", *self._of_class(point.owner)]

    def _describe_class(self, class_: Class) -> list[str]:
        found = [f"{class_.kind} is {each}" for each in (*class_.modifiers, "declared")]
        found += [f"class ends in {words_of(class_.name)[-1]}"]
        found += [f"methods {magnitude(len(class_.methods))}"]
        found += [f"fields {magnitude(len(class_.fields))}"]
        facts = {
            "nested": class_.outer,
            "extends": class_.superclass,
            "extends a stranger": class_.has_unseen_supertype,
        }
        # Such a class is seen before its fields are set, and so has few invariants of its own.
        shown = filter(shows_class, class_.methods)
        found += sorted({f"class {when}" for each in shown for when in self._runs_early(each)})
        return found + [name for name, holds in facts.items() if holds]

    def _of_method(self, method: Method) -> list[str]:
        found = [f"verb {words_of(method.name)[0]}", f"takes {min(len(method.parameters), 5)}"]
        found += [f"size {magnitude(len(method.expressions))}"]
        found += [f"annotated {simple_name(each)}" for each in annotations_of(method.node)]
        calls = self.analysis.calls
        if any(calls.is_recursive(site.caller, method) for site in calls.sites[method]):
            found.append("recursive")
        return found + sorted(self._runs_early(method))

    def depth(self, method: Method, position: int) -> int:
        """How many of the method's loops are around that byte."""
        starts, ends = self._loop_bounds(method)
        return bisect_left(starts, position) - bisect_right(ends, position)

    def _runs_early(self, method: Method) -> set[str]:
        found = set()
        for caller, call, _ in self.analysis.calls.sites.get(method, ()):
            if caller.kind == "initializer" and caller.is_static:
                found.add("runs on loading")
            elif caller.kind != "method" and call.receiver and call.receiver.op == "this":
                found.add("runs on building")
        return found

    def _of_result(self, method: Method) -> list[str]:
        values = [jump.value for jump in method.returns if jump.value]
        values = [
            part for each in values for part in (each.args[1:] if each.op == "?:" else [each])
        ]
        shapes = {f"may return {shape(each)}" for each in values}
        return [*self.promises(method)["return"], *sorted(shapes)]

    def _null_tests(self, parameter: Variable, depth: int) -> list[str]:
        """How many calls down it is compared with null. Test suites tend to pass null there."""
        method = self._method_of.get(parameter)
        if method is None or depth > MAX_FORWARDING:
            return []
        if depth and any(use.endswith(" null") for use in self.usage(method).of.get(parameter, ())):
            return [f"null is tested {depth} down"]
        onward = self.usage(method).passed.get(parameter, [])[:MAX_FORWARDING]
        return [test for each in onward for test in self._null_tests(each, depth + 1)][:1]

    def usage(self, code: Method | Loop | Class) -> Usage:
        if code not in self._usage:
            if isinstance(code, Class):
                expressions = [each for method in code.methods for each in method.expressions]
            else:
                expressions = code.repeated if isinstance(code, Loop) else code.expressions
            self._usage[code] = Usage(expressions)
        return self._usage[code]

    def declared(self, variable: Variable) -> list[str]:
        if variable not in self._declared:
            found = [f"name {variable.name.lower()}", f"role {variable.role}"]
            found += [f"ends in {words_of(variable.name)[-1]}"]
            found += [f"declared {each}" for each in variable.modifiers]
            found += [f"type {variable.type.name}{variable.type.dimensions}"]
            found += ["of the user's type"] if variable.type.declaration else []
            found += ["reassigned"] if variable.is_reassigned else []
            found += value_features("ever", self.analysis.summaries.guess(variable))
            if variable.owner is not None:
                uses = self.usage(variable.owner).of.get(variable, ())
                found += [f"class has {use}" for use in uses if "=" in use or "x" in use]
            elif method := self._method_of.get(variable):
                found += [*self.promises(method)[variable.name], *self._null_tests(variable, 0)]
                passed = self.analysis.findings[method].passed
                if passed and variable.name in passed.values:
                    found += value_features("passed", passed.values[variable.name])
            self._declared[variable] = found
        return self._declared[variable]


def _loop_bounds(method: Method) -> tuple[list[int], list[int]]:
    nodes = [loop.node for loop in method.loops]
    return sorted(node.start_byte for node in nodes), sorted(node.end_byte for node in nodes)
