"""The everyday benchmark is sound. Only its reference solutions run here, never a search."""

import hashlib
from pathlib import Path

import pytest
import yaml

from tasseo.synthesis.task import read_tasks

EVERYDAY = Path(__file__).parents[2] / "benchmarks" / "everyday"
TOPICS = sorted(path.stem for path in EVERYDAY.glob("development/*.yaml"))
PACKAGES = "math nio time time.format time.temporal util util.function util.regex util.stream"
IMPORTS = "".join(f"import java.{package}.*;" for package in PACKAGES.split())


def digests(tasks):
    return [hashlib.sha256(task.name.encode()).digest() for task in tasks]


def is_sound(engine, task, document):
    cases = [*task.examples, *task.checks]
    source = f"{IMPORTS} public class Solution {{ {document['reference']} }}"
    return (
        4 <= len(task.examples) <= 6
        and len(task.checks) == 25
        and len({str(case["args"]) for case in cases}) == len(cases)
        and all(outcome["passed"] for outcome in engine.check(task, source, cases))
    )


def test_a_third_of_each_topic_is_held_out_by_the_digest_of_its_name():
    development, held_out = (read_tasks(EVERYDAY / name) for name in ("development", "held-out"))
    counts = len(development), len(held_out), len(set(digests(development + held_out)))
    assert counts == (100, 50, 150)
    for topic in range(len(TOPICS)):
        highest_held_out = max(digests(held_out[5 * topic :][:5]))
        assert highest_held_out < min(digests(development[10 * topic :][:10]))


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("split", ["development", "held-out"])
def test_every_task_has_its_cases_and_agrees_with_its_reference(engine, split, topic):
    path = EVERYDAY / split / f"{topic}.yaml"
    pairs = zip(read_tasks(path), yaml.safe_load_all(path.read_text("utf-8")), strict=True)
    # By number, so that a failure gives no held-out task away.
    unsound = [number for number, pair in enumerate(pairs, 1) if not is_sound(engine, *pair)]
    assert unsound == []
