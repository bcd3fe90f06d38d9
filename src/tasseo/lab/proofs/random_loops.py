"""Seeded loops of the everyday kinds, with slips that a guesser may take for the real thing."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

from tasseo.errors import TasseoError
from tasseo.invariants.claims import JavaExpression
from tasseo.invariants.goals import FileGoals, find_goals
from tasseo.invariants.report import Invariant, Report
from tasseo.java.program import Program

# With the first the driver passes extreme values too. With the second nothing can overflow.
EXTREME, SMALL = b"1", b"0"
METHODS = 6

# Each `«a|b»` is a choice. `n` is always small, so every loop ends, if only by a bad index.
_HEAD = "for (int i = «0|0|1|n»; i «<|<|<=» «a.length|a.length - 1|n»; i«++|++|++| += 2»)"
_DOWN = "for (int i = «a.length - 1|a.length - 1|n»; i «>=|>» 0; i--)"
_ITEM = "«a[i]|a[i]|a[i]|b[i]|a[i + 1]|a[a.length - 1 - i]|s.charAt(i)|a[i] + x»"
_TEST = "«ITEM ORDER «x|0|b[i]|i»|ITEM % 2 == «0|1»|ITEM ORDER x && i != n»"
_SWAP = "int t = a[P]; a[P] = a[Q]; «a|a|a|b»[Q] = t;"
_BODIES = (
    "LOOP { if (TEST) return «i|i|i + 1|1»; } return «-1|-1|0»;",
    "int m = «a[0]|0|x|Integer.MIN_VALUE»; LOOP { «if (ITEM ORDER m) m = ITEM;|"
    "m = Math.max(m, ITEM);|m = ITEM < m ? ITEM : m;» } return m;",
    "int m = «0|0|-1|n»; LOOP { if («a[i] ORDER a[m]|TEST») m = i; } return m;",
    "«int|int|long|short» t = «0|1»; LOOP { «t += ITEM;|t *= ITEM;|if (TEST) t++;|"
    "if (TEST) t += ITEM;|t += a[i]; b[0] = i;» } return (int) t;",
    "boolean ok = «true|false»; LOOP { «ok &= TEST;|ok = ok || TEST;|if (TEST) { ok = !ok; }|"
    "if (TEST) { ok = false; break; }» } return ok ? 1 : 0;",
    "LOOP { «|if (TEST)» «a|b»[«i|i|i - 1|a.length - 1 - i»] «=|=|+=» «ITEM|x|i»; } return 0;",
    "int j = «0|0|1»; LOOP { if (TEST) «a|b»[j++] = ITEM; } return j;",
    "int l = 0, r = a.length - «1|1|2»; while (l «<|<=» r) { «SWAP(l,r)|"
    "if (a[l] != a[r]) return 0;» l++; r«--|--| -= 2»; } return 1;",
    "for (int i = 0; i < a.length«| - 1| - 2»; i++) for (int j = «0|0|1»; j < a.length - 1"
    "«| - i| - i - 1»; j++) if (a[j] ORDER a[j + 1]) { SWAP(j,j + 1) } return 0;",
    "for (int i = «1|1|2»; i < a.length; i++) { int v = a[i], j = i - 1; "
    "while (j «>=|>=|>» 0 && a[j] ORDER v) { a[j + 1] = a[j]; j--; } a[j + 1] = v; } return 0;",
    "HEAD { for (int j = «i + 1|0|i»; j < a.length; j++) if (a[j] ORDER ITEM) "
    "«return i;|break;» } return -1;",
    "int l = 0, r = a.length - «1|1|0»; while (l <= r) { int m = (l + r) / 2; "
    "if (a[m] «<|<|<=» x) l = m + «1|1|2»; else if (a[m] > x) r = m - 1; else return m; } "
    "return -1;",
    "List<Integer> kept = new ArrayList<>(); for (int v : a) «|if (v ORDER x)» kept.add(v); "
    "int t = 0; for (int v : kept) { «t += v;|t++;|if (v == x) return t;|"
    "t++; if (t == n) kept.remove(0);» } return t;",
    "int[][] c = new int[2][a.length]; «|c[1] = c[0];» for (int i = 0; i < 2; i++) "
    "for (int j = 0; j < a.length; j++) c[i][j] = a[j] + i; return c[«0|1»][0];",
    "«int|int|long» p = «0|x|y», q = «0|1|y»; for (int i = «0|1»; i < n; i++) { STEP STEP }"
    " return (int) «p|q|(p + q)»;",
    "int p = 0, q = y; for (int i = 0; i < n; i++) for (int j = «0|0|i»; j < n; j++) { STEP } "
    "return p;",
    "if (n «<= 0|<= 0|< 2») return «0|x|1»; return «|x + |n + |2 * |n * »"
    "NAME(a, b, s, n - «1|1|2», «x|x + 1|x + y», y);",
)
_STEP = (
    "«p += x;|p += q;|p += i;|q += 2;|q -= y;|p = p * 2 + 1;|q *= 2;|q /= 2;|p += i * i;|"
    "p = (short) (p + x);|if (i % 2 == 0) p += y; else q += y;»"
)
_PARTS = {
    "LOOP": "«HEAD|HEAD|DOWN»", "HEAD": _HEAD, "DOWN": _DOWN, "TEST": _TEST, "ITEM": _ITEM,
    "STEP": _STEP, "ORDER": "«<|>|<=|>=|==|!=»",
}  # fmt: skip
_FRAME = """import java.util.*;
public class Main {
%s
    public static void main(String[] args) { Driver.drive(new Scanner(System.in).nextInt() > 0); }
}
class Driver {
    static final int[] EXTREMES = {65536, 46341, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final Random r = new Random(1);
    static int n(boolean isExtreme) {
        return isExtreme && r.nextInt(4) == 0 ? EXTREMES[r.nextInt(5)] : r.nextInt(6) - 2;
    }
    static void drive(boolean isExtreme) {
        for (int round = 0; round < 3000; round++) {
            int[][] two = {new int[r.nextInt(5)], new int[4]};
            for (int[] each : two) Arrays.setAll(each, k -> n(isExtreme));
            if (r.nextInt(4) == 0) Arrays.sort(two[0]);
            int[] a = two[0], b = two[r.nextInt(3) / 2 ^ 1];
            String s = "\\1\\2\\0\\1\\3".substring(r.nextInt(3));
            int n = r.nextInt(6) - 1, x = n(isExtreme), y = n(isExtreme);
            try {
                switch (round %% %d) { %s }
            } catch (RuntimeException expected) { }
        }
    }
}
"""
# What turns a claim into one that is nearly the same, and often just false.
_SLIPS = (
    (" < ", " <= "), (" <= ", " < "), (" >= ", " > "), (" == ", " != "), (" + ", " - "),
    (" - 1", ""), ("0 <= ", "-1 <= "), (" ==> ", " <==> "), ("\\exists", "\\forall"),
    ("\\old(a[", "(a["), (" * ", " * 65537 * "), ("\\sum", "\\product"),
)  # fmt: skip


def _expanded(text: str, random: Random) -> str:
    while found := re.search(r"«([^«»]*)»|\b[A-Z]{4,5}\b(?![(_])", text):
        options = (
            [_PARTS[found[0]]] if found[1] is None else re.split(r"(?<! \|)\|(?!\| )", found[1])
        )
        text = text[: found.start()] + random.choice(options) + text[found.end() :]
    return re.sub(r"SWAP\((.*?),(.*?)\)", lambda m: _swap(m[1], m[2], random), text)


def _swap(one: str, other: str, random: Random) -> str:
    return _expanded(_SWAP.replace("P", one).replace("Q", other), random)


def random_loops(seed: int) -> str:
    """The seeds go through all the kinds in turn."""
    random, methods, calls = Random(seed), [], []
    for number in range(METHODS):
        body = _BODIES[(seed * METHODS + number) % len(_BODIES)].replace("NAME", f"m{number}")
        statements = _expanded(body, random).replace(" for (", "\n        for (")
        header = f"static int m{number}(int[] a, int[] b, String s, int n, int x, int y)"
        methods.append(f"    {header} {{\n        {statements}\n    }}")
        calls.append(f"case {number}: Main.m{number}(a, b, s, n, x, y); break;")
    return _FRAME % ("\n".join(methods), METHODS, " ".join(calls))


def without_goals(seed: int) -> FileGoals:
    texts = {"Main.java": random_loops(seed)}
    units = Program(list(texts), texts=texts, is_on_disk=False).units()
    return find_goals(Report(), units).files[0]


def near_misses(proved: FileGoals, seed: int) -> FileGoals:
    """Each claim that was found, stated again with one slip in it."""
    random, stated = Random(seed), FileGoals(proved.unit, proved.points)
    for goal in proved:
        text, point = goal.invariant.text, goal.point
        if (
            isinstance(goal.claim, JavaExpression)
            and not goal.invariant.when
            and point.kind != "throw"
        ):
            slips = [(m, new) for old, new in _SLIPS for m in re.finditer(re.escape(old), text)]
            for match, new in random.sample(slips, min(1, len(slips))):
                with suppress(TasseoError):
                    slipped = Invariant(text[: match.start()] + new + text[match.end() :])
                    stated.goals.setdefault(point, []).append(stated.goal(slipped, point))
    return stated


def barring_overflow(file: FileGoals) -> FileGoals:
    """The goals that hold unless there is overflow, marked as proved for a run that has none."""
    goals = {
        point: [
            replace(each, invariant=replace(each.invariant, evidence="proved", unless=None))
            for each in some
            if each.invariant.unless
        ]
        for point, some in file.goals.items()
    }
    return FileGoals(file.unit, file.points, goals)
