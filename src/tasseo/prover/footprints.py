"""Everything that a stretch of code may change. Unlike `java.effects`, this never leaves out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property

from tasseo.java.code import Code, walk
from tasseo.java.model import Assert, Class, Expr, Loop, Method, Switch, Try, Variable
from tasseo.java.types import BOXES, STRING, UNKNOWN, Type
from tasseo.prover.library import Library
from tasseo.prover.program import Program
from tasseo.prover.resolution import extends_unseen, may_inherit_anything
from tasseo.prover.sharing import Sharing
from tasseo.symbolic.memory import Region


@dataclass(slots=True)
class Footprint:
    locals: set[Variable] = field(default_factory=set)
    regions: set[Region] = field(default_factory=set)
    # Regions that are written only in the object or array that the expression names.
    cells: list[tuple[Region, Expr]] = field(default_factory=list)
    methods: set[Method] = field(default_factory=set)  # all that it may run, of those in view
    is_open: bool = False  # it may run code that we cannot see, which may call ours

    @property
    def is_empty(self) -> bool:
        return not (self.locals or self.regions or self.cells or self.is_open)


OPEN = Footprint(is_open=True)


class Footprints:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.library = Library(program)
        self.sharing = Sharing(program, self.library)
        self._direct: dict[Method, Footprint] = {}
        self._whole: dict[Method, Footprint] = {}
        self._quiet: dict[Class, bool] = {}
        self.may_call_to_string = cache(self._may_call_to_string)

    def of_method(self, method: Method) -> Footprint:
        """What a caller may see change. An object's first values are not a change."""
        if method not in self._whole:
            found, pending = Footprint(methods={method}), [method]
            while pending:
                direct = self._own(pending.pop())
                found.regions |= direct.regions
                found.is_open |= direct.is_open
                pending += direct.methods - found.methods
                found.methods |= direct.methods
            self._whole[method] = found
        return self._whole[method]

    def of_code(self, home: Method, code: Iterable[Code]) -> Footprint:
        """Of just these statements and expressions, and not those inside them."""
        found = self._gather(home, code)
        for callee in list(found.methods):
            whole = self.of_method(callee)
            found.regions |= whole.regions
            found.methods |= whole.methods
            found.is_open |= whole.is_open
        return found

    def may_change(self, footprint: Footprint, region: Region, inside: Class) -> bool:
        if region in footprint.regions:
            return True
        if not footprint.is_open or self.sharing.is_local(region):
            return False
        stable = self.program.stable_regions.get(region)
        if stable is None or stable.owner is None:
            return True
        return stable.role == "static" and self.may_initialize(stable.owner, inside)

    def may_initialize(self, class_: Class, inside: Class) -> bool:
        """Whether touching the class may run an initialiser with effects beyond that class."""
        if class_ is inside or class_ in _superclasses(inside) or self.program.is_trusting:
            return False
        return not all(map(self._initializes_quietly, class_.ancestry()))

    def _initializes_quietly(self, class_: Class) -> bool:
        """If so, it makes no difference to pretend that its initialiser ran long ago."""
        if class_ not in self._quiet:
            self._quiet[class_] = False  # which is also the answer within a cycle
            self._quiet[class_] = self._is_self_contained(class_)
        return self._quiet[class_]

    def _is_self_contained(self, class_: Class) -> bool:
        program = self.program
        if class_ not in program.classes or not program.is_whole or may_inherit_anything(class_):
            return False
        first = program.initializer(class_, is_static=True)
        seen, pending = set(), [first] if first else []
        while pending:
            method = pending.pop()
            if method in seen:
                continue
            seen.add(method)
            statics = [e.variable for e in method.expressions if e.variable and e.value is None]
            if method.owner is not class_ or any(
                each.role == "static" and each.owner is not class_ for each in statics
            ):
                return False
            calls = [e for e in method.expressions if e.op in ("call", "new")]
            if any((callee := program.callee(e)) and callee.owner is not class_ for e in calls):
                return False
            own = self._own(method)
            if own.is_open:
                return False
            pending += own.methods
        return True

    def construction(self, constructor: Method) -> Footprint:
        """What runs first in a constructor that does not begin by calling another."""
        owner = constructor.owner
        if extends_unseen(owner) or (owner.superclass or owner) not in self.program.classes:
            return Footprint(is_open=True)
        return Footprint(
            methods=set(self.program.constructors(owner.superclass) if owner.superclass else ())
        )

    def _own(self, method: Method) -> Footprint:
        if method not in self._direct:
            program = self.program
            if method.body is None or method in program.opaque:
                return OPEN
            code = [
                part
                for part in walk(method.body)
                if not (isinstance(part, Expr) and part.target and self._is_first_value(part))
            ]
            found = self._gather(method, code)
            found.regions |= {r for r, _ in found.cells if not self.sharing.is_local(r)}
            if method.kind == "constructor":
                before = self.construction(method)
                found.is_open |= before.is_open
                found.methods |= before.methods
                if initializer := program.initializer(method.owner, is_static=False):
                    found.methods.add(initializer)
            self._direct[method] = found
        return self._direct[method]

    def _is_first_value(self, write: Expr) -> bool:
        field = write.args[0].variable
        is_plain = field is not None and field.role == "field" and write.op == "="
        return is_plain and self.program.is_initial_write(write)

    def _gather(self, home: Method, code: Iterable[Code]) -> Footprint:
        found = Footprint()
        for part in code:
            if isinstance(part, Expr):
                self._add(found, part, home.owner)
                found.locals.update(part.bound)
            elif isinstance(part, Switch):
                found.locals.update(variable for case in part.cases for variable in case.bound)
                found.is_open |= self.may_load_enums(part, home.owner)
            elif isinstance(part, Assert) and part.message is not None:
                found.is_open |= not self.library.is_plain(part.message)
            elif isinstance(part, Try):
                found.is_open |= any(not self._closes_quietly(each) for each in part.resources)
            elif isinstance(part, Loop) and part.items and part.item:
                found.locals.add(part.item)
                found.is_open |= not self.iterates_quietly(part.items)
        return found

    def _closes_quietly(self, resource: Code) -> bool:
        made = getattr(resource, "assignment", None)
        return made is not None and self.library.is_plain(made.args[1])

    def iterates_quietly(self, items: Expr) -> bool:
        return bool(items.type.dimensions or self.library.collection(items))

    def _add(self, found: Footprint, expression: Expr, inside: Class) -> None:
        if expression.value is not None:
            return
        if (target := expression.target) is not None:
            self._add_write(found, target)
        if expression.op in ("+", "+="):
            found.is_open |= self.may_call_to_string(expression)
        elif expression.op == "field" or expression in self.program.fields_like_classes:
            found.is_open |= self.may_load_class(expression, inside)
        elif expression.op in ("lambda", "unknown"):
            found.is_open |= self.may_load_interface(expression, inside)
        elif expression.op in ("call", "new"):
            if known := self.library.classify(expression):
                if changed := known.changed:
                    found.cells += [
                        (r, changed) for r in self.sharing.regions(changed, changed.type)
                    ]
            elif callee := self.program.callee(expression):
                found.methods.add(callee)
                if callee.is_static or callee.kind == "constructor":
                    found.is_open |= self.may_initialize(callee.owner, inside)
            else:
                found.is_open = True

    def _add_write(self, found: Footprint, target: Expr) -> None:
        variable = target.variable
        if target.op == "local" and variable is not None:
            found.locals.add(variable)
        elif variable is not None and target.receiver is not None:
            found.cells.append((Region.of_field(variable), target.receiver))
        elif variable is not None:
            found.regions.add(Region.of_field(variable))
        elif target.op == "index" and (array := target.args[0]).type.dimensions:
            found.cells.append((self.sharing.elements(array, array.type), array))
        else:
            found.is_open = True

    def _may_call_to_string(self, sum_: Expr) -> bool:
        left, right = sum_.args
        if sum_.op == "+=" and left.type.unboxed.is_primitive:
            return False
        is_numeric = sum_.type != STRING and sum_.type.unboxed.is_primitive
        return not is_numeric and (self.prints_itself(left) or self.prints_itself(right))

    def prints_itself(self, operand: Expr) -> bool:
        """Compilers differ in when they call `toString`: at once, or when the whole sum ends."""
        if operand.op == "+":
            return self.may_call_to_string(operand)
        return not (self.library.is_plain(operand) or operand.type.dimensions)

    def may_load_class(self, access: Expr, inside: Class) -> bool:
        variable = access.variable
        if variable is None or variable.owner is None:
            return not self.library.is_constant(access)
        return variable.role == "static" and self.may_initialize(variable.owner, inside)

    @cached_property
    def _switched_types(self) -> set[Type]:
        """The types of the file's switches that may be enums."""
        code = walk(*(method.body for method in self.program.methods))
        types = {part.subject.type for part in code if isinstance(part, Switch)}
        return {t for t in types if not (t.is_primitive or t.is_among(BOXES) or t == STRING)}

    def may_load_enums(self, switch: Switch, inside: Class) -> bool:
        """javac builds the tables for all of a class's switches on enums when the first runs."""
        own = switch.subject.type
        return own in self._switched_types and any(
            each.declaration is None or self.may_initialize(each.declaration, inside)
            for each in self._switched_types
            if each != own or own == UNKNOWN
        )

    def may_load_interface(self, function: Expr, inside: Class) -> bool:
        """Making a lambda or a method reference initialises an interface that has defaults."""
        is_function = function.op == "lambda" or (function.op == "unknown" and bool(function.name))
        return is_function and any(
            class_.kind == "interface"
            and self.program.initializer(class_, is_static=True)
            and any(each.body and not each.is_static for each in class_.methods)
            and self.may_initialize(class_, inside)
            for class_ in self.program.unit.classes
        )


def _superclasses(class_: Class) -> list[Class]:
    return [each for each in class_.ancestry() if each.kind == "class"]
