"""Classes under the names that the JVM gives them, which Daikon and Randoop both use."""

import re
from contextlib import suppress

from tasseo.errors import TasseoError
from tasseo.invariants.report import Report
from tasseo.java.declarations import Unit
from tasseo.java.model import Type
from tasseo.java.program import Program
from tasseo.java.subtypes import erased, erased_name


def units_of(report: Report) -> dict[str, Unit]:
    """The report's files by path, parsed from the source that came with it or else from disk."""
    texts = {file.path: file.source for file in report.files if file.source is not None}
    program, units = Program([file.path for file in report.files], texts=texts), {}
    for file in report.files:
        with suppress(TasseoError):
            units[file.path] = program.unit(file.path)
    return units


def element_name(type_: Type, unit: Unit) -> str | None:
    """The binary name of the erased type, less its dimensions, or None if it cannot be told."""
    name = erased_name(type_).replace("[]", "")
    if not erased(type_).is_unseen:
        return name
    first = name.partition(".")[0]
    if not first[:1].islower():
        if first not in unit.imports:
            return None
        name = f"{unit.imports[first]}.{name}"
    # By convention, what follows a name with a capital is a nested class.
    return re.sub(r"(?<![^.])[A-Z].*", lambda nested: nested[0].replace(".", "$"), name)
