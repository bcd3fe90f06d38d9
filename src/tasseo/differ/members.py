"""A compiled version's methods and fields, each in a form that only an edit of it can change.

Class files are compared, and not source. There a comment or a local's name is nothing, while an
import, a constant, a new overload or an annotation for Lombok shows in all the code it bears on.
"""

from __future__ import annotations

import re
import struct
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tasseo.runtime import classfile
from tasseo.runtime.classfile import BRIDGE, SYNTHETIC, ConstantPool, end_of_instruction

PUBLIC, PRIVATE, STATIC = 0x1, 0x2, 0x8
_LDC_W, _IALOAD, _GETSTATIC, _PUTSTATIC, _ICONST_0 = 19, 46, 178, 179, 3
_SWITCHES = (classfile.TABLESWITCH, classfile.LOOKUPSWITCH)
_CLASS, _METHOD_TYPE = 7, 16
_PRIMITIVES = {"Z": "boolean", "B": "byte", "C": "char", "S": "short", "I": "int", "J": "long"}
_PRIMITIVES |= {"F": "float", "D": "double"}
_TYPE = re.compile(r"(\[*)(?:L([^;]+);|(\w))")
_NUMBERED = re.compile(r"[\w/$]+\$\d[\w$]*")


class Use(NamedTuple):
    """A method or field that code names."""

    owner: str
    name: str
    descriptor: str

    @property
    def arity(self) -> int | None:
        return len(_parameters(self.descriptor)) if self.descriptor.startswith("(") else None


class Instruction(NamedTuple):
    opcode: int
    operand: tuple[object, ...]
    line: int


@dataclass(eq=False)
class Member:
    """A method with its lambdas, or a field with the code that gives a static one its value."""

    owner: Class
    use: Use
    access: int
    code: list[object] = field(default_factory=list)
    uses: set[Use] = field(default_factory=set)
    lines: set[int] = field(default_factory=set)
    lambdas: list[str] = field(default_factory=list)  # by name

    @property
    def is_field(self) -> bool:
        return self.use.arity is None

    @property
    def is_value(self) -> bool:
        """Whether it is a field, or code that only sets up static ones."""
        return self.is_field or self.use.name == "<clinit>"

    @cached_property
    def name(self) -> str:
        """As the explorer has it, such as `p.Outer$Inner#m(int,java.lang.String[])`."""
        return _name_of(self.use)

    @property
    def parameters(self) -> list[str]:
        return _parameters(self.use.descriptor)

    @property
    def is_exposed(self) -> bool:
        """Whether code in another file may name it."""
        return not (self.access & PRIVATE or self.owner.is_local or self.use.name == "<clinit>")


@dataclass(eq=False)
class Class:
    name: str  # the binary name, with dots
    supertypes: list[str]
    file: str  # the package's folders and the source file's name
    is_local: bool
    members: dict[str, Member] = field(default_factory=dict)  # by what they are in any version


@dataclass(frozen=True)
class Compiled:
    classes: dict[str, Class]  # by what they are in any version

    @classmethod
    def read(cls, jar: Path) -> Compiled:
        with zipfile.ZipFile(jar) as archive:
            names = [each for each in archive.namelist() if each.endswith(".class")]
            readers = [_Reader(archive.read(each)) for each in sorted(names, key=_in_number_order)]
        linker = _Linker([each for each in readers if each.name != "module-info"])
        return cls({linker.lasting(each.name): linker.class_of(each) for each in linker.written})

    @property
    def members(self) -> Iterator[Member]:
        return (member for class_ in self.classes.values() for member in class_.members.values())


def _in_number_order(name: str) -> list[str]:
    return [each.zfill(9) for each in re.split(r"(\d+)", name)]


def _parameters(descriptor: str) -> list[str]:
    types = _TYPE.findall(descriptor[1:].partition(")")[0] if descriptor[0] == "(" else "")
    return [
        (name.replace("/", ".") or _PRIMITIVES[letter]) + "[]" * len(brackets)
        for brackets, name, letter in types
    ]


def _name_of(use: Use) -> str:
    parameters = "" if use.arity is None else f"({','.join(_parameters(use.descriptor))})"
    return f"{use.owner.replace('/', '.')}#{use.name}{parameters}"


class _Declared(NamedTuple):
    use: Use
    access: int
    attributes: dict[str, bytes]


