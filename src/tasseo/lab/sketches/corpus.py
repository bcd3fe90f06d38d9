"""The Idioms data set: which members, constants and idioms people's short methods use."""

import logging
import re
import zipfile
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.java.model import UNKNOWN, Block, Evaluate, Expr, If, Loop, Method, Statement, Type
from tasseo.java.program import read_unit
from tasseo.java.source import Source, as_parsed, find_sources
from tasseo.java.syntax import text_of
from tasseo.lab.sketches.datasets import read_lines, work_folder
from tasseo.lab.sketches.idioms import Idioms, idioms_in
from tasseo.lab.sketches.patterns import Pattern, patterns_in
from tasseo.lab.sketches.purity import CONTAINERS, PACKAGES, VALUES, is_member, owner_of
from tasseo.lab.sketches.tasks import corpus_methods
from tasseo.lab.sketches.trials import HeldOut, problems_in
from tasseo.sketches.hints import example_hints
from tasseo.sketches.members import ANY, ELEMENT, Call
from tasseo.sketches.signature import parse_signature
from tasseo.synthesis.task import Case, read_tasks

logger = logging.getLogger(__name__)

CORPUS = "idioms.jsonl"

# A longer body does several things, of which its name tells one.
MAX_BODY_CHARACTERS = 900

# Reading a method costs far more than finding it, so patterns choose what to read: the methods of
# plain values, and any others that use a library rich in idioms. They miss a few, such as a method
# on one line.
_TYPE = rf"(?:{'|'.join(sorted(VALUES | CONTAINERS))})\b(?:<[^()\n=;]*>)?(?:\[\])*"
_PARAMETER = rf"\s*(?:(?:@\w+|final) )*{_TYPE}(?:\.\.\.)? \w+\s*"
_HEADER = re.compile(
    r"\n([ \t]++)(?:(?:public|protected|private|static|final) )*+"
    r"(?!new |else |return |record )"
    r"((?:<[^()\n]*> )?\w+(?:<[^()\n=;]*>)?(?:\[\])* \w+ ?\([^(){};]*\)[^{;()]*\{)"
)
_OF_VALUES = re.compile(
    rf"(?:<[^()]*> )?(?:{_TYPE}|[A-Z]) \w+ ?\({_PARAMETER}(?:,{_PARAMETER}){{0,3}}\)"
)
_COMPUTES = re.compile(r"\.\w+\(| [-+*/%&|^] |<<|>>")
_RICH = re.compile(
    r"[sS]tream[(.]|\.chars\(|BigDecimal|RoundingMode|Local(Date|Time)|ChronoUnit|Duration\.between"
    r"|\.(replaceAll|replaceFirst|matches|matcher|split)\("
)
_IMPORT = re.compile(r"\nimport (?:static )?java\.[\w.*]+;")
_IMPORTS = "".join(f"import java.{package}.*;" for package in PACKAGES)
_CONSTANT = re.compile(r"static final ((?:String|int|long|char|double|Pattern) (\w+) =[^\n]*;)")
_COMMENT = re.compile(r"\n\s*//[^\n]*")
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"})


class Usage(BaseModel, frozen=True):
    """What one method uses."""

    version: Literal[1] = 1
    project: str
    header: str | None
    """None unless it takes and returns only values of the JDK, as the method of a task does."""
    components: tuple[str, ...]
    """By the keys of a guide's costs."""
    calls: tuple[Call, ...]
    idioms: Idioms
    patterns: tuple[Pattern, ...] = ()
    facts: tuple[str, ...] | None = None
    """What its examples show, if it came with any. Such a method trains only the member model."""


def build_idiom_set(
    projects: Sequence[Path],
    folder: Path | None = None,
    exemplified: Sequence[Path] = (),
    hold_out: Sequence[Path] = (),
) -> list[Usage]:
    """Writes the Idioms set. A project is a folder of Java sources, or a jar or zip of them.

    A method that was copied from one project to another counts for the first. `exemplified` has
    methods that come with examples: `.jsonl.xz` corpora, or tasks that have a `reference`. Of
    those, any with the name or the published problem of a task in `hold_out` is left out.
    """
    for project in projects:
        if not (project.is_dir() or zipfile.is_zipfile(project)):
            raise TasseoError(f"{project} is not a folder, a jar or a zip file.")
    usages: list[Usage] = []
    seen: set[str] = set()
    for project in projects:
        name, before = project.resolve().name.removesuffix("-sources.jar"), len(usages)
        for text in _texts_in(project):
            usages += (usage for each in _methods_in(text, seen) if (usage := _usage(name, each)))
        logger.info("%s: %d methods", name, len(usages) - before)
    held, problems = HeldOut(hold_out).names, problems_in(hold_out)
    for source in exemplified:
        for code, cases in _exemplified_in(source, problems):
            methods = _read(f"{_IMPORTS} class C {{ {code} }}")
            usage = next((_usage(source.name, each) for each in methods), None)
            if usage and usage.header and parse_signature(usage.header).name.lower() not in held:
                usages.append(usage.model_copy(update={"facts": tuple(example_hints(cases))}))
    if not usages:
        raise TasseoError("Found no short method that takes and returns values of the JDK.")
    save(work_folder(folder) / CORPUS, "".join(f"{each.model_dump_json()}\n" for each in usages))
    return usages


def read_idiom_set(folder: Path) -> list[Usage]:
    return read_lines(folder / CORPUS, Usage, "idioms")


