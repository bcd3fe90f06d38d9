"""Choosing and pricing the idioms that several projects share, as a table for the search."""

import math
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.java.type_names import PRIMITIVES
from tasseo.lab.sketches.corpus import Usage
from tasseo.lab.sketches.patterns import INDENT
from tasseo.lab.sketches.purity import PACKAGES
from tasseo.runtime.jdk import JVM_SOURCES, OLDEST_VERSION, QUICK_START, find_jdk
from tasseo.sketches.hints import stems_of
from tasseo.sketches.signature import parse_signature
from tasseo.synthesis.idioms import PARAMETER

# An idiom is in this many projects. Two are enough if some method returns it as its result.
MIN_PROJECTS = 3

# A statement pattern is in this many projects, whose authors need not agree on names or layout.
MIN_PATTERN_PROJECTS = 2

# The search tries each idiom on every task that has its types.
MAX_IDIOMS = 300
MAX_PATTERNS = 100

# A cheaper line would enter every bank of the search, and crowd out its everyday components.
CHEAPEST, DEAREST = 9, 13
DEAREST_PATTERN = 14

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
_UNWANTED_TYPES = re.compile(
    r"(^|[(]|, )(float|short|Boolean|Byte|Character|Double|Float|Integer|Long|Short)(\[\])* .*\): "
    r"|^byte "
)
_UNWANTED = re.compile(rf"{_UNWANTED_TYPES.pattern}|\bnull\b|new StringBuilder\(\w\)(?!\.reverse)")

# Words of a method's name that cannot be a name by themselves.
_KEYWORDS = PRIMITIVES | {"break", "case", "class", "default", "final", "new", "null", "try"}

# A made-up regular expression may never finish matching.
_OPEN_REGEX = re.compile(
    r'(compile|matches|split|replaceAll|replaceFirst)\((?!\)|"(\\.|[^"\\])*"[,)]|Pattern\.quote)'
)

# How a variable, written as $, may be used, and the names to give it then.
_ROLES = {
    r"for \(int $ =": "i j k",
    r" $ : ": "item element",
    r"return $[;.]": "result",
    r"[\]>] $\b": "values others more",
    r"String $\b": "text other more",
    "": "value other more last",
}

_PREAMBLE = """\
# Idioms that several projects share, in the formats of idioms.txt and procedures.txt.
# `tasseo train idioms` wrote this file from {methods:,} methods of {projects} projects, which the
# sketch model's card lists.
# The comment above a group of lines counts the projects that have each of them.
"""


_Statements = tuple[str, tuple[str, ...]]  # a pattern's header and lines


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
    return text + "".join(_procedures(usages, users))


def _procedures(usages: Sequence[Usage], users: dict[str, set[str]]) -> Iterator[str]:
    """The statement patterns that several projects share, under the names that most authors use."""
    tallies: defaultdict[_Statements, _Tally] = defaultdict(_Tally)
    votes: defaultdict[_Statements, Counter[tuple[str, str]]] = defaultdict(Counter)
    for each in usages:
        name = parse_signature(each.header).name if each.header else ""
        for header, lines, names in each.patterns:
            tally = tallies[header, lines]
            votes[header, lines].update(() if each.project in tally.projects else names)
            tally.projects.add(each.project)
            for word in _words(name):
                tally.words[word].add(each.project)
    shared = {
        f"{header}: {' '.join(lines)}": (header, lines)
        for (header, lines), tally in sorted(tallies.items())
        if len(tally.projects) >= MIN_PATTERN_PROJECTS
        if not _UNWANTED_TYPES.search(f"{header}: ") and not _OPEN_REGEX.search("".join(lines))
    }
    valid = [shared[one] for one in _compiling(shared)]
    for header, lines in sorted(valid, key=lambda one: -len(tallies[one].projects))[:MAX_PATTERNS]:
        tally = tallies[header, lines]
        words = _suggestive(tally, users)
        cost = max(CHEAPEST, DEAREST_PATTERN - round(math.log2(len(tally.projects))))
        name = words[0] if words and words[0].isalpha() and words[0] not in _KEYWORDS else "compute"
        heading = f"{cost} {header.replace(' (', f' {name}(')} {{"
        body = "".join(f"{INDENT}{line}\n" for line in lines)
        chosen = _elected(votes[header, lines], heading + body)
        comment = f" // {' '.join(words)}" if words else ""
        yield f"\n# {len(tally.projects)} projects\n"
        yield f"{_renamed(heading, chosen)}{comment}\n{_renamed(body, chosen)}}}\n"


def _elected(votes: Counter[tuple[str, str]], code: str) -> dict[str, str]:
    """For each variable, a name that two authors gave it, or else a plain one for its role."""
    names: dict[str, str] = {}
    for slot in sorted({slot for slot, _ in votes}):
        agreed = [name for (own, name), count in votes.most_common() if own == slot and count > 1]
        plain = next(n for role, n in _ROLES.items() if re.search(role.replace("$", slot), code))
        choices = (*agreed, *plain.split(), slot)
        names[slot] = next(name for name in choices if name not in (*names.values(), *"exyz"))
    return names


def _renamed(code: str, names: dict[str, str]) -> str:
    return _TOKEN.sub(lambda token: names.get(token[0], token[0]), code)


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


def _as_statements(code: str) -> str:
    return code if code.endswith((";", "}")) else f"return {code};"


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
                f"{result} m{number}({parameters}) {{ {_as_statements(code)} }}"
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
