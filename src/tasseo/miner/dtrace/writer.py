"""Writing a trace for Daikon to read.

An exit's row holds its entry's values too, so each gives a pair of samples. Daikon has no loop
points, and is given them as points outside its hierarchy. Of a call that threw, it reads nothing.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from tasseo.files import drafting
from tasseo.invariants.samples import Samples
from tasseo.invariants.terms import Sort, Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.comparability import Cell
from tasseo.java.points import Point
from tasseo.miner.dtrace import spelling
from tasseo.miner.dtrace.spelling import NONCE, NONSENSICAL, variable_name
from tasseo.miner.plan import EXIT_TAKEN, Plan
from tasseo.miner.trace import Trace

_HEADER = "decl-version 2.0\nvar-comparability implicit\ninput-language Java\n\n"
_TYPES = {"class": "class", "object": "object", "entry": "enter", "exit": "subexit"}

_Variables = dict[str, Term]


@dataclass
class _Export:
    """A point as Daikon is told of it. An exit has a name for each of its returns."""

    names: list[str]
    variables: _Variables
    parent: Point | None = None


def outputs(path: Path) -> tuple[Path, Path]:
    """The files that `write` writes."""
    return path, path.with_name(path.name.removesuffix(".gz")).with_suffix(".decls")


def write(
    path: Path,
    files: Sequence[Vocabularies],
    plan: Plan,
    names: Mapping[Point, str],
    trace: Trace,
    runs: Collection[int],
) -> None:
    """Writes the samples, with their declarations, and these once more to a `.decls` beside it."""
    texts, nonces = trace.texts | trace.long_texts, count()
    with ExitStack() as stack:
        drafts = [stack.enter_context(drafting(each)) for each in outputs(path)]
        samples, declared = (stack.enter_context(spelling.open_text(d, "wt")) for d in drafts)
        samples.write(_HEADER)
        declared.write(_HEADER)
        for file in files:
            exports = _exports(file, plan, names, trace, runs)
            declarations = "".join(_declarations(file, exports))
            samples.write(declarations)
            declared.write(declarations)
            for point in (each for each in exports if each.kind in ("exit", "loop")):
                for chunk in trace.visits(point, runs).chunks():
                    samples.writelines(_samples(point, exports, chunk, texts, nonces))


def _exports(
    file: Vocabularies, plan: Plan, names: Mapping[Point, str], trace: Trace, runs: Collection[int]
) -> dict[Point, _Export]:
    exports: dict[Point, _Export] = {}
    for point in file.points:
        method = point.method
        if point.kind not in ("exit", "loop") or point not in names or method is None:
            continue
        visits = trace.visits(point, runs)
        if not visits.count or trace.is_too_hot(point, runs):
            continue
        now = _variables([term for term in visits.columns if term is not EXIT_TAKEN])
        if point.kind == "loop":
            name = f"{names[point]}:::LOOP{point.line}"
            if all(name not in other.names for other in exports.values()):  # two on one line
                exports[point] = _Export([name], now)
            continue
        assert point.parent is not None
        entered = [term.at_entry() for term in plan.columns[point.parent]]
        before = _variables([term for term in entered if term in visits.columns])
        before = {name: term for name, term in before.items() if name in now}
        lines = [jump.line for jump in method.returns] + [method.node.end_point[0] + 1]
        lines = lines if method.falls_off_end else lines[:-1]
        on_entry, on_exit, _ = (event[1:2] for event in plan.sites[method].events)
        exits = [f"{names[point]}:::EXIT{line}" for line in lines]
        exports[point.parent] = _Export([f"{names[point]}:::ENTER"], before, *on_entry)
        exports[point] = _Export(exits, now, *on_exit)
    for kind in ("object", "class"):
        for point in (each for each in file.points if each.kind == kind):
            # Daikon merges a parent's samples from its children, so each must have its variables.
            if children := [each for each in exports.values() if each.parent is point]:
                shared = {
                    name: term
                    for name, term in _variables(plan.columns[point]).items()
                    if all(name in child.variables for child in children)
                }
                name = f"{names[point]}:::{kind.upper()}"
                exports[point] = _Export([name], shared, point.parent)
    return exports


def _variables(terms: Sequence[Term]) -> _Variables:
    """The terms by name, owners first. A value on entry stands in where there is no later one."""
    found: _Variables = {}
    for term in sorted(terms, key=lambda each: (each.depth, each.old)):
        owner = variable_name(term.args[0]) if term.args else None
        is_counted = term.op == "size" and {f"{owner}[..]", f"{owner}[..].toString"} & found.keys()
        if not is_counted and (owner is None or owner in found):
            found.setdefault(variable_name(term), term)
    return found


def _declarations(file: Vocabularies, exports: dict[Point, _Export]) -> Iterator[str]:
    for point, export in exports.items():
        parent = exports.get(export.parent) if export.parent else None
        link = f"{_escaped(parent.names[0])} 1" if parent else ""
        numbers: dict[Cell, int] = {}
        lines = [f"ppt-type {_TYPES.get(point.kind, 'point')}"]
        lines += [f"parent parent {link}"] if parent else []
        for name, term in export.variables.items():
            cells = [file.cell(term, point)]
            cells += [file.cell(term.args[0], point).part("index")] if term.is_sequence else []
            own, *index = (numbers.setdefault(cell, len(numbers) + 1) for cell in cells)
            facts = [*_facts(term, point), f"comparability {own}{index or ''}"]
            facts += [f"parent {link}"] if parent and name in parent.variables else []
            lines += [f"variable {_escaped(name)}", *(f"  {fact}" for fact in facts)]
        for name in dict.fromkeys(export.names):
            yield "\n".join([f"ppt {_escaped(name)}", *lines, "", ""])


def _facts(term: Term, point: Point) -> Iterator[str]:
    owner = variable_name(term.args[0]) if term.args else ""
    if term.name == "return":
        yield "var-kind return"
    elif term.is_sequence:
        yield "var-kind array"
    elif not owner:
        yield "var-kind variable"
    else:
        member = variable_name(term).removeprefix(f"{owner}.")
        yield f"var-kind {'field' if term.op == 'field' else 'function'} {member}"
    if owner:
        yield f"enclosing-var {owner}"
    if term.is_sequence:
        yield "array 1"
    type_ = term.type if term.sort is Sort.REFERENCE else term.type.unboxed
    name = "java.lang.String" if type_.name == "String" else type_.name.replace("?", "Object")
    yield f"dec-type {name}{'[]' * (type_.dimensions + term.is_sequence)}"
    yield f"rep-type {spelling.representation(term)}"
    if term.op == "variable" and term.name != "return" and point.kind != "loop":
        yield "flags is_param non_null" if term.name == "this" else "flags is_param"
    elif term.is_sequence and not term.is_ordered:
        yield "flags not_ordered"


def _escaped(name: str) -> str:
    return name.replace("\\", "\\\\").replace(" ", "\\_")


def _samples(
    point: Point,
    exports: dict[Point, _Export],
    chunk: Samples,
    texts: dict[int, str],
    nonces: Iterator[int],
) -> Iterator[str]:
    def bodies(export: _Export) -> Iterator[str]:
        columns = [_entries(name, term, chunk, texts) for name, term in export.variables.items()]
        return ("".join(next(column) for column in columns) for _ in range(len(chunk)))

    own = exports[point]
    if point.parent is None:
        yield from (f"{own.names[0]}\n{body}\n" for body in bodies(own))
        return
    entry, taken = exports[point.parent], chunk.scalars(EXIT_TAKEN).values.tolist()
    for before, after, number, nonce in zip(
        bodies(entry), bodies(own), taken, nonces, strict=False
    ):
        yield f"{entry.names[0]}\n{NONCE}\n{nonce}\n{before}\n"
        yield f"{own.names[number]}\n{NONCE}\n{nonce}\n{after}\n"


def _entries(name: str, term: Term, chunk: Samples, texts: dict[int, str]) -> Iterator[str]:
    """For each row, the variable's three lines."""

    def spelled(word: int) -> str:
        is_text = term.sort is Sort.TEXT and word
        return spelling.quoted(texts[word]) if is_text else spelling.spelled_word(word, term.sort)

    column = chunk.columns[term]
    for word, is_present in zip(chunk.words[:, column], chunk.present[:, column], strict=True):
        if not is_present:
            yield f"{name}\n{NONSENSICAL}\n2\n"
        elif term.is_sequence:
            items = chunk.pool[word + 1 : word + 1 + chunk.pool[word]].tolist()
            yield f"{name}\n[{' '.join(map(spelled, items))}]\n1\n"
        else:
            yield f"{name}\n{spelled(int(word))}\n1\n"