class _Reader(ConstantPool):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.access, self.name = self._number(), self._class(self._number())
        above = [self._number(), *(self._number() for _ in range(self._number()))]
        self.supertypes = [self._class(each) for each in above if each]
        self.declared = [self._declared() for _ in range(2) for _ in range(self._number())]
        attributes = self._attributes()
        self._read_bootstraps(attributes.get("BootstrapMethods", bytes(2)))
        self.file = self._utf8(int.from_bytes(attributes.get("SourceFile", b"\0\1")))
        self.enclosing: tuple[str, str] | None = None  # the class and method around a local class
        if "EnclosingMethod" in attributes:
            outer, method = struct.unpack(">HH", attributes["EnclosingMethod"])
            self.enclosing = self._class(outer), "".join(self._pair(method)) if method else ""

    def _declared(self) -> _Declared:
        access, name, descriptor = (self._number() for _ in range(3))
        use = Use(self.name, self._utf8(name), self._utf8(descriptor))
        return _Declared(use, access, self._attributes())

    def _class(self, index: int) -> str:
        return self._utf8(int.from_bytes(self._constants[index][1]))

    def _pair(self, index: int) -> tuple[str, str]:
        first, second = struct.unpack(">HH", self._constants[index][1])
        return self._utf8(first), self._utf8(second)

    def constant(self, index: int) -> tuple[object, ...]:
        """Its parts, whatever its place in the pool. Only names are text, and literals are not."""
        tag, data = self._constants[index]
        first, last = int.from_bytes(data[:2]), int.from_bytes(data[-2:])
        if tag in classfile.MEMBERS:
            return (Use(self._class(first), *self._pair(last)),)
        if tag == classfile.HANDLE:
            return data[0], *self.constant(last)
        if tag in classfile.DYNAMIC:
            parts = (part for each in self._bootstraps[first] for part in self.constant(each))
            return *self._pair(last), *parts
        if tag in (_CLASS, _METHOD_TYPE):
            return (self._utf8(first),)
        return tag, self._constants[first][1] if tag == classfile.STRING else data

    def body(self, attribute: bytes) -> list[Instruction]:
        """Jumps count instructions, since the size of one depends on the rest of the class."""
        length = int.from_bytes(attribute[4:8])
        code, starts = attribute[8 : 8 + length], [0]
        while starts[-1] < length:
            starts.append(end_of_instruction(code, starts[-1]))
        number = {start: count for count, start in enumerate(starts)}
        self._data, self._position = attribute, 8 + length
        handlers: dict[int, list[object]] = defaultdict(list)
        for _ in range(self._number()):
            start, end, target, caught = (self._number() for _ in range(4))
            distances = number[end] - number[start], number[target] - number[start]
            handlers[start] += [*distances, self._class(caught) if caught else None]
        lines = dict(struct.iter_unpack(">HH", self._attributes().get("LineNumberTable", b"")[2:]))
        found, line = [], 0
        for count, start in enumerate(starts[:-1]):
            opcode, operand = code[start], code[start + 1 : starts[count + 1]]
            line = lines.get(start, line)
            parts: tuple[object, ...] = (operand,)
            if opcode == classfile.LDC or opcode in classfile.NAMING:
                parts = *self.constant(int.from_bytes(operand[:2])), operand[2:]
            elif opcode in classfile.JUMPS:
                parts = (number[start + int.from_bytes(operand, signed=True)] - count,)
            elif opcode in _SWITCHES:
                jumps = _cases(opcode, operand[(3 - start) % 4 :])
                parts = ({key: number[start + jump] - count for key, jump in jumps.items()},)
            opcode = classfile.LDC if opcode == _LDC_W else opcode
            found.append(Instruction(opcode, (*parts, *handlers[start]), line))
        return found


def _cases(opcode: int, table: bytes) -> dict[int | None, int]:
    default, *words = (word for (word,) in struct.iter_unpack(">i", table))
    if opcode == classfile.TABLESWITCH:
        cases = dict(enumerate(words[2:], words[0]))
    else:
        cases = dict(zip(words[1::2], words[2::2], strict=True))
    return {None: default, **{key: jump for key, jump in cases.items() if jump != default}}


