"""More training tasks, made by running methods on small inputs."""

import json
import logging
import lzma
import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.java.syntax import descendants, parse, text_of
from tasseo.lab.sketches.datasets import Example, work_folder, write_data_set
from tasseo.lab.sketches.inputs import NoInputsError, random_value
from tasseo.lab.sketches.trials import HeldOut, outcomes_of, problems_in
from tasseo.sketches.hints import hints_of
from tasseo.sketches.signature import MAX_ARGUMENTS, JavaType, Signature, field_of, methods_in
from tasseo.sketches.tokens import MethodSketch, sketch_of
from tasseo.sketches.typerules import unboxed
from tasseo.synthesis.engine import Engine
from tasseo.synthesis.task import Case, Task

logger = logging.getLogger(__name__)

EXERCISES = Path(__file__).with_name("Exercises.java")

EXAMPLES = 8
CHECKS = 22
RANDOM_INPUTS = 40

# A longer method is beyond a short search, and a larger case is not like a person's example.
MAX_TOKENS = 120
MAX_CASE_CHARACTERS = 160

# A method is run, so it may name no class but these, which reach nothing outside the JVM.
_HARMLESS = {
    *("ArrayDeque", "ArrayList", "Arrays", "BigInteger", "Boolean", "Character", "Collection"),
    *("Collections", "Deque", "Double", "Duration", "Entry", "HashMap", "HashSet", "Integer"),
    *("LinkedHashMap", "LinkedHashSet", "LinkedList", "List", "LocalDate", "Long", "Map", "Math"),
    *("Queue", "Set", "Stack", "String", "StringBuffer", "StringBuilder", "TreeMap", "TreeSet"),
}
_QUALIFIED = {"BigInteger": "java.math", "Duration": "java.time", "LocalDate": "java.time"}
_IMPORTS = "import java.math.*; import java.time.*; import java.util.*;"


@dataclass(frozen=True)
class Reference:
    origin: str
    node: Node
    cases: Sequence[Case] = ()  # any that were published with it


def build_tasks(
    sources: Sequence[Path] = (),
    hold_out: Sequence[Path] = (),
    folder: Path | None = None,
    seed: int = 0,
    progress: Callable[[float, float], None] = lambda done, total: None,
) -> Path:
    """Writes `tasks.jsonl` from Tasseo's own exercises and the methods in `sources`.

    A source is a Java file, a folder of them, or a `.jsonl.xz` corpus. Left out are the methods
    for a problem that `hold_out` already has, and those that solve one of its held-out tasks. The
    methods themselves go into the References set.
    """
    folder, held, problems = work_folder(folder), HeldOut(hold_out), problems_in(hold_out)
    methods = [one for source in (EXERCISES, *sources) for one in _methods_of(source, problems)]
    records, references = [], []
    with Engine(threads=1) as engine:
        for done, method in enumerate(methods):
            progress(done, len(methods))
            sketch = sketch_of(method.node)
            if not _suits(method.node, sketch) or sketch.signature.name.lower() in held.names:
                continue
            rng = random.Random(f"{seed} {method.origin}")
            if task := _task_of(engine, method, sketch, held, rng):
                records.append(json.dumps(task) + "\n")
                hints = hints_of(sketch.signature, task["examples"])
                references.append(Example.of(sketch, method.origin, "train", hints))
    logger.info("%d of %d methods gave a task", len(records), len(methods))
    write_data_set(folder, "references", references)
    save(path := folder / "tasks.jsonl", "".join(records))
    return path


def _methods_of(source: Path, problems: set[str]) -> Iterator[Reference]:
    if source.name.endswith(".jsonl.xz"):
        yield from corpus_methods(source, problems)
        return
    for path in sorted(source.rglob("*.java")) if source.is_dir() else [source]:
        for node in _sound_methods(path.read_text("utf-8-sig", errors="replace")):
            yield Reference(f"{path.stem}.{text_of(field_of(node, 'name'))}", node)


def corpus_methods(path: Path, problems: set[str]) -> Iterator[Reference]:
    try:
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                cases = record["cases"]
                is_wrong = any(one.get("java") == "differs" for one in cases[:EXAMPLES])
                if record["java"] and record.get("joined") not in problems and not is_wrong:
                    agreed = [case for case in cases if case.get("java") == "agrees"]
                    for node in _sound_methods(record["java"]):
                        if text_of(field_of(node, "name")) == record["entry"]:
                            yield Reference(record["id"], node, agreed[: EXAMPLES + CHECKS])
    except (lzma.LZMAError, EOFError, ValueError, KeyError, TypeError) as error:
        raise TasseoError(f"{path} is not a corpus of methods and cases ({error!r}).") from None


