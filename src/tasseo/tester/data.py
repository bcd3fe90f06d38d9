"""Arguments, calls and results as trees, which the JVM builds and which tests spell out."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tasseo.java.literals import quote
from tasseo.java.type_names import BITS

# A string counts one for this many characters, and a number for this many bits.
_SIZE_UNIT = 4


@dataclass(frozen=True, slots=True)
class Datum:
    """`kind` says how to read the rest. Classes are named as the JVM names them.

    int, char, String...   a literal in `text`; a char by its code
    null, opaque           nothing; a result that no literal can stand for
    enum                   "CLASS NAME", of any constant
    array                  the component type, and the elements
    collection, map        the class to make, and the elements, or keys and values in turn
    new                    "CLASS new TYPE,TYPE", and the arguments. For `new` there may stand a
                           factory's name, or `.new` with the outer object as the first argument
    call, then             "CLASS NAME TYPE,TYPE", the receiver or null, and the arguments;
                           `then` stands for its receiver after the call
    printed                a result that is known by its `toString`, which is the one item
    """

    kind: str
    text: str = ""
    items: tuple[Datum, ...] = ()

    def walk(self) -> Iterator[Datum]:
        yield self
        for item in self.items:
            yield from item.walk()

    @property
    def size(self) -> int:
        """How much there is to read. Of two inputs that do the same, the smaller is kept."""
        own = 1
        if self.kind == "String":
            own += len(self.text) // _SIZE_UNIT + 8 * (not self.text.isascii())
        elif self.kind in BITS and self.kind != "char":
            own += abs(int(self.text)).bit_length() // _SIZE_UNIT
        elif self.kind in ("float", "double"):
            own += len(self.text) // _SIZE_UNIT + 2 * (not math.isfinite(float(self.text)))
        return own + sum(item.size for item in self.items)

    def to_json(self) -> list[Any]:
        return [self.kind, self.text, [each.to_json() for each in self.items]]

    @classmethod
    def from_json(cls, parts: list[Any]) -> Datum:
        return cls(parts[0], parts[1], tuple(map(cls.from_json, parts[2])))


NULL = Datum("null")


def real(kind: str, value: float) -> Datum:
    if kind == "float" and math.isfinite(value):
        value = struct.unpack("f", struct.pack("f", max(-3e38, min(3e38, value))))[0]
        value = float(f"{value:.7g}")
    return Datum(kind, repr(value).replace("inf", "Infinity").replace("nan", "NaN"))


def source_name(binary: str, package: str) -> str:
    """A class as a test in the package writes it."""
    holder, _, simple = binary.rpartition(".")
    return (simple if holder in (package, "java.lang") else binary).replace("$", ".")


def spell(datum: Datum, package: str) -> str:
    """A Java expression for anything but a call."""
    kind, text = datum.kind, datum.text
    items = [spell(item, package) for item in datum.items]
    name = source_name(text.partition(" ")[0], package)
    match kind:
        case "array":
            rows = [each.partition(" {")[1].strip() + each.partition(" {")[2] for each in items]
            is_matrix = text.endswith("[]") and all(e.kind == "array" for e in datum.items)
            return f"new {name}[] {{{', '.join(rows if is_matrix else items)}}}"
        case "collection" if items:
            is_ambiguous = len(items) == 1 and datum.items[0].kind in ("null", "array")
            listed = "Collections.singletonList" if is_ambiguous else "Arrays.asList"
            content = f"java.util.{listed}({', '.join(items)})"
            if name.endswith(".Stack"):  # it has no constructor that copies
                return f"new {name}<>() {{{{ addAll({content}); }}}}"
            return f"new {name}<>({content})"
        case "map" if items:
            pairs = zip(items[::2], items[1::2], strict=True)
            entries = ", ".join(f"java.util.Map.entry({key}, {value})" for key, value in pairs)
            return f"new {name}<>(java.util.Map.ofEntries({entries}))"
        case "collection" | "map":
            return f"new {name}<>()"
        case "new":
            maker = text.split(" ")[1]
            if maker == ".new":
                return f"{items[0]}.new {name.rpartition('.')[2]}({', '.join(items[1:])})"
            callee = f"new {name}" if maker == "new" else f"{name}.{maker}"
            return f"{callee}({', '.join(items)})"
        case "enum":
            return f"{name}.{text.partition(' ')[2]}"
    return _literal(kind, text)


def _literal(kind: str, text: str) -> str:
    if kind == "String":
        return quote(text)
    if kind == "char":
        return "'" + quote(chr(int(text)))[1:-1].replace("'", "\\'") + "'"
    if kind in ("float", "double"):
        special = {"NaN": "NaN", "Infinity": "POSITIVE_INFINITY", "-Infinity": "NEGATIVE_INFINITY"}
        return (
            f"{kind.title()}.{special[text]}" if text in special else text + "f" * (kind == "float")
        )
    if kind in ("int", "long"):
        box, limit = "Integer" if kind == "int" else "Long", 2 ** (BITS[kind] - 1)
        ends = {limit - 1: f"{box}.MAX_VALUE", -limit: f"{box}.MIN_VALUE"}
        return ends.get(int(text), text + "L" * (kind == "long"))
    return {"null": "null", "boolean": text}.get(kind, f"({kind}) {text}")
