"""When a class's invariant may be taken as given on entry to its methods.

It may if only the class's own methods write the state that it speaks of, each in its own object.
The verifier then shows that it holds whenever one of them returns, throws or calls out.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from tasseo.analysis.callees import constructors, initializer, unseen_superclass
from tasseo.analysis.facts import Facts
from tasseo.analysis.immutables import is_constant, is_function
from tasseo.invariants.terms import Term
from tasseo.java.code import is_this
from tasseo.java.model import Class, Expr, Method, Variable


class Encapsulation:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._usage, self._dispatcher = facts, facts.usage, facts.dispatcher
        self._owns = cache(self._owns_field)
        self._owns_contents = cache(self._owns_group)
        self.leaks_while_built = cache(self._leaks_while_built)

    def keeps(self, class_: Class, kind: str, terms: Iterable[Term]) -> bool:
        """Whether the terms of a `class` or an `object` point are all the class's own state."""
        return self._starts_clean(class_, kind) and all(
            self._keeps_term(class_, kind, inner) for term in terms for inner in term.walk()
        )

    def _starts_clean(self, class_: Class, kind: str) -> bool:
        """A supertype's code runs first, and may call the class's methods too early."""
        file = self._usage.file(class_)
        above = class_.superclass
        if unseen_superclass(class_) or not file.is_whole:
            return False
        if kind == "object":
            if above and not self._hides_this(above):
                return False
            return not class_.is_interface and "clone" not in file.called_names
        if above:
            return False
        has_initializers = any(initializer(each, is_static=True) for each in class_.ancestry()[1:])
        return not (has_initializers or class_.has_unknown_ancestor)

    def _hides_this(self, above: Class) -> bool:
        """Whether a superclass's constructors show the object to no one."""
        if any(above in each.parents for each in above.ancestry()):  # it would not compile
            return False
        if self._facts.exposure.is_augmented(above):
            return False
        return self._starts_clean(above, "object") and not self.leaks_while_built(above)

    def lasts(self, class_: Class, terms: list[Term]) -> bool:
        """Whether a kept invariant of objects can never change once a constructor has shown it."""
        is_open = any(
            t.op in ("contents", "keys", "size") and not t.is_fixed_by_owner for t in terms
        )
        fields = (each.variable for each in terms if each.variable)
        calls = (each.code for each in terms if each.op == "call")
        return (
            not is_open
            and all(each and is_function(each) for each in calls)
            and all(map(self._usage.is_stable, fields))
            and self.keeps(class_, "object", terms)
            and not self.leaks_while_built(class_)
        )

    def _keeps_term(self, class_: Class, kind: str, term: Term) -> bool:
        if term.op in ("static", "field") and term.variable is not None:
            is_direct = not term.args or term.args[0].name == "this"
            return is_direct and self._keeps_field(class_, kind, term.variable)
        if term.op in ("contents", "keys", "size") and not term.is_fixed_by_owner:
            return self._owns_contents(class_, term.args[0].variable)
        if term.op == "call":
            return self._keeps_call(class_, term)
        if term.op == "java":
            return term.code is not None and is_constant(term.code)
        return term.op != "cells" and (term.op != "variable" or term.name == "this")

    def _keeps_call(self, class_: Class, call: Term) -> bool:
        receiver = call.args[0]
        if receiver.type.name == "Math" or (call.code and is_function(call.code)):
            return call.code is not None and bool(self._facts.jdk.classify(call.code))
        return call.name == "isEmpty" and self._owns_contents(class_, receiver.variable)

    def _keeps_field(self, class_: Class, kind: str, field: Variable) -> bool:
        is_at_home = field.owner is class_ and (field.role == "static") == (kind == "class")
        # Deserialization runs the constructor of a superclass again, with other arguments.
        is_inherited = kind == "object" and field.role == "field" and field.owner is not class_
        is_inherited &= self._usage.is_final(field)
        is_inherited &= all(each.name != "Serializable" for each in class_.lineage)
        is_fixed = field.constant is not None or is_inherited
        return is_fixed or (is_at_home and self._owns(field))

    def _owns_field(self, field: Variable) -> bool:
        if not self._usage.is_final(field) and not self._usage.is_hidden(field):
            return False
        writes = self._usage.writes(field)
        return all(self._is_own_use(write.args[0], field) for write in writes)

    def _owns_group(self, class_: Class, field: Variable | None) -> bool:
        group = self._facts.escapes.group(field)
        if group is None or field is None:
            return False
        is_alike = all(
            v.owner is None or (v.owner, v.role) == (class_, field.role) for v in group.variables
        )
        return is_alike and all(self._is_own_use(use, field) for use in group.uses)

    def _is_own_use(self, use: Expr, field: Variable) -> bool:
        """Whether it is in one of the class's methods, and on that method's own object."""
        is_own_object = (
            use.op == "local" or field.role == "static" or is_this(use.receiver, field.owner)
        )
        return is_own_object and self._is_own_code(use, field, set())

    def _is_own_code(self, use: Expr, field: Variable, seen: set[Method]) -> bool:
        usage, home = self._usage, self._usage.home[use]
        if home.owner is not field.owner or use in usage.deferred or usage.is_doubtful(home):
            return False
        if home.kind == "constructor" and field.role == "field":
            return True  # every constructor is shown to set the invariant up
        if home.name == "<init>" and field.role == "static":
            return not any("private" in each.modifiers for each in constructors(home.owner))
        if "private" not in home.modifiers or home in seen:
            return True
        # A private method may leave the invariant broken, for its caller to mend.
        seen.add(home)
        return self._dispatcher.is_shut(home) and all(
            (field.role == "static" or is_this(call.receiver, field.owner))
            and self._is_own_code(call, field, seen)
            for call in self._dispatcher.calls_of(home)
        )

    def _leaks_while_built(self, class_: Class) -> bool:
        """Whether other code can get hold of an object before its constructor is done."""
        builders = [*constructors(class_), *filter(None, [initializer(class_, is_static=False)])]
        for method in builders:
            harmless = set()
            for each in method.expressions:
                callee = self._dispatcher.callee(each)
                if each.op == "field":
                    harmless.add(each.receiver)
                elif callee and "private" in callee.modifiers and is_this(each.receiver, class_):
                    harmless.add(each.receiver)
                    if callee not in builders:
                        builders.append(callee)
                elif each.op == "lambda" or (each.op == "new" and _may_hold_this(each)):
                    return True
                elif each.op == "unknown" and each.name == "new":
                    return True  # `Inner::new` holds the object that it was written in
            if any(each.op == "this" and each not in harmless for each in method.expressions):
                return True
        return False


def _may_hold_this(creation: Expr) -> bool:
    made = creation.type.declaration
    if made is None or made.outer is None:
        return False
    return made.kind == "class" and "static" not in made.modifiers
