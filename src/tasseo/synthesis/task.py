"""A task: a signature and examples, from a file or from the command line."""

import json
import logging
import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from tasseo.errors import TasseoError
from tasseo.synthesis.header import Header, parse_header
from tasseo.synthesis.notation import parse_example
from tasseo.synthesis.scalars import Fraction, typed

logger = logging.getLogger(__name__)

VERSION = 1

# Each example is a row of every expression that the search keeps. Past these, it would crawl.
MAX_EXAMPLES = 200
MAX_TASK_CHARACTERS = 200_000

_KEYS = {
    *("version", "name", "signature", "examples", "checks", "constants", "classes", "classpath"),
    *("inputsImmutable", "excluded", "unordered", "group", "source", "split", "description"),
    "reference",
}

_YAML = (".yaml", ".yml")

Case = dict[str, Any]


@dataclass(frozen=True)
class Task:
    """Make one with `Task.of` or `read_task`, which check it. The search never sees `checks`."""

    signature: str
    examples: tuple[Case, ...]
    name: str = ""
    checks: tuple[Case, ...] = ()
    constants: tuple[Any, ...] = ()
    classes: tuple[str, ...] = ()
    classpath: tuple[str, ...] = ()
    inputs_immutable: bool = False
    excluded: tuple[str, ...] = ()
    unordered: tuple[int, ...] = ()
    split: str | None = None
    group: str | None = None
    source: str = field(default="", repr=False, compare=False)  # where it was published
    reference: str = field(default="", repr=False, compare=False)  # a known solution

    @cached_property
    def header(self) -> Header:
        return parse_header(self.signature)

    @classmethod
    def of(cls, record: Mapping[str, Any], folder: Path = Path()) -> Self:
        """The task that a task file's object describes. Its `classpath` starts from `folder`."""
        if not isinstance(record, Mapping) or not isinstance(record.get("signature"), str):
            raise TasseoError("A task is an object with a `signature` and a list of `examples`.")
        if (version := record.get("version", VERSION)) not in (VERSION, str(VERSION)):
            raise TasseoError(
                f"The task has version {version!r}, and this release reads version {VERSION}."
            )
        for key in sorted(map(str, record.keys() - _KEYS)):
            logger.warning("A task has no key %r, so it is ignored.", key)
        header = parse_header(record["signature"])
        immutable = typed(record.get("inputsImmutable", False), "boolean")
        if not isinstance(immutable, bool):
            raise TasseoError("A task's `inputsImmutable` is true or false.")
        return cls(
            signature=record["signature"],
            examples=_examples(_list(record, "examples"), header),
            name=str(record.get("name") or header.name),
            checks=_cases(_list(record, "checks"), header, "Check"),
            constants=tuple(_plain(typed(_list(record, "constants")))),
            classes=tuple(map(str, _list(record, "classes"))),
            classpath=tuple(str(folder / str(entry)) for entry in _list(record, "classpath")),
            inputs_immutable=immutable,
            excluded=tuple(map(str, _list(record, "excluded"))),
            unordered=tuple(
                _index(key, header, "`unordered`") for key in _list(record, "unordered")
            ),
            split=record.get("split"),
            group=record.get("group"),
            source=str(record.get("source") or ""),
            reference=str(record.get("reference") or ""),
        )

    def expanded_classpath(self) -> list[str]:
        """Its folders and jars, where `lib/*` is every jar in `lib`, as for java."""
        found = []
        for entry in map(Path, filter(None, os.pathsep.join(self.classpath).split(os.pathsep))):
            if not (entry.parent if entry.name == "*" else entry).exists():
                raise TasseoError(f"The class path has {entry}, which does not exist.")
            found += sorted(entry.parent.glob("*.jar")) if entry.name == "*" else [entry]
        return [str(path.resolve()) for path in found]

    def extended(self, examples: Iterable[str | Case] = (), **more: Iterable[Any]) -> Self:
        """The task with further `examples`, `constants`, `classes` or `classpath` entries."""
        cases = _examples([*self.examples, *examples], self.header)
        lists: dict[str, Any] = {
            key: (*getattr(self, key), *_plain(list(more[key]))) for key in more
        }
        return replace(self, examples=cases, **lists)


def read_task(path: Path) -> Task:
    """The one task in a JSON or YAML file."""
    text = _text_of(path)
    try:
        try:
            # YAML is not quite a superset of JSON: it has no tabs.
            record = json.loads(text, parse_float=Fraction)
        except ValueError:
            if path.suffix.lower() in (".json", ".jsonl"):
                raise
            from tasseo.synthesis.yaml_reader import read_yaml  # slow to import

            record = read_yaml(text, MAX_TASK_CHARACTERS)
        return Task.of(record, path.parent)
    except (ValueError, TasseoError) as error:
        raise TasseoError(f"{path}: {error}") from None
    except RecursionError:
        raise TasseoError(f"{path}: Its values are nested too deeply.") from None


