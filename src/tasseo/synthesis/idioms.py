"""Compiling the tables of idioms, whose format is at the top of `jvm/search/idioms.txt`."""

import re
import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tasseo.cache import cache_dir, cached
from tasseo.errors import TasseoError
from tasseo.runtime.jdk import JVM_SOURCES, OLDEST_VERSION, QUICK_START, Jdk, digest

TABLES = ("idioms", "procedures", "puzzles", "mined")

_IDIOM = re.compile(
    r"^\d+ (?P<result>[^(\n]+) (?P<name>\w*)\((?P<parameters>[^)\n]+)\)"
    r"(?:: (?P<code>.+)| \{.*\n(?P<body>(?: .*\n)+)\})",
    re.MULTILINE,
)
_LOOP = re.compile(r"^ *(?:for|while|do) .*\{$", re.MULTILINE)
_LENGTH = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]")
_NEW_ARRAY = re.compile(rf"new \w+(?:{_LENGTH.pattern})+")
PARAMETER = re.compile(r"(\S.*?) (\w+)(?:, (?![^<]*>)|$)")  # its type and its name
_PACKAGES = (
    *("util", "util.function", "util.regex", "util.stream", "math", "text", "net"),
    *("time", "time.format", "time.temporal", "nio", "nio.charset"),
)

# The search calls a procedure with made-up arguments, on which it might never end.
_METER = """static class Meter {
    long[] left;
    void $spend(long turns) { if ((left[0] -= turns) < 0) throw new IllegalStateException(); }
    int $length(int length, int dimensions) {
        $spend((long) Math.pow(Math.max(0, length), dimensions) / 4);
        return length;
    }
}"""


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

    version = digest(Path(__file__).read_bytes(), *tables.values())
    return cached(cache_dir("jvm") / f"idioms-{version}.jar", build)


def _source(tables: dict[str, str]) -> Iterator[str]:
    yield from (f"import java.{package}.*;" for package in _PACKAGES)
    yield f"public class Idioms {{ {_METER}"
    for table, text in tables.items():
        for idiom in _IDIOM.finditer(text):
            number = text.count("\n", 0, idiom.start()) + 1
            yield _class(f"{table}{number}", idiom)
    yield "}"


def _class(name: str, idiom: re.Match[str]) -> str:
    result, parameters = idiom["result"], idiom["parameters"]
    types = [type_ for type_, _ in PARAMETER.findall(parameters)]
    arguments = ", ".join(f"({type_}) $[{index}]" for index, type_ in enumerate(types))
    if idiom["body"]:
        call = f"var own = new {name}<E, K, V, C>(); own.left = (long[]) $[{len(types)}]; "
        call += f"return own.{idiom['name']}({arguments});"
        method = f"{idiom['name']}({parameters}) {{ $spend(10);\n{_metered(idiom['body'])}}}"
    else:
        call = f"return value({arguments});"
        # The code may end in a comment, so its semicolon has a line of its own.
        method = f"value({parameters}) {{ return {idiom['code']}\n; }}"
    return (
        f"public static class {name}<E, K, V, C extends Comparable<? super C>> extends Meter "
        "implements Function<Object[], Object> { "
        f"public Object apply(Object[] $) {{ {call} }} {result} {method} }}"
    )


def _metered(body: str) -> str:
    """The same statements, paying for each turn of a loop and for the size of each new array."""

    def paid(creation: re.Match[str]) -> str:
        dimensions = len(_LENGTH.findall(creation[0]))
        return _LENGTH.sub(rf"[$length(\1, {dimensions})]", creation[0])

    return _LOOP.sub(r"\g<0> $spend(1);", _NEW_ARRAY.sub(paid, body))
