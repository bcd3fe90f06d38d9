"""From the frames of a stack trace to the methods and expressions of the sources."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from tasseo.explorer.names import name_of, without_packages
from tasseo.findings.origins import Activation
from tasseo.java.code import parts, walk
from tasseo.java.declarations import Unit, unit_of
from tasseo.java.model import Block, Class, Expr, Loop, Method, Statement
from tasseo.java.syntax import line_of


@dataclass(frozen=True)
class Frame:
    class_name: str
    method: str
    line: int


@dataclass(frozen=True)
class Site:
    """A line of the sources that was running, and the frame of the call that it had made."""

    method: Method
    line: int
    callee: Frame | None

    @property
    def path(self) -> str:
        return unit_of(self.method.owner).source.path

    @property
    def text(self) -> str:
        return unit_of(self.method.owner).source.text.split("\n")[self.line - 1].strip()

    @property
    def loops(self) -> list[Loop]:
        return [each for each in self.method.loops if _spans(each.node, self.line)]

    @cached_property
    def statements(self) -> list[Statement]:
        """Those that have code of their own on the line."""
        around = (e for e in walk(self.method.body) if isinstance(e, Statement))
        return [e for e in around if _spans(e.node, self.line) and not self._is_inside(e)]

    @cached_property
    def expressions(self) -> list[Expr]:
        own = (part for each in self.statements for part in parts(each) if isinstance(part, Expr))
        return [each for expression in own for each in expression.walk()]

    @property
    def calls(self) -> list[Expr]:
        """Those on the line that may be the call of `callee`."""
        if self.callee is None:
            return []
        if self.callee.method == "<init>":
            return [e for e in self.expressions if e.op == "new" or e.name in ("this", "super")]
        return [e for e in self.expressions if e.op == "call" and e.name == self.callee.method]

    def _is_inside(self, statement: Statement) -> bool:
        inner = (each for each in parts(statement) if isinstance(each, Statement))
        return self.line != statement.line and any(
            _spans(each.node, self.line)
            and not (isinstance(each, Block) and each.line == self.line)
            for each in inner
        )


class Sources:
    def __init__(self, units: Iterable[Unit]) -> None:
        self.units = list(units)
        tops = ((each, unit) for unit in self.units for each in unit.top_level.values())
        self._by_class = {each.binary_name: unit for each, unit in tops}

    @cached_property
    def methods(self) -> dict[str, Method]:
        """By the explorer's names for them."""
        declared = (each for c in self._classes.values() for each in (*c.methods, *c.implicit))
        return {name_of(each): each for each in declared if each.kind != "initializer"}

    def called(self, names: Iterable[str]) -> list[Method]:
        """Those of the JVM's names that are the sources', whose libraries we may not have seen."""
        found = (self.methods.get(e) or self._roughly.get(without_packages(e)) for e in names)
        return list(filter(None, found))

    def classes(self, names: Iterable[str]) -> list[Class]:
        """Those of the binary names that are the sources'."""
        return list(filter(None, map(self._classes.get, names)))

    @cached_property
    def _classes(self) -> dict[str, Class]:
        named = (each for unit in self.units for each in unit.classes if not each.is_local)
        return {each.binary_name: each for each in named}

    @cached_property
    def _roughly(self) -> dict[str, Method]:
        return {without_packages(name): method for name, method in self.methods.items()}

    def sites(self, frames: Sequence[Frame]) -> list[Site]:
        """The innermost comes first, as among the frames."""
        found = []
        for frame, callee in zip(frames, [None, *frames], strict=False):
            if method := self._method_at(frame):
                found.append(Site(method, frame.line, callee))
        return found

    def _method_at(self, frame: Frame) -> Method | None:
        unit = self._by_class.get(frame.class_name.partition("$")[0])
        around = [m for m in (unit.methods if unit else ()) if _spans(m.node, frame.line)]
        named = (each for each in around if _may_be(each, frame.method))
        return min(named, key=lambda each: each.node.end_byte - each.node.start_byte, default=None)


def activation_of(sites: Sequence[Site]) -> Activation:
    """Of the innermost. A lambda belongs to the activation of the method that it is written in."""
    outermost, *inner = _without_lambdas(sites[::-1])
    activation, caller = Activation(outermost.method), outermost
    for site in inner:
        calls = tuple(caller.calls)
        activation = Activation(site.method, activation if calls else None, calls)
        caller = site
    return activation


def _without_lambdas(inwards: Sequence[Site]) -> Iterator[Site]:
    for site, following in zip(inwards, [*inwards[1:], None], strict=True):
        if following is None or following.method is not site.method:
            yield site


def _may_be(method: Method, name: str) -> bool:
    if name in ("<init>", "<clinit>"):
        return method.kind != "method"
    return name.startswith("lambda$") or method.name == name


def _spans(node: Node, line: int) -> bool:
    return line_of(node) <= line <= node.end_point[0] + 1
