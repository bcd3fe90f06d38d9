"""Who calls a file's code, which decides what a guess about it means."""

from tasseo.java.declarations import Unit

PUZZLE = "Solution"  # the class that answers one


def is_program(unit: Unit) -> bool:
    """Whether the file runs on its own input, so that its methods have no callers but those in it.

    A `main` that reads nothing is taken for a demonstration, whose arguments bind nobody.
    """
    reads_input = "System.in" in unit.source.text
    return reads_input and any(method.is_main for method in unit.methods)


def is_ordinary(unit: Unit) -> bool:
    """Whether callers may pass it anything: it is neither a program nor a puzzle's answer."""
    return not is_program(unit) and PUZZLE not in unit.top_level
