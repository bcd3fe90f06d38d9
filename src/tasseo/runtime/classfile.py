"""Reading a compiled class (JVMS 4): enough to compile its like, and to compare the two."""

from __future__ import annotations

import re
import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

UTF8, _LONG, _DOUBLE, STRING = 1, 5, 6, 8
HANDLE, DYNAMIC = 15, (17, 18)
NUMBERS, MEMBERS = (3, 4, 5, 6), (9, 10, 11)
_CONSTANT_BYTES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2}
_CONSTANT_BYTES |= {17: 4, 18: 4, 19: 2, 20: 2}
SYNTHETIC, BRIDGE = 0x1000, 0x40
_MODIFIERS = {0x1: "public", 0x2: "private", 0x4: "protected", 0x8: "static", 0x20: "synchronized"}
_MAJOR_OF_RELEASE_ZERO = 44
_PREVIEW = 0xFFFF

LDC, TABLESWITCH, LOOKUPSWITCH, _WIDE, _IINC = 18, 170, 171, 196, 132
_CALLS, JUMPS = range(182, 187), {*range(153, 169), *range(198, 202)}
NAMING = {19, 20, *range(178, 188), 189, 192, 193, 197}  # a constant, by two bytes
_OPERAND_BYTES = dict.fromkeys((16, 18, *range(21, 26), *range(54, 59), 169, 188), 1)
_OPERAND_BYTES |= dict.fromkeys((17, _IINC, *JUMPS, *NAMING), 2)
_OPERAND_BYTES |= {197: 3, 185: 4, 186: 4, 200: 4, 201: 4}
# Moves of references and jumps without a test, in which javac's versions differ.
_PLUMBING = {0, 25, *range(42, 46), 58, *range(75, 79), *range(87, 96), 167, 192, 200}
# The members that compilers add, and those that they call of their own accord.
_COMPILERS_OWN = re.compile(
    r"(access|this|val|lambda|ENUM|\$SwitchMap|\$SWITCH_TABLE)\$.*|\$(VALUES|values)"
    r"|\$assertionsDisabled|\$deserializeLambda\$|requireNonNull|getClass|valueOf"
)
# What Eclipse's compiler calls for an enum, a switch or a resource, and javac may not.
_ECLIPSES_OWN = {"arraycopy", "values", "ordinal", "addSuppressed", "append", "<init>", "intValue"}

_Instruction = tuple[int, object]


@dataclass(frozen=True)
class ClassFile:
    data: bytes
    release: int
    uses_previews: bool
    is_synthetic: bool
    is_by_eclipse: bool  # or by AspectJ's compiler, which is built on it
    shape: frozenset[str]  # the supertypes, and the members that are not the compiler's own
    names_parameters: bool  # compiled with -parameters
    names_locals: bool  # compiled with -g
    links_concatenation: bool  # by invokedynamic
    _reader: _Reader

    @classmethod
    def read(cls, data: bytes) -> ClassFile:
        """Raises `ValueError` if the bytes are not a class."""
        try:
            return _Reader(data).class_file()
        except (struct.error, LookupError, RecursionError) as error:
            raise ValueError("not a class file") from error

    def difference(self, plain: ClassFile) -> str | None:
        """How this class differs from the one that javac makes of its source, if it does."""
        if self.data == plain.data:
            return None
        if extra := self.shape - plain.shape:
            return f"has the {min(extra)}"
        try:
            own, expected = self._code, plain._code
        except (struct.error, LookupError, RecursionError):
            return "has code that cannot be read"
        if self.is_by_eclipse:  # its instructions are others, but name the same things
            strays = _mentions(own) - _mentions(expected) - _ECLIPSES_OWN
            return f"has other code, which uses {min(strays)[:80]}" if strays else None
        changed = (own - expected) + (expected - own)
        return f"has other code in {min(name for name, _ in changed)}" if changed else None

    @cached_property
    def _code(self) -> Counter[tuple[str, tuple[_Instruction, ...]]]:
        return Counter(
            (name, tuple(self._reader.instructions(code))) for name, code in self._reader.bodies
        )


def _mentions(code: Counter[tuple[str, tuple[_Instruction, ...]]]) -> set[str]:
    """The methods that the code calls."""
    return {str(name) for _, body in code for opcode, name in body if opcode == _CALLS[0]}


