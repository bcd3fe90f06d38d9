"""Seeded random methods, dense in side effects, implicit exceptions and jumps."""

from itertools import count
from random import Random

FRAME = """
class Main {
    enum Colour { RED, GREEN, BLUE }
    static class Box {
        int f; long g; Integer boxed = 1; Box next;
        int add(int k) { return f += k; }
    }
    static class Door implements AutoCloseable {
        final int k;
        Door(int k) { this.k = log(k); }
        public void close() { if (log(-k) % 3 == 0) throw new IllegalStateException(); }
    }
    static String trail;
    static int shared, fuel;
    static int log(int value) { trail += value + " "; shared++; return value; }
    static void burn() { if (--fuel < 0) throw new Error(); }
    static Colour colour(int k) { return k == 0 ? null : k % 2 == 0 ? Colour.RED : Colour.BLUE; }
    static int sum(long first, int... rest) { for (int k : rest) first += k; return (int) first; }
    MEMBERS
    static String all() {
        String all = "";
        for (int k = 0; k < COUNT; k++) {
            trail = k + ": "; shared = 0; fuel = 12;
            String end;
            try { end = switch (k) { CASES default -> ""; }; }
            catch (NullPointerException e) { end = "null"; }
            catch (ArrayIndexOutOfBoundsException e) { end = "index"; }
            catch (ArithmeticException e) { end = "division"; }
            catch (NegativeArraySizeException e) { end = "size"; }
            catch (ClassCastException e) { end = "cast"; }
            catch (ArrayStoreException e) { end = "store"; }
            catch (AssertionError e) { end = "assert"; }
            catch (Throwable e) { end = "other"; }
            all += trail + end + "\\n";
        }
        return all;
    }
    public static void main(String[] args) { System.out.print(all()); }
}
"""
LOCALS = """int x = 0, y = 2; long w = 5; byte s = 1; char c = 'a'; Integer n = 3; Object o = n;
String t = "a"; int[] a = {1, 2, 0}, b = a; Box p = new Box(), q = new Box(); p.next = q;"""
ENDING = 'return x + " " + y + w + s + (int) c + n + t + a[0] + b[1] + p.f + q.g + shared;'
ACTIONS = [
    *("n = null;", "q = p.next;", "p = p.next;", "b = new int[(# & 7) - 1];", "a = b;", "o = t;"),
    *("t += #;", "o = #;", "log(#);", "log(#);", "q.boxed = n;", "assert # != 1 : log(9);"),
]
OPERATORS = ["+", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"]
CAUGHT = ["RuntimeException", "ArithmeticException", "NullPointerException | AssertionError"]


def program(members, calls):
    cases = " ".join(f'case {k} -> "" + {call};' for k, call in enumerate(calls))
    return (
        FRAME.replace("MEMBERS", members).replace("COUNT", str(len(calls))).replace("CASES", cases)
    )


def random_program(seed, methods):
    writer = Writer(Random(seed))
    jumps = ['return "" + #;', "throw new IllegalStateException();"]
    going_on = "try {{ {} }} catch (RuntimeException e) {{ log(-9); }}"
    bodies = [
        "".join(form.format(writer.statement(2, jumps)) for form in (going_on, going_on, "{}"))
        for _ in range(methods)
    ]
    members = [f"static String m{k}() {{ {LOCALS}\n{b}\n{ENDING} }}" for k, b in enumerate(bodies)]
    return program("\n".join(members), [f"m{k}()" for k in range(methods)])


class Writer:
    def __init__(self, random):
        self.random, self.pick, self.names = random, random.choice, count()

    def fill(self, form, depth):
        """Puts an int for each #, a place for each @ and a condition for each $."""
        makers = {"#": self.number, "@": self.place, "$": self.condition}
        return "".join(makers[each](depth) if each in makers else each for each in form)

    def place(self, depth):
        forms = ["x", "y", "x", "y", "shared", "p.f", "q.f", "n", "q.boxed", "a[x & 1]"]
        forms += ["b[# & 1]", "a[(a = b)[0] & 1]", "($ ? p : q).f"] if depth else []
        return self.fill(self.pick(forms), depth - 1)

    def number(self, depth):
        if depth <= 0:
            return self.pick(["x", "y", "shared", "p.f", "a[0]", "1", "2", "33", "log(y)", "x++"])
        op = self.pick(OPERATORS)
        if self.random.random() < 0.04:
            arm = self.block(0, ["yield #;"])  # a `try` in here can crash javac 17
            return self.fill(
                f"log(switch (#) {{ case 1, 2 -> #; default -> {{ {arm} yield #; }} }})", 0
            )
        forms = [f"(# {op} #)"] * 3 + [f"(@ {op} #)", f"(int) (@ {op}= #)", "(int) (@ = #)"]
        forms += ["(int) @++", "(int) (--@)", "(~#)", "(-@)", "($ ? # : @)", "log(#)", "p.add(#)"]
        forms += [f"(int) ({self.pick(['w', 's', 'c', 'q.g'])} {op}= #)", f"(int) (# {op} w)"]
        forms += ["sum(#, #, @)", "sum(@, b)", "(int) o", "b.length"]
        return self.fill(self.pick(forms), depth - 1)

    def condition(self, depth):
        forms = [f"(# {self.pick(['<', '>=', '==', '!='])} #)"] * 3 + ["(p != q)", "(n == null)"]
        if depth > 0:
            name = f"v{next(self.names)}"
            forms += ["($ && $)", "($ || !$)", "($ ^ $)", "($ ? $ : $)", "($ == $)"]
            forms += [f"(o instanceof Integer {name} && {name} > #)"]
        return self.fill(self.pick(forms), depth - 1)

    def block(self, depth, jumps):
        statements = [self.statement(depth, jumps) for _ in range(self.random.randint(1, 2))]
        return "{\n" + "\n".join(statements) + "\n}"

    def statement(self, depth, jumps):
        pick, name = self.pick, f"v{next(self.names)}"
        forms = [f"@ {pick(['', '', *OPERATORS])}= #;", pick(ACTIONS), f"if ($) {pick(jumps)}"]
        if depth <= 0 or self.random.random() < 0.3:
            return self.fill(pick(forms), 2)
        loops = [
            f"for (int {name} = 0; {name} < 3 && $; {name}++) {{ burn(); % }}",
            f"for (long {name} : a) {{ w += {name}; % }}",
            "while ($ && fuel > -9) { burn(); % }",
            "do { burn(); % } while ($ && fuel > -9);",
        ]
        switches = [
            "switch (@) { case 0: % default: % break; case 2: case 3: % }",
            'switch (t) { case "a" -> % case "a1", "a2" -> % }',
            "switch (colour(#)) { case RED: % case BLUE: % }",
        ]
        others = ["if ($) % else %", "synchronized (p) %", "try % finally %", "try % finally %"]
        others += [f"try % catch ({pick(CAUGHT)} {name}) % {pick(['', 'finally %'])}"] * 3
        others += [f"try (Door {name} = new Door(#); Door {name}b = $ ? null : new Door(#)) %"]
        loop_jumps = ["break;", "continue;", f"continue {name};"]
        forms, more = pick(
            [(loops, loop_jumps), (switches, ["break;"]), (others, []), (others, [])]
        )
        first, *rest = pick(forms).split("%")
        jumps = [*jumps, *more, f"break {name};"]
        inner = [self.block(depth - 1, jumps) + self.fill(part, 1) for part in rest]
        return f"{name}: {self.fill(first, 1)}{''.join(inner)}"
