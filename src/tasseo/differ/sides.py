"""One version as it is compared: its source, its classes, and the way from one to the other."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path, PurePath

from tasseo.analysis.facts import Facts
from tasseo.differ.members import Compiled, Member
from tasseo.differ.results import Place
from tasseo.differ.versions import Version
from tasseo.explorer.build import Build
from tasseo.explorer.names import name_of
from tasseo.java.declarations import Unit, child_of
from tasseo.java.model import Method
from tasseo.java.syntax import line_of


class Side:
    def __init__(self, version: Version, units: Sequence[Unit], build: Build) -> None:
        self.version, self.units, self.build = version, units, build
        self.compiled = Compiled.read(build.classes)
        self._units = {
            PurePath(*unit.package.split("."), Path(unit.source.path).name).as_posix(): unit
            for unit in units
        }

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.units)

    @property
    def classpath(self) -> list[Path]:
        return [self.build.classes, *self.build.classpath]

    def files_of(self, units: Collection[Unit]) -> list[str]:
        """As a compiled class names its file."""
        return [name for name, unit in self._units.items() if unit in units]

    def unit(self, member: Member) -> Unit | None:
        """None for a neighbour that was compiled only because the given files need it."""
        return self._units.get(member.owner.file)

    def method(self, member: Member) -> Method | None:
        """None for a field, and for a method of a local class or one that a processor adds."""
        unit = self.unit(member)
        classes = (c for c in unit.classes if not c.is_local) if unit else ()
        owners = (each for each in classes if each.binary_name == member.owner.name)
        methods = (m for each in owners for m in each.methods if m.kind != "initializer")
        return next((each for each in methods if name_of(each) == member.name), None)

    def place(self, member: Member) -> Place:
        unit, method = self.unit(member), self.method(member)
        package, _, simple = member.owner.name.rpartition(".")
        path = self.version.shown(unit.source.path) if unit else member.owner.file
        if method:
            line = line_of(child_of(method.node, "name"))
            return Place(method.owner.path, method.name, method.signature, path, line, package)
        class_name = re.sub(r"\$\d+", "$", simple).replace("$", ".").replace("..", ".").strip(".")
        name = class_name.rpartition(".")[2] if member.use.name == "<init>" else member.use.name
        types = (re.split(r"[.$]", each)[-1] for each in member.parameters)
        signature = name if member.is_field else f"{name}({', '.join(types)})"
        line = min(member.lines, default=0) or _line_naming(unit, name)
        return Place(class_name, name, signature, path, line, package)

    def source_lines(self, member: Member) -> dict[int, str]:
        """Those that have code of the member, without their layout."""
        unit = self.unit(member)
        lines = unit.source.text.split("\n") if unit else []
        return {n: "".join(lines[n - 1].split()) for n in member.lines if 0 < n <= len(lines)}


def _line_naming(unit: Unit | None, name: str) -> int:
    """For a field that has no code: the first line that seems to declare it."""
    text = unit.source.text if unit else ""
    found = re.search(rf"^(?!\s*/?\*).*\b{re.escape(name)}\s*[=;,()]", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1
