"""Reading annotations: their names, what they say of null, and which are known to be harmless.

Any other may make a processor add members, or a framework write a field or wrap a method.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from tree_sitter import Node

from tasseo.java.declarations import Unit, child_of
from tasseo.java.syntax import text_of

_NULLABLE = re.compile(r"\w*Nullable(Decl|Type)?|CheckForNull|MonotonicNonNull|PolyNull")
_NON_NULL = ("NonNull", "Nonnull", "NotNull")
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


def annotations_of(declaration: Node) -> list[Node]:
    """Those among its modifiers, and those after a method's type parameters."""
    modifiers = [each for each in declaration.children[:1] if each.type == "modifiers"]
    parts = (part for each in (*modifiers, declaration) for part in each.children)
    return [each for each in parts if each.type.endswith("annotation")]


def simple_name(annotation: Node) -> str:
    return text_of(child_of(annotation, "name")).rpartition(".")[2].strip()


def stated_nullness(annotations: Iterable[Node]) -> bool | None:
    """Whether they say that a value may be null, or that it may not, in any library's words."""
    for name in map(simple_name, annotations):
        if _NULLABLE.fullmatch(name) or name in _NON_NULL:
            return name not in _NON_NULL
    return None


def unknown_annotations(declaration: Node, unit: Unit) -> list[Node]:
    return [each for each in annotations_of(declaration) if not is_harmless(each, unit)]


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
