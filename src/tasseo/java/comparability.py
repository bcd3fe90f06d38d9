"""Which values are of a kind: those that meet in an assignment, a comparison or a sum.

Relating only such values keeps `age < weight` out of the report. It is a unification analysis:
each value has a cell, and cells whose values meet become one.
"""

from __future__ import annotations

from tasseo.java import library
from tasseo.java.declarations import Unit
from tasseo.java.model import ASSIGNMENTS, COMPARISONS, STEPS, STRING, Expr, Method, Variable
from tasseo.java.type_names import COLLECTIONS, LISTS, MAPS, TEXTS

_MIXING = frozenset({"+", "-", "*", "/", "%", "&", "|", "^"})
_PASSING = frozenset({"neg", "pos", "~", "cast", "<<", ">>", ">>>", *STEPS})
_ARITHMETIC_HOLDERS = frozenset({"Math", "Integer", "Long", "Double", "Objects", "Character"})


class Cell:
    """A class of comparable values. Containers have cells for their `element` and their `index`."""

    __slots__ = ("_merged_into", "_parts")

    def __init__(self) -> None:
        self._merged_into: Cell | None = None
        self._parts: dict[str, Cell] = {}

    @property
    def root(self) -> Cell:
        root = self
        while root._merged_into is not None:
            root = root._merged_into
        if root is not self:
            self._merged_into = root
        return root

    def part(self, name: str) -> Cell:
        parts = self.root._parts
        if name not in parts:
            parts[name] = Cell()
        return parts[name].root

    def merge(self, other: Cell) -> Cell:
        pending = [(self, other)]
        while pending:
            kept, merged = (cell.root for cell in pending.pop())
            if kept is not merged:
                merged._merged_into = kept
                for name, part in merged._parts.items():
                    pending.append((kept._parts.setdefault(name, part), part))
        return self.root


class Comparability:
    """The cells of one file. A method's cell is that of its result."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._cells: dict[Variable | Method | Expr, Cell] = {}
        for method in unit.methods:
            for expression in method.expressions:
                if cell := self._unify(expression):
                    self._cells[expression] = cell
            for jump in method.returns:
                if jump.value is not None:
                    self.cell(method).merge(self._of(jump.value))
            for loop in method.loops:
                if loop.item is not None and loop.items is not None:
                    self.cell(loop.item).merge(self._of(loop.items).part("element"))

    def cell(self, holder: Variable | Method | Expr) -> Cell:
        if holder not in self._cells:
            self._cells[holder] = Cell()
        return self._cells[holder].root

    def _of(self, expression: Expr) -> Cell:
        return self._cells.get(expression) or Cell()

    def _mix(self, *operands: Expr) -> Cell:
        cell = self._of(operands[0])
        for operand in operands[1:]:
            cell.merge(self._of(operand))
        return cell

    def _unify(self, expression: Expr) -> Cell | None:
        op, args = expression.op, expression.args
        if expression.variable is not None:
            return self.cell(expression.variable)
        if op in ASSIGNMENTS or op in _MIXING:
            is_joining = op != "=" and expression.type == STRING
            return None if is_joining or op.startswith(("<<", ">>")) else self._mix(*args)
        if op in COMPARISONS:
            self._mix(*args)
        elif op in _PASSING:
            return self._of(args[0])
        elif op == "?:":
            return self._mix(*args[1:])
        elif op == "length":
            return self._of(args[0]).part("index")
        elif op == "index":
            self._of(args[0]).part("index").merge(self._of(args[1]))
            return self._of(args[0]).part("element")
        elif op in ("new[]", "{}"):
            array = row = Cell()
            for arg in args:
                row.part("index" if op == "new[]" else "element").merge(self._of(arg))
                row = row.part("element") if op == "new[]" else row
            return array
        elif op in ("call", "new"):
            likely = expression.candidates[0] if len(expression.candidates) == 1 else None
            callee = expression.method or likely
            return self._call(expression, callee) if callee else self._library_call(expression)
        return None

    def _call(self, call: Expr, callee: Method) -> Cell | None:
        for parameter, arg in zip(callee.parameters, call.args, strict=False):
            if parameter.type.dimensions == arg.type.dimensions or not callee.is_variadic:
                self.cell(parameter).merge(self._of(arg))
        # What a `nextInt()` returns is new each time, unlike what a getter returns.
        returns = callee.returns if callee.owner.file is self._unit else ()
        is_getter = all(j.value is None or j.value.op in ("field", "length") for j in returns)
        return self.cell(callee) if call.op == "call" and (call.args or is_getter) else None

    def _library_call(self, call: Expr) -> Cell | None:
        name, args, receiver = call.name, call.args, call.receiver
        if call.op == "new":
            is_copy = len(args) == 1 and not args[0].type.is_primitive
            holds = call.type.is_among(COLLECTIONS) or call.type.is_among(TEXTS)
            return self._of(args[0]) if is_copy and holds else None
        if receiver is None or receiver.op == "class":
            return self._static_call(receiver.name if receiver else "Math", name, args)
        holder = self._of(receiver)
        is_indexed = receiver.type.is_among(LISTS) or receiver.type.is_among(TEXTS)
        if name in ("size", "length", "indexOf", "lastIndexOf"):
            return holder.part("index")
        if name.startswith("next") and receiver.type.name == "Scanner":
            return holder.part(name)  # as DynComp finds; an input's `k <= n` is a precondition
        if name in ("equals", "compareTo", "addAll", "containsAll") and args:
            self._mix(receiver, *args)
        elif name in ("clone", "toCharArray", "keySet", "toString", "intValue", "longValue"):
            return holder
        elif is_indexed and name in ("get", "set", "charAt", "substring", "remove") and args:
            for index in args if name == "substring" else args[:1]:
                holder.part("index").merge(self._of(index))
            if name == "set":
                holder.part("element").merge(self._of(args[-1]))
            return holder if name == "substring" else holder.part("element")
        elif receiver.type.is_among(MAPS) and args:
            holder.part("element").merge(self._of(args[0]))
            return holder.part("value").merge(self._of(args[-1]) if args[1:] else Cell())
        elif receiver.type.is_among(COLLECTIONS):
            if args and (name in library.ADDS or name in ("contains", "remove")):
                holder.part("element").merge(self._of(args[-1]))
            if name in library.PEEKS or name in library.TAKES:
                return holder.part("element")
        return None

    def _static_call(self, holder: str, name: str, args: tuple[Expr, ...]) -> Cell | None:
        if not args or name.startswith("parse"):
            return None
        if holder in _ARITHMETIC_HOLDERS:
            return self._mix(*(args[:1] if name in ("pow", "requireNonNull") else args))
        if name in ("copyOf", "copyOfRange"):
            for bound in args[1:]:
                self._of(args[0]).part("index").merge(self._of(bound))
            return self._of(args[0])
        if name == "fill":
            self._of(args[0]).part("element").merge(self._of(args[-1]))
        elif name == "equals":
            self._mix(*args)
        elif name == "arraycopy" and len(args) == 5:
            index = self._mix(args[0], args[2]).part("index")
            index.merge(self._mix(args[1], args[3], args[4]))
        return None
