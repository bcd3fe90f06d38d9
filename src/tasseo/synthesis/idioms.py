"""Compiling the tables of idioms, whose format is at the top of `jvm/search/idioms.txt`."""

import re
import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tasseo.cache import cache_dir, cached
from tasseo.errors import TasseoError
from tasseo.runtime.jdk import JVM_SOURCES, OLDEST_VERSION, QUICK_START, Jdk, digest

TABLES = ("idioms", "puzzles", "mined")

_LINE = re.compile(r"\d+ (?P<result>.+?) \((?P<parameters>.+?)\): (?P<code>.+)")
PARAMETER = re.compile(r"(\S.*?) (\w+)(?:, (?![^<]*>)|$)")  # its type and its name
_PACKAGES = (
    *("util", "util.function", "util.regex", "util.stream", "math", "text", "net"),
    *("time", "time.format", "time.temporal", "nio", "nio.charset"),
)


def compiled_idioms(jdk: Jdk) -> Path:
    """A jar with a class for each idiom, so that a search loads only those that it tries."""
    tables = {name: (JVM_SOURCES / "search" / f"{name}.txt").read_text("utf-8") for name in TABLES}

    def build(jar: Path) -> None:
        source = jar.with_name("Idioms.java")
        source.write_text("\n".join(_source(tables)), "utf-8")
        command = [str(jdk.javac), *(f"-J{flag}" for flag in QUICK_START), "-encoding", "UTF-8"]
        command += ["--release", str(OLDEST_VERSION), "-proc:none", "-XDstringConcat=inline"]
        done = subprocess.run([*command, source], capture_output=True, errors="replace")
        if done.returncode:
            raise TasseoError(f"{jdk.javac} cannot compile the idioms:\n{done.stderr}")
        with zipfile.ZipFile(jar, "w") as archive:
            for path in sorted(jar.parent.glob("*.class")):
                archive.write(path, path.name)

    return cached(cache_dir("jvm") / f"idioms-{digest(*_source(tables))}.jar", build)


def _source(tables: dict[str, str]) -> Iterator[str]:
    yield from (f"import java.{package}.*;" for package in _PACKAGES)
    yield "public class Idioms {"
    for table, text in tables.items():
        for number, line in enumerate(text.splitlines(), start=1):
            if idiom := _LINE.fullmatch(line):
                yield _class(f"{table}{number}", idiom)
    yield "}"


def _class(name: str, idiom: re.Match[str]) -> str:
    arguments = "".join(
        f"{type_} {parameter} = ({type_}) $[{index}]; "
        for index, (type_, parameter) in enumerate(PARAMETER.findall(idiom["parameters"]))
    )
    # The code may end in a comment, so its semicolon has a line of its own.
    return (
        f"public static class {name}<E, K, V, C extends Comparable<? super C>> "
        "implements Function<Object[], Object> { public Object apply(Object[] $) { "
        f"{arguments}{idiom['result']} $result = {idiom['code']}\n; return $result; }} }}"
    )
