"""Counts where the front end agrees with javac, says "unknown", or disagrees. Nothing is run.

    python benchmarks/javac_agreement.py unpacked/commons-lang3 unpacked/gson --classpath 'lib/*'

Each folder is the root of one library's sources, which must compile. javac's answers are kept in
the `--answers` folder, so that only the first run needs the JDK. With `--alone`, each file is read
without its neighbours, so that most of what it names is out of view.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tasseo.java.program import Program
from tasseo.java.source import find_sources, read_source
from tasseo.runtime.jdk import find_jdk

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from java.agreement import Tally, ask_javac, compare, parse_listing


def answers_for(root: Path, texts: dict[str, str], options: argparse.Namespace) -> str:
    kept = options.answers / f"{root.name}.tsv"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as scratch:
            copies = [Path(scratch, name) for name in texts]
            for copy, text in zip(copies, texts.values(), strict=True):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_text(text, "utf-8", newline="\n")
            listing = ask_javac(find_jdk().java, copies, Path(scratch), options.classpath)
        options.answers.mkdir(parents=True, exist_ok=True)
        kept.write_text(listing.replace(f"{scratch}/", ""), "utf-8")
    return kept.read_text("utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roots", type=Path, nargs="+")
    parser.add_argument("--classpath", default="", help="for javac alone")
    parser.add_argument("--answers", type=Path, default=Path("build/javac-answers"))
    parser.add_argument("--alone", action="store_true")
    parser.add_argument("--unknowns", action="store_true", help="list these too")
    options = parser.parse_args()
    tally, lines = Tally(), 0
    for root in options.roots:
        paths = [path for path in find_sources(root) if not path.endswith("module-info.java")]
        texts = {Path(p).relative_to(root).as_posix(): read_source(p).text for p in paths}
        lines += sum(text.count("\n") for text in texts.values())
        answers = parse_listing(answers_for(root, texts, options))
        for names in [[name] for name in texts] if options.alone else [list(texts)]:
            compare(Program(names, texts=texts, is_on_disk=False), answers, tally)
    for case in tally.listed("DISAGREE") + tally.listed("unknown") * options.unknowns:
        print(case)
    print(f"{lines:,} lines {'agree':>10} {'unknown':>10} {'disagree':>10}")
    for subject in ("type", "call", "variable", "constant"):
        counts = (tally.counts[subject, each] for each in ("agree", "unknown", "DISAGREE"))
        print(f"{subject:13}", *(f"{count:10,}" for count in counts))
    sys.exit(1 if tally.listed("DISAGREE") else 0)


if __name__ == "__main__":
    main()
