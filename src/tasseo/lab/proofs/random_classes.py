"""Seeded random classes with collections, strings and values, and contracts that nearly fit them.

The contracts are those proposed for a twin of the class, which differs in a few small places. The
driver does all that a proof must allow for: it aliases, calls back, overrides, and changes keys.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random

from tasseo.analysis.facts import Facts
from tasseo.invariants.goals import FileGoals, find_goals
from tasseo.invariants.report import Report
from tasseo.java.declarations import Unit
from tasseo.java.points import find_points
from tasseo.java.program import Program
from tasseo.proposer.proposals import propose

METHODS = 16
# The share of the small choices that the twin makes anew.
SLIPS = 0.12

_IMPORTS = "import java.math.*; import java.time.*; import java.util.*;\n"
_PARAMETERS = "int a, double x, String s, Store other, List<Integer> given, Key key, Runnable call"
_STORE = """class Store {{
    enum Mode {{ LOW, MID, HIGH }}
    record Span(int low, int high) {{
        Span {{ if (low > high) throw new IllegalArgumentException(); }}
        int width() {{ return high - low; }}
    }}
    private int n, k = 1;
    private double real;
    private String name = "a";
    private Mode mode = Mode.LOW;
    private Span span = new Span(0, 1);
    private LocalDate day = LocalDate.of(2000, 1, 1);
    private BigDecimal price = BigDecimal.ONE;
    private final int[] cells = new int[2];
    private final StringBuilder log = new StringBuilder();
    private final List<Integer> list = new {list}<>();
    private final Deque<Integer> queue = new {queue}<>();
    private final Set<Integer> set = new {set}<>();
    private final Set<BigDecimal> prices = new {set}<>();
    private final Map<String, Integer> map = new {map}<>();
    private final Map<Key, Integer> keyed = new HashMap<>();
    int peek() {{ return k; }}
    final int sum() {{ int sum = n; for (int each : list) sum += each; return sum; }}
    final int count() {{ return (int) map.values().stream().filter(each -> each > k).count(); }}
    List<Integer> view() {{ return {view}; }}
    void poke(int a) {{ n += a; list.add(a); map.put("a", a); }}
{methods}
}}
"""
_DRIVER = """public class Main {{
    static final int[] INTS = {{0, 0, 1, 1, 2, 3, -1, 200, Integer.MAX_VALUE, Integer.MIN_VALUE}};
    static final double[] REALS = {{0, -0.0, 1, -2.5, 0 / 0.0, 1 / 0.0}};
    static final String[] TEXTS = {{"", "a", "a", "b", " a", "null", null}};
    static Random r = new Random(1);
    static int n() {{ return INTS[r.nextInt(INTS.length)]; }}
    public static void main(String[] args) {{
        Store[] stores = new Store[2];
        Key[] keys = {{new Key(), new Key()}};
        for (int round = 0; round < 2400; round++) {{
            if (round % 60 == 0) stores = new Store[] {{new Store(), Odd.store()}};
            Store one = stores[r.nextInt(2)], other = stores[r.nextInt(2)];
            String text = TEXTS[r.nextInt(TEXTS.length)];
            String s = text == null ? null : new String(text);
            List<Integer> given = r.nextBoolean() ? one.view() : Odd.list(one);
            Runnable call = r.nextBoolean() ? () -> {{}} : () -> one.poke(n());
            Key key = keys[r.nextInt(2)];
            key.onHash = r.nextInt(4) == 0 ? call : null;
            double x = REALS[r.nextInt(REALS.length)];
            try {{
                switch (r.nextInt({count})) {{
{calls}
                }}
            }} catch (RuntimeException expected) {{ }}
        }}
    }}
}}
"""
_KEY = """class Key {
    int id;
    Runnable onHash;
    public int hashCode() {
        Runnable once = onHash;
        onHash = null;
        if (once != null) once.run();
        return id;
    }
    public boolean equals(Object other) { return other instanceof Key key && key.id == id; }
}
"""
# The prover is not shown this file.
_ODD = """class Odd {
    static int calls;
    static Store store() { return new Store() { int peek() { poke(1); return calls++; } }; }
    static List<Integer> list(Store store) {
        return new AbstractList<>() {
            public Integer get(int i) { store.poke(i); return calls++; }
            public int size() { return calls++ % 3; }
        };
    }
}
"""
# Each `#` and a letter is a part still to be chosen. A leaf has none.
_PARTS = {
    "i": """a; a; n; k; 0; 1; 2; other.n; list.size(); queue.size(); set.size(); map.size(); sum();
        count(); peek(); other.sum(); given.size(); cells[0]; span.width(); mode.ordinal();
        key.id""",
    "I": """#i; #i; #i #o #i; list.get(#i); map.getOrDefault(#s, #i); #s.length(); #s.indexOf(#s);
        given.get(0); keyed.getOrDefault(key, #i); Math.max(#i, #i); (#b ? #i : #i); (int) #r;
        queue.peekFirst(); queue.getLast(); queue.pop(); queue.removeLast(); list.remove(0);
        #d.compareTo(#d); #p.signum(); Optional.ofNullable(map.get(#s)).orElse(#i);
        list.indexOf(#i)""",
    "o": "+; -; *",
    "c": "<; <=; ==; !=; >",
    "s": 's; s; name; "a"; other.name; s.trim(); (s + a); (name + s); s.toUpperCase()',
    "r": "x; real; -x; 0.0; -0.0; (1 / x); (x * real); (x + 1); Math.atan2(x, -1); Math.sqrt(x)",
    "d": "day; other.day; day.plusDays(a % 3); LocalDate.EPOCH",
    "p": "price; BigDecimal.ONE; price.setScale(2); price.add(BigDecimal.valueOf(a)); other.price",
    "m": "mode; Mode.LOW; Mode.HIGH; other.mode",
    "b": """#i #c #i; #i #c #i; list.isEmpty(); map.containsKey(#s); set.contains(#i); #s == null;
        #s.equals(#s); #s == #s; #m == #m; #d.isBefore(#d); #p.equals(#p); #r #c #r; other == this;
        keyed.containsKey(key); prices.contains(#p); map.get(#s) == null; given.contains(#i);
        set.add(#i); set.remove(#i); prices.add(#p); Double.compare(#r, #r) == 0;
        #s.startsWith(#s)""",
    "f": "n; k; other.n; other.k; cells[0]; other.cells[0]; key.id",
    "l": "list; list; other.list; given; queue; set",
    "e": "addFirst; addLast; push; offer",
    "t": "poll; pollLast; clear",
    "S": """#f = #I; #f += #i; #f++; #l.add(#i); #l.clear(); queue.#e(#i); queue.#t(); name = #s;
        map.put(#s, #i); map.remove(#s); map.putIfAbsent(#s, #i); other.map.put(#s, #i); mode = #m;
        keyed.put(key, #i); keyed.remove(key); list.set(0, #i); list.add(0, #i); call.run(); peek();
        real = #r; day = #d; price = #p; span = new Span(#i, #i); log.append(a); other.poke(#i);
        prices.add(#p); map.merge(#s, 1, Integer::sum); map.keySet().remove(#s); set.remove(#i);
        for (int each : #l) #f += 1; list.forEach(each -> k++); Collections.reverse(list)""",
}
_RESULTS = {
    "int": "#I",
    "Integer": "map.get(#s); queue.peek(); (#b ? null : (Integer) #i); map.put(#s, #i)",
    "boolean": "#b; (#b && #b); true; false",
    "String": "#s; null",
    "double": "#r",
    "Mode": "#m",
    "Span": "new Span(#i, #i); span",
    "LocalDate": "#d",
    "Optional<Integer>": "Optional.of(#i); Optional.empty(); Optional.ofNullable(map.get(#s))",
}


def _options(text: str) -> list[str]:
    return [each.strip() for each in text.split(";")]


class _Writer:
    """With `slips`, it draws as the original did, and then swaps some leaves for others."""

    def __init__(self, seed: int, slips: float) -> None:
        self._random, self._other, self._slips = Random(seed), Random(-seed - 1), slips

    def pick(self, options: Sequence[str]) -> str:
        chosen = self._random.choice(options)
        holes = re.findall("#.", chosen)
        if self._other.random() < self._slips:
            chosen = self._other.choice([e for e in options if re.findall("#.", e) == holes])
        return re.sub("#(.)", lambda hole: self.pick(_options(_PARTS[hole[1]])), chosen)

    def method(self, name: str) -> str:
        type_ = self._random.choice([*_RESULTS, "int", "boolean"])

        def result() -> str:
            return f"return {self.pick(_options(_RESULTS[type_]))};"

        ways = ["#S;"] * 4 + ["if (#b) #S;", "if (#b) throw new IllegalStateException();"]
        body = [self.pick(ways) for _ in range(self._random.randint(0, 3))]
        if self._random.random() < 0.5:
            body.insert(self._random.randint(0, len(body)), f"{self.pick(['if (#b)'])} {result()}")
        return "\n".join([f"{type_} {name}({_PARAMETERS}) {{", *body, result(), "}"])

    def store(self) -> str:
        pick = self._random.choice
        return _STORE.format(
            list=pick(["ArrayList", "LinkedList"]),
            queue=pick(["ArrayDeque", "LinkedList"]),
            set=pick(["HashSet", "TreeSet"]),
            map=pick(["HashMap", "TreeMap", "LinkedHashMap"]),
            view=pick(["list", "new ArrayList<>(list)", "Collections.unmodifiableList(list)"]),
            methods="\n".join(self.method(f"m{number}") for number in range(METHODS)),
        )


def _units(texts: dict[str, str]) -> list[Unit]:
    texts = {name: _IMPORTS + text for name, text in texts.items()}
    return list(Program(list(texts), texts=texts, is_on_disk=False).units())


def random_class_goals(seed: int) -> tuple[list[FileGoals], list[FileGoals]]:
    """The files to prove, with the twin's contracts as guesses, and those that only runs see."""
    shown = {"Store.java": _Writer(seed, 0).store(), "Key.java": _KEY}
    twin, _ = twins = _units(shown | {"Store.java": _Writer(seed, SLIPS).store()})
    guessed = FileGoals(twin, find_points(twin))
    for goal in propose(guessed, Facts(twins)):
        guessed.goals.setdefault(goal.point, []).append(goal)
    arguments = "n(), x, s, other, given, key, call"
    calls = "\n".join(f"case {each} -> one.m{each}({arguments});" for each in range(METHODS))
    hidden = _units({"Main.java": _DRIVER.format(count=METHODS, calls=calls), "Odd.java": _ODD})
    files = find_goals(Report([guessed.report()]), _units(shown)).files
    return files, [FileGoals(each, []) for each in hidden]
