"""Escape analysis: which arrays and collections never leave the variables that hold them.

Such variables form a group, whose containers get a region of their own. No write elsewhere can
reach it, and unseen code can change it only through the methods of the group's own file.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from tasseo.analysis.jdk_calls import JdkCall, JdkCalls, is_collection, is_container
from tasseo.analysis.regions import Region, erased
from tasseo.analysis.usage import FileUsage, Usage
from tasseo.java import library
from tasseo.java.code import walk
from tasseo.java.model import (
    BOOLEAN,
    INT,
    NULL,
    OBJECT,
    Declare,
    Evaluate,
    Expr,
    Jump,
    Loop,
    Method,
    Try,
    Type,
    Variable,
)


@dataclass(eq=False)
class Group:
    variables: list[Variable]
    uses: list[Expr] = field(default_factory=list)
    escapes: bool = False
    is_returned: bool = False
    is_local: bool = True  # only the one call of the method that made a container can reach it


class Escapes:
    """With `is_trusting`, there are no groups."""

    def __init__(self, usage: Usage, jdk: JdkCalls, is_trusting: bool) -> None:
        self._usage, self._jdk, self._is_trusting = usage, jdk, is_trusting
        self._groups: dict[Variable, Group] = {}
        self._made_for: dict[Expr, Variable] = {}
        self._files: set[FileUsage] = set()

    def read(self, file: FileUsage) -> None:
        """It must come before any question about the file's locals."""
        if file not in self._files and not self._is_trusting:
            self._files.add(file)
            found = _Grouping(self._usage, self._jdk, file)
            self._made_for |= found.made_for
            self._groups |= {v: group for v, group in found.groups.items() if not group.escapes}

    def group(self, holder: Expr | Variable | None) -> Group | None:
        """The group of a variable, or of the container that an expression reads or makes."""
        if isinstance(holder, Expr):
            holder = holder.variable or self._made_for.get(holder)
        if holder and holder.owner and "private" in holder.modifiers:
            self.read(self._usage.file(holder.owner))
        return self._groups.get(holder) if holder else None

    def elements(self, holder: Expr | Variable | None, type_: Type) -> Region:
        key = self.group(holder) or ("arrays" if type_.dimensions else "collections")
        return Region("elements", key, erased(type_.element) if type_.dimensions else OBJECT)

    def size(self, holder: Expr | Variable | None) -> Region:
        return Region("size", self.group(holder) or "collections", INT)

    def members(self, holder: Expr | Variable | None) -> Region:
        """Whether a set or a map has a key, by its identity. So go a map's `elements`."""
        return Region("elements", self.group(holder) or "collections", BOOLEAN)

    def regions(self, holder: Expr | Variable | None, type_: Type) -> list[Region]:
        others = [] if type_.dimensions else [self.size(holder), self.members(holder)]
        return [self.elements(holder, type_), *others]

    def written_by(self, known: JdkCall) -> list[Region]:
        """The regions of the container that the call changes."""
        changed, clauses = known.changed, known.row.clauses if known.row else {}
        found = self.regions(changed, changed.type) if changed else []
        return found[:1] if "this.size() == old.size()" in clauses.get("ensures", ()) else found


def is_local(region: Region) -> bool:
    return isinstance(region.key, Group) and region.key.is_local


class _Grouping:
    """The groups of one file. A group escapes unless each use of its variables is harmless."""

    def __init__(self, usage: Usage, jdk: JdkCalls, file: FileUsage) -> None:
        self.groups: dict[Variable, Group] = {}
        self.made_for: dict[Expr, Variable] = {}
        self._jdk = jdk
        self._harmless: set[Expr] = set()
        self._declared_in: dict[Variable, Method] = {}
        for method in file.unit.methods:
            self._read(method)
        for use in file.expressions:
            if (variable := use.variable) is not None and variable in self.groups:
                group, home = self.groups[variable], usage.home[use]
                group.uses.append(use)
                is_own = usage.is_hidden(variable) or self._declared_in.get(variable) is home
                is_clear = use not in usage.deferred and not usage.is_doubtful(home)
                group.escapes |= not (is_own and is_clear and use in self._harmless)
        for group in set(self.groups.values()):
            owners = [each.owner for each in group.variables if each.owner]
            group.is_local = not owners
            is_given = any(each.kind == "record" for each in owners)
            group.escapes |= is_given or (group.is_returned and not group.is_local)

    def _group_of(self, variable: Variable) -> Group:
        return self.groups.setdefault(variable, Group([variable]))

    def _read(self, method: Method) -> None:
        code = list(walk(method.body))
        has_cleanup = any(isinstance(part, Try) for part in code)
        for part in code:
            match part:
                case Declare():
                    self._declared_in[part.variable] = method
                    self._assignment(part.assignment)
                case Evaluate():
                    self._assignment(part.expression)
                case Loop(items=Expr() as items):
                    if items.type.dimensions or self._jdk.collection(items):
                        self._harmless.add(items)
                    self._look_into(items)
                case Jump(kind="return", value=Expr(variable=Variable() as variable) as value):
                    # It is copied to the common region as it leaves.
                    if is_container(variable.type) and not has_cleanup:
                        self._harmless.add(value)
                        self._group_of(variable).is_returned = True
                case Expr(op="index" | "length" | "==" | "!="):
                    self._harmless.update(part.args)
                case Expr(op="call" | "new") if known := self._jdk.classify(part):
                    self._harmless.update(known.borrowed)
                case Expr(op="call" | "new", method=None) if part.library:
                    self._lend(part)

    def _lend(self, call: Expr) -> None:
        """A call that may run the program's code, but keeps no hold on the collection."""
        receiver, row = call.receiver, library.lookup(call)
        if call.name in ("stream", "forEach") and receiver:
            self._look_into(receiver)
        elif call.name == "copyOf" or (call.op == "new" and is_collection(call.type)):
            for each in call.args:
                self._look_into(each)
        elif receiver and receiver.op == "field" and row and "open" not in row:
            self._look_into(receiver)  # not a local one, which unseen code is taken not to change

    def _look_into(self, value: Expr) -> None:
        is_view = self._jdk.is_view(value) and value.name != "entrySet"  # whose entries can be set
        held = value.receiver if is_view and value.receiver else value
        if self._jdk.collection(held):
            self._harmless.add(held)

    def _assignment(self, assignment: Expr | None) -> None:
        """One that is a whole statement, so that its value goes nowhere else."""
        if assignment is None or assignment.op != "=":
            return
        target, value = assignment.args
        if target.variable is None or not is_container(target.type):
            return
        group = self._group_of(target.variable)
        if value.variable is not None and is_container(value.type):
            self._unite(group, self._group_of(value.variable))
            self._harmless.update((target, value))
        elif value.type == NULL or self._is_new(value):
            self.made_for[value] = target.variable
            self._harmless.add(target)

    def _unite(self, one: Group, other: Group) -> None:
        if one is not other:
            smaller, larger = sorted((one, other), key=lambda each: len(each.variables))
            larger.variables += smaller.variables
            larger.is_returned |= smaller.is_returned
            self.groups.update(dict.fromkeys(smaller.variables, larger))

    def _is_new(self, value: Expr) -> bool:
        known = self._jdk.classify(value) if value.op in ("call", "new") else None
        return known.makes_container if known else value.op in ("new[]", "{}")