def read_tasks(path: Path) -> list[Task]:
    """The tasks of a JSON Lines file, a YAML file of several documents, or a folder of either."""
    if path.is_dir():
        files = sorted(file for file in path.iterdir() if file.suffix in (".jsonl", *_YAML))
        return [task for file in files for task in read_tasks(file)]
    if path.suffix in _YAML:
        return _yaml_tasks(path)
    tasks = []
    for number, line in enumerate(_text_of(path).split("\n"), start=1):
        try:
            if line.strip():
                tasks.append(Task.of(json.loads(line, parse_float=Fraction), path.parent))
        except (ValueError, TasseoError) as error:
            raise TasseoError(f"{path}, line {number}: {error}") from None
    return tasks


def _yaml_tasks(path: Path) -> list[Task]:
    from tasseo.synthesis.yaml_reader import read_yaml  # slow to import

    tasks: list[Task] = []
    for text in re.split(r"(?m)^---\s*$", _text_of(path)):
        try:
            if (record := read_yaml(text, MAX_TASK_CHARACTERS)) is not None:
                task = Task.of(record, path.parent)
                tasks.append(replace(task, group=task.group or path.stem))
        except (ValueError, TasseoError) as error:
            raise TasseoError(f"{path}, task {len(tasks) + 1}: {error}") from None
    return tasks


def _text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise TasseoError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise TasseoError(f"Cannot read {path}: {error.strerror}.") from None


def _list(record: Mapping[str, Any], key: str) -> list[Any]:
    items = record.get(key) or []
    if not isinstance(items, list | tuple):
        raise TasseoError(f"A task's `{key}` is a list.")
    return list(items)


def _examples(given: list[Any], header: Header) -> tuple[Case, ...]:
    if not given:
        raise TasseoError("Give at least one example, as in -e '[1, 2] -> 3'.")
    examples = _cases(given[:MAX_EXAMPLES], header, "Example")
    if len(given) > MAX_EXAMPLES or len(json.dumps(examples)) > MAX_TASK_CHARACTERS:
        raise TasseoError(
            f"A task has at most {MAX_EXAMPLES} examples and {MAX_TASK_CHARACTERS:,} "
            "characters of values. A few small, varied examples work best."
        )
    return examples


def _cases(given: list[Any], header: Header, noun: str) -> tuple[Case, ...]:
    cases = []
    for number, case in enumerate(given, start=1):
        try:
            parsed = parse_example(case, header, number) if isinstance(case, str) else case
            cases.append(_checked(parsed, header, f"{noun} {number}"))
        except RecursionError:
            raise TasseoError(f"{noun} {number} is nested too deeply.") from None
    return tuple(cases)


def _checked(case: Any, header: Header, place: str) -> Case:
    if not isinstance(case, Mapping) or not isinstance(case.get("args"), list | tuple):
        raise TasseoError(f"{place} must have `args`, a list with one value for each parameter.")
    if unknown := case.keys() - {"args", "returns", "after", "throws"}:
        raise TasseoError(
            f"{place} has {unknown.pop()!r}. Its keys are args, returns, after and throws."
        )
    count, wanted = len(case["args"]), len(header.parameters)
    if count != wanted:
        plural = "" if count == 1 else "s"
        raise TasseoError(
            f"{place} has {count} argument{plural}, but {header.name} takes {wanted}."
        )
    types = [parameter.type for parameter in header.parameters]
    checked: Case = {"args": list(map(typed, case["args"], types))}
    if "throws" in case:
        if not isinstance(case["throws"], str) or len(case) > 2:
            raise TasseoError(f"{place} throws, so give the exception's class and no result.")
        return dict(_plain(checked), throws=str(case["throws"]))
    after = case.get("after") or {}
    if not isinstance(after, Mapping):
        raise TasseoError(f"{place}: `after` maps an argument's index to its value after the call.")
    if not header.is_void:
        if "returns" not in case:
            raise TasseoError(f"{place} does not say what {header.name} returns.")
        checked["returns"] = typed(case["returns"], header.returns)
    elif case.get("returns") is not None or not after:
        raise TasseoError(
            f"{place}: {header.name} is void, so say what an array, collection or object "
            "among its arguments becomes, and give no result."
        )
    for key, value in after.items():
        index = _index(key, header, place)
        checked.setdefault("after", {})[index] = typed(value, types[index])
    return dict(_plain(checked))


def _index(key: Any, header: Header, place: str) -> int:
    """The parameter that a key means, by its index or its name."""
    for index, parameter in enumerate(header.parameters):
        if str(key) in (str(index), parameter.name):
            return index
    raise TasseoError(f"{place}: {header.name} has no parameter {key!r}. Indexes start at 0.")


def _plain(value: Any) -> Any:
    """A value from YAML or Python as one that JSON can hold."""
    if isinstance(value, Mapping):
        return {_key(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        sign = "POSITIVE" if value > 0 else "NEGATIVE"
        return {"java": "Double.NaN" if math.isnan(value) else f"Double.{sign}_INFINITY"}
    return value if isinstance(value, str | int | float | None) else str(value)


def _key(key: Any) -> str:
    return json.dumps(key) if isinstance(key, bool) else str(key)
