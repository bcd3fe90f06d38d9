"""Random overloads, arguments and constant expressions, with javac as the judge."""

from random import Random

from java.agreement import ask_javac, compare, parse_listing
from java.javac import modern_jdk

from tasseo.java.program import Program

PRIMITIVES = ["boolean", "byte", "short", "char", "int", "long", "float", "double"]
LISTS = ["List", "List<String>", "List<?>", "List<? extends Number>", "List<? super Integer>"]
BOXES = ["Words", "Box", "Box<String>", "Box<?>", "Box<? extends Box<Long>>", "Box<? super Long>"]
REFERENCES = [
    *("Integer", "Long", "Character", "Number", "Object", "String", "CharSequence", "Serializable"),
    *("Comparable<String>", "Comparable<?>", "int[]", "String[]", "Object[]", "int[][]", "E[]"),
    *("ArrayList<Integer>", "Collection<Integer>", "Iterable<? extends CharSequence>", "E"),
    *("Runnable", "Supplier<String>", *LISTS, *BOXES),
]
GENERIC = ["T", "T", "T[]", "List<T>", "Collection<? extends T>", "List<? super T>", "Box<T>"]
BOUNDS = ["", "", " extends Number", " extends Comparable<T>", " extends E"]
FIELDS = {type_: f"v{n}" for n, type_ in enumerate(PRIMITIVES + REFERENCES)}
VALUES = list(FIELDS.values())
ARGUMENTS = [
    *("null", "1", "1L", "'c'", '"s"', "() -> { }", "String::new", "new ArrayList<>()", "this"),
    *("List.of(1)", 'List.of("s").get(0)', "Box.of(1)", "Box.of(v0).item", "v0 ? 1 : 'c'"),
    *("v0 ? v8 : v9", "v0 ? v13 : null", "v0 ? v8 : 0", "Collections.emptyList()"),
    *(f"{FIELDS[each]}.get(0)" for each in LISTS),
    *(f"{FIELDS[each]}.item" for each in BOXES),
]
HEADER = """import java.io.*; import java.util.*; import java.util.function.*;
interface Each<T> {
    default void below(Consumer<? extends T> f) { }
    default void above(Consumer<? super T> f) { }
}
class Box<T> implements Each<T> {
    T item;
    void exactly(Consumer<T> f) { }
    static <T> Box<T> of(T item) { return null; }
}
class Words extends Box<String> implements Serializable { }
class Sample<E extends Number> {
""" + "".join(f"{type_} {name};\n" for type_, name in FIELDS.items())


def overloaded(random, number):
    count = random.choice([1, 1, 1, 2])
    types = [[*random.sample(PRIMITIVES + REFERENCES, 3), "Object"] for _ in range(count)]
    methods = []
    for _ in range(random.randint(2, 4)):
        is_generic = random.random() < 0.4
        chosen = [random.choice(each + GENERIC * is_generic) for each in types]
        dots = "..." * (random.random() < 0.25)
        parameters = ", ".join(f"{t}{dots * (n == count - 1)} p{n}" for n, t in enumerate(chosen))
        result = random.choice(GENERIC if is_generic else [*PRIMITIVES, "E", "List<E>"])
        header = f"<T{random.choice(BOUNDS)}>" * is_generic
        methods.append(f"{header} {result} m{number}({parameters}) {{ throw null; }}")
    own = [[FIELDS[each] for each in some] for some in types]
    args = [random.choice(random.choice([each, each, VALUES, ARGUMENTS])) for each in own]
    args += random.choice([[], [], [], args[-1:]])
    use = random.choice(["", "", ".get(0)", ".item", "[0]"]) if random.random() < 0.2 else ""
    return f"{' '.join(methods)} void t{number}() {{ var v = m{number}({', '.join(args)}){use}; }}"


OPERATORS = [*"+-*/%+-*/&^", "<<", ">>", ">>>"]
LITERALS = [
    *("0", "1", "-7", "33", "0x7fffffff", "1L << 40", "Long.MIN_VALUE", "'a'", "(byte) -3", "0.1f"),
    *("16777217", "-0.0", "2.5", "1e300", "Float.NaN", "Short.MAX_VALUE", "Float.MIN_VALUE", "v1"),
]


def constant(random, depth):
    def inner():
        return f"({constant(random, depth - 1)})"

    if depth == 0:
        return random.choice(LITERALS)
    return random.choice(
        [
            lambda: f"{inner()} {random.choice(OPERATORS)} {inner()}",
            lambda: f"({random.choice(PRIMITIVES[1:])}) {random.choice('-+ ')}{inner()}",
            lambda: (
                f"{inner()} {random.choice(['<', '==', '>='])} {inner()} ? {inner()} : {inner()}"
            ),
        ]
    )()


FUNCTIONS = ["Consumer<%s>", "Consumer<? super %s>", "Consumer<? extends %s>"]


def with_lambda(random, number):
    """A lambda whose parameter takes its type from the receiver or from another argument."""
    function, result = random.choice(FUNCTIONS), random.choice(["void", *GENERIC])
    value, holder = random.choice(VALUES + ARGUMENTS), FIELDS[random.choice(LISTS + BOXES)]
    header = f"<T{random.choice(BOUNDS)}> {result} m{number}"
    method = f"{header}({random.choice(GENERIC)} p, {function % random.choice(GENERIC)} f)"
    body = "x -> { var y = x; }"
    call = random.choice(
        [f"m{number}({value}, {body})"] * 3
        + [f"{random.choice(REFERENCES)} r = m{number}({value}, {body})"]
        + [f"{holder}.{name}({body})" for name in ("forEach", "below", "above", "exactly")]
    )
    return f"{method} {{ throw null; }} void t{number}() {{ {call}; }}"


def compared(judge, folder, members):
    """Many random members do not compile, and javac weeds those out."""
    first = HEADER.count("\n") + 1
    while errors := judge.errors(code := HEADER + "\n".join(members) + "\n}"):
        assert min(errors) >= first, errors
        members = [each for line, each in enumerate(members, first) if line not in errors]
    (path := folder / "Sample.java").write_text(code, "utf-8", newline="\n")
    listing = ask_javac(modern_jdk().java, [path], folder)
    return compare(Program([str(path)]), parse_listing(listing))


def test_random_calls_and_constants_are_javacs_or_unknown(judge, tmp_path):
    random, count = Random(0), 900
    members = [overloaded(random, number) for number in range(count)]
    members += [with_lambda(random, count + number) for number in range(count // 2)]
    members += [f'{{ var v = "" + ({constant(random, 2)}); }}' for _ in range(count // 3)]
    tally = compared(judge, tmp_path, members)
    assert tally.listed("DISAGREE") == []
    assert tally.counts["call", "agree"] > 3 * tally.counts["call", "unknown"] > 0
    assert tally.counts["constant", "agree"] > count
