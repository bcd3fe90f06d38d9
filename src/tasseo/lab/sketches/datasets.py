"""The data sets, as JSON Lines files in one folder.

Three are the sketch paper's. The fourth, References, holds the methods that tasks were made from.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from tasseo.cache import cache_dir
from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.sketches.tokens import MethodSketch
from tasseo.sketches.vocabulary import Vocabulary

DataSet = Literal["github", "solutions", "synthesizer", "references"]
Split = Literal["train", "validation", "test"]

DATA_SETS: tuple[DataSet, ...] = ("github", "solutions", "synthesizer", "references")

_BUILT_BY = {"synthesizer": "solutions", "references": "tasks"}
_Record = TypeVar("_Record", bound=BaseModel)


class Example(BaseModel, frozen=True):
    """One method of a data set."""

    version: Literal[1] = 1
    origin: str
    """The repository or the task that it comes from."""
    split: Split
    weight: float = 1.0
    header: str
    signature: tuple[str, ...]
    tokens: tuple[str, ...]
    components: tuple[str, ...]
    hints: tuple[str, ...]

    @classmethod
    def of(
        cls,
        sketch: MethodSketch,
        origin: str,
        split: Split,
        hints: Iterable[str],
        weight: float = 1,
    ) -> "Example":
        return cls(
            origin=origin,
            split=split,
            weight=weight,
            header=str(sketch.signature),
            signature=sketch.signature.tokens,
            tokens=sketch.tokens,
            components=tuple(sorted(sketch.components)),
            hints=tuple(hints),
        )


def work_folder(folder: Path | None) -> Path:
    """Where data sets and checkpoints are kept: the user's cache, unless a folder is named."""
    if folder is None:
        return cache_dir("sketches")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_data_set(folder: Path, name: DataSet, examples: Iterable[Example]) -> Path:
    path = folder / f"{name}.jsonl"
    save(path, "".join(f"{example.model_dump_json()}\n" for example in examples))
    return path


def has_data_set(folder: Path, name: DataSet) -> bool:
    return (folder / f"{name}.jsonl").exists()


def read_data_set(folder: Path, name: DataSet) -> list[Example]:
    return read_lines(folder / f"{name}.jsonl", Example, _BUILT_BY.get(name, name))


def read_lines(path: Path, record: type[_Record], built_by: str) -> list[_Record]:
    """The records of a file that the command `data sketch BUILT_BY` writes."""
    advice = f"Build it with `tasseo data sketch {built_by}`."
    if not path.exists():
        raise TasseoError(f"There is no data set {path}. {advice}")
    try:
        return [record.model_validate_json(line) for line in path.read_bytes().splitlines()]
    except ValidationError:
        raise TasseoError(f"{path} is damaged, or from another version. {advice}") from None


def part_of(examples: Sequence[Example], split: Split) -> list[Example]:
    return [example for example in examples if example.split == split]


def vocabulary_of(folder: Path) -> Vocabulary:
    """Every token of the Synthesizer set, then GitHub's commonest, of those that are built."""

    def tokens_in(name: DataSet) -> Counter[str]:
        examples = read_data_set(folder, name) if has_data_set(folder, name) else []
        return Counter(token for one in examples for token in one.signature + one.tokens)

    return Vocabulary.choose(tokens_in("synthesizer"), tokens_in("github"))


def sizes_of(name: str, examples: Sequence[Example]) -> list[dict[str, object]]:
    """For each split, how many examples it has and how many repositories or tasks they are from."""
    parts = {split: part_of(examples, split) for split in get_args(Split)}
    return [
        {
            "set": name,
            "split": split,
            "examples": len(part),
            "origins": len({e.origin for e in part}),
        }
        for split, part in parts.items()
    ]
