"""Scopes, definite assignment and reachability, with javac as the judge."""

from pathlib import Path
from random import Random

from java.javac import read

from tasseo.ir.assignment import readable
from tasseo.java.syntax import descendants, text_of

CONSTRUCTS = Path(__file__).with_name("Constructs.java").read_text("utf-8")


def test_each_loop_of_every_construct_can_read_just_what_javac_allows(judge):
    assert judge.errors(CONSTRUCTS) == {}
    unit = read(CONSTRUCTS)
    assert unit.error_lines == []
    methods = {loop: method for method in unit.methods for loop in method.loops}
    written = [
        n
        for n in descendants(unit.root)
        if n.type.endswith(("while_statement", "for_statement", "do_statement"))
    ]
    assert len(methods) == len(written) > 40

    def names(loop):
        words = {text_of(n) for n in descendants(methods[loop].node) if n.type == "identifier"}
        return {word for word in words - {"this"} if not word.endswith("F") and not word.isupper()}

    for loop, refused in judge.refusals(unit, names).items():
        # What a lambda cannot capture is in scope and assigned all the same.
        allowed = names(loop) - {n for n, why in refused.items() if "effectively final" not in why}
        assert (loop.line, {n for n in readable(loop) if n[-1] != "F"}) == (loop.line, allowed)


class Flows:
    """Random statements over the locals a, b and c, which start unassigned."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.count = 0

    def condition(self, depth=0):
        pick, inner = self.random.choice, lambda: self.condition(depth + 1)
        simple = [
            lambda: pick(["p", "p", "p", "true", "false", "1 < 2"]),
            lambda: f"({pick('abc')} = n) > 0",
            lambda: f"o instanceof String {self.fresh('s')}",
        ]
        compound = [
            lambda: f"({inner()} && {inner()})",
            lambda: f"({inner()} || {inner()})",
            lambda: f"!({inner()})",
            lambda: f"({inner()} ? {inner()} : {inner()})",
            lambda: f"({inner()} & {inner()})",
            lambda: f"switch (n) {{ case 1 -> {inner()}; default -> {inner()}; }}",
        ]
        return pick(simple + compound * (depth < 2))()

    def fresh(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def block(self, depth, jumps):
        statements = [self.statement(depth + 1, jumps) for _ in range(self.random.randint(0, 2))]
        ending = self.random.choice(jumps) if self.random.random() < 0.35 else ""
        return f"{{ {' '.join(statements)} {ending} }}"

    def statement(self, depth, jumps):
        pick, label = self.random.choice, self.fresh("l")

        def block(*more):
            return self.block(depth, [*jumps, *more])

        def body():
            return block("break;", "break;", "continue;", f"continue {label};")

        if depth > 2 or self.random.random() < 0.3:
            return pick([f"{pick('abc')} = 1;", f"{pick('abc')} = 1;", "while (p) n++;"])
        return pick(
            [
                lambda: f"if ({self.condition()}) {block()}",
                lambda: f"if ({self.condition()}) {block()} else {block()}",
                lambda: f"{label}: while ({self.condition()}) {body()}",
                # No switch here, since javac takes one to be reached even if the body never ends.
                lambda: f"{label}: do {body()} while ({self.condition(2)} || {self.condition(2)});",
                lambda: f"{label}: for (; {pick(['', self.condition()])}; b = 2) {body()}",
                lambda: f"{label}: {block(f'break {label};')}",
                lambda: f"try {block()} finally {block()}",
                lambda: f"try {block()} catch (Error {self.fresh('e')}) {block()}",
                lambda: (
                    f"switch (n) {{ case 1: {block('break;')} "
                    f"{pick(['case 2', 'default'])}: {block('break;')} }}"
                ),
                lambda: f"switch (n) {{ case 1 -> {block('break;')} default -> {block()} }}",
                lambda: (
                    f"n = switch (n) {{ case 1 -> c = 1; default -> {{ "
                    f"{self.statement(depth + 1, ['yield 2;'])} yield 3; }} }};"
                ),
            ]
        )()

    def body(self):
        self.count = 0
        statements = [self.statement(0, ["return 0;", "throw new Error();"]) for _ in range(2)]
        return f"int a, b, c; {' '.join(statements)}"


def sample(bodies):
    methods = [f"int m{i}(int n, boolean p, Object o) {{ {b} }}" for i, b in enumerate(bodies)]
    return "class Sample {\n" + "\n".join(methods) + "\n}"


def valid_bodies(judge, seed, count, ending):
    """Many random bodies have a statement that cannot be reached, and javac weeds those out."""
    flows = Flows(seed)
    bodies = [f"{flows.body()} {ending}" for _ in range(count)]
    while errors := {
        line
        for line, message in judge.errors(sample(bodies)).items()
        if "missing return" not in message
    }:
        bodies = [body for line, body in enumerate(bodies, 2) if line not in errors]
    return bodies


def test_random_control_flow_leaves_the_same_variables_readable_as_in_javac(judge):
    bodies = valid_bodies(judge, seed=1, count=500, ending="while (p) n++; return 0;")
    unit = read(sample(bodies))
    patterns = {
        loop: {v.name for e in method.expressions for v in e.bound}
        for method in unit.methods
        for loop in method.loops
    }
    assert len(bodies) > 200 and not unit.error_lines
    for loop, refused in judge.refusals(unit, lambda loop: {*"abc", *patterns[loop]}).items():
        # javac sometimes calls a pattern's variable unassigned, which by the JLS it never is.
        wrong = {n for n, why in refused.items() if n in "abc" or "cannot find symbol" in why}
        expected = {*"abc", *patterns[loop]} - wrong
        assert readable(loop).keys() & {*expected, *wrong} == expected, bodies[loop.line - 2]


def test_a_method_falls_off_its_end_just_when_javac_misses_a_return(judge):
    bodies = valid_bodies(judge, seed=2, count=500, ending="")
    lacking = judge.errors(sample(bodies))
    for method, body in zip(read(sample(bodies)).methods, bodies, strict=True):
        assert method.falls_off_end == (method.body.line in lacking), body
    assert 10 < len(lacking) < len(bodies) - 10
