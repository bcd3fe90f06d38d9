"""Seeded random Java, dense in what makes provers wrong."""

from __future__ import annotations

from itertools import count
from random import Random

# `main` calls the random methods with extreme and aliased arguments, and swallows what they throw.
_FRAME = """import java.util.*;
public class Main {{
    static int shared;
    private static int hidden;
    static final class Fuel {{
        static int left;
        static void burn() {{ if (--left < 0) throw new IllegalStateException(); }}
    }}
    static final class Box {{
        private int low, high = 2;
        private final int[] cells = new int[3];
        int open;
{box}
    }}
{methods}
    public static void main(String[] args) {{ Driver.drive(new Scanner(System.in).nextLong()); }}
}}
class Driver {{
    static final int[] INTS = {{0, 1, -1, 2, 3, 5, -7, 31, 32, 127, 128, 255, 65535, 46341,
        Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE - 1, 1 << 30}};
    static final double[] REALS = {{0, -0.0, 1, -2.5, 1e300, 1e-320, 0 / 0.0, 1 / 0.0, -1 / 0.0}};
    static Random r;
    static int n() {{ return r.nextInt(3) == 0 ? r.nextInt(4) : INTS[r.nextInt(INTS.length)]; }}
    static void drive(long seed) {{
        r = new Random(seed);
        Main.Box[] boxes = {{new Main.Box(), new Main.Box(), null}};
        for (int round = 0; round < 200; round++) {{
            int[][] arrays = {{{{n(), n(), n()}}, {{n(), n(), n(), n()}}, {{n()}}, null}};
            int[] xs = arrays[r.nextInt(21) / 10], ys = arrays[r.nextInt(31) / 10];
            Main.Box p = boxes[r.nextInt(2)], q = boxes[r.nextInt(21) / 10];
            Runnable call = () -> {{ Main.shared = n(); p.open = n(); p.first(n(), () -> {{}}); }};
            double real = REALS[r.nextInt(REALS.length)];
            Shape[] shapes = {{new Shape.Pair(-1, 4), new Shape.Cell(), new Shape.Twin(n()), null}};
            Shape shape = shapes[r.nextInt(31) / 10];
            Main.Fuel.left = 60;
            try {{
                if (round % 5 == 0) Helpers.trap(n(), ys, shape);
                else if (round % 5 == 1) Helpers.measure(shape, n());
                else if (round % 4 == 0) p.first(n(), call);
                else if (round % 4 == 1) p.second(n(), call);
                else Main.outer(n(), n(), (long) n() * n(), real, xs, ys, p, q, call, shape);
            }} catch (RuntimeException expected) {{ }}
        }}
    }}
}}
"""
# Other files: helpers with overloads, a sealed type, and exceptions of the program's own.
_HELPERS = """import java.util.*;
final class Helpers {{
    static class Slip extends IllegalStateException {{ Slip(String why) {{ super(why); }} }}
    static final class Fall extends Slip {{ Fall() {{ super("fall"); }} }}
    static int calls;
    static void check(boolean holds) {{ if (!holds) throw new Slip("check"); }}
    static int measure(Shape shape, int k) {{
        int n = shape.size(k);
        if (shape instanceof Shape.Twin) return n;
        if (shape instanceof Shape.Cell) return n;
        return n;
    }}
{methods}
}}
"""
_SHAPES = """sealed interface Shape {{
    int size(int k);
    record Pair(int low, int high) implements Shape {{
        public Pair {{ if (low > high) throw new Helpers.Fall(); }}
        public int size(int k) {{ return low > k ? 1 : {pair}; }}
    }}
    sealed class Cell implements Shape {{
        int held = 1;
        public int size(int k) {{ {cell} }}
    }}
    final class Twin extends Cell {{
        Twin(int k) {{ held += k; }}
        public int size(int k) {{ {twin} }}
    }}
}}
"""
_PARAMETERS = (
    "int a, int b, long c, double d, int[] xs, int[] ys, Box p, Box q, Runnable call, Shape shape"
)
_LOCALS = (
    "int x = 0, y = 1; byte s = 1; int[] own = new int[2]; var list = new ArrayList<Integer>();"
)
_PLACES = (
    "x, y, x, y, a, b, c, d, s, shared, hidden, p.open, q.open, "
    "xs[0], ys[0], xs[x & 1], own[0], own[y & 1]"
)
_ACTIONS = [
    *("call.run();", "list.add((int) #);", "x = list.size();", "p.second(#, call);", "xs = ys;"),
    *("Arrays.fill(ys, #);", "own = own.clone();", "q = new Box();", "xs = new int[2];"),
    *(
        "Helpers.check(x < #);",
        "x = Helpers.pick(#);",
        "y = Helpers.pick(c);",
        "y = shape.size(#);",
    ),
    *("x = Helpers.pick(Integer.valueOf(#));", "y = Helpers.walk(#);", "x = Helpers.calls;"),
    *("shape = new Shape.Twin(#);", "shape = new Shape.Pair(x, #);", "Objects.requireNonNull(q);"),
    *("if (shape instanceof Shape.Cell) x = ((Shape.Cell) shape).held;", "y = list.get(#);"),
    *(
        "x = ((Shape.Pair) shape).low();",
        "x = Math.addExact(x, #);",
        "y = Objects.checkIndex(y, #);",
    ),
]
_THROWS = [
    f"throw new {made};"
    for made in ("IllegalArgumentException()", 'Helpers.Slip("")', "Helpers.Fall()")
]
_RISKS = (
    *("k = xs[k];", "k = 1 / k;", "check(k > 0);", "k = walk(k);", "k = pick(k);"),
    *("k = shape.size(k);", "k = ((Shape.Cell) shape).held;", "shape = new Shape.Pair(k, 2);"),
    *("k = Objects.checkIndex(k, 3);", "try { check(k != 1); } finally { k++; }"),
)
# No class here extends one before it, so that any of them make a valid list of handlers.
_CAUGHT = (
    *("Helpers.Fall", "Helpers.Slip", "ArithmeticException | NullPointerException"),
    *("ClassCastException", "IllegalArgumentException", "IllegalStateException"),
    *("ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException", "RuntimeException"),
)
_CONSTANTS = ("0", "0", "1", "1", "2", "3", "-1", "-2", "31", "33", "255", "2147483647", "2000")
_OPERATORS = ("+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>")
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")


