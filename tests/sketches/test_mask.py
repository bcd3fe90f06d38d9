import random
import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tasseo.lab.sketches.wellformed import as_java, fault_in
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.sketches.decoding import closing
from tasseo.sketches.mask import Mask
from tasseo.sketches.signature import TYPE_TOKENS, parse_signature
from tasseo.sketches.tokens import END, sketch_of_source

WORDS = """
    ( ) { } [ ] ; , . : ? = + - * / % & | ^ << >> >>> == != && || ! ~ ++ --
    += -= *= /= %= &= |= ^= <<= >>= if else for while return break continue new null
    <End> <Method> <Field> <IneqOp> <NumberLiteral> <StringLiteral> <CharLiteral> <BooleanLiteral>
    arg1 arg2 arg3 arg4 var1 var2 var3 i1 i2 elem1 elem2
"""
TOKENS = {*TYPE_TOKENS, *WORDS.split()}
TYPES = [
    *("int", "long", "double", "boolean", "char", "String", "Object", "int[]", "int[][]"),
    *("String[]", "List<Integer>", "Set<String>", "Map<String, Long>", "StringBuilder"),
]


def accepts(signature, tokens):
    mask = Mask(signature, TOKENS)
    prefix = mask.start
    for token in (*tokens, END):
        prefix = mask.after(prefix, token)
    return bool(prefix)


def random_walk(mask, pick):
    """Follows the mask by `pick`, which strays where a trained model would keep to a few paths."""
    prefix, tokens = mask.start, []
    while (token := pick(mask.allowed(prefix), len(tokens))) != END:
        assert len(tokens) < 1000, f"no end to {' '.join(tokens)}"
        tokens.append(token)
        prefix = mask.after(prefix, token)
    return tokens


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.sampled_from([*TYPES, "void", "Widget"]),
    st.lists(st.sampled_from([*TYPES, "Widget", "Widget[]"]), max_size=4),
    st.integers(0, 1000),
)
def test_every_path_through_the_mask_ends_in_a_well_formed_sketch(result, arguments, seed):
    parameters = ", ".join(f"{one} p{index}" for index, one in enumerate(arguments))
    signature = parse_signature(f"{result} f({parameters})")
    mask, rng = Mask(signature, TOKENS), random.Random(seed)

    def pick(allowed, length):
        return rng.choice(
            sorted(closing(allowed) if length > 40 or rng.random() < 0.3 else allowed)
        )

    for _ in range(4):
        tokens = random_walk(mask, pick)
        assert fault_in(signature, tokens) is None, " ".join(tokens)


def walk_without_holes(mask, rng):
    """Draws a line at a time, and draws it again if it runs long or can only go on with a hole."""
    weights = dict.fromkeys([";", ")", "]", "{", "if", "for"], 8) | {"}": 6, END: 6}
    prefix, tokens = mask.start, []
    while END not in tokens:
        ahead, line = prefix, []
        while len(line) < 14 and (options := sorted(mask.allowed(ahead))):
            line += rng.choices(options, [weights.get(token, 1) for token in options])
            ahead = mask.after(ahead, line[-1])
            if line[-1] in (";", "{", "}", END) and line.count("(") == line.count(")"):
                prefix, tokens = ahead, tokens + line
                break
    return tokens[:-1]


def test_javac_compiles_every_sketch_that_has_only_literals_left_open(tmp_path):
    holes = {"<Method>", "<Field>", ".", "new", *TYPE_TOKENS}
    vocabulary = TOKENS - holes | {"boolean", "char", "double", "int", "long", "String"}
    # Variables fill the literals, or javac would reason about constant conditions.
    fillers = {"true": "flag", "'c'": "letter", '"s"': "text", "1": "number"}
    rng, methods = random.Random(0), []
    for result in ("void", "int", "boolean", "String"):
        header = "f(int arg1, double[] arg2, String arg3, List<Integer> arg4)"
        mask = Mask(parse_signature(f"{result} {header}"), vocabulary)
        for _ in range(4):
            body = as_java(walk_without_holes(mask, rng))
            body = re.sub(r"true|'c'|\"s\"|\b1", lambda literal: fillers[literal[0]], body)
            methods.append(f"{result} m{len(methods)}{header} {{\n{body}\n}}")
    fields = "boolean flag; char letter; String text; int number;"
    source = tmp_path / "Walks.java"
    source.write_text(f"import java.util.*; class Walks {{ {fields}\n{' '.join(methods)} }}")
    command = [find_jdk().javac, *(f"-J{flag}" for flag in QUICK_START), "-proc:none", source]
    compiled = subprocess.run(command, capture_output=True, text=True)
    assert compiled.returncode == 0, compiled.stderr
    assert source.read_text().count(";") > 150


@pytest.mark.parametrize(
    "method",
    [
        "int f(int[] a) { int s = 0; for (int i = 0; i < a.length; i++) s += a[i]; return s; }",
        "boolean f(String s) { for (char c : s.toCharArray()) if (c == 'a') return true; "
        "return s.length() % 2 == 0 && !s.isEmpty(); }",
        "List<String> f(String[] a) { List<String> r = new ArrayList<>(); "
        "for (String s : a) r.add(s + 1); return r; }",
        "void f(double[][] g, int n) { while (n > 0) { g[n--][0] *= (double) n / 2; } }",
        "int f(int a, int b) { if (a < b) return -a; else if (a > b) return a > 0 ? a : b; "
        "else return (a + b) << 1; }",
        "int[] f(Point p) { p.x++; Util.move(p); return new int[] {p.x, (int) p.getY()}; }",
    ],
)
def test_the_mask_admits_ordinary_methods(method):
    sketch = sketch_of_source(method)
    assert accepts(sketch.signature, sketch.tokens)
    assert fault_in(sketch.signature, sketch.tokens) is None


@pytest.mark.parametrize(
    ("fault", "body"),
    [
        ("syntax", "if ( arg1 == arg1 ) { return arg1 ;"),
        ("syntax", "return ( arg1 ) ) ;"),
        ("syntax", "arg1 + arg1 ; return arg1 ;"),
        ("scope", "return var1 ;"),
        ("scope", "return arg4 ;"),
        ("scope", "int var1 = arg1 ; int var1 = arg1 ; return var1 ;"),
        ("scope", "for ( String elem1 : arg3 ) { for ( String elem1 : arg3 ) { } } return arg1 ;"),
        ("scope", "if ( arg1 == arg1 ) { int var1 = arg1 ; } return var1 ;"),
        ("type", "return <Class> . <Field> * arg2 ;"),
        ("type", "return arg2 ;"),
        ("type", "return arg1 . <Method> ( ) ;"),
        ("type", "return arg2 [ arg1 ] ;"),
        ("type", "if ( arg2 . <Method> ( ) - arg1 ) { } return arg1 ;"),
        ("type", "for ( int elem1 : arg3 ) { } return arg1 ;"),
        ("type", "for ( char elem1 : arg2 ) { } return arg1 ;"),
        ("type", "arg2 ++ ; return arg1 ;"),
        ("flow", "if ( arg1 == arg1 ) { return arg1 ; }"),
        ("flow", "return arg1 ; return arg1 ;"),
        ("flow", "break ;"),
    ],
)
def test_the_mask_bars_what_the_checker_faults(fault, body):
    signature = parse_signature("int f(int n, String text, List<String> words)")
    assert fault_in(signature, body.split()) == fault
    assert not accepts(signature, body.split())
