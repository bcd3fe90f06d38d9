"""Running a method on cases, and telling whether it solves a task that is held out of training."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tasseo.errors import TasseoError
from tasseo.java.syntax import descendants, parse
from tasseo.sketches.signature import field_of, methods_in, parse_signature
from tasseo.sketches.usage import shape_of
from tasseo.synthesis.engine import Engine
from tasseo.synthesis.task import Case, Task, read_tasks

# A wrong program may loop for ever on inputs that it was not made for. This takes milliseconds.
MAX_TURNS = 2_000_000

_LOOPS = ("do_statement", "enhanced_for_statement", "for_statement", "while_statement")


def outcomes_of(
    engine: Engine, task: Task, source: str, cases: Sequence[Case]
) -> list[dict[str, Any]]:
    """What a class `Solution` does on each case. A call that loops too long throws."""
    return engine.check(task, _with_bounded_loops(source), cases)


def _with_bounded_loops(source: str) -> str:
    code = source.encode()
    root = parse(code).root_node
    insertions = []
    for method in methods_in(root):
        insertions.append((field_of(method, "body").start_byte + 1, b"int[] $turns = {0};"))
    for loop in (node for node in descendants(root) if node.type in _LOOPS):
        body = field_of(loop, "body")
        guard = f"{{ if (++$turns[0] > {MAX_TURNS}) throw new Error(); "
        insertions += [(body.start_byte, guard.encode()), (body.end_byte, b"}")]
    for place, text in sorted(insertions, reverse=True):
        code = code[:place] + text + code[place:]
    return code.decode()


class HeldOut:
    """The tasks of some files whose split is not `train`. No solution of theirs may be learnt."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.tasks = [task for file in files for task in read_tasks(file) if task.split != "train"]
        self.names = {task.header.name.lower() for task in self.tasks}
        self._by_shape: dict[tuple[str, ...], list[Task]] = {}
        for task in self.tasks:
            self._by_shape.setdefault(_shapes_of(task), []).append(task)

    def is_solved_by(self, engine: Engine, task: Task, source: str) -> bool:
        """Whether a method, written for `task`, passes the examples of any held-out task."""
        rivals = self._by_shape.get(_shapes_of(task), [])
        if not rivals:
            return False
        cases = [case for rival in rivals for case in rival.examples]
        try:
            outcomes = iter(outcomes_of(engine, task, source, cases))
        except TasseoError:
            return True  # the rivals' values do not fit its types, so it cannot be cleared
        verdicts = [[next(outcomes)["passed"] for _ in rival.examples] for rival in rivals]
        return any(map(all, verdicts))


def _shapes_of(task: Task) -> tuple[str, ...]:
    return tuple(map(shape_of, parse_signature(task.signature).types))


def problems_in(files: Sequence[Path]) -> set[str]:
    """The published problems that tasks were made from, as the last word of their `source`."""
    sources = (task.source.split() for file in files for task in read_tasks(file))
    return {words[-1] for words in sources if words}
