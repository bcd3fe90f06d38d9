"""`tasseo prove` on the 133 loops of Code2Inv, each with one `assert`.

DATA is `benchmarks/C_instances/c` in https://github.com/PL-ML/code2inv. Each program is put into
Java by a few rewrites of its text. With --confirm, nothing is proved: the programs are run on
random values, in `long`, to show which asserts can fail.
"""

import re
import subprocess
import tempfile
from pathlib import Path

import halves

import tasseo
from tasseo.invariants.report import Report

UNSAFE = {"26", "27", "31", "32", "61", "62", "72", "75", "106"}

OUT_OF_VIEW = "static native boolean unknown(); static native int any();"
AT_RANDOM = """
static java.util.Random random = new java.util.Random(1);
static int fuel;
static boolean unknown() { return random.nextInt(4) > 0; }
static long any() { return random.nextBoolean() ? random.nextInt(7) - 3 : random.nextInt(200); }
static boolean alive() { if (--fuel < 0) throw new IllegalStateException(); return true; }
static void run(String name, Runnable program) {
    for (int round = 0; round < 500; round++) {
        fuel = 20_000;
        try { program.run(); }
        catch (AssertionError failed) { System.out.println(name); return; }
        catch (IllegalStateException endless) { continue; }
    }
}
"""


def translated(path, integer="int"):
    """The body of `main`. A variable without a value may have any."""

    def declared(match):
        names = (each if "=" in each else f"{each} = any()" for each in match[1].split(","))
        return f"{integer} {', '.join(names)};"

    text = halves.without_comments(path.read_text())
    text = text[text.index("{") :]
    text = re.sub(r"\bint ([^;]*);", declared, text)
    text = re.sub(r"\bassume\s*(\(.*\))\s*;", r"if (!\1) return;", text)
    return re.sub(r"(?m)^(\s*)\((\w+\s*=[^=].*)\)\s*;", r"\1\2;", text)


def score(path):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "P.java")
        source.write_text(f"class P {{\n{OUT_OF_VIEW}\nstatic void run() {translated(path)}\n}}")
        ((_, _, verdict),) = tasseo.prove(source, Report()).invariants()
    measure = "unsafe asserts proved" if path.stem in UNSAFE else "safe asserts proved"
    yield measure, halves.outcome_of(verdict), verdict.text


def confirm(paths):
    bodies = {path.stem: translated(path, "long") for path in paths}
    bounded = {n: re.sub(r"while\s*\(", "while (alive() && ", b) for n, b in bodies.items()}
    calls = "".join(f'run("{name}", P::p{name});' for name in bodies)
    methods = "".join(f"static void p{name}() {body}" for name, body in bounded.items())
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "P.java")
        main = f"public static void main(String[] a) {{ {calls} }}"
        source.write_text(f"class P {{ {main} {AT_RANDOM} {methods} }}")
        failed = subprocess.check_output(["java", "-ea", "-Xmx256m", source], text=True).split()
    print("The asserts that failed in a run:", *sorted(failed, key=int))


if __name__ == "__main__":
    parser = halves.options(__doc__)
    parser.add_argument("--confirm", action="store_true")
    args = parser.parse_args()
    programs = list(halves.chosen(args.data.glob("[0-9]*.c"), args))
    if args.confirm:
        confirm([path for _, path in programs])
    else:
        halves.run(programs, score, args)
