"""What is said beside the code: how it did, and what the user might do next."""

import json
import re
import textwrap
from collections.abc import Iterator

from tasseo.synthesis.result import Synthesis
from tasseo.synthesis.task import Task

# An example with more characters than this slows every step of the search.
LARGE_EXAMPLE = 300

# Fewer examples than this seldom rule out the wrong methods.
FEW_EXAMPLES = 4

_STOPS = {
    "timeout": "The search ran out of time.",
    "rounds": "The search used up its rounds.",
    "memory": "The search ran out of memory.",
    "solved": "What the search found did not pass again once compiled.",
}


def notes_on(result: Synthesis, task: Task) -> str:
    lines = list(_fitting(result) if result.evidence else _failing(result))
    if not result.solved:
        lines += _advice(result, task)
    if result.samples and result.evidence:
        lines.append("On other inputs, it gives:")
        lines += [f"    {sample.arguments} -> {sample.result}" for sample in result.samples]
    if doubt := result.ambiguity:
        lines += [
            "The examples also fit this method:",
            textwrap.indent(doubt.other_method.rstrip(), "    "),
            "The two differ on this input. Add it as an example, with the result that you mean:",
            f"    {doubt.arguments} -> {doubt.result}    (the method shown)",
            f"    {doubt.arguments} -> {doubt.other_result}    (the other)",
        ]
    return "\n".join(lines)


def _fitting(result: Synthesis) -> Iterator[str]:
    count = "the example" if result.examples == 1 else f"all {result.examples} examples"
    percent = min(max(round(100 * result.chance), 1), 99)
    chance = f"The chance that it is what you meant is about {percent}%."
    if result.solved:
        yield f"Compiled, and passes {count} ({result.seconds:.1f} s). {chance}"
        return
    why = "" if result.stop == "solved" else _STOPS[result.stop]
    yield f"No solution in {result.seconds:.1f} s. {why}".strip()
    if result.memorised:
        yield f"The method shown passes {count} only by hard-coding their results."
    else:
        yield f"The method shown passes {count}, but probably by luck. {chance}"


def _failing(result: Synthesis) -> Iterator[str]:
    unguarded = result.stop == "solved" and any("-> throws" in f.example for f in result.failures)
    why = "No condition picks out the examples that throw." if unguarded else _STOPS[result.stop]
    yield f"No solution in {result.seconds:.1f} s. {why}"
    if result.source:
        yield f"The best method found passes {result.passed} of {result.examples} examples:"
    for failure in result.failures:
        yield f"  example {failure.number}: {failure.example}"
        yield f"    but got: {failure.actual}"


def _advice(result: Synthesis, task: Task) -> Iterator[str]:
    """The one thing that is likeliest to help."""
    large = max(len(json.dumps(example)) for example in task.examples) > LARGE_EXAMPLE
    if result.stop == "memory" or (large and not result.evidence):
        yield "Smaller examples would let the search go further."
    elif result.stop == "solved" and task.classpath and not result.evidence:
        yield "Does a class that it calls keep state, or give random results?"
    elif len(result.failures) == 1 and result.passed >= FEW_EXAMPLES:
        yield "Check that example for a mistake. If it is a special case, add another like it."
    elif result.memorised:
        yield "Give two or more examples of each kind of result, with different values."
    elif result.evidence:
        yield "More examples would raise the chance if it is right, or rule it out if not."
    elif (word := _word_from_nowhere(task)) and word not in task.constants:
        yield f'The results have "{word}", which no argument has. Try --constant {word}.'
    else:
        yield (
            "A longer --timeout, or a --constant or --class that the method needs, may help. "
            "So may asking for one step of the work at a time."
        )


def _word_from_nowhere(task: Task) -> str | None:
    """A word that two results have and no argument has."""
    arguments = json.dumps([example["args"] for example in task.examples]).lower()
    results = [example.get("returns") for example in task.examples]
    texts = [set(re.findall(r"[A-Za-z]{2,}", text)) for text in results if isinstance(text, str)]
    words = sorted(word for text in texts for word in text if word.lower() not in arguments)
    return next((word for word in words if words.count(word) > 1), None)
