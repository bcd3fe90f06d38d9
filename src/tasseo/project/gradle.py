"""Reading a Gradle project's layout, and asking Gradle for its libraries.

A build script is a program, so without running it only the usual spellings are understood.
"""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from tasseo.java.source import is_passed_over
from tasseo.project.modules import Module, existing, run_tool, wrapper

SETTINGS = ("settings.gradle", "settings.gradle.kts")
SCRIPTS = ("build.gradle", "build.gradle.kts")
_INIT_SCRIPT = Path(__file__).with_name("libraries.init.gradle")
_BUILD_LOGIC = ("buildSrc", "build-logic")
_BUILD_FILE_SUFFIXES = (".gradle", ".gradle.kts", ".toml", ".properties", ".lockfile")

_STRING = r"""(?:'[^'\n]*'|"[^"\n$]*")"""
_STRINGS = rf"{_STRING}(?:\s*,\s*{_STRING})*"
_COMMENT = re.compile(rf"""({_STRING}|"[^"\n]*")|//[^\n]*|/\*.*?\*/""", re.S)
_INCLUDE = re.compile(rf"\binclude\b\s*\(?\s*({_STRINGS})?(\s*\+)?")
_MOVED = re.compile(rf"project\(\s*({_STRING})\s*\)\.projectDir\s*=[^\n]*?({_STRING})\s*\)")
_ENCODING = re.compile(rf"\bencoding\s*=?\s*({_STRING})")
_PIECE = re.compile(
    rf"(?:\w*[sS]rcDirs?\b[\s=+(\[]*(?:\w+\(\s*)?({_STRINGS}))|{_STRING}|\w+|[{{}}\n]"
)


class Gradle:
    tool = "Gradle"

    def __init__(self, folder: Path) -> None:
        """The whole build of which the folder is a part. Like Gradle, it looks for settings."""
        above = (each for each in (folder, *folder.parents) if _script(each, SETTINGS) is not None)
        self.root = next(above, folder)
        folders = self._folders()
        if folder not in folders:
            self.root, folders = folder, [folder]
        shared = _script(self.root, SCRIPTS) or ""
        self.modules = [_module(each, shared) for each in folders]

    def _folders(self) -> list[Path]:
        settings = _script(self.root, SETTINGS) or ""
        includes = _INCLUDE.findall(settings)
        moved = {name[1:-1].strip(":"): to[1:-1] for name, to in _MOVED.findall(settings)}
        names = [name.strip(":") for listed, _ in includes for name in _texts(listed)]
        listed = existing(self.root, [moved.get(name, name.replace(":", "/")) for name in names])
        is_literal = all(names and not more for names, more in includes)
        if is_literal and len(listed) == len(set(names)):
            return [self.root, *listed]
        return list(dict.fromkeys([self.root, *_likely_modules(self.root)]))

    @property
    def files(self) -> list[Path]:
        folders = [*(module.folder for module in self.modules), self.root / "gradle"]
        near = [path for folder in folders if folder.is_dir() for path in folder.iterdir()]
        found = [path for path in near if path.name.endswith(_BUILD_FILE_SUFFIXES)]
        found += (jar for folder in folders for jar in folder.glob("lib*/*.jar"))
        for logic in (self.root / name for name in _BUILD_LOGIC):
            found += [*logic.glob("*.gradle*"), *logic.glob("**/src/main/**/*.*")]
        return sorted(path for path in found if path.is_file() and path.name != "tasseo.toml")

    @property
    def test_command(self) -> list[str]:
        launcher = wrapper(self.root, "gradlew") or "gradle"
        return [str(launcher), "--quiet", "--project-dir", str(self.root), "test"]

    def libraries(self, scratch: Path) -> dict[Path, list[Path]]:
        """What Gradle would write into the project goes to the scratch folder."""
        options = ["--quiet", "--no-daemon", "-Dorg.gradle.configuration-cache=false"]
        options += ["--project-cache-dir", str(scratch / "cache")]
        options += ["--init-script", str(shutil.copy(_INIT_SCRIPT, scratch))]
        launchers = [wrapper(self.root, "gradlew"), shutil.which("gradle")]
        run_tool(launchers, [*options, "tasseoLibraries"], self.root)
        answers = [json.loads(path.read_bytes()) for path in sorted(scratch.glob("*.json"))]
        return {Path(each["folder"]).resolve(): list(map(Path, each["jars"])) for each in answers}


def _script(folder: Path, names: tuple[str, ...]) -> str | None:
    """The text without its comments."""
    for path in (folder / name for name in names):
        if path.is_file():
            return _COMMENT.sub(lambda found: found[1] or "", path.read_text("utf-8", "replace"))
    return None


def _texts(strings: str) -> list[str]:
    return [each[1:-1] for each in re.findall(_STRING, strings)]


def _likely_modules(root: Path) -> Iterator[Path]:
    """For settings that compute their modules: the folders that look like one."""
    for name, below, files in os.walk(root):
        folder = Path(name)
        if folder != root and set(SETTINGS).intersection(files):  # a build of its own
            below.clear()
            continue
        if set(SCRIPTS).intersection(files) or (folder / "src/main/java").is_dir():
            yield folder
        others = (each for each in below if each not in ("src", *_BUILD_LOGIC))
        below[:] = sorted(each for each in others if not is_passed_over(folder / each))


def _declared_folders(script: str) -> Iterator[tuple[set[str], list[str]]]:
    """The folders of each `srcDirs`, with the words on its line and before its enclosing braces."""
    blocks: list[set[str]] = [set()]
    for piece in _PIECE.finditer(script):
        if piece[1]:
            yield set().union(*blocks), _texts(piece[1])
        elif piece[0] == "{":
            blocks.append(set())
        elif piece[0] in ("}", "\n"):
            if piece[0] == "}" and len(blocks) > 1:
                blocks.pop()
            blocks[-1] = set()
        else:
            blocks[-1].add(piece[0].strip("'\""))


def _module(folder: Path, shared: str) -> Module:
    """`shared` is the root's script, which may configure all the modules."""
    own = _script(folder, SCRIPTS) or ""
    declared = list(_declared_folders(own))
    declared += [
        each for each in _declared_folders(shared) if each[0] & {"subprojects", "allprojects"}
    ]

    def folders(source_set: str, kind: str) -> tuple[Path, ...]:
        more = [name for words, names in declared if {source_set, kind} <= words for name in names]
        return existing(folder, [f"src/{source_set}/{kind}", *more])

    main, output = folders("main", "java"), folder / "build"
    encoding = _ENCODING.search(own) or _ENCODING.search(shared)
    return Module(
        folder,
        tuple(each for each in main if not each.is_relative_to(output)),
        folders("test", "java"),
        folders("main", "resources"),
        tuple(each for each in main if each.is_relative_to(output)),
        encoding[1][1:-1] if encoding else None,
    )