def _sound_methods(code: str) -> list[Node]:
    methods = methods_in(parse(code.encode()).root_node)
    return [one for one in methods if one.child_by_field_name("body") and not one.has_error]


def _suits(method: Node, sketch: MethodSketch) -> bool:
    """Whether the method is short, stands alone and can do no harm."""
    nodes = list(descendants(method))
    names = {text_of(node) for node in nodes if node.type in ("identifier", "type_identifier")}
    calls = [node for node in nodes if node.type == "method_invocation"]
    return (
        sketch.is_synthesisable
        and len(sketch.tokens) <= MAX_TOKENS
        and 1 <= len(sketch.signature.parameters) <= MAX_ARGUMENTS
        and {name for name in names if re.match("[A-Z].*[a-z]", name)} <= _HARMLESS
        and not names & {"getClass", "java", "javax", "jdk", "sun", "com", "wait"}
        and all(call.child_by_field_name("object") for call in calls)
    )


def _task_of(
    engine: Engine, method: Reference, sketch: MethodSketch, held: HeldOut, rng: random.Random
) -> dict[str, Any] | None:
    header = _header_of(sketch.signature)
    body = text_of(field_of(method.node, "body"))
    source = f"{_IMPORTS} public class Solution {{ public {header} {body} }}"
    draft = Task(header, ())
    try:
        inputs = _inputs_for(method, sketch.signature, rng)
        outcomes = outcomes_of(engine, draft, source, [{"args": args} for args in inputs])
    except (NoInputsError, TasseoError):
        return None
    ran = (_case(draft, args, outcome) for args, outcome in zip(inputs, outcomes, strict=True))
    cases = [one for one in ran if one and len(json.dumps(one)) <= 2 * MAX_CASE_CHARACTERS]
    cases = _varied_first(cases)[: EXAMPLES + CHECKS]
    is_constant = len({_result_of(case) for case in cases}) < 2
    if len(cases) < 2 * EXAMPLES or is_constant or held.is_solved_by(engine, draft, source):
        return None
    return {
        "version": 1,
        "name": method.origin,
        "signature": header,
        "constants": _constants_of(sketch),
        "examples": cases[:EXAMPLES],
        "checks": cases[EXAMPLES:],
        "split": "train",
    }


def _header_of(signature: Signature) -> str:
    """The header with its classes qualified, and a boxed result as the primitive."""

    def spelled(java_type: JavaType) -> str:
        return re.sub("|".join(_QUALIFIED), lambda m: f"{_QUALIFIED[m[0]]}.{m[0]}", str(java_type))

    parameters = ", ".join(f"{spelled(one)} {name}" for name, one in signature.parameters)
    return f"static {spelled(unboxed(signature.result))} {signature.name}({parameters})"


def _inputs_for(method: Reference, signature: Signature, rng: random.Random) -> list[list[Any]]:
    drawn = [[random_value(one, rng) for one in signature.types[1:]] for _ in range(RANDOM_INPUTS)]
    published = [case["args"] for case in method.cases]
    by_text = {json.dumps(args): args for args in (*published, *drawn)}
    return [args for text, args in by_text.items() if len(text) <= MAX_CASE_CHARACTERS]


def _case(task: Task, args: list[Any], outcome: dict[str, Any]) -> Case | None:
    if "returns" not in outcome:
        return None  # it threw
    if not task.header.is_void:
        return {"args": args, "returns": outcome["returns"]}
    return {"args": args, "after": outcome["after"] or {"0": args[0]}}


def _result_of(case: Case) -> str:
    return json.dumps([case.get("returns"), case.get("after")])


def _varied_first(cases: list[Case]) -> list[Case]:
    """Each distinct result's first case, then each one's second, and so on."""
    results = list(map(_result_of, cases))
    ranks = [results[:index].count(result) for index, result in enumerate(results)]
    return [case for _, case in sorted(zip(ranks, cases, strict=True), key=lambda pair: pair[0])]


def _constants_of(sketch: MethodSketch) -> list[int | str]:
    """The method's plain literals, as a person would list those that a solution needs."""
    numbers = [int(text) for text in sketch.components if re.fullmatch(r"[1-9]\d{0,8}", text)]
    texts = [text[1:-1] for text in sketch.components if re.fullmatch(r"(['\"])[^\\]+\1", text)]
    return [*sorted(number for number in numbers if number > 2), *sorted(texts)]