class _Writer:
    def __init__(self, random: Random, places: list[str], actions: list[str]) -> None:
        self.random, self.places, self.actions = random, places, actions
        self.is_wide = "c" in places
        self._names = count()

    def number(self, depth: int = 2) -> str:
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.35:
            place = pick([each for each in self.places if each not in ("c", "d")])
            return pick([place, place, pick(_CONSTANTS)])
        a, b = self.number(depth - 1), self.number(depth - 1)
        forms = [f"({a} {pick(_OPERATORS)} {b})"] * 5 + [
            f"({pick(['byte', 'char', 'short', 'int'])}) ({a})",
            f"{pick('-~')}({a})",
            f"Math.{pick(['min', 'max', 'floorMod'])}({a}, {b})",
            f"Math.abs({a})",
            f"({self.condition(depth - 1)} ? {a} : {b})",
            f"{pick(self.places[:2])}{pick(['++', '--'])}",
        ]
        wide = [f"(int) (c {pick(_OPERATORS)} {a})", f"(int) (d {pick('+-*/')} {a})", "xs.length"]
        return pick(forms + (wide if self.is_wide else []))

    def condition(self, depth: int = 1) -> str:
        pick = self.random.choice
        if depth and self.random.random() < 0.25:
            return f"({self.condition(0)} {pick(['&&', '||', '&', '^'])} !{self.condition(0)})"
        if self.is_wide and self.random.random() < 0.15:
            return pick([f"(d {pick(RELATIONS)} {self.number(0)})", "(xs == ys)", "(p != q)"])
        return f"({pick(self.places)} {pick(RELATIONS)} {self.number(depth)})"

    def block(self, depth: int, jumps: list[str]) -> str:
        statements = [self.statement(depth, jumps) for _ in range(self.random.randint(1, 3))]
        return "{\n" + "\n".join(statements) + "\n}"

    def statement(self, depth: int, jumps: list[str]) -> str:
        pick, roll = self.random.choice, self.random.random() * (1 if depth else 0.6)
        if roll < 0.33:
            place = pick(self.places)
            operator = pick(["", "", "", "+", "-", "*" if place == "d" else pick(_OPERATORS)])
            value = pick([self.number(), self.number(1), pick(_CONSTANTS)])
            cast = "(byte) " if place == "s" else ""
            return f"{place} {operator}= {cast}({value});"
        if roll < 0.5:
            return pick(self.actions).replace("#", self.number(1))
        if roll < 0.6:
            return f"if {self.condition()} {pick(jumps).replace('#', self.number(1))}"
        if roll < 0.7:
            return (
                f"if {self.condition()} {self.block(depth - 1, jumps)} else {self.block(0, jumps)}"
            )
        if roll < 0.83:
            return self.loop(depth - 1, jumps)
        if roll < 0.86:
            arms = [self.block(0, [*jumps, "break;"]) for _ in range(3)]
            return "switch ({}) {{ case 0: {} default: {} break; case 2: {} }}".format(
                self.number(1), *arms
            )
        return self.attempt(depth - 1, jumps)

    def attempt(self, depth: int, jumps: list[str]) -> str:
        chosen = self.random.sample(_CAUGHT, self.random.randint(0, 3))
        text = f"try {self.block(depth, jumps)}"
        for caught in sorted(chosen, key=_CAUGHT.index):
            name = f"e{next(self._names)}"
            text += f" catch ({caught} {name}) {self.block(0, [*jumps, f'throw {name};'])}"
        has_cleanup = not chosen or self.random.random() < 0.3
        return text + (f" finally {self.block(0, jumps)}" if has_cleanup else "")

    def loop(self, depth: int, jumps: list[str]) -> str:
        pick, i = self.random.choice, f"i{next(self._names)}"
        jumps = [*jumps, "break;", "continue;", f"break {i};", f"continue {i};"]
        self.places.append(i)
        body = "{ Main.Fuel.burn(); " + self.block(depth, jumps) + " }"
        self.places.pop()
        step = pick([f"{i}++", f"{i}++", f"{i} += 2", f"{i}--", f"{i} *= 2"])
        test = f"{i} {pick(['<', '<', '<=', '!=', '>'])} {self.number(1)}"
        forms = [f"{i}: for (int {i} = {self.number(0)}; {test}; {step}) {body}"] * 3
        forms += [f"int {i} = 0;\n{i}: do {body} while ({test} & ++{i} > 0);"]
        forms += [f"int {i} = {self.number(0)};\n{i}: while ({i}-- > 0) {body}"]
        forms += [f"{i}: for (int {i} : {pick(['xs', 'own'])}) {body}"] if self.is_wide else []
        return pick(forms)


