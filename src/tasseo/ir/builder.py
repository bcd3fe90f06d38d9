"""Putting instructions into blocks, blocks into order, and values into temporaries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tasseo.ir.graph import (
    Assign,
    Block,
    Branch,
    Call,
    Check,
    Drop,
    Exit,
    Fault,
    Goto,
    Handler,
    Hook,
    Implicit,
    Instruction,
    Lambda,
    Loop,
    successors,
)
from tasseo.ir.values import Element, Field, Literal, Local, Op, Operation, Temporary, This, Value
from tasseo.java.model import Expr, Type, Variable


class Builder:
    """Blocks are placed in the order of the source. One that nothing leads to is left out."""

    def __init__(self) -> None:
        self.entry = self._block = Block()
        self.order: list[Block | Loop] = [self.entry]  # where the next block goes
        self.handlers: tuple[Handler, ...] = ()  # those of the next block
        self._reached = {self.entry}
        self._temporaries: list[Variable] = []
        self._objects: set[Variable] = set()  # temporaries that are never null
        # When each local was last written, and under None the heap.
        self._written: dict[Variable | None, int] = {}
        self._clock = 0

    @property
    def is_reached(self) -> bool:
        return self._block in self._reached

    def emit(self, instruction: Instruction) -> None:
        self._block.instructions.append(instruction)
        if isinstance(instruction, Assign | Call | Implicit | Lambda):
            target = instruction.target if isinstance(instruction, Assign) else None
            self._clock += 1
            self._written[target.variable if isinstance(target, Local) else None] = self._clock

    def end(self, exit_: Exit) -> None:
        self._block.exit = exit_
        if self.is_reached:
            self._reached.update(successors(self._block))
        self._block = Block()

    def place(self, block: Block) -> None:
        """Goes on in the block, into which the code so far runs unless it has ended."""
        self.end(Goto(block))
        self._block, block.handlers = block, self.handlers
        if self.is_reached:
            self.order.append(block)

    def test(self, condition: Value, otherwise: Block) -> None:
        """Goes on where the condition is true."""
        passed = Block()
        self.end(Branch(condition, passed, otherwise))
        self.place(passed)

    @contextmanager
    def handling(self, *handlers: Handler) -> Iterator[None]:
        """The code inside must end with a jump, since it is the last of its block."""
        outer, self.handlers = self.handlers, (*handlers, *self.handlers)
        if self.is_reached:
            self._reached.update(handler.target for handler in handlers)
        self.place(Block())
        yield
        self.handlers = outer

    @contextmanager
    def scope(self, declared: Iterable[Variable] = ()) -> Iterator[None]:
        """Drops the variables at its end, with the temporaries that were made inside."""
        first = len(self._temporaries)
        yield
        if dropped := (*declared, *self._temporaries[first:]):
            self.emit(Drop(dropped))
        del self._temporaries[first:]

    def temporary(self, type_: Type, source: Expr | None, is_object: bool = False) -> Local:
        variable = Temporary(f"${self._clock}.{len(self._temporaries)}", type_, "local")
        self._temporaries.append(variable)
        if is_object:
            self._objects.add(variable)
        return Local(type_, source, variable)

    def pin(self, value: Value) -> Value:
        """The value as it is now, whatever is written later."""
        is_fixed = isinstance(value, Local) and not value.variable.is_reassigned
        if is_fixed or isinstance(value, Literal | This):
            return value
        copy = self.temporary(value.type, value.source, self._is_object(value))
        self.emit(Assign(copy, value))
        return copy

    def in_order(self, values: Iterable[Value]) -> list[Value]:
        """Draws the values one by one. Each that later code might change is copied beforehand."""
        drawn = [(v, self._block, len(self._block.instructions), self._clock) for v in values]
        kept: list[Value] = []
        for value, block, position, time in reversed(drawn):
            if time < self._clock and self._has_changed(value, time):
                copy = self.temporary(value.type, value.source, self._is_object(value))
                block.instructions.insert(position, Assign(copy, value))
                kept.append(copy)
            else:
                kept.append(value)
        return kept[::-1]

    def _has_changed(self, value: Value, since: int) -> bool:
        return any(
            self._written.get(part.variable if isinstance(part, Local) else None, 0) > since
            for part in value.walk()
            if isinstance(part, Local | Field | Element)
        )

    def _is_object(self, value: Value) -> bool:
        if isinstance(value, Operation):
            return value.op in (Op.BOX, Op.CONCATENATE)
        if isinstance(value, Literal):
            return value.value is not None
        return value.variable in self._objects if isinstance(value, Local) else type(value) is This

    def check(self, fault: Fault, *operands: Value) -> None:
        if fault is not Fault.NULL or not self._is_object(operands[0]):
            self.emit(Check(fault, operands))

    def hook(self, hook: Hook, type_: Type, source: Expr | None, *operands: Value) -> Local:
        """Runs code that the source does not show, for its result."""
        result = self.temporary(type_, source, is_object=hook is Hook.FUNCTION)
        self.emit(Implicit(result.variable, hook, operands, source))
        return result
