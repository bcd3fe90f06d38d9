"""What the prover's public benchmarks share: their two halves, their options and their tables."""

import argparse
import json
import logging
import re
import time
from collections import Counter
from pathlib import Path

HALVES = ("development", "held-out")


def options(doc):
    parser = argparse.ArgumentParser(description=doc, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=HALVES, help="run only this half")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="run only these programs")
    parser.add_argument("--misses", action="store_true", help="list what was not reached")
    parser.add_argument("--save", type=Path, help="keep results in this file, and resume from it")
    logging.disable(logging.WARNING)
    return parser


def chosen(paths, args):
    """Sorted by name, the second, fourth, sixth and so on are for development."""
    for number, path in enumerate(sorted(paths, key=lambda each: each.name), 1):
        half = HALVES[number % 2]
        if args.half in (None, half) and path.stem in (args.only or [path.stem]):
            yield half, path


def run(programs, score, args):
    """`score` gives a program's rows, each a measure, an outcome and what it is the outcome of."""
    lines = args.save.read_text().splitlines() if args.save and args.save.exists() else []
    saved = dict(map(json.loads, lines))
    counts, started = Counter(), time.process_time()
    for half, path in programs:
        if path.stem not in saved:
            saved[path.stem] = list(score(path))
            if args.save:
                with args.save.open("a") as file:
                    print(json.dumps([path.stem, saved[path.stem]]), file=file)
        for measure, outcome, text in saved[path.stem]:
            counts[measure, half, outcome] += 1
            if args.misses and outcome not in ("yes", "overflow", "left out"):
                print(f"{path.stem}: {measure}: {outcome}: {text}", flush=True)
    for measure, half in sorted({key[:2] for key in counts}):
        own = {key[2]: count for key, count in counts.items() if key[:2] == (measure, half)}
        total = sum(own.values()) - own.get("left out", 0)
        reached = own.get("yes", 0) + own.get("overflow", 0)
        print(f"{measure}, {half}: {reached} of {total} ({reached / max(1, total):.0%})  {own}")
    print(f"{time.process_time() - started:.0f} s of CPU in this process")


def outcome_of(invariant):
    return "yes" if invariant.evidence == "proved" else invariant.unless or "no"


def without_comments(source):
    """Every token stays at its place."""
    pattern = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(//.*|/\*[\s\S]*?\*/)"""
    return re.sub(pattern, lambda m: re.sub(r"[^\n]", " ", m[0]) if m[1] else m[0], source)


def top_level_split(text, operator):
    """The parts between the operators that no bracket encloses."""
    parts, depth, start = [], 0, 0
    for token in re.finditer(rf"'(?:[^'\\]|\\.)*'|[()\[\]]|{re.escape(operator)}", text):
        depth += (token[0] in "([") - (token[0] in ")]")
        if token[0] == operator and depth == 0:
            parts.append(text[start : token.start()].strip())
            start = token.end()
    return [*parts, text[start:].strip()]
