"""How Daikon's files spell variables and values."""

from __future__ import annotations

import gzip
import math
import re
import struct
from pathlib import Path
from typing import Literal, TextIO

from tasseo.invariants.terms import Sort, Term

NONSENSICAL = "nonsensical"
NONCE = "this_invocation_nonce"
REPRESENTATIONS = {
    Sort.INTEGER: "int",
    Sort.REAL: "double",
    Sort.BOOLEAN: "boolean",
    Sort.TEXT: "java.lang.String",
    Sort.REFERENCE: "hashcode",
}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}


def is_daikon_file(path: str) -> bool:
    return re.search(r"\.(decls(-\w+)?|dtrace)(\.gz)?$", path.lower()) is not None


def open_text(path: Path, mode: Literal["rt", "wt"]) -> TextIO:
    encoding = "utf-8-sig" if mode == "rt" else "utf-8"
    if path.suffix.lower() == ".gz":
        return gzip.open(path, mode, compresslevel=3, encoding=encoding, errors="replace")
    return path.open(mode, encoding=encoding, errors="replace")


def variable_name(term: Term) -> str:
    """The term's name in a sample. It is the same on entry and at an exit."""
    variable = term.variable
    if term.op == "static" and variable and variable.owner:
        return f"{variable.owner.binary_name}.{variable.name}"
    if not term.args:
        return term.name
    suffix = {
        "field": f".{term.name}",
        "text": ".toString",
        "unboxed": f".{term.type.name}Value()",
        "size": ".length()" if term.text.rstrip(")").endswith(".length(") else ".size()",
        "contents": "[..]",
        "keys": ".keySet()[..]",
        "cells": ".cells()[..]",
    }[term.op]
    of_texts = ".toString" if term.is_sequence and term.sort is Sort.TEXT else ""
    return variable_name(term.args[0]) + suffix + of_texts


def representation(term: Term) -> str:
    return REPRESENTATIONS[term.sort] + ("[]" if term.is_sequence else "")


def quoted(text: str) -> str:
    """Takes UTF-16 units, and gives ASCII, which Daikon reads alike in any locale."""
    text = re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n").replace("\r", "\\r")
    return '"' + re.sub(r"[^ -~]", lambda unit: f"\\u{ord(unit[0]):04x}", text) + '"'


def unquoted(spelled: str) -> str:
    """The string's UTF-16 units."""

    def unescaped(escape: re.Match[str]) -> str:
        if escape[1] or escape[2]:
            return chr(int(escape[1], 16) if escape[1] else int(escape[2], 8))
        return _ESCAPES.get(escape[3], escape[3])

    if len(spelled) < 2 or spelled[0] != '"' or spelled[-1] != '"':
        raise ValueError(spelled)
    text = re.sub(r"\\(?:u([0-9a-fA-F]{4})|([0-3]?[0-7]{1,2})|(.))", unescaped, spelled[1:-1])
    units = text.encode("utf-16-le", "surrogatepass")
    return "".join(chr(unit) for (unit,) in struct.iter_unpack("<H", units))


def items_of(spelled: str) -> list[str]:
    if spelled[:1] != "[" or spelled[-1:] != "]":
        raise ValueError(spelled)
    return re.findall(r'"(?:[^"\\]|\\.)*"|\S+', spelled[1:-1])


def word_of(spelled: str, sort: Sort) -> int:
    """The word of a value that is no string. Raises `ValueError` if it is not of the sort."""
    if sort is Sort.REAL:
        return int(*struct.unpack("q", struct.pack("d", float(spelled))))
    word = int({"null": "0", "false": "0", "true": "1"}.get(spelled, spelled))
    if not -(2**63) <= word < 2**63:
        raise ValueError(spelled)
    return word


def spelled_word(word: int, sort: Sort) -> str:
    if sort is Sort.REAL:
        (real,) = struct.unpack("d", struct.pack("q", word))
        return "NaN" if math.isnan(real) else repr(real).replace("inf", "Infinity")
    if sort is Sort.BOOLEAN:
        return "true" if word else "false"
    return "null" if sort is not Sort.INTEGER and not word else str(word)
