"""Which of the program's methods a call runs, and which methods have all their callers in view."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from tasseo.analysis.usage import FileUsage, Usage
from tasseo.java import calls
from tasseo.java.code import expressions, walk
from tasseo.java.members import overrider
from tasseo.java.model import Class, Expr, Loop, Method

# A call with more possible targets than this is taken for unseen code.
MAX_TARGETS = 16


@dataclass
class _Callers:
    """Of one file's methods, within that file."""

    certain: dict[Method, list[Expr]] = field(default_factory=lambda: defaultdict(list))
    # The names in method references, and in calls whose target is not certain.
    vague_names: set[str] = field(default_factory=set)


class Dispatcher:
    """With `is_trusting`, nothing is overridden from outside. That is a guess, fit for tests."""

    def __init__(self, usage: Usage, is_trusting: bool) -> None:
        self._usage, self._exposure, self._is_trusting = usage, usage.exposure, is_trusting
        self.targets = cache(self._targets)
        self._callers = cache(self._find_callers)
        self._closed = cache(self._find_closed)
        self._extended = cache(
            lambda file: {above for each in file.unit.classes for above in each.ancestry()[1:]}
        )

    def _targets(self, call: Expr) -> tuple[Method, ...] | None:
        """Every method that the call may run, or None if code out of view may."""
        declared = call.method
        made = call.type.declaration if call.op == "new" else None
        if declared is None or (made and not made.name):  # an anonymous class has no constructor
            return None
        if self._is_trusting:
            return (declared,)
        found = calls.targets(call) or self._by_classes(call, declared)
        if not found or len(found) > MAX_TARGETS or self.may_be_replaced(call, found):
            return None
        return tuple(found)

    def callee(self, call: Expr) -> Method | None:
        """The one method that the call runs, if that is certain."""
        found = self.targets(call) if call.op in ("call", "new") else None
        return found[0] if found and len(found) == 1 else None

    def _by_classes(self, call: Expr, declared: Method) -> list[Method] | None:
        """The targets, if we know the receiver's class though its type is open to subclasses."""
        found = []
        for class_ in self._classes_of(call.receiver) if call.receiver else ():
            target = class_ and overrider(class_, declared)
            if not (class_ and target) or target.owner.is_library:
                return None
            if class_.may_inherit_anything and target.owner is not class_:
                return None
            found.append(target)
        return list(dict.fromkeys(found))

    def _classes_of(self, value: Expr) -> list[Class | None]:
        if makers := self._usage.makers(value):
            return [each.type.declaration for each in makers]
        if (class_ := value.type.declaration) is None or class_.kind != "class":
            return []
        file = self._usage.file(class_)
        is_shut = file.is_whole and (class_.is_local or "private" in class_.modifiers)
        is_leaf = class_ not in self._extended(file) and not self._exposure.is_augmented(class_)
        return [class_] if is_shut and is_leaf else []

    def may_be_replaced(self, call: Expr, targets: list[Method]) -> bool:
        """Whether a framework may wrap a target, or a processor add a method that overrides it."""
        receiver = call.receiver.type.declaration if call.receiver and call.op == "call" else None
        classes = [receiver] if receiver else []
        for each in classes:
            classes += [below for below in each.permitted or () if below not in classes]
        classes = [above for each in classes for above in each.ancestry()]
        owners = {each.owner for each in targets}
        for each in (*classes, *owners):
            self._usage.file(each)
        is_inherited = any(
            self._exposure.may_have_more_methods(each) for each in classes if each not in owners
        )
        is_displaced = any(t.is_implicit and self._exposure.is_augmented(t.owner) for t in targets)
        return is_inherited or is_displaced or any(map(self._exposure.is_woven, targets))

    def calls_of(self, method: Method) -> list[Expr]:
        """Those in its own file that are certain."""
        return self._callers(self._usage.file(method.owner)).certain.get(method, [])

    def _find_callers(self, file: FileUsage) -> _Callers:
        found = _Callers()
        for each in file.expressions:
            if each.op == "unknown":
                found.vague_names.add(each.name)
            elif each.op in ("call", "new"):
                home, callee = self._usage.home[each], self.callee(each)
                if callee:
                    found.certain[callee].append(each)
                if self._usage.is_doubtful(home) or not (callee or each.library):
                    name = each.type.name.rpartition(".")[2] if each.op == "new" else each.name
                    found.vague_names.add(home.owner.name if name == "this" else name)
        return found

    def is_shut(self, method: Method) -> bool:
        """Whether the method is private, and no call of it is out of view."""
        file = self._usage.file(method.owner)
        if "private" not in method.modifiers or not file.is_whole:
            return False
        vague_names = self._callers(file).vague_names
        is_inherited = method.owner in self._extended(file) or "new" in vague_names
        if method.kind == "constructor" and is_inherited:
            return False
        return method.name not in vague_names and not self._exposure.is_called(method)

    def is_closed(self, method: Method) -> bool:
        """Whether the method `is_shut`, and one that is not calls it, if only indirectly."""
        return "private" in method.modifiers and method in self._closed(
            self._usage.file(method.owner)
        )

    def _find_closed(self, file: FileUsage) -> set[Method]:
        shut = set(filter(self.is_shut, file.unit.methods))
        pending, reached = [each for each in file.unit.methods if each not in shut], set[Method]()
        while pending:
            more = shut.intersection(map(self.callee, pending.pop().expressions)) - reached
            reached |= more
            pending += more
        return reached

    def runs_once(self, method: Method, inner: tuple[Method, ...] = ()) -> bool:
        """Whether one call of `main` calls the method at most once."""
        file, sites = self._usage.file(method.owner), self.calls_of(method)
        if method.is_main:
            is_alone = sum(each.is_main for each in file.unit.methods) == 1
            is_named = sites or "main" in self._callers(file).vague_names
            return file.is_whole and is_alone and not is_named
        if not self.is_closed(method) or len(sites) != 1 or method in inner:
            return False
        caller = self._usage.home[sites[0]]
        loops = [code for code in walk(caller.body) if isinstance(code, Loop)]
        is_repeated = sites[0] in self._usage.deferred or sites[0] in set(expressions(*loops))
        return not is_repeated and self.runs_once(caller, (*inner, method))