class ConstantPool:
    """Reads a class as far as the end of its constants. A subclass reads on from there."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 8  # past the magic number and the version
        self._constants: dict[int, tuple[int, bytes]] = {}
        self._bootstraps: list[tuple[int, ...]] = []
        index, count = 1, self._number()
        while index < count:
            tag = self._number(">B")
            size = self._number() if tag == UTF8 else _CONSTANT_BYTES[tag]
            self._constants[index] = tag, self._take(size)
            index += 2 if tag in (_LONG, _DOUBLE) else 1

    def _take(self, count: int) -> bytes:
        self._position += count
        return self._data[self._position - count : self._position]

    def _number(self, format_: str = ">H") -> int:
        return int(*struct.unpack(format_, self._take(struct.calcsize(format_))))

    def _utf8(self, index: int) -> str:
        return self._constants[index][1].decode(errors="backslashreplace")

    def _attributes(self) -> dict[str, bytes]:
        return {
            self._utf8(self._number()): self._take(self._number(">I"))
            for _ in range(self._number())
        }

    def _read_bootstraps(self, table: bytes) -> None:
        position = 2
        for _ in range(int.from_bytes(table[:2])):
            method, count = struct.unpack_from(">HH", table, position)
            arguments = struct.unpack_from(f">{count}H", table, position + 4)
            self._bootstraps.append((method, *arguments))
            position += 4 + 2 * count


class _Reader(ConstantPool):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.bodies: list[tuple[str, bytes]] = []  # by the method's name

    def _text(self, index: int) -> str:
        """A constant, whatever its place in the pool. A member is known by its name alone."""
        tag, data = self._constants[index]
        if tag == UTF8:
            return self._utf8(index)
        if tag in NUMBERS:
            return data.hex()
        first, last = int.from_bytes(data[:2]), int.from_bytes(data[-2:])
        if tag in DYNAMIC:
            return " ".join(map(self._text, self._bootstraps[first]))
        if tag in MEMBERS or tag == HANDLE:
            return "" if _COMPILERS_OWN.fullmatch(name := self._text(last)) else name
        return ('"' if tag == STRING else "") + self._text(first)

    def class_file(self) -> ClassFile:
        minor, major = struct.unpack_from(">HH", self._data, 4)
        flags, itself, superclass = self._number(), self._number(), self._number()
        supertypes = [superclass, *(self._number() for _ in range(self._number()))]
        shape = {f"supertype {self._text(each)}" for each in supertypes if each}
        names_parameters = False
        for kind in ("field", "method"):
            for _ in range(self._number()):
                access, name = self._number(), self._text(self._number())
                descriptor, attributes = self._text(self._number()), self._attributes()
                is_bridge = kind == "method" and (access & BRIDGE or name == "<init>")
                if name.startswith("lambda$") and access & SYNTHETIC:
                    self.bodies.append(("a lambda", attributes["Code"]))
                elif not (access & SYNTHETIC and (is_bridge or _COMPILERS_OWN.fullmatch(name))):
                    if name == "<init>":
                        access = 0  # compilers differ on the modifiers of an enum's constructor
                    modifiers = [word for bit, word in _MODIFIERS.items() if access & bit]
                    shape.add(" ".join([*modifiers, kind, name, descriptor]))
                    if "Code" in attributes:
                        self.bodies.append((name, attributes["Code"]))
                # Without the option, only a record's constructor names its parameters.
                if name != "<init>" or "supertype java/lang/Record" not in shape:
                    names_parameters |= any(attributes.get("MethodParameters", b"")[1:3])
        self._read_bootstraps(self._attributes().get("BootstrapMethods", bytes(2)))
        texts = {data for tag, data in self._constants.values() if tag == UTF8}
        return ClassFile(
            data=self._data,
            release=major - _MAJOR_OF_RELEASE_ZERO,
            uses_previews=minor == _PREVIEW,
            is_synthetic=bool(flags & SYNTHETIC),
            is_by_eclipse=itself == 1,  # javac numbers first what the code uses
            shape=frozenset(shape),
            names_parameters=names_parameters,
            names_locals=b"LocalVariableTable" in texts,
            links_concatenation=b"makeConcatWithConstants" in texts,
            _reader=self,
        )

    def instructions(self, attribute: bytes) -> Iterator[_Instruction]:
        """Each opcode with its operand, less what does not come from the source."""
        code, position = attribute[8 : 8 + int.from_bytes(attribute[4:8])], 0
        while position < len(code):
            opcode, start = code[position], position + 1
            position = end_of_instruction(code, position)
            if opcode in _PLUMBING:
                continue
            if opcode == LDC or opcode in NAMING:
                text = self._text(int.from_bytes(code[start : min(start + 2, position)]))
                family = LDC if opcode < 21 else _CALLS[0] if opcode in _CALLS[:4] else opcode
                if text:
                    yield family, text
            elif opcode in (TABLESWITCH, LOOKUPSWITCH):
                yield LOOKUPSWITCH, None
            else:
                yield opcode, None if opcode in JUMPS else code[start:position]


def end_of_instruction(code: bytes, position: int) -> int:
    opcode, aligned = code[position], position + 4 - position % 4
    if opcode == TABLESWITCH:
        low, high = struct.unpack_from(">ii", code, aligned + 4)
        return aligned + 12 + 4 * max(0, int(high - low + 1))
    if opcode == LOOKUPSWITCH:
        return aligned + 8 + 8 * int.from_bytes(code[aligned + 4 : aligned + 8])
    if opcode == _WIDE:
        return position + (6 if code[position + 1] == _IINC else 4)
    return position + 1 + _OPERAND_BYTES.get(opcode, 0)
