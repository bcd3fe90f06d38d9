"""The Java for what only the recorder can evaluate.

That is a snapshot of the heap for a frame, a table of values for an `\\old` that has a quantified
variable inside, and another class's private field. `Snapshot.java` and `OldValues.java` are the
other end.
"""

from dataclasses import replace

from tasseo.invariants import expressions as tree
from tasseo.invariants.java_terms import PRIMARY, Code, JavaWriter
from tasseo.invariants.terms import OBSERVED, Term, constant
from tasseo.java import subtypes
from tasseo.java.model import Type
from tasseo.java.points import Point, has_this
from tasseo.java.type_names import PRIMITIVES

_SNAPSHOT = "tasseo.recorder.Snapshot"
_TABLE = "tasseo.recorder.OldValues"
_READS = (*OBSERVED, "call", "java", "element")
# A range whose end is known only at the exit is remembered this far past the end on entry,
_MARGIN = 4
# or for this many values, if the end depends on the result.
_BLIND_LENGTH = 256


class RunWriter(JavaWriter):
    def __init__(self, point: Point) -> None:
        super().__init__()
        self._point = point
        self._domains: dict[Term, Term] = {}  # of the quantifiers around the term in hand
        self.shown: dict[str, str] = {}  # more values for a counterexample, by their names

    def name(self, variable: Term) -> str:
        name = super().name(variable)
        is_key = variable.op == "bound" and variable.name.endswith("$")  # which is boxed
        return f"(({variable.type}) {name})" if is_key and variable.type.is_primitive else name

    def code(self, term: Term) -> Code:
        is_free = bool(tree.free_variables(term))
        if term.op in tree.BINDERS:
            if self.is_old(term) and not is_free:
                with self.on_entry(term):
                    java = self.write(term)
                return self.old(term, java), PRIMARY
            self._domains.pop(term.args[0], None)  # an inner variable comes after the outer ones
            self._domains[term.args[0]] = term.args[1]
        elif term.op in _READS and is_free and self.is_old(term) and not _is_in_copy(term):
            return self._looked_up(term), PRIMARY
        return super().code(term)

    def read(self, term: Term) -> str:
        if self.is_old(term) or not is_hidden(term, self._point):
            return super().read(term)
        value = f'{_SNAPSHOT}.field({self.write(term.args[0])}, "{term.name}")'
        return f"(({_spelled(term.type, self._point)}) {value})"

    def _looked_up(self, term: Term) -> str:
        needed = tree.free_variables(term)
        for variable in reversed(self._domains):
            if variable in needed:
                needed |= tree.free_variables(self._domains[variable])
        variables = [each for each in self._domains if each in needed]

        def keyed(part: Term) -> Term:  # a lambda's parameter cannot hide the quantifier's
            for each in variables:
                part = part.substituted(each, replace(each, name=f"{each.name}$"))
            return part

        with self.on_entry(constant(0)):
            now, table = self.write(term), self.write(keyed(term))
            for each in reversed(variables):
                keys = self._keys(keyed(self._domains[each]))
                table = f"{_TABLE}.of({keys}, {each.name}$$ -> {table})"
        lookups = "".join(f".at({self.name(each)})" for each in variables)
        # The branch that is never taken gives a primitive its own type back, in place of its box.
        return f"(true ? {self.old(term, table)}{lookups} : {now})"

    def _keys(self, domain: Term) -> str:
        """A stream of the values that the variable is likely to take at the exit."""
        if domain.op != "range":
            return self.stream(domain)
        first, stop = domain.args
        if _has_result(first):
            first = constant(0)
        if _has_result(stop):
            stop = tree.binary(first, "+", constant(_BLIND_LENGTH))
        is_known = all(each.old or each.is_this for each in domain.walk() if each.op in _READS)
        ends = f"{self.write(first)}, {self.write(stop)}, {0 if is_known else _MARGIN}"
        return f"{_TABLE}.{domain.type}s({ends})"

    def frame(self, term: Term) -> str:
        method, owner = self._point.method, self._point.owner
        assert method is not None
        is_there = has_this(method, at_exit=False)
        arguments = ", ".join(each.name for each in method.parameters if not each.type.is_primitive)
        statics = f"{owner.name}.class" if owner.name and not owner.is_implicit else "null"
        receiver = "this" if is_there else "null"
        snapshot = f"new {_SNAPSHOT}({statics}, {receiver}, new Object[] {{{arguments}}})"
        with self.on_entry(term):
            for place in (each for each in term.args if is_there or not each.root.is_this):
                if place.op == "field":
                    snapshot += f'.except({self.write(place.args[0])}, "{place.name}")'
                elif place.op == "static" and place.variable and place.variable.owner is owner:
                    snapshot += f'.except({statics}, "{place.variable.name}")'
                else:
                    snapshot += f".except({self.write(place)})"
        taken = self.old(term, f"{snapshot}.take()")
        self.shown.setdefault("changed", f"{taken}.change()")
        return f"({taken}.change() == null)"


def is_hidden(term: Term, point: Point) -> bool:
    """Whether it is a field of another object that the code at the point may not name."""
    field = term.variable if term.op == "field" and not term.args[0].is_this else None
    return field is not None and not point.owner.can_read(field)


def _spelled(type_: Type, point: Point) -> str:
    """A name for the type that means it at the point, or else for a supertype."""
    class_ = subtypes.class_of(replace(type_, dimensions=0))
    if type_.name in PRIMITIVES:
        return str(type_)
    is_near = class_ is not None and class_.package == point.owner.package
    if class_ is None or type_.variable or class_.is_local or "private" in class_.modifiers:
        return "Object" + "[]" * type_.dimensions
    if not (is_near or class_.is_library or "public" in class_.modifiers):
        return "Object" + "[]" * type_.dimensions
    arguments = ", ".join(_spelled(each, point) for each in type_.arguments)
    name = f"{class_.qualified_name}<{arguments}>" if arguments else class_.qualified_name
    return name + "[]" * type_.dimensions


def _is_in_copy(term: Term) -> bool:
    """Whether it is an element of an array or a list that can be copied on entry."""
    return term.op == "element" and not tree.free_variables(term.args[0])


def _has_result(term: Term) -> bool:
    return any(each.op == "variable" and each.name == "return" for each in term.walk())