class _Linker:
    """Takes out the numbers that javac gives to lambdas, anonymous classes and enums' cases."""

    def __init__(self, readers: list[_Reader]) -> None:
        self.written = [each for each in readers if not each.access & SYNTHETIC]
        self._lasting: dict[str, str] = {}
        ranks = Counter[str]()
        for reader in sorted(self.written, key=lambda each: each.name.count("$")):
            if reader.enclosing:
                outer, method = reader.enclosing
                place = (
                    f"{self.lasting(outer)} in {method} as {self.lasting(str(reader.supertypes))}"
                )
                ranks[place] += 1
                self._lasting[reader.name] = f"{place} {ranks[place]}"
        self._helpers = {
            each.use: (reader, each.attributes["Code"])
            for reader in self.written
            for each in reader.declared
            if each.access & (SYNTHETIC | BRIDGE) == SYNTHETIC and "Code" in each.attributes
        }
        self._cases: dict[Use, dict[int, str]] = defaultdict(dict)
        for reader in (each for each in readers if each.access & SYNTHETIC):
            for code in (each.attributes.get("Code") for each in reader.declared):
                self._read_switch_tables(reader.body(code) if code else [])

    def lasting(self, text: str) -> str:
        """The text with each local class named by its place, which is the same in any version."""
        if "$" not in text:
            return text
        return _NUMBERED.sub(lambda found: self._renamed(found[0]), text)

    def _renamed(self, name: str) -> str:
        """In a descriptor, letters come before the name."""
        starts = (0, *(at + 1 for at, letter in enumerate(name) if letter == "L"))
        at = next((at for at in starts if name[at:] in self._lasting), None)
        return name if at is None else name[:at] + self._lasting[name[at:]]

    def _read_switch_tables(self, body: list[Instruction]) -> None:
        """javac fills them with `table[CONSTANT.ordinal()] = number`."""
        for table, constant, _, push in zip(body, body[1:], body[2:], body[3:], strict=False):
            array, key, operand = table.operand[0], constant.operand[0], push.operand[0]
            if table.opcode == constant.opcode == _GETSTATIC:
                assert isinstance(array, Use) and isinstance(key, Use)
                assert isinstance(operand, bytes)
                number = int.from_bytes(operand) if operand else push.opcode - _ICONST_0
                self._cases[array][number] = key.name

    def class_of(self, reader: _Reader) -> Class:
        folder = reader.name.rpartition("/")[0]
        class_ = Class(
            reader.name.replace("/", "."),
            [each.replace("/", ".") for each in reader.supertypes],
            f"{folder}/{reader.file}".lstrip("/"),
            bool(re.search(r"\$\d", reader.name)),
        )
        initializer: list[Instruction] = []
        for use, access, attributes in reader.declared:
            if use.name == "<clinit>":
                initializer = reader.body(attributes["Code"])
            elif not access & SYNTHETIC or use.name == "$VALUES":
                member = class_.members[self._key(use)] = Member(class_, use, access)
                member.code.append(self.lasting(use.descriptor))
                if value := attributes.get("ConstantValue"):
                    member.code.append(reader.constant(int.from_bytes(value)))
                self._add(member, reader.body(attributes["Code"]) if "Code" in attributes else [])
        self._share_out(initializer, class_, reader.name)
        return class_

    def _key(self, use: Use) -> str:
        return use.name + self.lasting(
            use.descriptor.partition(")")[0] if use.arity is not None else ""
        )

    def _share_out(self, initializer: list[Instruction], class_: Class, owner: str) -> None:
        """Each static field gets the code up to its assignment, and the rest is `<clinit>`'s."""
        start = 0
        for end, step in enumerate(initializer, 1):
            target = step.operand[0]
            if step.opcode == _PUTSTATIC and isinstance(target, Use) and target.owner == owner:
                if member := class_.members.get(self._key(target)):
                    self._add(member, initializer[start:end])
                start = end
        if rest := initializer[start:-1]:
            use = Use(owner, "<clinit>", "()V")
            self._add(class_.members.setdefault(use.name, Member(class_, use, STATIC)), rest)

    def _add(self, member: Member, body: list[Instruction]) -> None:
        tables: list[dict[int, str]] = []
        for previous, step in zip([None, *body], body, strict=False):
            member.lines.add(step.line)
            member.code.append(step.opcode)
            for part in step.operand:
                if isinstance(part, dict):
                    names = (
                        tables.pop() if tables and previous and previous.opcode == _IALOAD else {}
                    )
                    member.code.append({names.get(key, key): jump for key, jump in part.items()})
                elif not isinstance(part, Use):
                    member.code.append(self.lasting(part) if isinstance(part, str) else part)
                elif part in self._cases:
                    tables.append(self._cases[part])
                elif part not in self._helpers:
                    member.uses.add(part)
                    member.code.append(tuple(map(self.lasting, part)))
                elif (name := _name_of(part)) in member.lambdas:
                    member.code.append(member.lambdas.index(name))
                else:
                    member.lambdas.append(name)
                    reader, code = self._helpers[part]
                    self._add(member, reader.body(code))
