from pathlib import Path
from typing import Annotated, Literal

import typer

from tasseo.cli.lab_options import CorpusFolder, Scheduler, Summary, Workers, print_summary
from tasseo.cli.terminal import progress_bar
from tasseo.errors import TasseoError


def command(
    contest: Annotated[
        Path,
        typer.Argument(
            help="A folder of contest programs, of single methods, or of CodeContests files."
        ),
    ],
    repositories: Annotated[
        Path | None,
        typer.Option(
            help="A folder with a git clone of each repository that the data set lists, at "
            "OWNER/NAME."
        ),
    ] = None,
    corpus: CorpusFolder = None,
    min_runs: Annotated[
        int, typer.Option(min=1, help="Skip a program that has fewer runs than this.")
    ] = 20,
    max_inputs: Annotated[
        int, typer.Option(min=1, help="Run each program on at most this many inputs.")
    ] = 200,
    split: Annotated[
        Literal["train", "validation", "test"] | None, typer.Option(help="Label only this split.")
    ] = None,
    fewer_runs: Annotated[
        str,
        typer.Option(
            metavar="N,N...|paper",
            help="Also mine each held-out program from just this many of its runs, to score "
            "the miner.",
        ),
    ] = "1,5",
    max_solutions: Annotated[
        int | None,
        typer.Option(min=1, help="Take at most this many solutions of each CodeContests problem."),
    ] = None,
    generated_inputs: Annotated[
        bool,
        typer.Option(
            "--generated-inputs",
            help="Also use mutated inputs. This applies to CodeContests and to single methods.",
        ),
    ] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    format: Summary = "text",
) -> None:
    """Label contest programs or single methods with the miner. Run it again to resume.

    Example: tasseo data label contest/ --repositories clones/
    """
    from tasseo.lab.corpus.code_contests import is_code_contests, read_code_contests
    from tasseo.lab.corpus.contest import read_contest
    from tasseo.lab.corpus.label import Labelling, label_corpus
    from tasseo.lab.corpus.methods import is_method_sets, read_methods
    from tasseo.lab.corpus.store import Corpus

    labelling = Labelling(min_runs, max_inputs, _counts(fewer_runs))
    if is_code_contests(contest):
        if repositories is not None:
            raise TasseoError("--repositories is not for CodeContests, which holds all its code.")
        submissions = read_code_contests(contest, min_runs, max_solutions, generated_inputs)
    elif max_solutions:
        raise TasseoError("--max-solutions is only for CodeContests.")
    elif is_method_sets(contest):
        submissions = read_methods(contest, repositories, min_runs, generated_inputs)
    elif generated_inputs:
        raise TasseoError("--generated-inputs is only for CodeContests and for methods.")
    else:
        submissions = read_contest(contest, repositories, min_runs)
    with progress_bar("Labelling") as progress:
        outcomes = label_corpus(
            [each for each in submissions if split in (None, each.split)],
            Corpus(corpus),
            labelling,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    print_summary(dict(outcomes.most_common()), format)


def _counts(text: str) -> tuple[int, ...]:
    from tasseo.lab.corpus.label import TABLE_3_RUNS

    if text == "paper":
        return TABLE_3_RUNS
    parts = [part.strip() for part in text.split(",")]
    if not all(part.isdecimal() and int(part) for part in parts):
        raise TasseoError(
            f"--fewer-runs is `paper`, or positive numbers such as 1,5, not {text!r}."
        )
    return tuple(sorted(set(map(int, parts))))
