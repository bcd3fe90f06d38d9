"""Where javac finds the other files that a file under test needs."""

from pathlib import Path

from tasseo.java.declarations import Unit
from tasseo.runtime.splicing import apply_edits
from tasseo.tester.probes import clock_edits


class Sourcepath:
    """Each source root, behind a folder with copies of the given files in it.

    A copy is in UTF-8, however its file was saved, and reads a clock that trials can move.
    """

    def __init__(self, units: list[Unit], folder: Path) -> None:
        roots = dict.fromkeys(map(_root_of, units))
        self._copies = {root: folder / str(number) for number, root in enumerate(roots)}
        self._originals: dict[Path, str] = {}
        for unit in units:
            name = Path(unit.source.path).name
            copy = self._copies[_root_of(unit)].joinpath(*unit.package.split("."), name)
            if name != "module-info.java":
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_text(
                    apply_edits(unit, clock_edits(unit)), "utf-8", "replace", newline=""
                )
                self._originals[copy] = unit.source.path

    def of(self, unit: Unit) -> list[Path]:
        """The file's own root comes first."""
        roots = sorted(self._copies, key=_root_of(unit).__ne__)
        return [each for root in roots for each in (self._copies[root], root)]

    def original(self, path: str) -> str:
        return self._originals.get(Path(path), path)


def _root_of(unit: Unit) -> Path:
    folder, package = Path(unit.source.path).resolve().parent, unit.package.split(".")
    is_in_place = list(folder.parts[-len(package) :]) == package
    return folder.parents[len(package) - 1] if is_in_place else folder
