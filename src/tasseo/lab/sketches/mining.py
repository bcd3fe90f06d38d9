"""Choosing and pricing the idioms that several projects share, as a table for the search."""

import math
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.lab.sketches.corpus import Usage
from tasseo.lab.sketches.purity import PACKAGES
from tasseo.runtime.jdk import JVM_SOURCES, OLDEST_VERSION, QUICK_START, find_jdk
from tasseo.sketches.hints import stems_of
from tasseo.sketches.signature import parse_signature
from tasseo.synthesis.idioms import PARAMETER

# An idiom is in this many projects. Two are enough if some method returns it as its result.
MIN_PROJECTS = 3

# The search tries each idiom on every task that has its types.
MAX_IDIOMS = 300

# A cheaper line would enter every bank of the search, and crowd out its everyday components.
CHEAPEST, DEAREST = 9, 13

# A word suggests an idiom if this many of the projects that use the word put the two together.
MIN_WORD_PROJECTS = 2
MIN_WORD_SHARE = 0.08
MAX_WORDS = 4

_FILLERS = frozenset(
    {
        *("and", "are", "array", "calculate", "char", "check", "compute", "convert", "create"),
        *("find", "for", "from", "get", "has", "int", "java", "list", "make", "name", "str"),
        *("stream", "string", "the", "using", "value", "with"),
    }
)
_TOKEN = re.compile(r"\"(?:\\.|[^\"\\])*\"|'(?:\\.|[^'\\])*'|[.:]?\w+|\S")

# The search has no use for these types, and has its own tests for null. A builder that is not
# reversed is filled by statements that an idiom leaves out.
_UNWANTED = re.compile(
    r"(^|[(]|, )(float|short|Boolean|Byte|Character|Double|Float|Integer|Long|Short)(\[\])* .*\): "
    r"|^byte |\bnull\b|new StringBuilder\(\w\)(?!\.reverse)"
)

# A made-up regular expression may never finish matching.
_OPEN_REGEX = re.compile(
    r'(compile|matches|split|replaceAll|replaceFirst)\((?!\)|"(\\.|[^"\\])*"[,)]|Pattern\.quote)'
)

_PREAMBLE = """\
# Idioms that several projects share, in the format of idioms.txt. `tasseo train idioms` wrote this
# file from {methods:,} methods of {projects} projects, which the sketch model's card lists.
# The comment above a group of lines counts the projects that have each of them.
"""


@dataclass
class _Tally:
    projects: set[str] = field(default_factory=set)
    returning: set[str] = field(default_factory=set)
    words: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def idiom_table(usages: Sequence[Usage]) -> str:
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    users: defaultdict[str, set[str]] = defaultdict(set)  # the projects that use each word
    subjects: Counter[str] = Counter()  # the methods with an idiom about each type
    for each in usages:
        words = _words(parse_signature(each.header).name) if each.header else []
        subjects.update(set(map(_subject, each.idioms.computed)))
        for word in words:
            users[word].add(each.project)
        for idiom in _with_generic(each.idioms.computed):
            tallies[idiom].projects.add(each.project)
            for word in words:
                tallies[idiom].words[word].add(each.project)
        for idiom in _with_generic(each.idioms.returned):
            tallies[idiom].returning.add(each.project)

    known = _known_to_the_search()
    shared = [
        idiom
        for idiom, tally in sorted(tallies.items())
        if len(tally.projects) >= MIN_PROJECTS - bool(tally.returning)
        if _is_worth_a_line(idiom, tally) and _shape(*_parts(idiom)[1:]) not in known
    ]
    shared.sort(key=lambda one: -len(tallies[one].projects) - 2 * len(tallies[one].returning))
    groups = defaultdict(list)
    valid = _compiling(shared)
    most_general = [one for one in valid if one == _generic(one) or _generic(one) not in valid]
    for idiom in most_general[:MAX_IDIOMS]:
        tally = tallies[idiom]
        bits = round(math.log2(subjects[_subject(idiom)] / len(tally.projects)))
        words = _suggestive(tally, users)
        line = f"{min(max(bits + 1, CHEAPEST), DEAREST)} {idiom}"
        groups[len(tally.projects)].append(f"{line} // {' '.join(words)}" if words else line)
    text = _PREAMBLE.format(methods=len(usages), projects=len({each.project for each in usages}))
    for count in sorted(groups, reverse=True):
        text += f"\n# {count} projects\n" + "".join(f"{line}\n" for line in groups[count])
    return text


def _words(name: str) -> list[str]:
    """The search matches a word by its start, so `entries` must not become `entrie`."""
    return [re.sub("(?<=..)ie$|(?<=ch)e$", "", stem) for stem in stems_of(name)]


