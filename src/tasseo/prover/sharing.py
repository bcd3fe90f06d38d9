"""Which arrays and collections never leave the variables that hold them.

Such variables form a group, whose containers get a region of their own. No write elsewhere can
reach it, and unseen code can change it only through the file's own methods.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from tasseo.java.code import walk
from tasseo.java.model import Declare, Evaluate, Expr, Jump, Loop, Method, Try, Variable
from tasseo.java.types import INT, NULL, OBJECT, Type
from tasseo.prover.library import Library, is_collection
from tasseo.prover.program import Program
from tasseo.symbolic.memory import Region, erased

_COPIERS = frozenset({"clone", "copyOf", "copyOfRange", "toCharArray"})


@dataclass(eq=False)
class Group:
    variables: list[Variable]
    uses: list[Expr] = field(default_factory=list)
    is_shared: bool = False
    is_returned: bool = False

    @property
    def has_fields(self) -> bool:
        return any(variable.owner is not None for variable in self.variables)


def _is_container(type_: Type) -> bool:
    return bool(type_.dimensions) or is_collection(type_)


class Sharing:
    def __init__(self, program: Program, library: Library) -> None:
        self._program, self._library = program, library
        self._groups: dict[Variable, Group] = {}
        self._made_for: dict[Expr, Variable] = {}
        self._harmless: set[Expr] = set()
        self._declared_in: dict[Variable, Method] = {}
        for method in program.methods if not program.is_trusting else ():
            self._read(method)
        for use, home in program.home.items():
            if (variable := use.variable) is not None and variable in self._groups:
                group = self._groups[variable]
                group.uses.append(use)
                is_own = program.is_hidden(variable) or self._declared_in.get(variable) is home
                is_clear = use not in program.deferred and home not in program.opaque
                group.is_shared |= not (is_own and is_clear and use in self._harmless)
        for group in self._groups.values():
            is_given = any(v.owner and v.owner.kind == "record" for v in group.variables)
            group.is_shared |= is_given or (group.is_returned and group.has_fields)
        kept = dict.fromkeys(group for group in self._groups.values() if not group.is_shared)
        self._keys = {group: f"group {position}" for position, group in enumerate(kept)}
        self._local_keys = {key for group, key in self._keys.items() if not group.has_fields}

    def group(self, holder: Expr | Variable | None) -> Group | None:
        """The group of a variable, or of the container that an expression reads or makes."""
        if isinstance(holder, Expr):
            holder = holder.variable or self._made_for.get(holder)
        group = self._groups.get(holder) if holder else None
        return group if group in self._keys else None

    def elements(self, holder: Expr | Variable | None, type_: Type) -> Region:
        group = self.group(holder)
        key = self._keys[group] if group else "arrays" if type_.dimensions else "collections"
        return Region("elements", key, erased(type_.element) if type_.dimensions else OBJECT)

    def size(self, holder: Expr | Variable | None) -> Region:
        group = self.group(holder)
        return Region("size", self._keys[group] if group else "collections", INT)

    def regions(self, holder: Expr | Variable | None, type_: Type) -> list[Region]:
        return [self.elements(holder, type_), *([] if type_.dimensions else [self.size(holder)])]

    def is_local(self, region: Region) -> bool:
        """Whether only the one call of the method that made these containers can reach them."""
        return region.key in self._local_keys

    def _group_of(self, variable: Variable) -> Group:
        return self._groups.setdefault(variable, Group([variable]))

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
                    if items.type.dimensions or self._library.collection(items):
                        self._harmless.add(items)
                case Jump(kind="return", value=Expr(variable=Variable() as variable) as value):
                    # It is copied to the common region as it leaves.
                    if _is_container(variable.type) and not has_cleanup:
                        self._harmless.add(value)
                        self._group_of(variable).is_returned = True
                case Expr(op="index" | "length" | "==" | "!="):
                    self._harmless.update(part.args)
                case Expr(op="call" | "new") if known := self._library.classify(part):
                    # What is put in a collection is kept there.
                    used = part.operands[:1] if known.family == "collection" else part.operands
                    if part.name == "fill":
                        used = part.args[:1]
                    self._harmless.update(used)

    def _assignment(self, assignment: Expr | None) -> None:
        """One that is a whole statement, so that its value goes nowhere else."""
        if assignment is None or assignment.op != "=":
            return
        target, value = assignment.args
        if target.variable is None or not _is_container(target.type):
            return
        group = self._group_of(target.variable)
        if value.variable is not None and _is_container(value.type):
            other = self._group_of(value.variable)
            if other is not group:
                group.variables += other.variables
                group.is_returned |= other.is_returned
                self._groups.update(dict.fromkeys(other.variables, group))
            self._harmless.update((target, value))
        elif value.type == NULL or self._is_new(value):
            self._made_for[value] = target.variable
            self._harmless.add(target)

    def _is_new(self, value: Expr) -> bool:
        if value.op in ("new[]", "{}"):
            return True
        known = self._library.classify(value) if value.op in ("call", "new") else None
        if known is None or value.type.name == "?":
            return False
        return is_collection(value.type) if value.op == "new" else value.name in _COPIERS
