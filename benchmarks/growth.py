"""Whether ten times the input costs at most about ten times the time and the memory.

    python benchmarks/growth.py [--commands predict prove annotate] [--shapes enum fields ...]

Each shape of input is generated at two sizes. The ratios are of CPU time and of peak memory, less
what the command takes on a class with one method. The status is 1 if one of them is too high.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

FACTOR = 10
MAX_RATIO = 15
# A smaller cost than these is mostly noise, and is counted as this much.
LEAST_SECONDS, LEAST_MEGABYTES = 0.3, 10
MAX_SECONDS, MAX_BYTES = 120, 3 << 30

LOOP = """int rise#(int[] heights, int limit) {
    int best = 0;
    for (int i = 1; i < heights.length; i++) {
        if (heights[i] > heights[i - 1] && best < limit) best++;
    }
    return best;
}"""


def repeated(form, count):
    """The form for each number from 1, with `#` for the number and `@` for the one before."""
    return "".join(
        form.replace("#", str(n)).replace("@", str(n - 1)) + "\n" for n in range(1, count + 1)
    )


def class_of(*forms):
    """A class whose members are the forms in turn, of which every second is repeated."""

    def make(count):
        parts = [repeated(form, count) if n % 2 else form for n, form in enumerate(forms)]
        return {"Sample.java": "class Sample {\n" + "\n".join(parts) + "\n}\n"}

    return make


def enum(count):
    members = "final int k; Sample(int k) { this.k = k; } int k() { return k; }"
    return {"Sample.java": f"enum Sample {{\n{repeated('C#(#),', count)};\n{members}\n}}\n"}


def files(count):
    form = f"class C# {{ int next(int[] a) {{ return new C@().rise@(a, 3); }}\n{LOOP}\n}}"
    texts = repeated(form + "\0", count).split("\0")[:-1]
    return {f"C{n}.java": text for n, text in enumerate(texts, 1)}


# For each shape: the smaller size, and how to make the files.
SHAPES = {
    "enum": (300, enum),
    "constants": (300, class_of("", "static final int K# = #;", "int f() { return K1; }")),
    "statics": (300, class_of("", "static int[] t# = new int[#];", "int f() { return t1[0]; }")),
    "fields": (
        30,
        class_of("", "private int f#; int get#() { return f#; } void set#(int v) { f# = v; }"),
    ),
    "assigned": (
        100,
        class_of("", "private final int f#;", "Sample(int n) {", "f# = n + #;", "}"),
    ),
    "methods": (20, class_of("", LOOP)),
    "calls": (
        100,
        class_of("int n; void m0(int k) { n++; }", "private void m#(int k) { m@(k + 1); }"),
    ),
    "callers": (100, class_of("private int g(int k) { return k; } void f() {", "g(#);", "}")),
    "classes": (30, class_of("", "static class C# { int n; int f(int k) { return n += k; } }")),
    "locals": (200, class_of("int f(int v0) {", "int v# = v@ + 1;", "return v1; }")),
    "statements": (
        200,
        class_of("int f(int a, int b) {", "if (a > #) b += a; else a++;", "return b; }"),
    ),
    "branches": (
        100,
        class_of("int f(int v0) {", "int v# = v@; if (v# > #) v#--;", "return v1; }"),
    ),
    "loops": (
        20,
        class_of("int f(int n) { int s = 0;", "for (int i = 0; i < n; i++) s += #;", "return s; }"),
    ),
    "cases": (
        100,
        class_of("int f(int k) { switch (k) {", "case #: return k + #;", "} return 0; }"),
    ),
    "table": (500, class_of("static int[] t = {", "#,", "}; int f(int k) { return t[k]; }")),
    "objects": (
        300,
        class_of(
            "int k; Sample(int k) { this.k = k; } static Sample[] all = {", "new Sample(#),", "};"
        ),
    ),
    "returns": (100, class_of("int f(String s) {", 'if (s.equals("#")) return #;', "return 0; }")),
    "tries": (
        100,
        class_of(
            "int n; void f(int k) {",
            "try { n /= k; } catch (Error e) { n = #; } finally { k++; }",
            "}",
        ),
    ),
    "lambdas": (
        200,
        class_of("int n; void f(java.util.List<Runnable> all) {", "all.add(() -> n += #);", "}"),
    ),
    "anonymous": (
        50,
        class_of("int n;", "Runnable r# = new Runnable() { public void run() { n += #; } };"),
    ),
    "writers": (50, class_of("void m0() { }", "int f#; void m#() { f#++; m@(); }")),
    "subclasses": (
        50,
        class_of(
            "static class B { int n; int f() { return n; } }",
            "static class C# extends B { int f() { return n + #; } } int g#(B b) { return b.f(); }",
        ),
    ),
    "files": (10, files),
}
COMMANDS = {
    "predict": ["predict", "in", "--format", "json"],
    "prove": ["prove", "in", "--format", "json"],
    "annotate": ["annotate", "in", "--output", "out"],
}


def limit():
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))


def measure(command, sources):
    """CPU seconds of all its processes and megabytes of the largest, or None if it fails."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "in").mkdir()
        for name, text in sources.items():
            Path(scratch, "in", name).write_text(text)
        process = subprocess.Popen(
            [sys.executable, "-m", "tasseo", *COMMANDS[command]],
            cwd=scratch,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            preexec_fn=limit,
        )
        _, status, usage = os.wait4(process.pid, 0)
    return None if status else (usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compare(command, shape, base):
    """Prints a row, and returns whether the growth is within bounds."""
    size, make = SHAPES[shape]
    small, large = (measure(command, make(count)) for count in (size, size * FACTOR))
    head = f"| {command} | {shape} | {size} and {size * FACTOR} |"
    if small is None or large is None:
        print(head, "failed, or ran out of time or memory | | | |", flush=True)
        return False
    ratios = [
        max(large[n] - base[n], least) / max(small[n] - base[n], least)
        for n, least in enumerate((LEAST_SECONDS, LEAST_MEGABYTES))
    ]
    times = f"{small[0]:.2f} and {large[0]:.2f} | {ratios[0]:.1f} |"
    print(head, times, f"{small[1]:.0f} and {large[1]:.0f} | {ratios[1]:.1f} |", flush=True)
    return max(ratios) <= MAX_RATIO


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=list(COMMANDS))
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    options = parser.parse_args()
    print("| command | shape | sizes | CPU s | ratio | MB | ratio |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    results = []
    for command in options.commands:
        base = min(measure(command, class_of("", LOOP)(1)) for _ in range(2))
        results += [compare(command, shape, base) for shape in options.shapes]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
