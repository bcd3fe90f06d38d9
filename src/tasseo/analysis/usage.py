"""Where each variable is written, and so what it can hold.

The world is open: any member that is not private may be used by code that we never see. So these
facts are local to a file, and a file is read when the first question about it comes.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from tasseo.analysis.exposure import Exposure
from tasseo.java.code import Code, is_this, walk
from tasseo.java.declarations import Unit, unit_of
from tasseo.java.model import NULL, Class, Declare, Expr, Method, Switch, Type, Variable


@dataclass(eq=False)
class FileUsage:
    unit: Unit
    is_whole: bool  # whether every use of its private members is one that we see
    expressions: list[Expr] = field(default_factory=list)
    unresolved_fields: set[str] = field(default_factory=set)
    called_names: set[str] = field(default_factory=set)  # but not those called on an array
    switched_types: set[Type] = field(default_factory=set)


class Usage:
    def __init__(self, exposure: Exposure) -> None:
        self.exposure = exposure
        self.home: dict[Expr, Method] = {}
        self.deferred: set[Code] = set()  # code that runs when something calls its lambda
        self._files: dict[Unit, FileUsage] = {}
        self._writes: dict[Variable, list[Expr]] = defaultdict(list)
        self._declared: set[Variable] = set()
        self._makers: dict[Variable, list[Expr] | None] = {}

    @property
    def units(self) -> list[Unit]:
        """The files that have been read so far."""
        return list(self._files)

    def file(self, class_: Class) -> FileUsage:
        unit = unit_of(class_)
        if unit not in self._files:
            self.exposure.read(unit)
            file = self._files[unit] = FileUsage(unit, not (unit.error_lines or unit.doubt))
            for method in list(unit.methods):
                self._read(method, file)
        return self._files[unit]

    def _read(self, method: Method, file: FileUsage) -> None:
        file.expressions += method.expressions
        for each in method.expressions:
            self.home[each] = method
            variable = each.target and each.target.variable
            if variable and (variable.owner is None or variable.owner.file is file.unit):
                self._writes[variable].append(each)
            if each.op == "lambda":
                self.deferred.update(walk(each.body))
            elif each.op == "field" and each.variable is None:
                file.unresolved_fields.add(each.name)
            elif each.op in ("call", "unknown") and not any(
                holder.type.dimensions for holder in each.operands[:1]
            ):
                file.called_names.add(each.name)
        for part in walk(method.body):
            if isinstance(part, Declare):
                self._declared.add(part.variable)
            elif isinstance(part, Switch):
                file.switched_types.add(part.subject.type)

    def is_doubtful(self, method: Method) -> bool:
        """Whether what runs may differ from our reading of the method."""
        self.file(method.owner)
        return method.doubt is not None or self.exposure.is_rewritten(method)

    def writes(self, field: Variable) -> list[Expr]:
        """Those in the field's own file, which are all if it is hidden or final."""
        self._home_of(field)
        return self._writes.get(field, [])

    def _home_of(self, field: Variable) -> FileUsage | None:
        return self.file(field.owner) if field.owner else None

    def is_hidden(self, field: Variable) -> bool:
        """Whether all uses of the field are in view."""
        file = self._home_of(field) if "private" in field.modifiers else None
        return (
            file is not None
            and file.is_whole
            and field.name not in file.unresolved_fields
            and not self.exposure.is_exposed(field)
        )

    def is_final(self, field: Variable) -> bool:
        """Whether the field is set once, and by code that is in view."""
        file = self._home_of(field) if "final" in field.modifiers else None
        if file is None or field.owner is None or not file.is_whole:
            return False
        is_blank = field.role == "field" and field.initializer is None
        is_generated = is_blank and self.exposure.is_augmented(field.owner)
        is_outside = self.exposure.is_skipped(field) or self.exposure.is_overwritten(field)
        return not (is_generated or is_outside)

    def is_stable(self, field: Variable) -> bool:
        """Whether the field keeps its value once its object, or its class, has been built."""
        self._home_of(field)
        if "final" in field.modifiers:
            return not self.exposure.is_overwritten(field)
        return self.is_hidden(field) and all(map(self.is_initial_write, self.writes(field)))

    def is_initial_write(self, write: Expr) -> bool:
        home, target = self.home.get(write), write.args[0]
        field = target.variable
        if not (field and home and home.owner is field.owner) or write in self.deferred:
            return False
        if field.role == "static":
            return home.kind == "initializer" and home.is_static
        is_building = home.kind != "method" and not home.is_static
        return is_building and is_this(target.receiver, home.owner)

    def makers(self, expression: Expr) -> list[Expr] | None:
        """The `new` expressions that can have made the value, or None if anything can have."""
        if expression.op == "new":
            return [expression]
        if expression.type == NULL:
            return []
        return self.makers_of(expression.variable) if expression.variable else None

    def makers_of(self, variable: Variable) -> list[Expr] | None:
        if variable not in self._makers:
            self._makers[variable] = None  # which is also the answer within a cycle
            is_in_view = (
                variable in self._declared or self.is_final(variable) or self.is_hidden(variable)
            )
            # A record's fields are also written by constructors that have no text.
            is_component = (
                variable.role == "field" and variable.owner and variable.owner.kind == "record"
            )
            writes = self.writes(variable) if is_in_view and not is_component else []
            found = [self.makers(w.args[1]) if w.op == "=" else None for w in writes]
            is_sure = not any(self.is_doubtful(self.home[each]) for each in writes)
            if writes and None not in found and is_sure:
                self._makers[variable] = [each for some in found for each in some or ()]
        return self._makers[variable]
