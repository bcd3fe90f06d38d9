"""Finding the project that a folder belongs to. This reads files, and runs nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.java.source import StrPath
from tasseo.project import gradle
from tasseo.project.modules import Build, Module
from tasseo.project.settings import NAME, Settings, read_settings


@dataclass(frozen=True)
class Project:
    """What lies at or above a folder. It may have settings, a build, both or neither."""

    folder: Path

    @classmethod
    def around(cls, path: StrPath = ".") -> Project:
        resolved = Path(path).resolve()
        return cls(resolved if resolved.is_dir() else resolved.parent)

    def _nearest(self, *names: str) -> Path | None:
        """The search ends at the top of a git repository, since what is above is another's."""
        for folder in (self.folder, *self.folder.parents):
            if any((folder / name).is_file() for name in names):
                return folder
            if (folder / ".git").exists():
                break
        return None

    @cached_property
    def settings(self) -> Settings:
        folder = self._nearest(NAME)
        return read_settings(folder / NAME) if folder else Settings()

    @cached_property
    def _home(self) -> Path | None:
        return self._nearest("pom.xml", *gradle.SCRIPTS, *gradle.SETTINGS)

    @cached_property
    def build(self) -> Build | None:
        from tasseo.project.maven import Maven  # most commands are given paths, and read no XML

        if self._home is None:
            return None
        return (Maven if (self._home / "pom.xml").is_file() else gradle.Gradle)(self._home)

    @cached_property
    def modules(self) -> list[Module]:
        """The module that holds the folder, and those below that one."""
        modules = self.build.modules if self.build else []
        homes = [each.folder for each in modules if self.folder.is_relative_to(each.folder)]
        home = max(homes, default=None)
        if self.build is None or home in (None, self.build.root):
            return modules
        return [each for each in modules if each.folder.is_relative_to(str(home))]

    def sources(self) -> list[str]:
        """The paths to use when the user names none, as seen from the working folder."""
        folders = [folder for module in self.modules for folder in module.sources]
        found = self.settings.paths or [each for each in folders if any(each.rglob("*.java"))]
        if found:
            return _relative(found)
        if self.build:
            raise TasseoError(
                f"The {self.build.tool} project in {self.build.root} has no Java sources where "
                f"Tasseo looks for them. Name their folders, here or as `paths` in {NAME}."
            )
        raise TasseoError(
            "Name the Java files or folders. They are found by themselves only in a Maven or "
            f"Gradle project, or from `paths` in a {NAME}."
        )

    def test_sources(self) -> list[str]:
        return _relative(folder for module in self.modules for folder in module.tests)

    @property
    def encoding(self) -> str | None:
        """That of the settings, or else the one that all the modules with sources declare."""
        declared = {each.encoding for each in self.modules if each.sources}
        return self.settings.encoding or (declared.pop() if len(declared) == 1 else None)


def _relative(paths: Iterable[Path]) -> list[str]:
    return [Path(os.path.relpath(path)).as_posix() for path in paths]
