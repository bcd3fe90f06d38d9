"""Finding and reading the user's source files."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

from tasseo.errors import TasseoError

StrPath = str | PathLike[str]

# Files past this size are generated tables or parsers, whose analysis nobody would wait for.
MAX_SOURCE_BYTES = 2_000_000

BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "build.xml")
# The folders that builds write to, and what stands beside one. A module may have no build file.
_OUTPUT_BESIDE = {
    "target": (*BUILD_FILES, "build.sbt", "src/main"),
    "build": (*BUILD_FILES, "settings.gradle", "settings.gradle.kts", "src/main"),
    "out": (".idea", "src/main"),
}


@dataclass(frozen=True)
class Source:
    """A file's text with LF line ends, and its path as the user gave it."""

    path: str
    text: str


def as_parsed(saved: str) -> str:
    """A file's text as the parser takes it: with LF line ends and no byte order mark."""
    return saved.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def find_sources(paths: StrPath | Iterable[StrPath]) -> list[str]:
    """The `.java` files that the paths name or hold, each once, in a stable order."""
    paths = [paths] if isinstance(paths, str | PathLike) else paths
    found: dict[Path, str] = {}
    for given in [fspath(path) for path in paths]:
        path = Path(given)
        if not given:
            raise TasseoError("A path is empty. For the current folder, write a dot.")
        if path.is_dir():
            files = sorted(_sources_below(path))
            if not files:
                raise TasseoError(
                    f"{given}: there is no .java file in this folder. Build output and hidden "
                    "folders are passed over unless they are named."
                )
            prefix = given if given.endswith(("/", "\\")) else f"{given}/"
            for file in files:
                found.setdefault(file.resolve(), prefix + file.relative_to(path).as_posix())
        elif not path.exists():
            raise TasseoError(f"{given}: no such file or folder.")
        elif path.suffix != ".java":
            raise TasseoError(f"{given}: expected a .java file or a folder.")
        else:
            found.setdefault(path.resolve(), given)
    if not found:
        raise TasseoError("Name at least one .java file or folder.")
    return list(found.values())


def _sources_below(root: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not is_passed_over(Path(folder, name))]
        files = (Path(folder, name) for name in names if name.endswith(".java"))
        yield from filter(Path.is_file, files)


def is_passed_over(folder: Path) -> bool:
    """Whether the folder is a tool's and not the user's. A package may be called `target` too."""
    if folder.name.startswith(".") or folder.name == "node_modules":
        return True
    signs = _OUTPUT_BESIDE.get(folder.name, ())
    is_output = any((folder.parent / sign).exists() for sign in signs)
    return is_output and not any((folder / name).exists() for name in BUILD_FILES)


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise TasseoError(f"--encoding: there is no charset named {encoding!r}.") from None


def read_source(path: str, encoding: str = "utf-8") -> Source:
    advice = "Name its charset with --encoding, such as --encoding windows-1252 or utf-16."
    try:
        if Path(path).stat().st_size > MAX_SOURCE_BYTES:
            raise TasseoError(f"{path}: larger than the limit of {MAX_SOURCE_BYTES:,} bytes.")
        text = Path(path).read_text(encoding)
    except UnicodeError:
        raise TasseoError(f"{path}: not {encoding} text. {advice}") from None
    except OSError as error:
        raise TasseoError(f"{path}: {error.strerror}.") from None
    if "\0" in text[:100]:
        raise TasseoError(f"{path}: not {encoding} text. {advice}")
    return Source(path, as_parsed(text))
