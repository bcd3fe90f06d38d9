"""Making new standard inputs from the given ones, in the same format.

An input is lines of words. A number that tells how many words, letters or lines follow is changed
only together with them, so that most new inputs can still be read.
"""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from random import Random

Lines = list[list[str]]

MAX_MUTATIONS = 4
# A resized list gets at most this many more items, so that runs stay short.
MAX_GROWTH = 8
# With no input to go by: a count, and more numbers than a count of that size is likely to ask for.
_MAX_BLIND_COUNT = 8
_BLIND_LINES = 40

# A count stands at the start of its line, as in `n m k`.
_COUNTS_IN_LINE = 3

_INTEGER = re.compile(r"-?[0-9]{1,18}")
_DECIMAL = re.compile(r"-?[0-9]{1,18}\.([0-9]{1,18})")
# Inputs are bytes in a charset that only their program knows. This one keeps every byte as it is.
_CHARSET = "latin-1"


def fuzzed(given: list[bytes], count: int, seed: int) -> Iterator[bytes]:
    """`count` inputs, as far as possible unlike the given ones and each other."""
    random = Random(seed)
    samples = [lines for lines in map(_lines, given) if any(lines)]
    seen = set(map(_bytes, samples))
    for _ in range(count):
        attempts = (_bytes(_variant(samples, random)) for _ in range(20))
        found = next((each for each in attempts if each not in seen), None)
        seen.add(found := found or _bytes(_variant(samples, random)))
        yield found


def _lines(data: bytes) -> Lines:
    lines = data.removeprefix(BOM_UTF8).rstrip().splitlines()
    return [[word.decode(_CHARSET) for word in line.split()] for line in lines]


def _bytes(lines: Lines) -> bytes:
    return "".join(" ".join(words) + "\n" for words in lines).encode(_CHARSET)


def _variant(samples: list[Lines], random: Random) -> Lines:
    if not samples:
        return _blind(random)
    lines = [list(words) for words in random.choice(samples)]
    counts = {
        (row, column): what
        for row, words in enumerate(lines)
        for column in range(min(len(words), _COUNTS_IN_LINE))
        if (what := _counted(lines, row, column))
    }
    for _ in range(random.randint(0, MAX_MUTATIONS)):
        # Short lines hold the parameters, so a line is picked first.
        row = random.choice([row for row, words in enumerate(lines) if words])
        column = random.randrange(len(lines[row]))
        if random.random() < 0.25 and all(row != place[0] for place in counts):
            lines[row] = _rearranged(lines[row], random)
        elif (row, column) not in counts:
            _change_word(lines, row, column, random.choice(samples), random)
    if counts and random.random() < 0.5:
        place = random.choice(list(counts))
        _resize(lines, *place, counts[place], random)
    return lines


def _blind(random: Random) -> Lines:
    size = random.choice((2, 10, 100))
    least = random.choice((1, 0, -size))
    numbers = [[str(random.randint(least, size))] for _ in range(_BLIND_LINES)]
    return [[str(random.randint(0, _MAX_BLIND_COUNT))], *numbers]


def _counted(lines: Lines, row: int, column: int) -> str | None:
    """What the word counts, judged by whether there are just so many of them."""
    word = lines[row][column]
    if not _INTEGER.fullmatch(word) or int(word) < 1:
        return None
    below = lines[row + 1] if row + 1 < len(lines) else []
    measures = {
        "words below": len(below) if len(below) > 1 else -1,
        "lines": len(lines) - 1 if row == 0 else -1,
        "letters": len(below[0]) if len(below) == 1 else -1,
        "words beside": len(lines[row]) - 1 if column == 0 and len(lines[row]) > 2 else -1,
    }
    return next((what for what, measure in measures.items() if measure == int(word)), None)


def _change_word(lines: Lines, row: int, column: int, other: Lines, random: Random) -> None:
    word = lines[row][column]
    # Words in the same place of another input, or beside this one, mean the same kind of thing.
    peers = other[row][column : column + 1] if row < len(other) else []
    peers += random.sample(lines[row], 1)
    if _INTEGER.fullmatch(word):
        numbers = [int(peer) for peer in peers if _INTEGER.fullmatch(peer)]
        lines[row][column] = str(_near(int(word), random.choice(numbers or [0]), random))
    elif decimal := _DECIMAL.fullmatch(word):
        factor = random.choice((0, -1, 0.5, 2, random.uniform(0, 2)))
        lines[row][column] = f"{float(word) * factor + 0.0:.{len(decimal[1])}f}"
    elif random.random() < 0.5:
        lines[row][column] = random.choice(
            [p for p in peers if not _INTEGER.fullmatch(p)] or [word]
        )
    else:
        place, letter = random.randrange(len(word)), random.choice(word + "".join(peers))
        lines[row][column] = word[:place] + letter + word[place + 1 :]


def _near(value: int, peer: int, random: Random) -> int:
    low, high = sorted((value, peer))
    inside = (peer, random.randint(low, high), random.randint(min(low, 0), max(high, 0)))
    beyond = (value - 1, value + 1, 0, 1, -1, -value, 2 * value, 10 * value, value // 2)
    return random.choice(random.choice((inside, beyond)))


def _rearranged(words: list[str], random: Random) -> list[str]:
    are_numbers = {bool(_INTEGER.fullmatch(word)) for word in words}
    if len(are_numbers) > 1:  # a command and its arguments, say
        return words
    ordered = sorted(words, key=int) if True in are_numbers else sorted(words)
    same, shuffled = [random.choice(words)] * len(words), random.sample(words, len(words))
    return random.choice((ordered, ordered[::-1], same, shuffled))


def _resize(lines: Lines, row: int, column: int, what: str, random: Random) -> None:
    old = int(lines[row][column])
    new = random.choice((0, 1, 2, old - 1, old + 1, random.randint(1, old + MAX_GROWTH)))
    kept = [place if place < old else random.randrange(old) for place in range(new)]
    lines[row][column] = str(new)
    if what == "lines":
        lines[1:] = [list(lines[1 + place]) for place in kept]
    elif what == "words beside":
        lines[row][1:] = [lines[row][1 + place] for place in kept]
    elif what == "letters":
        letters = lines[row + 1][0]  # another input's word may have taken its place
        lines[row + 1] = ["".join(letters[place % len(letters)] for place in kept)] if new else []
    else:
        lines[row + 1] = [lines[row + 1][place] for place in kept]
