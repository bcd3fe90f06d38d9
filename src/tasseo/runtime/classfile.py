"""The outline of a compiled class (JVMS 4): enough to compile its like, and to compare the two."""

from __future__ import annotations

import struct
from dataclasses import dataclass

_UTF8, _LONG, _DOUBLE, _CLASS = 1, 5, 6, 7
_CONSTANT_BYTES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2}
_CONSTANT_BYTES |= {17: 4, 18: 4, 19: 2, 20: 2}
_STATIC, _SYNTHETIC = 0x8, 0x1000
_MAJOR_OF_RELEASE_ZERO = 44
_PREVIEW = 0xFFFF


@dataclass(frozen=True)
class ClassFile:
    release: int
    uses_previews: bool
    is_synthetic: bool
    # The supertypes, and the fields and methods that are not the compiler's own.
    shape: frozenset[str]
    names_parameters: bool  # compiled with -parameters
    names_locals: bool  # compiled with -g

    @classmethod
    def read(cls, data: bytes) -> ClassFile:
        """Raises `ValueError` if the bytes are not a class."""
        try:
            return _Reader(data).class_file()
        except (struct.error, KeyError) as error:
            raise ValueError("not a class file") from error


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0
        self._texts: dict[int, str] = {}
        self._classes: dict[int, int] = {}

    def _take(self, count: int) -> bytes:
        self._position += count
        return self._data[self._position - count : self._position]

    def _number(self, format_: str = ">H") -> int:
        return int(*struct.unpack(format_, self._take(struct.calcsize(format_))))

    def _read_constants(self) -> None:
        index, count = 1, self._number()
        while index < count:
            tag = self._number(">B")
            if tag == _UTF8:
                self._texts[index] = self._take(self._number()).decode(errors="replace")
            elif tag == _CLASS:
                self._classes[index] = self._number()
            else:
                self._take(_CONSTANT_BYTES[tag])
            index += 2 if tag in (_LONG, _DOUBLE) else 1

    def _attributes(self) -> dict[str, bytes]:
        return {
            self._texts[self._number()]: self._take(self._number(">I"))
            for _ in range(self._number())
        }

    def class_file(self) -> ClassFile:
        self._take(4)
        minor, major = self._number(), self._number()
        self._read_constants()
        flags, _, superclass = self._number(), self._number(), self._number()
        supertypes = [superclass, *(self._number() for _ in range(self._number()))]
        shape = {f"supertype {self._texts[self._classes[each]]}" for each in supertypes if each}
        names_parameters = False
        for kind in ("field", "method"):
            for _ in range(self._number()):
                access, name = self._number(), self._texts[self._number()]
                descriptor, attributes = self._texts[self._number()], self._attributes()
                if not access & _SYNTHETIC:
                    shape.add(f"{'static ' if access & _STATIC else ''}{kind} {name} {descriptor}")
                # Without the option, only a record's constructor names its parameters.
                if name != "<init>" or "supertype java/lang/Record" not in shape:
                    names_parameters |= any(attributes.get("MethodParameters", b"")[1:3])
        return ClassFile(
            release=major - _MAJOR_OF_RELEASE_ZERO,
            uses_previews=minor == _PREVIEW,
            is_synthetic=bool(flags & _SYNTHETIC),
            shape=frozenset(shape),
            names_parameters=names_parameters,
            names_locals="LocalVariableTable" in self._texts.values(),
        )