def _exemplified_in(source: Path, problems: set[str]) -> Iterator[tuple[str, Sequence[Case]]]:
    """Each method's code, and its examples."""
    if source.name.endswith(".jsonl.xz"):
        yield from ((text_of(each.node), each.cases) for each in corpus_methods(source, problems))
    else:
        yield from ((task.reference, task.examples) for task in read_tasks(source))


def _texts_in(project: Path) -> Iterator[str]:
    if project.is_dir():
        yield from (_decoded(Path(path).read_bytes()) for path in find_sources(project))
        return
    try:
        with zipfile.ZipFile(project) as archive:
            names = sorted(name for name in archive.namelist() if name.endswith(".java"))
            yield from (_decoded(archive.read(name)) for name in names)
    except (zipfile.BadZipFile, zlib.error):
        raise TasseoError(f"{project} is damaged.") from None


def _decoded(saved: bytes) -> str:
    """Other charsets differ from UTF-8 only in letters that no shared idiom has."""
    is_wide = saved.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return as_parsed(saved.decode("utf-16" if is_wide else "utf-8", errors="replace"))


def _methods_in(text: str, seen: set[str]) -> Iterator[Method]:
    """A file's short methods, read apart from the rest, with the constants that they name."""
    methods = []
    for header in _HEADER.finditer(text):
        end = text.find(f"\n{header[1]}}}", header.end(), header.end() + MAX_BODY_CHARACTERS)
        body = _COMMENT.sub("", text[header.end() : end]) if end >= 0 else ""
        if not (_COMPUTES if _OF_VALUES.match(header[2]) else _RICH).search(body):
            continue
        if (key := re.sub(r"\s+|final ", "", header[2] + body)) not in seen:
            seen.add(key)
            methods.append((header[2], body))
    if not methods:
        return
    constants = _CONSTANT.findall(text)
    code = "".join(_IMPORT.findall(text)) + "\nclass C {\n"
    for header_text, body in methods:
        named = "".join(f"final {line}\n" for line, name in constants if name in body)
        code += f"static {header_text}\n{named}{body}\n}}\n"
    yield from _read(code + "}")


def _read(code: str) -> Iterator[Method]:
    try:
        unit = read_unit(Source("C.java", code))
    except TasseoError:
        return
    yield from (each for each in unit.methods if each.kind == "method" and each.body)


def _usage(project: str, method: Method) -> Usage | None:
    components = {key for each in method.expressions if (key := _component(each))}
    statements = set(_evaluated(method.body))
    calls = {call for each in method.expressions if (call := _call(each, each in statements))}
    if not calls and not components & _ARITHMETIC:
        return None
    parameters = ", ".join(f"{each.type} {each.name}" for each in method.parameters)
    header = f"{method.result} {method.name}({parameters})"
    return Usage(
        project=project,
        header=header if _OF_VALUES.match(header) and "?" not in header else None,
        components=tuple(sorted(components)),
        calls=tuple(sorted(calls)),
        idioms=idioms_in(method),
        patterns=patterns_in(method),
    )


def _component(expression: Expr) -> str | None:
    op, value = expression.op.removesuffix("="), expression.value
    if value is not None and not isinstance(value, bool):
        shown = chr(int(value)) if expression.type.name == "char" else str(value)
        is_short = len(shown) <= (2 if isinstance(value, str) else 7)
        return f"literal:{shown}" if is_short and shown.isprintable() else None
    if op == "new" and owner_of(expression.type):
        return f"new {expression.type.name}"
    if op in ("call", "unknown") and expression.operands and is_member(expression.name):
        holder = expression.receiver or expression.args[0]
        is_of_jdk = owner_of(holder.type) or holder.type == UNKNOWN
        return expression.name if is_of_jdk and (op == "unknown" or expression.receiver) else None
    return op if op in _ARITHMETIC else None


def _call(expression: Expr, is_statement: bool) -> Call | None:
    receiver, member = expression.receiver, expression.library
    owner = owner_of(receiver.type) if receiver else None
    if expression.op != "call" or not (owner and member):
        return None

    def name_of(declared: Type, actual: Type) -> str:
        if declared.variable and not declared.dimensions:
            return ELEMENT if declared.variable.name in "EV" else ANY
        if declared.name == "Object" and not declared.dimensions:
            return ELEMENT if owner in ("List", "Set", "Collection") else ANY
        is_known = actual != UNKNOWN and not (actual.is_unseen or actual.variable)
        best = actual.unboxed if is_known and actual.name != "null" else declared
        return best.name + "[]" * best.dimensions

    if len(member.parameters) != len(expression.args):
        return None
    pairs = zip(member.parameters, expression.args, strict=True)
    arguments = tuple(name_of(parameter.type, arg.type) for parameter, arg in pairs)
    result = "void" if is_statement else name_of(member.result, expression.type)
    return Call(owner, member.is_static, expression.name, arguments, result)


def _evaluated(statement: Statement | None) -> Iterator[Expr]:
    """The expressions that stand as statements, in blocks, branches and loops."""
    match statement:
        case Evaluate(expression=expression):
            yield expression
        case Block(statements=statements):
            for each in statements:
                yield from _evaluated(each)
        case If(then=then, otherwise=otherwise):
            yield from _evaluated(then)
            yield from _evaluated(otherwise)
        case Loop(body=body):
            yield from _evaluated(body)
