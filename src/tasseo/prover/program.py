"""What can be known of a file as a whole: who calls what, and what each variable can hold.

The world is open. Any class may be extended, and any member that is not private may be used, by
code that we never see.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from tasseo.analysis.exposure import Exposure
from tasseo.java.code import expressions, is_this, walk
from tasseo.java.declarations import Unit
from tasseo.java.model import Block, Class, Declare, Expr, Loop, Method, Variable
from tasseo.java.types import NULL, VOID
from tasseo.prover.disguises import false_text_constants
from tasseo.prover.resolution import (
    declared_callee,
    is_construction,
    is_misread,
    unread_syntax,
    written_supertypes,
)
from tasseo.symbolic.memory import Region


class Program:
    """With `is_trusting`, nothing is overridden from outside. That is a guess, fit for tests."""

    def __init__(
        self, unit: Unit, is_trusting: bool = False, exposure: Exposure | None = None
    ) -> None:
        self.exposure = exposure = exposure or Exposure(() if is_trusting else [unit])
        self.unit = unit
        self.is_trusting = is_trusting
        self.classes = set(unit.classes)
        self._implicit = {c: default_constructor(c) for c in unit.classes if _needs_one(c)}
        # A generated constructor runs the initialisers, and skips the checks of the written ones.
        generated = [default_constructor(c) for c in unit.classes if exposure.is_augmented(c)]
        self.methods = [*unit.methods, *self._implicit.values(), *generated]
        self.home = {each: method for method in self.methods for each in method.expressions}
        lambdas = [each.body for each in self.home if each.op == "lambda"]
        self.deferred = set(walk(*lambdas))  # code that runs when something calls its lambda
        unread = unread_syntax(unit.root)
        doubtful = unread + false_text_constants(unit)
        self.opaque = {
            method
            for method in unit.methods
            if is_misread(method)
            or exposure.is_rewritten(method)
            or any(_holds(method, node.start_byte) for node in doubtful)
        }
        qualifiers = {each.receiver for each in self.home}
        qualifiers.update(arg for each in self.home if each.op == "unknown" for arg in each.args)
        # An imported or inherited field with a capital, which the front end took for a class.
        self.fields_like_classes = {each for each in self.home if each.op == "class"} - qualifiers
        self.writes: dict[Variable, list[Expr]] = defaultdict(list)
        self._unresolved_fields = set()
        # Whether every use of the file's private members is one that we see.
        self.is_whole = not unit.error_lines and all(node.type == "guard" for node in unread)
        for each in self.home:
            if each.target is not None and each.target.variable is not None:
                self.writes[each.target.variable].append(each)
            if each.op == "field" and each.variable is None:
                self._unresolved_fields.add(each.name)
            elif each.op == "field" and each.variable and each.variable.owner not in self.classes:
                self.is_whole &= "private" not in each.variable.modifiers
        self._extended = {name for class_ in unit.classes for name in written_supertypes(class_)}
        self._anonymous = {n for c in unit.classes if not c.name for n in written_supertypes(c)}
        self._declared = {
            code.variable
            for m in self.methods
            for code in walk(m.body)
            if isinstance(code, Declare)
        }
        self._claim_homes: dict[Expr, Method] = {}
        self._callees: dict[Expr, Method | None] = {}
        self._makers: dict[Variable, list[Expr] | None] = {}

    def admit(self, claim: Method) -> None:
        """Lets the calls in a user's claim be resolved. They do not count as the program's."""
        self._claim_homes.update(dict.fromkeys(claim.expressions, claim))

    def initializer(self, class_: Class, is_static: bool) -> Method | None:
        name = "<clinit>" if is_static else "<init>"
        return next((method for method in class_.methods if method.name == name), None)

    def constructors(self, class_: Class) -> list[Method]:
        declared = [method for method in class_.methods if method.kind == "constructor"]
        return [self._implicit[class_]] if class_ in self._implicit else declared

    def is_hidden(self, field: Variable) -> bool:
        """Whether all uses of the field are in view."""
        return (
            "private" in field.modifiers
            and self.is_whole
            and field.owner in self.classes
            and field.name not in self._unresolved_fields
            and not self.exposure.is_exposed(field)
        )

    def is_final(self, field: Variable) -> bool:
        """Whether the field is set once, and by code that is in view."""
        if "final" not in field.modifiers or field.owner is None:
            return False
        is_blank = field.role == "field" and field.initializer is None
        is_generated = is_blank and self.exposure.is_augmented(field.owner)
        return not (is_generated or self.exposure.is_overwritten(field))

    def is_stable(self, field: Variable) -> bool:
        """Whether the field keeps its value once its object, or its class, has been built."""
        return ("final" in field.modifiers and not self.exposure.is_overwritten(field)) or (
            self.is_hidden(field) and all(map(self.is_initial_write, self.writes[field]))
        )

    def is_initial_write(self, write: Expr) -> bool:
        home, target = self.home[write], write.args[0]
        field = target.variable
        if field is None or home.owner is not field.owner or write in self.deferred:
            return False
        if field.role == "static":
            return home.kind == "initializer" and home.is_static
        is_building = home.kind != "method" and not home.is_static
        return is_building and is_this(target.receiver, home.owner)

    @cached_property
    def stable_regions(self) -> dict[Region, Variable]:
        fields = (field for class_ in self.unit.classes for field in class_.fields.values())
        return {Region.of_field(field): field for field in fields if self.is_stable(field)}

    def may_be_anonymous(self, creation: Expr) -> bool:
        """The model gives `new T() {...}` the same form as `new T()`."""
        return creation.type.name.rpartition(".")[2] in self._anonymous

    def makers(self, expression: Expr) -> list[Expr] | None:
        """The `new` expressions that can have made the value, or None if anything can have."""
        if expression.op == "new":
            return None if self.may_be_anonymous(expression) else [expression]
        if expression.type == NULL:
            return []
        return self.makers_of(expression.variable) if expression.variable else None

    def makers_of(self, variable: Variable) -> list[Expr] | None:
        if variable not in self._makers:
            self._makers[variable] = None  # which is also the answer within a cycle
            is_final = self.is_final(variable) and variable.owner in self.classes
            is_final &= not self.unit.error_lines  # a constructor may have been left out
            writes = self.writes.get(variable, [])
            if writes and (variable in self._declared or is_final or self.is_hidden(variable)):
                found = [self.makers(w.args[1]) if w.op == "=" else None for w in writes]
                if None not in found and not any(self.home[w] in self.opaque for w in writes):
                    self._makers[variable] = [each for some in found for each in some or ()]
        return self._makers[variable]

    def callee(self, call: Expr) -> Method | None:
        """The method that the call runs, if that is certain and we can read it."""
        if call not in self._callees:
            callee = self._declared_callee(call)
            is_readable = callee and callee.body and callee.owner in self.classes
            is_certain = callee and is_readable and self._is_direct(call, callee)
            is_certain = is_certain and callee and self._is_as_written(call, callee)
            self._callees[call] = callee if is_certain else None
        return self._callees[call]

    def _is_as_written(self, call: Expr, callee: Method) -> bool:
        """Whether no generated member is a better overload, or overrides or hides this one."""
        home = self.home.get(call) or self._claim_homes[call]
        searched = call.receiver.type.declaration if call.receiver else None
        around = home.owner.outwards() if not searched or is_this(call.receiver, searched) else ()
        classes = {each for c in (searched or callee.owner, *around) for each in c.ancestry()}
        rivals = {each for each in classes if self.exposure.may_have_more_methods(each)}
        is_exact = [arg.type for arg in call.args] == [each.type for each in callee.parameters]
        is_declared = callee is not self._implicit.get(callee.owner)
        is_own = rivals == {callee.owner} and is_exact and is_declared
        return not self.exposure.is_woven(callee) and (not rivals or is_own)

    def _declared_callee(self, call: Expr) -> Method | None:
        if call.op == "new" and self.may_be_anonymous(call):
            return None
        class_ = call.type.declaration
        if call.op == "new" and class_ and class_ in self._implicit and not call.receiver:
            return self._implicit[class_] if class_.kind != "record" or self.is_trusting else None
        return declared_callee(call, self.home.get(call) or self._claim_homes[call])

    def _is_direct(self, call: Expr, callee: Method) -> bool:
        receiver = call.receiver
        if receiver is None or is_construction(call) or receiver.name == "super":
            return True
        class_ = receiver.type.declaration
        if class_ is None or callee.modifiers & {"static", "private", "final"}:
            return class_ is not None
        is_shut = self.is_whole and (class_.is_local or "private" in class_.modifiers)
        is_leaf = class_.name not in self._extended and class_.kind in ("class", "record")
        if "final" in class_.modifiers or class_.kind == "record":
            return True
        if is_leaf and (is_shut or self.is_trusting):
            return True
        makers = self.makers(receiver)
        return makers is not None and all(each.type.declaration is class_ for each in makers)

    @cached_property
    def calls(self) -> dict[Method, list[Expr]]:
        """The certain calls of each method."""
        found: dict[Method, list[Expr]] = defaultdict(list)
        for each in self.home:
            if each.op in ("call", "new") and (callee := self.callee(each)):
                found[callee].append(each)
        return found

    @cached_property
    def vague_names(self) -> set[str]:
        """The names in method references, and in calls whose target is not certain."""
        names = {each.name for each in self.home if each.op == "unknown"}
        for each, home in self.home.items():
            if each.op in ("call", "new") and (home in self.opaque or not self.callee(each)):
                if each.op == "new":
                    names.add(each.type.name.rpartition(".")[2])
                else:
                    names.add(home.owner.name if each.name == "this" else each.name)
        return names

    @cached_property
    def closed(self) -> set[Method]:
        """The private methods that have callers, all of which are in view."""
        shut = {method for method in self.methods if self.is_shut(method)}
        reached = set(self.methods) - shut
        pending = list(reached)
        while pending:
            calls = (each for each in pending.pop().expressions if each.op in ("call", "new"))
            more = shut.intersection(map(self.callee, calls)) - reached
            reached |= more
            pending += more
        return shut & reached

    def is_shut(self, method: Method) -> bool:
        """Whether the method is private, and no call of it is out of view."""
        if "private" not in method.modifiers or not self.is_whole:
            return False
        if method.kind == "constructor" and (
            method.name in self._extended or "new" in self.vague_names
        ):
            return False
        return not self.exposure.is_called(method) and method.name not in self.vague_names

    def runs_once(self, method: Method, inner: tuple[Method, ...] = ()) -> bool:
        """Whether one call of `main` calls the method at most once."""
        calls = self.calls[method]
        if method.is_main:
            mains = [each for each in self.methods if each.is_main]
            return (
                self.is_whole and not calls and "main" not in self.vague_names and len(mains) == 1
            )
        if method not in self.closed or len(calls) != 1 or method in inner:
            return False
        caller = self.home[calls[0]]
        loops = [code for code in walk(caller.body) if isinstance(code, Loop)]
        is_repeated = calls[0] in self.deferred or calls[0] in set(expressions(*loops))
        return not is_repeated and self.runs_once(caller, (*inner, method))


def _needs_one(class_: Class) -> bool:
    is_declared = any(method.kind == "constructor" for method in class_.methods)
    return not is_declared and class_.kind in ("class", "enum", "record")


def default_constructor(class_: Class) -> Method:
    """The one that javac adds. A record's takes its components."""
    fields = class_.fields.values() if class_.kind == "record" else ()
    parameters = [Variable(f.name, f.type, "parameter") for f in fields if f.role == "field"]
    method = Method(class_.name, "constructor", class_, class_.node, frozenset(), parameters, VOID)
    method.body, method.falls_off_end = Block(class_.node, []), True
    return method


def _holds(method: Method, position: int) -> bool:
    assert method.body is not None
    whole = method.body.statements if method.kind == "initializer" else [method.body]
    return any(each.node.start_byte <= position < each.node.end_byte for each in whole)
