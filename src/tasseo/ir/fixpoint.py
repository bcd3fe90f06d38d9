"""One solver for every forward analysis of a graph. An analysis supplies only its domain."""

from __future__ import annotations

from typing import Protocol, TypeVar

from tasseo.ir.graph import Block, Branch, Goto, Graph, Handler, Instruction, Loop, Return

State = TypeVar("State")


class Domain(Protocol[State]):
    """States and transfer functions. None is the state of code that is not reached.

    `execute` and `branch` may change the state that they are given, and hand it on.
    """

    def copy(self, state: State) -> State: ...

    def join(self, one: State, other: State) -> State: ...

    def execute(self, instruction: Instruction, state: State) -> State: ...

    def branch(self, branch: Branch, state: State) -> tuple[State | None, State | None]:
        """The states where the condition is true, and false."""

    def leave(self, exit_: Return, state: State) -> None: ...

    def catch(self, handler: Handler, state: State, earlier: State | None) -> State | None:
        """The handler's state, given one more in which something may throw."""

    def enter(self, loop: Loop, state: State) -> State:
        """The state at the head for the first round."""

    def widen(self, loop: Loop, head: State, back: State | None) -> State | None:
        """The state at the head for one more round, or None if this round is the last."""


def solve(graph: Graph, domain: Domain[State], entry: State) -> None:
    """Runs the domain over the graph, each loop until it is stable (Bourdoncle's strategy).

    The domain notes what it needs as it goes. Its last visit to a place has the final state.
    """
    _visit(graph.order, domain, {graph.entry: entry})


def _visit(order: list[Block | Loop], domain: Domain[State], waiting: dict[Block, State]) -> None:
    for part in order:
        state = waiting.pop(part.head if isinstance(part, Loop) else part, None)
        if state is None:
            continue
        if isinstance(part, Loop):
            onward = _stabilize(part, domain, state)
        else:
            onward = _execute(part, domain, state, waiting)
        for target, arriving in onward:
            earlier = waiting.get(target)
            if arriving is not None:
                waiting[target] = arriving if earlier is None else domain.join(earlier, arriving)


def _stabilize(loop: Loop, domain: Domain[State], state: State) -> list[tuple[Block, State | None]]:
    """Returns the ways out of the loop in its last round."""
    head = domain.enter(loop, state)
    while True:
        waiting = {loop.head: domain.copy(head)}
        _visit(loop.test + loop.body, domain, waiting)
        wider = domain.widen(loop, head, waiting.pop(loop.head, None))
        if wider is None:
            return list(waiting.items())
        head = wider


def _execute(
    block: Block, domain: Domain[State], state: State, waiting: dict[Block, State]
) -> list[tuple[Block, State | None]]:
    def may_throw() -> None:
        for handler in block.handlers:
            caught = domain.catch(handler, state, waiting.get(handler.target))
            if caught is not None:
                waiting[handler.target] = caught
            if not handler.types:
                break

    # An error of the virtual machine may come between any two instructions.
    for instruction in block.instructions:
        if block.handlers:
            may_throw()
        state = domain.execute(instruction, state)
    may_throw()
    exit_ = block.exit
    if isinstance(exit_, Branch):
        return list(zip((exit_.if_true, exit_.if_false), domain.branch(exit_, state), strict=True))
    if isinstance(exit_, Return):
        domain.leave(exit_, state)
    return [(exit_.target, state)] if isinstance(exit_, Goto) else []
