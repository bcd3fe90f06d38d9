"""Which class starts a program, and whether it can share a JVM."""

import re
from collections.abc import Sequence

from tasseo.errors import TasseoError
from tasseo.java.declarations import Unit

# What reaches past a run to the whole JVM. A program that names any of it gets a JVM per input.
_JVM_WIDE = re.compile(
    r"\bFileDescriptor\b|\baddShutdownHook\b|getRuntime\(\)\s*\.\s*(exit|halt)|System\s*::\s*exit"
    r"|static\s+java\.lang\.System\.(exit|\*)[\s\S]*\bexit\s*\(|setDefaultUncaughtExceptionHandler"
    r"|setSecurityManager"
)


def find_main(units: Sequence[Unit], wanted: str | None) -> str:
    """The binary name of the class to run: the wanted one, or the only one with a `main`."""
    mains = {
        class_.binary_name: class_
        for unit in units
        for class_ in unit.classes
        if not class_.is_local and any(method.is_main for method in class_.methods)
    }
    names = [
        name
        for name, class_ in mains.items()
        if wanted in (None, name, name.replace("$", "."), class_.path, class_.name)
    ]
    if len(names) == 1:
        return names[0]
    if not mains:
        raise TasseoError("No class has a `public static void main(String[] args)` to run.")
    problem = "Several classes have a main method" if names else f"{wanted} has no main method"
    raise TasseoError(f"{problem}. Choose with --main from: {', '.join(sorted(names or mains))}.")


def needs_own_jvm(units: Sequence[Unit]) -> bool:
    return any(_JVM_WIDE.search(unit.source.text) for unit in units)
