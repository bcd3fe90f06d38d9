"""Compares the front end with javac: each expression's type, each call's target, each constant."""

import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from unittest.mock import patch

from tasseo.java.expressions import ExpressionReader
from tasseo.java.members import is_abstract
from tasseo.java.subtypes import class_of, erased


def ask_javac(java, sources, folder, classpath=""):
    """The listing of `ListAttributes.java`. The sources must have LF line ends, and compile."""
    (folder / "sources.txt").write_text("\n".join(map(str, sources)), "utf-8")
    flags = ["-Xmx900m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
    flags += ["--add-opens", "jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED"]
    program = Path(__file__).with_name("ListAttributes.java")
    command = [java, *flags, program, folder / "sources.txt", classpath or folder]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and " error: " not in done.stderr, done.stderr[:3000]
    return done.stdout


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)  # by subject and verdict
    cases: dict = field(default_factory=lambda: defaultdict(list))  # those that do not agree

    def add(self, subject, is_known, is_right, describe):
        verdict = "unknown" if not is_known else "agree" if is_right else "DISAGREE"
        self.counts[subject, verdict] += 1
        if verdict != "agree":
            self.cases[subject, verdict].append(describe())

    def listed(self, wanted):
        return [
            each for (_, verdict), some in self.cases.items() if verdict == wanted for each in some
        ]


def compare(program, answers, tally=None):
    tally, readings = tally or Tally(), defaultdict(list)
    read = ExpressionReader._read

    def recorded(reader, node, *rest):
        found = read(reader, node, *rest)
        readings[reader.unit].append((node, found, reader.method))
        return found

    qualified, chaining = ExpressionReader._qualifier, ExpressionReader.chaining

    def recorded_qualifier(reader, node):
        found = qualified(reader, node)
        readings[reader.unit].append((node, found, reader.method))
        return found

    def recorded_chaining(reader, name, outer, node):
        found = chaining(reader, name, outer, node)
        readings[reader.unit].append((node, found, reader.method))
        return found

    hooks = {"_read": recorded, "_qualifier": recorded_qualifier, "chaining": recorded_chaining}
    with patch.multiple(ExpressionReader, **hooks):
        units = list(program.units())
    for unit in units:
        assert not unit.error_lines, unit.source.path
        data, seen = unit.source.text.encode(), set()
        # javac counts UTF-16 code units, and the parser bytes.
        units_before = [0, *accumulate((b & 0xC0 != 0x80) + (b >= 0xF0) for b in data)]
        for node, expression, method in readings[unit]:
            end = node.end_byte - (node.type == "explicit_constructor_invocation")
            if data[node.start_byte : node.end_byte] != node.text or not method.name:
                continue  # parsed again, for its grouping or as a constant
            span = units_before[node.start_byte], units_before[end]
            answer = answers[unit.source.path].get(span)
            if answer and span not in seen and node.type != "parenthesized_expression":
                seen.add(span)
                where = f"{unit.source.path}:{node.start_point[0] + 1}"
                _judge(expression, method, answer, tally, where, node)
    return tally


def parse_listing(listing):
    found = defaultdict(dict)
    for line in listing.splitlines():
        if "\t" not in line:
            answers = found[line]
        else:
            start, end, *answer = line.split("\t")
            answers[int(start), int(end)] = answer
    return found


def _judge(expression, method, answer, tally, where, node):
    types, target, constant = answer

    def add(subject, is_known, ours, is_right, theirs):
        def describe():
            return f"{where}: {node.text.decode()[:80]!r} {subject} {ours}, to javac {theirs}"

        # A reading in doubt may be wrong, and nothing is proved from it.
        tally.add(subject, is_known and (is_right or not method.doubt), is_right, describe)

    if expression.op == "class" or node.type == "super" or not types:
        return
    name = _type_name(expression.type)
    if expression.op in ("lambda", "switch"):
        return  # javac gives it the type that its context wants
    is_known = name.rstrip("[]") != "?"
    is_right = any(_is_spelled(name, each) for each in types.split())
    add("type", is_known, name, is_right, types)
    if expression.op in ("call", "new") and target != "anonymous":
        callee = expression.method or expression.library
        if callee is not None:
            add("call", True, _method_name(callee), _is_method(callee, target), target)
        else:
            add("call", False, "?", False, target)
    elif expression.op in ("field", "local") and target:
        variable = expression.variable
        owner = variable and variable.owner
        ours = f"{_class_name(owner)}.{variable.name}" if owner else "local"
        add("variable", variable is not None, ours, ours == target, target)
    if constant or expression.value is not None:
        ours = _spelled(expression.value)
        is_known = expression.value is not None or not expression.may_be_constant
        add("constant", is_known, ours, ours == _normal(constant), constant)


def _class_name(class_):
    return f"local:{class_.name}" if class_.is_local else class_.binary_name


def _type_name(type_):
    type_ = erased(type_)
    class_ = class_of(replace(type_, dimensions=0))
    name = _class_name(class_) if class_ else "*" * type_.is_unseen + type_.name
    return name + "[]" * type_.dimensions


def _is_spelled(ours, theirs):
    """A class out of view is known by as much of its name as the file has."""
    if ours.startswith("*"):
        return f".{theirs.replace('$', '.')}".endswith(f".{ours[1:]}")
    return ours == theirs


def _method_name(method):
    name = "<init>" if method.kind == "constructor" else method.name
    types = ",".join(_type_name(each.type) for each in method.parameters)
    return f"{_class_name(method.owner)}.{name}({types})"


def _is_method(method, theirs):
    one, other = (each[:-1].replace("(", ",").split(",") for each in (_method_name(method), theirs))
    # Among abstract methods of one signature, javac's choice is arbitrary (JLS 15.12.2.5).
    if is_abstract(method):
        one[0], other[0] = one[0].rpartition(".")[2], other[0].rpartition(".")[2]
    return len(one) == len(other) and all(map(_is_spelled, one, other))


def _spelled(value):
    if isinstance(value, str):
        return '"' + " ".join(str(ord(unit)) for unit in value)
    return "" if value is None else value.hex() if isinstance(value, float) else str(int(value))


def _normal(constant):
    is_real = not constant.startswith('"') and any(each in constant for each in "xNI")
    return float.fromhex(constant).hex() if is_real else constant
