"""A method's control-flow graph, in the form in which its paths are followed."""

from __future__ import annotations

from functools import cached_property

from tasseo.ir import graph as ir

Part = ir.Block | ir.Loop


class Shape:
    """A graph with each loop as one part, and where the branches of each part meet again."""

    def __init__(self, graph: ir.Graph) -> None:
        self.graph = graph
        self.loops = {each.head: each for each in graph.order if isinstance(each, ir.Loop)}
        self.meeting: dict[Part, Part | None] = {}  # it lacks the parts that can only throw
        position = {part: at for at, part in enumerate(graph.order)}
        for part in reversed(graph.order):
            ways = [each for each in self.ways(part) if each is None or each in self.meeting]
            while len(set(ways)) > 1 and None not in ways:
                first = min(filter(None, ways), key=position.__getitem__)
                ways = [self.meeting[first] if each is first else each for each in ways]
            if ways:
                self.meeting[part] = None if None in ways else ways[0]

    @cached_property
    def recovers(self) -> bool:
        """Whether it may catch an exception and still return, by a path that is not followed."""
        parts = {block: part for part in self.graph.order for block in ir.blocks(part)}
        return any(parts.get(h.target) in self.meeting for block in parts for h in block.handlers)

    def ways(self, part: Part) -> list[Part | None]:
        """Where control goes next. None is a return."""
        inside = dict.fromkeys(ir.blocks(part))
        after = (each for block in inside for each in ir.successors(block) if each not in inside)
        returns = any(isinstance(block.exit, ir.Return) for block in inside)
        found: list[Part | None] = [*dict.fromkeys(self.loops.get(each, each) for each in after)]
        return [*found, None] if returns else found
