"""Which annotations are known to leave a declaration as it is written.

Any other may make a processor add members, or a framework write a field or wrap a method.
"""

from __future__ import annotations

from tree_sitter import Node

from tasseo.java.declarations import Unit, child_of
from tasseo.java.syntax import text_of

# These are read only by compilers, checkers and people, whichever library declares them.
_HARMLESS = frozenset(
    {"Override", "Deprecated", "SuppressWarnings", "SafeVarargs", "FunctionalInterface", "Serial"}
    | {"Nullable", "NonNull", "Nonnull", "NotNull", "CheckForNull", "NullMarked", "NullUnmarked"}
    | {"ParametersAreNonnullByDefault", "CheckReturnValue", "CanIgnoreReturnValue", "Generated"}
    | {"VisibleForTesting", "SuppressFBWarnings", "GuardedBy", "ThreadSafe", "NotThreadSafe"}
)
_HARMLESS_PACKAGES = (
    "java.lang.annotation.",
    "javax.annotation.concurrent.",
    "net.jcip.annotations.",
    "org.jspecify.",
    "jakarta.validation.constraints.",
    "javax.validation.constraints.",
    "org.checkerframework.",
    "org.jetbrains.annotations.",
    "org.jmlspecs.",
    "org.apiguardian.",
    "edu.umd.cs.findbugs.annotations.",
    "com.google.errorprone.annotations.",
    "com.google.common.annotations.",
    "com.google.j2objc.annotations.",
)


def unknown_annotations(declaration: Node, unit: Unit) -> list[Node]:
    """Those among the declaration's modifiers that are not known to be harmless."""
    modifiers = [child for child in declaration.children[:1] if child.type == "modifiers"]
    written = [each for part in modifiers for each in part.children if "annotation" in each.type]
    return [each for each in written if not is_harmless(each, unit)]


def possible_names(annotation: Node, unit: Unit) -> list[str]:
    """The qualified names that it may stand for, given the file's imports."""
    name = "".join(text_of(child_of(annotation, "name")).split())
    first = name.partition(".")[0]
    if first in unit.imports:
        return [f"{unit.imports[first]}.{name}"]
    if first[:1].islower() and first != name:
        return [name]
    return [f"{package}.{name}" for package in (unit.package, *unit.wildcards)]


def is_harmless(annotation: Node, unit: Unit) -> bool:
    names = possible_names(annotation, unit)
    if "lombok.NonNull" in names:  # it adds a check
        return False
    is_of_checker = all(name.startswith(_HARMLESS_PACKAGES) for name in names)
    return is_of_checker or names[0].rpartition(".")[2] in _HARMLESS