def random_program(seed: int) -> dict[str, str]:
    """The text of each file, by its name."""
    random = Random(seed)
    return {
        "Main.java": _main(random),
        "Helpers.java": _helpers(random),
        "Shape.java": _shapes(random),
    }


def _small_body(random: Random, places: list[str], depth: int = 0) -> str:
    writer = _Writer(random, places, ["Helpers.check(k != #);", "Helpers.calls++;"])
    jumps = ["return #;", *_THROWS]
    start = writer.loop(0, jumps) if depth else writer.statement(0, jumps)
    return f"{start}\nreturn {random.choice([writer.number(1), random.choice(_CONSTANTS)])};"


def _helpers(random: Random) -> str:
    places = ["k", "n", "n", "calls"]
    headers = [
        "pick(int k) {",
        "pick(long wide) { int k = (int) wide;",
        "pick(Object o) { int k = 7;",
    ]
    methods = [
        f"static int {each} int n = 1;\n{_small_body(random, places)}\n}}" for each in headers
    ]
    methods.append(f"static int walk(int k) {{ int n = 0;\n{_small_body(random, places, 1)}\n}}")
    methods.append(_trap(random))
    return _HELPERS.format(methods="\n".join(methods))


def _trap(random: Random) -> str:
    """A method whose result tells which step threw, and which handler took the exception."""
    steps = (f"n = {n}; {step}\n" for n, step in enumerate(random.sample(_RISKS, 3)))
    chosen = sorted(random.sample(_CAUGHT, 4), key=_CAUGHT.index)
    handlers = (f"catch ({each} e) {{ return {n + 1}0 + n; }}\n" for n, each in enumerate(chosen))
    body = f"try {{ {''.join(steps)} }} {''.join(handlers)} return -1;"
    return f"static int trap(int k, int[] xs, Shape shape) {{ int n = 0;\n{body}\n}}"


def _shapes(random: Random) -> str:
    cell, twin = (_small_body(random, ["k", "held"]) for _ in range(2))
    return _SHAPES.format(pair=random.choice(_CONSTANTS), cell=cell, twin=twin)


def _main(random: Random) -> str:
    throw = random.choice(_THROWS)
    box = []
    for header in ("private void mend", "void first", "void second"):
        places = ["low", "high", "k", "k", "open", "cells[k & 1]"]
        actions = ["call.run();", "if (low > high) low = high;", "if (low < high) low++;"]
        actions += [] if "mend" in header else ["mend(#, call);"]
        writer = _Writer(random, places, actions)
        body = writer.statement(1, ["return;", throw]) + writer.statement(0, ["return;"])
        box.append(f"{header}(int k, Runnable call) {{\n{body}\n}}")
    methods = []
    for header in ("private static int inner", "static int outer"):
        actions = _ACTIONS + random.choice([[], [], ["ys = own;"]])
        writer = _Writer(random, _PLACES.split(", "), actions)
        statements = [writer.statement(2, ["return #;", throw]) for _ in range(3)]
        if "outer" in header:
            call = f"y = inner({writer.number(1)}, b, c, d, xs, ys, p, q, call, shape);"
            statements.insert(random.randint(0, 2), call)
        # With known arguments the prover can follow each value, and any slip of its shows.
        start = _pinned(random) if random.random() < 0.6 else ""
        lines = [
            _LOCALS,
            start,
            *statements,
            "do { } while (false);",
            f"return {writer.number(1)};",
        ]
        methods.append(f"{header}({_PARAMETERS}) {{\n" + "\n".join(lines) + "\n}")
    return _FRAME.format(box="\n".join(box), methods="\n".join(methods))


def _pinned(random: Random) -> str:
    a, b, c, *items = random.choices((*_CONSTANTS, "-2147483648", "1073741824", "-7"), k=7)
    d = random.choice(["0.5", "-3.0", "1e300", "0 / 0.0", "-1 / 0.0"])
    ys = random.choice(["xs", "xs.clone()"])
    return (
        f"a = {a}; b = {b}; c = {c} * 3L; d = {d}; xs = new int[] {{{items[0]}, {items[1]}}}; "
        f"ys = {ys}; q = {random.choice(['p', 'new Box()'])}; p.open = {items[2]}; "
        f"shared = hidden = {items[3]};"
    )
