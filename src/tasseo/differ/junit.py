"""The witnesses as JUnit 5 tests, which pass on the new version and fail on the old."""

from __future__ import annotations

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from tasseo.differ.results import Change, qualify
from tasseo.java.literals import quote
from tasseo.runtime.jdk import JVM_SOURCES

_SHOW = JVM_SOURCES / "explorer/tasseo/explorer/diff/Show.java"
_ASSERTIONS = "org.junit.jupiter.api.Assertions"
_ASSERTS = ("assertDoesNotThrow", "assertEquals", "assertNull", "assertThrows")
_MAX_COMMENT_LENGTH = 200
_LITERALS = {
    "java.lang.Boolean": "{}",
    "java.lang.Integer": "{}",
    "java.lang.String": "{}",
    "java.lang.Character": "{}",
    "java.lang.Long": "{}L",
    "java.lang.Short": "(short) {}",
    "java.lang.Byte": "(byte) {}",
    "java.lang.Double": "{}",
    "java.lang.Float": "{}f",
}
_VERBS = {"result": "Gives", "state": "Leaves", "output": "Prints", "message": "Says"}


def junit_files(changes: Sequence[Change]) -> dict[PurePath, str]:
    """A test class for each changed class."""
    groups: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in changes:
        package = change.script.package
        package = change.place.package if package is None else package
        groups[package, f"{change.place.class_name.partition('.')[0]}ChangesTest"].append(change)
    return {
        PurePath(*package.split("."), f"{name}.java"): _test_class(package, name, some)
        for (package, name), some in groups.items()
    }


def _test_class(package: str, name: str, changes: list[Change]) -> str:
    imports = {"org.junit.jupiter.api.Test"}
    taken: dict[str, str] = {"Test": "org.junit.jupiter.api.Test", "Show": ""}
    names, members = Counter[str](), []
    for change in changes:
        body = "\n".join(_statements(change))
        for qualified in change.script.imports:
            simple = qualified.rpartition(".")[2]
            if taken.setdefault(simple, qualified) == qualified:
                imports.add(qualified)
            else:
                body = qualify(body, [qualified])
        title = _title(change)
        names[title] += 1
        members.append(
            _markers(change)
            + f"void {title}{names[title] if names[title] > 1 else ''}() throws Throwable {{\n"
            + textwrap.indent(body, "    ")
            + "\n}"
        )
    statics = [each for each in _ASSERTS if any(f"{each}(" in member for member in members)]
    if any("new Show(" in each for each in members):
        source = _SHOW.read_text("utf-8")
        helper = source[source.index("/**") :].replace("class Show", "private static class Show")
        members.append(qualify(helper.rstrip(), re.findall(r"^import (.*);", source, re.M)))
    sections = [
        f"package {package};" if package else "",
        "\n".join(f"import static {_ASSERTIONS}.{each};" for each in statics),
        "\n".join(f"import {e};" for e in sorted(imports) if e.rpartition(".")[0] != package),
        f"class {name} {{\n" + textwrap.indent("\n\n".join(members), "    ") + "\n}",
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _is_endless(change: Change) -> bool:
    return change.observed.ending == "endless"


def _markers(change: Change) -> str:
    if not (_is_endless(change) or change.observed.varies):
        return "@Test\n"
    reason = "It does not end." if _is_endless(change) else "It varies."
    return f'@Test\n@org.junit.jupiter.api.Disabled("{reason}")\n'


def _title(change: Change) -> str:
    place, seen = change.place, change.observed
    subject = re.sub(r"[^\w]", "", place.method.lower() if place.method.isupper() else place.method)
    subject = f"new{subject}" if place.method == place.class_name.rpartition(".")[2] else subject
    if seen.ending == "threw" and change.kind != "message":
        return f"{subject}NowThrows{seen.type.rpartition('.')[2]}"
    if change.kind in _VERBS:
        return f"{subject}Now{_VERBS[change.kind]}SomethingElse"
    return f"{subject}{'NoLongerEnds' if _is_endless(change) else 'NowReturns'}"


def _statements(change: Change) -> Iterator[str]:
    script, seen = change.script, change.observed
    if change.kind != "output":
        yield from script.setup
    # A backslash and a `u` would be an escape, even in a comment.
    yield f"// Before: {change.before[:_MAX_COMMENT_LENGTH]}".replace("\\u", "\\ u")
    shown = f"new Show({str(not change.is_ordered).lower()}).of({script.expression})"
    is_call = script.is_void or (script.expression.endswith(")") and change.kind != "state")
    effect = script.expression if is_call else shown
    if change.kind == "output":
        yield from _printing(change, effect)
    elif seen.ending == "threw":
        yield f"Throwable thrown = assertThrows(Throwable.class, () -> {effect});"
        yield f'assertEquals("{seen.type}", thrown.getClass().getCanonicalName());'
        if change.kind == "message":
            yield f"assertEquals({seen.text}, String.valueOf(thrown.getMessage()));"
    elif script.is_void or change.kind in ("exception", "hang"):
        yield f"assertDoesNotThrow(() -> {{ {effect}; }});"
    elif not seen.type:
        yield f"assertNull({script.expression});"
    elif seen.type in _LITERALS and not seen.text.endswith(("NaN", "Infinity")):
        yield f"assertEquals({_LITERALS[seen.type].format(seen.text)}, {script.expression});"
    else:
        yield f"assertEquals({quote(seen.text)}, {shown});"


def _printing(change: Change, call: str) -> Iterator[str]:
    """The console is replaced before the set-up too, since an object may hold on to it."""
    seen = change.observed
    if seen.ending == "threw":
        call = f"assertThrows(Throwable.class, () -> {call})"
    steps = textwrap.indent(
        "\n".join([*change.script.setup, "printed.reset();", f"{call};"]), "    "
    )
    yield "java.io.PrintStream console = System.out;"
    yield "java.io.ByteArrayOutputStream printed = new java.io.ByteArrayOutputStream();"
    yield 'System.setOut(new java.io.PrintStream(printed, true, "UTF-8"));'
    yield f"try {{\n{steps}\n}} finally {{\n    System.setOut(console);\n}}"
    yield f'assertEquals({seen.output}, printed.toString("UTF-8").replace("\\r\\n", "\\n"));'
