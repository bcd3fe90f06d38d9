"""Reading `tasseo.toml`."""

from __future__ import annotations

import re
import shlex
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from tasseo.errors import TasseoError

NAME = "tasseo.toml"
MAX_BYTES = 1_000_000

_PACKAGE = re.compile(r"^(?:[a-z]\w*\.)+(?=[A-Z])")
_LISTS = ("paths", "include", "exclude", "classpath")
_KEYS = (*_LISTS, "command", "baseline", "encoding", "time", "seed", "suppress")
_SUPPRESSION_KEYS = ("class", "method", "kind", "text", "reason")


@dataclass(frozen=True)
class Suppression:
    """Patterns for what is not to be reported. In them, `*` stands for any text."""

    class_name: str = "*"
    method: str = "*"
    kind: str = "*"
    text: str = "*"

    def covers(self, class_name: str, method: str, kind: str, text: str) -> bool:
        """Either name of the class may have its package, and the method may lack its parameters."""
        given, wanted = (_PACKAGE.sub("", each) for each in (class_name, self.class_name))
        return (
            _matches(given.replace("$", "."), wanted)
            and any(_matches(each, self.method) for each in (method, method.partition("(")[0]))
            and _matches(kind, self.kind)
            and _matches(text, self.text)
        )


def _matches(text: str, pattern: str) -> bool:
    """Brackets and question marks are common in Java, so they stand for themselves."""
    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))


@dataclass(frozen=True)
class Settings:
    """Its paths are absolute."""

    paths: list[Path] = field(default_factory=list)
    include: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    classpath: list[Path] = field(default_factory=list)
    command: list[str] = field(default_factory=list)
    baseline: Path | None = None
    encoding: str | None = None
    time: float | None = None
    seed: int | None = None
    suppressions: list[Suppression] = field(default_factory=list)

    def suppresses(self, class_name: str, method: str | None, kind: str, text: str = "") -> bool:
        return any(each.covers(class_name, method or "", kind, text) for each in self.suppressions)


def read_settings(path: Path) -> Settings:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"larger than the limit of {MAX_BYTES:,} bytes")
        return _settings(tomllib.loads(path.read_text("utf-8-sig")), path.parent)
    except UnicodeError:
        raise TasseoError(f"{path}: not UTF-8 text, which TOML has to be.") from None
    except tomllib.TOMLDecodeError as error:
        raise TasseoError(f"{path}: not valid TOML: {error}.") from None
    except RecursionError:
        raise TasseoError(f"{path}: not valid TOML: it is nested too deeply.") from None
    except ValueError as error:
        raise TasseoError(f"{path}: {error}{'' if str(error).endswith('?') else '.'}") from None


def _settings(table: dict[str, Any], folder: Path) -> Settings:
    _check_keys(table, _KEYS)
    paths, include, exclude, classpath = (_strings(table, key) for key in _LISTS)
    for key, entries in (("paths", paths), ("classpath", classpath)):
        for entry in entries:
            if not (folder / entry.removesuffix("*")).exists():
                raise ValueError(f"{key}: {entry}: no such file or folder")
    command = _strings(table, "command")
    if isinstance(table.get("command"), str):
        command = shlex.split(command[0])
    time = _value(table, "time", int | float, "a number of seconds")
    if time is not None and not 0 < time < float("inf"):
        raise ValueError("time must be more than 0 seconds")
    baseline = _value(table, "baseline", str, "a file's name in quotes")
    return Settings(
        [folder / each for each in paths],
        include,
        exclude,
        [folder / each for each in classpath],
        command,
        folder / baseline if baseline else None,
        _value(table, "encoding", str, "a charset's name in quotes"),
        time,
        _value(table, "seed", int, "a whole number"),
        list(map(_suppression, _value(table, "suppress", list, "written [[suppress]]") or [])),
    )


def _suppression(table: object) -> Suppression:
    if not isinstance(table, dict):
        raise ValueError("suppress must be written [[suppress]], with its keys on the lines below")
    _check_keys(table, _SUPPRESSION_KEYS, " under [[suppress]]")
    patterns = [_value(table, key, str, "text in quotes") for key in _SUPPRESSION_KEYS[:-1]]
    if not any(patterns):
        raise ValueError("a [[suppress]] needs a class, a method, a kind or a text")
    return Suppression(*(each or "*" for each in patterns))


def _check_keys(table: dict[str, Any], known: Collection[str], place: str = "") -> None:
    for key in (each for each in table if each not in known):
        guesses = get_close_matches(key, known, n=1)
        advice = f'Did you mean "{guesses[0]}"?' if guesses else f"The keys are {', '.join(known)}"
        raise ValueError(f'unknown key "{key[:80]}"{place}. {advice}')


def _value(table: dict[str, Any], key: str, type_: Any, wanted: str) -> Any:
    value = table.get(key)
    if isinstance(value, bool) or not (value is None or isinstance(value, type_)):
        raise ValueError(f"{key} must be {wanted}")
    return value


def _strings(table: dict[str, Any], key: str) -> list[str]:
    """One string stands for a list of one."""
    value = table.get(key, [])
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) and each for each in items):
        raise ValueError(f'{key} must be a list of texts in quotes, such as ["a", "b"]')
    return items
