"""Unified diffs in linear time. `difflib` alone is quadratic on a file of look-alike methods."""

from collections import Counter
from difflib import Match, SequenceMatcher
from itertools import pairwise


class _AnchoredMatcher(SequenceMatcher[str]):
    """Matches the lines that both texts have just once, and then only the stretches between."""

    def __init__(self, before: list[str], after: list[str]) -> None:
        super().__init__(None, before, after)
        self._before, self._after = before, after

    def get_matching_blocks(self) -> list[Match]:
        before, after = self._before, self._after
        counts = Counter(before), Counter(after)
        places = {line: at for at, line in enumerate(after)}
        anchors = [(0, 0)]
        for at, line in enumerate(before):
            if counts[0][line] == counts[1][line] == 1 and places[line] > anchors[-1][1]:
                anchors.append((at, places[line]))
        blocks: list[Match] = []
        for (a, b), (a_stop, b_stop) in pairwise([*anchors, (len(before), len(after))]):
            inside = SequenceMatcher(None, before[a:a_stop], after[b:b_stop])
            for i, j, size in inside.get_matching_blocks()[:-1]:
                last = blocks[-1] if blocks else Match(-1, -1, 0)
                if (last.a + last.size, last.b + last.size) == (a + i, b + j):
                    blocks[-1] = Match(last.a, last.b, last.size + size)
                else:
                    blocks.append(Match(a + i, b + j, size))
        return [*blocks, Match(len(before), len(after), 0)]


def unified_diff(before: list[str], after: list[str], name: str) -> str:
    """The lines keep their ends."""
    lines = []
    for hunk in _AnchoredMatcher(before, after).get_grouped_opcodes():
        old, new = _range(hunk[0][1], hunk[-1][2]), _range(hunk[0][3], hunk[-1][4])
        lines.append(f"@@ -{old} +{new} @@\n")
        for tag, a, a_stop, b, b_stop in hunk:
            lines += [(" " if tag == "equal" else "-") + line for line in before[a:a_stop]]
            lines += [f"+{line}" for line in after[b:b_stop] if tag != "equal"]
    unended = "\n\\ No newline at end of file\n"
    body = "".join(line if line.endswith("\n") else line + unended for line in lines)
    return body and f"--- {name}\n+++ {name}\n{body}"


def _range(start: int, stop: int) -> str:
    return f"{start + (stop > start)},{stop - start}"
