"""Writes JML into programs, and has the KeY verifier parse and type-check it.

    python benchmarks/jml_in_key.py KEY_JARS PROGRAMS...

KEY_JARS is a folder with org.key-project:key.core:2.12.3 and its dependencies. Each Java file under
PROGRAMS is a program of its own, and gets all its predicted invariants. One more class gets every
form of claim. KeY reads only an old subset of Java, so a program that it refuses as it is does not
count. A planted mistake shows that KeY does look at the clauses.
"""

import argparse
import logging
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tasseo.api.annotate import annotate
from tasseo.api.predict import predict
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.runtime.jdk import find_jdk

# Generics, lambdas and classes that KeY lacks. Finding each by a failed load takes seconds.
BEYOND_KEY = re.compile(r"\bimport\b|\w<[\w<>?, \[\]]*>|->|\b(StringBuilder|var|enum|record)\b")

EVERY_FORM = """\
public class Forms implements Cloneable {
    private static int made;
    private int[] items;
    protected int size;
    private Forms next;
    static class Cell { private long value; Cell link; }
    public Forms(int n) { items = new int[n]; }
    private void tidy() { }
    public boolean isEmpty() { return size == 0; }
    public boolean equals(Object other) { return other == this; }
    public int f(int n, long big, int[] a, long[] b, char[] c, boolean[] flags, int[][] grid,
            double d, double[] reals, String s, String[] words, Cell p, Cell[] cells, Object o) {
        for (int i = 0; i < n; i++) a[i] = i;
        if (n > 0) return n;
        for (int i = 0; i < a.length; i++) n = 7;
        return size;
    }
}
"""
CLAIMS = {
    ("class", None, 1): "Forms.made >= 0",
    ("object", None, 1): "this.next == null; this.items[0..this.size-1] sorted by <=",
    ("exit", "Forms", 7): "size(this.items[]) == orig(n); this.items[] elements == 0",
    ("exit", "equals", 10): "(return == true) ==> (orig(other) != null)",
    ("entry", "tidy", 8): "throws ArithmeticException when size > 3",
    ("entry", "f", 11): "n >= 0; throws NullPointerException when a == null && n > this.size",
    ("loop", "f", 13): "i >= 0; n == max(a[0..i-1]); a[0..i-1] sorted by <",
    ("loop", "f", 15): "a[i] > n; i >= 0",
    ("return", "f", 16): "return > 0",
    ("return", "f", 14): "return > orig(a[n]); a[] == orig(a[]); orig(n) == orig(this.size)",
    ("throw", "f", 11): "this.size == orig(this.size)",
    ("exit", "f", 11): r"""n one of { 1, 2 }; n is a power of 2; big % n == 0; big == n**2;
        2 * n - big + 5000000000L == 0; big == sum(b[]); min(a[]) < max(orig(a[n..]));
        a[big] > 0; orig(a[post(return)]) > orig(a[post(this.size)-1]); c[] elements >= 48;
        flags[] elements == true; flags[] elements are equal; grid[][] elements >= 0;
        orig(grid[][]) elements <= n; d > 0.5; reals[] == orig(reals[]); d in reals[];
        s.toString == "a"; s.toString one of { "a", "b" }; s.length() < n; words[] elements != null;
        s.toString in words[]; words[] == orig(words[]); p.value > orig(p.link.value); p == o;
        p in cells[]; cells[] is the reverse of orig(cells[]); a[] == [1, 2]; b[] == [];
        a[] is a subset of b[]; a[0..n] is a subsequence of orig(this.items[]);
        a[] <= b[] (lexically); a[n..] < b[] (elementwise); (n in a[]) <==> (return >= 0);
        this.isEmpty() <==> \result == 0; o instanceof Cell || Math.abs(n) > (d < 0 ? 1 : 2)""",
}


class Key:
    def __init__(self, jars: Path) -> None:
        driver = Path(__file__).with_name("LoadInKey.java")
        command = [find_jdk().java, "-Xmx1g", "-XX:+UseSerialGC", "-cp", jars / "*", driver]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, text=True, **pipes)

    def complaints(self, sources: list[Path]) -> str:
        with tempfile.TemporaryDirectory() as folder:
            for source in sources:
                shutil.copytree(source.parent, Path(folder, source.parent.name))
            print(folder, file=self.process.stdin, flush=True)
            answer = next(line for line in self.process.stdout if line.startswith("complaints:"))
        return answer.partition(":")[2].strip()

    def refusals(self, sources: list[Path]) -> dict[Path, str]:
        """Why KeY refuses each program that it does. A load takes seconds, so many share one."""
        complaints = self.complaints(sources) if sources else ""
        if not complaints or len(sources) == 1:
            return dict.fromkeys(sources, complaints) if complaints else {}
        named = [each for each in sources if re.search(rf"\b{each.parent.name}\b", complaints)]
        if named:
            rest = [each for each in sources if each not in named]
            return dict.fromkeys(named, complaints) | self.refusals(rest)
        return self.refusals(sources[::2]) | self.refusals(sources[1::2])


def every_form(source: Path) -> Report:
    points = []
    for (kind, method, line), claims in CLAIMS.items():
        invariants = [Invariant(text) for text in re.split(r";\s+", claims)]
        points.append(PointReport(kind, "Forms", method, line, invariants=invariants))
    return Report([FileReport(str(source), points)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("jars", type=Path)
    parser.add_argument("programs", type=Path, nargs="*")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    found = sorted(path for folder in arguments.programs for path in folder.rglob("*.java"))
    codes = [("Forms.java", EVERY_FORM), *((path.name, path.read_text("utf-8")) for path in found)]
    key = Key(arguments.jars)
    with tempfile.TemporaryDirectory() as scratch, key.process:
        folder = Path(scratch)
        for number, (name, code) in enumerate(codes):
            if not BEYOND_KEY.search(code):
                (folder / f"program{number}").mkdir()
                bare = re.sub(r"\bpackage [\w.]+;", "", code)
                source = folder / f"program{number}" / name
                source.write_text(f"package program{number}; {bare}", "utf-8")
        sources, forms = sorted(folder.rglob("*.java")), folder / "program0" / "Forms.java"
        beyond_key = key.refusals(sources)
        sources = [source for source in sources if source not in beyond_key]
        options = {"evidence": "predicted", "show_all": True, "in_place": True}
        written = 0
        for source in sources:
            report = every_form(source) if source == forms else predict(source)
            written += annotate(source, "jml", invariants=report, **options)[0].invariants
        refused = key.refusals(sources)
        for source, complaints in refused.items():
            print(f"{source.read_text('utf-8')}\n{complaints}\n")
        forms.write_text(forms.read_text("utf-8").replace("made >= 0", "missing >= 0"), "utf-8")
        if "missing" not in key.complaints([forms]):
            sys.exit("KeY did not notice the planted mistake.")
    print(f"{len(codes):6,} programs")
    print(f"{len(sources):6,} that KeY loads as they are")
    print(f"{len(sources) - len(refused):6,} that it loads with their JML")
    print(f"{written:6,} invariants written")
    sys.exit(bool(refused))


if __name__ == "__main__":
    main()