def _parts(idiom: str) -> tuple[str, str, str]:
    """The result, the parameters and the code."""
    header, _, code = idiom.partition("): ")
    result, _, parameters = header.partition(" (")
    return result, parameters, code


def _generic(idiom: str) -> str:
    """The same, for lists and sets of any one type. It need not compile."""
    header, colon, code = idiom.partition("): ")
    return re.sub(r"(List|Set|Collection)<\w+>", r"\1<E>", header) + colon + code


def _with_generic(idioms: Sequence[str]) -> set[str]:
    return {*idioms, *map(_generic, idioms)}


def _subject(idiom: str) -> str:
    return re.split("[ <]", _parts(idiom)[1])[0]


def _is_worth_a_line(idiom: str, tally: _Tally) -> bool:
    """The search finds a lone call, or plain arithmetic, as quickly by itself."""
    result, parameters, code = _parts(idiom)
    if _UNWANTED.search(idiom) or _OPEN_REGEX.search(code):
        return False
    if set(re.findall(r"\b[EKV]\b", result)) - set(parameters):
        return False
    tokens = _TOKEN.findall(code)
    calls = len(re.findall(r"\w\(|::", code))
    operators = len(re.findall(r" [-+*/%&|^<>=!?]+ ", code))
    has_constant = any(re.match(r"['\"]..+.|\d\d|\.[A-Z_]{2}", token) for token in tokens)
    if not calls:
        is_plain = "?" in tokens or not any(token[0].isdigit() for token in tokens)
        return operators >= 2 and not is_plain and len(tally.returning) > 1
    # Two calls on either side of an operator are no chain: the search finds each by itself.
    is_chain = calls >= 2 and not re.fullmatch(r"[\w.]+\(\) \S+ [\w.]+\(\)", code)
    return is_chain or (bool(tally.returning) and (has_constant or operators >= 2))


def _suggestive(tally: _Tally, users: dict[str, set[str]]) -> list[str]:
    shares = {
        word: len(projects) ** 2 / len(users[word])
        for word, projects in sorted(tally.words.items())
        if len(word) > 2 and word not in _FILLERS
        if len(projects) >= max(MIN_WORD_PROJECTS, MIN_WORD_SHARE * len(users[word]))
    }
    return sorted(shares, key=lambda word: -shares[word])[:MAX_WORDS]


def _shape(parameters: str, code: str) -> tuple[str, ...]:
    """Code with its parameters numbered as they occur, so that their names do not matter."""
    names = {name for _, name in PARAMETER.findall(parameters)}
    numbers: dict[str, str] = {}
    tokens = _TOKEN.findall(code.partition(" // ")[0])
    return tuple(numbers.setdefault(t, f"${len(numbers)}") if t in names else t for t in tokens)


def _known_to_the_search() -> set[tuple[str, ...]]:
    tables = (JVM_SOURCES / "search" / name for name in ("components.txt", "idioms.txt"))
    line = re.compile(r"^\d+ (?:.*? \()?([^:(]+?)\)?: (.+)", re.MULTILINE)
    return {_shape(*each) for table in tables for each in line.findall(table.read_text("utf-8"))}


def _compiling(idioms: Iterable[str]) -> list[str]:
    """Those that javac accepts. The types inside a lambda are not known until it has seen them."""
    kept = list(idioms)
    opening = "".join(f"import java.{package}.*; " for package in PACKAGES) + "class I<E, K, V> {"
    command = [str(find_jdk().javac), *(f"-J{flag}" for flag in QUICK_START), "-J-Xmx512m"]
    command += ["--release", str(OLDEST_VERSION), "-encoding", "UTF-8", "-proc:none"]
    command += ["-Xmaxerrs", "99999", "-Xmaxwarns", "99999", "-Xlint:deprecation,unchecked"]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "I.java")
        while True:
            methods = (
                f"{result} m{number}({parameters}) {{ return {code}; }}"
                for number, (result, parameters, code) in enumerate(map(_parts, kept))
            )
            source.write_text("\n".join([opening, *methods, "}"]), "utf-8")
            done = subprocess.run([*command, source], capture_output=True, errors="replace")
            faulty = {int(line) - 2 for line in re.findall(r"I\.java:(\d+): ", done.stderr)}
            if done.returncode and faulty.isdisjoint(range(len(kept))):
                raise TasseoError(f"javac cannot compile the idioms:\n{done.stderr}")
            kept = [idiom for number, idiom in enumerate(kept) if number not in faulty]
            if not done.returncode:
                return kept
