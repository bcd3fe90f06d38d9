"""Each row of `jdk.txt` against the real JDK: its types by reflection, its clauses by calls."""

import re
import subprocess
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest
from java.javac import modern_jdk

from tasseo.java import library
from tasseo.java.library import CLASSES
from tasseo.java.model import Type
from tasseo.java.type_names import BOXES, PRIMITIVES
from tasseo.runtime.jdk import find_jdk

PROBE = Path(__file__).with_name("JdkProbe.java")
MADE = {*PRIMITIVES, "Object", "String", "CharSequence", "StringBuffer"}
NARROWER = {"Object": "int[]", "CharSequence": "String", "CharSequence[]": "String[]"}
IMPORTS = "import java.io.*; import java.util.*; import java.util.concurrent.*;"


class RealJdk:
    def __init__(self, jdk, folder):
        self.jdk, self.folder = jdk, folder
        self.compile(PROBE)
        self.facts = defaultdict(lambda: defaultdict(list))
        names = [f"{each.package}.{each.name}" for each in CLASSES.values()]
        for line in self.run("JdkProbe", *names).splitlines():
            kind, owner, *rest = line.split()
            self.facts[kind][owner].append(rest)

    def compile(self, source):
        options = ["-J-Xmx512m", "-J-XX:TieredStopAtLevel=1", "-nowarn", "-cp", ".", "-d", "."]
        self.call(self.jdk.javac, *options, source)

    def run(self, *arguments):
        return self.call(self.jdk.java, "-Xmx256m", "-XX:TieredStopAtLevel=1", *arguments)

    def call(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr[:3000]
        return done.stdout

    def matches(self):
        """Each real method that has a row: its class, its result, its parameters, and the row."""
        for owner, methods in self.facts["method"].items():
            for name, is_static, result, *parameters in methods:
                narrower = [NARROWER.get(each, each) for each in parameters]
                seen = set()
                for spelled in (parameters, narrower):
                    types = [Type(t.rstrip("[]"), dimensions=t.count("[")) for t in spelled]
                    for row in set(library.overloads(Type(owner), name, types)) - seen:
                        assert row.is_static == (is_static == "true"), row
                        seen.add(row)
                        yield owner, result, spelled, row


@pytest.fixture(scope="module", params=["default", "modern"])
def real(request, tmp_path_factory):
    jdk = find_jdk() if request.param == "default" else modern_jdk()
    return RealJdk(jdk, tmp_path_factory.mktemp("jdk"))


def test_classes_are_as_listed(real):
    for name, class_ in CLASSES.items():
        (modifiers,) = real.facts["class"][name]
        assert "final" in modifiers or not {"value", "holder"} & class_.traits, name
        above = {each for (each,) in real.facts["extends"][name]}
        assert above >= set(library.ancestry(name)), name


def test_every_overload_has_the_result_of_its_row(real):
    matched = set()
    for owner, result, parameters, row in real.matches():
        matched.add(row)
        listed = row.result.removesuffix("?").partition("<")[0].rpartition(".")[2]
        is_variable = listed in ("A", "T", "E", "K", "V")
        assert is_variable or listed == result, (owner, row, parameters)
    rows = {row for each in CLASSES.values() for rows in each.methods.values() for row in rows}
    later = {row for row in rows if int(row.clauses.get("since", [0])[0]) > real.jdk.version}
    assert rows - later - matched == set()


def trial(owner, result, parameters, row):
    """Java that calls the method once, and throws if a clause is false."""
    names = (
        row.parameter_names if not row.is_variadic else [f"p{n}" for n in range(len(parameters))]
    )
    result = parameters[0] if row.result == "A" else result
    holders = ["self", *names]
    written = holders[row.writes] if row.writes is not None else None
    lines = [
        f"{t} {n} = ({t}) argument({t}.class);" for t, n in zip(parameters, names, strict=True)
    ]
    lines.append(
        "Object self = null;" if row.is_static else f"var self = ({owner}) make({owner}.class);"
    )
    lines += [f"var {each}Before = items({each});" for each in holders]
    is_map = "Map" in library.ancestry(owner) and written == "self"
    copy = "new HashMap<Object, Object>(self)" if is_map else f"copy({written or 'null'})"
    lines.append(f"var old = {copy};")
    expected = "".join(f"({when}) ? {thrown}.class : " for thrown, when in row.throws)
    lines.append(f"Class<?> expected = {expected}null;")
    call = f"{owner if row.is_static else 'self'}.{row.name}({', '.join(names)})"
    lines.append("" if result == "void" else f"{result} got;")
    lines.append(
        f"try {{ {'' if result == 'void' else 'got = '}{call}; }} catch (Exception error) {{"
    )
    otherwise = "false" if "total" in row else "true"
    lines.append(f'check(expected == null ? {otherwise} : expected.isInstance(error), "" + error);')
    lines.append("return; }" + ("" if result == "void" else " var result = got;"))
    claims = ["expected == null", *row.clauses.get("ensures", ())]
    cast = BOXES.get(result, result)
    claims += [f"same(result, ({cast}) ({each}))" for each in row.clauses.get("returns", ())]
    claims += [f"holds({each}, {each}Before)" for each in holders if each != written]
    for stored in row.clauses.get("stores", ()):
        item, _, index = stored.removesuffix(" everywhere").partition(" at ")
        after = (
            f"stored(old, {index}, {item})" if index else f"Collections.nCopies(old.size(), {item})"
        )
        claims.append(f"holds({written}, {after})")
    for entered in row.clauses.get("enters", ()):
        claims.append(f"self.equals(entered(old, {entered.replace(' with ', ', ')}))")
    for key in row.clauses.get("drops", ()):
        claims.append("self.isEmpty()" if key == "everything" else f"self.equals(less(old, {key}))")
    claims += [f"(Object) result != (Object) {each}" for each in holders if "fresh" in row]
    is_variable = row.result in ("T", "E", "K", "V")
    if not (is_variable or row.result.endswith("?") or result in (*PRIMITIVES, "void")):
        claims.append("result != null")
    lines += [f'check({each}, "clause {number}");' for number, each in enumerate(claims)]
    return re.sub(r"\bthis\b", "self", "\n".join(lines))


def test_no_call_breaks_a_clause(real):
    attempts = []
    for owner, result, parameters, row in real.matches():
        traits = library.traits(Type(owner))
        is_makeable = row.is_static or "abstract" not in real.facts["class"][owner][0]
        if is_makeable and "open" not in row and {t.rstrip("[]") for t in parameters} <= MADE:
            is_holder = "Collection" in library.ancestry(owner) and "keyed" not in traits
            spies = "moves" in row or (is_holder and "searches" not in row)
            small = row.name in ("repeat", "copyOf", "copyOfRange", "setLength", "write")
            flags = f"{str(spies).lower()}, {str(small).lower()}"
            body = trial(owner, result, parameters, row)
            attempts.append(f'attempt("{owner} {row}", {flags}, () -> {{\n{body}\n}});')
    assert len(attempts) > 500
    absolute = CLASSES["Math"].methods["abs"][0]
    wrong = replace(absolute, clauses={"ensures": ["result >= 0"]})
    attempts.append(
        f'attempt("wrong", false, false, () -> {{{trial("Math", "int", ["int"], wrong)}}});'
    )
    main = "public static void main(String[] args) {\n" + "\n".join(attempts) + "\n}"
    (real.folder / "Rows.java").write_text(f"{IMPORTS} class Rows extends JdkProbe {{ {main} }}")
    real.compile("Rows.java")
    assert real.run("Rows").splitlines() == ["wrong: java.lang.AssertionError: clause 1"]
