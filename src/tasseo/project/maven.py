"""Reading a Maven project's POMs, and asking Maven for its libraries."""

from __future__ import annotations

import copy
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from html.entities import name2codepoint
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tasseo.errors import TasseoError
from tasseo.project.modules import Module, existing, run_tool, wrapper

_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
_ANSWER = "tasseo.classpath"
_BASEDIR = re.compile(r"\$\{(?:project\.|pom\.)?basedir\}")
_ENTITY = re.compile(rb"&(\w+);")
_PROPERTY = re.compile(r"\$\{([^{}]+)\}")
# A property may name another. Past this many rounds they form a cycle.
_MAX_EXPANSIONS = 10


@dataclass(eq=False)
class Pom:
    """`xml` has no namespaces. `parent` is set only if its file is in the project."""

    path: Path
    xml: Element
    parent: Pom | None = None

    def lineage(self) -> Iterator[Pom]:
        pom: Pom | None = self
        while pom is not None:
            yield pom
            pom = pom.parent

    def values(self, query: str) -> list[str]:
        """The texts in this POM or else the nearest parent with some, with properties filled in."""
        found = next((some for pom in self.lineage() if (some := pom.xml.findall(query))), [])
        return [self._expanded((each.text or "").strip()) for each in found]

    def _expanded(self, text: str) -> str:
        def value(reference: re.Match[str]) -> str:
            defined = (each for pom in self.lineage() for each in pom.xml.findall("properties/*"))
            texts = ((each.text or "").strip() for each in defined if each.tag == reference[1])
            return next(texts, reference[0])

        for _ in range(_MAX_EXPANSIONS):
            text = _PROPERTY.sub(value, text).replace("${project.build.directory}", "target")
            text = _BASEDIR.sub(lambda _: str(self.path.parent), text)
        return text

    @property
    def identity(self) -> tuple[str, str]:
        group = self.xml.findtext("groupId") or self.xml.findtext("parent/groupId") or ""
        return group.strip(), (self.xml.findtext("artifactId") or "").strip()

    @property
    def children(self) -> list[Path]:
        """The POMs that it lists as modules. Those of a profile count, active or not."""
        listed = (*self.xml.iterfind(".//modules/module"), *self.xml.iterfind(".//subprojects/*"))
        paths = (_pom_at(self.path.parent / (each.text or "").strip()) for each in listed)
        return [path for path in paths if path.is_file()]


class Maven:
    tool = "Maven"

    def __init__(self, folder: Path) -> None:
        """The whole build of which the folder's POM is a part."""
        self._poms: dict[Path, Pom] = {}
        top = self._pom(folder / "pom.xml")
        for above in (each / "pom.xml" for each in folder.parents):
            if above.is_file() and top.path in _read(above.resolve()).children:
                top = self._pom(above)
        self.root = top.path.parent
        self._reactor = [top]
        for pom in self._reactor:
            self._reactor += [p for p in map(self._pom, pom.children) if p not in self._reactor]
        self._top = top
        self.modules = [_module(pom) for pom in self._reactor]

    def _pom(self, path: Path) -> Pom:
        if (path := path.resolve()) not in self._poms:
            pom = self._poms[path] = _read(path)
            relative = pom.xml.findtext("parent/relativePath", "..").strip()
            above = _pom_at(path.parent / relative)
            wanted = (pom.xml.findtext("parent/artifactId") or "").strip()
            if wanted and relative and above.is_file() and _read(above).identity[1] == wanted:
                parent = self._pom(above)
                pom.parent = None if pom in parent.lineage() else parent
        return self._poms[path]

    @property
    def files(self) -> list[Path]:
        return [*self._poms, *sorted(self.root.glob(".mvn/*.*"))]

    @property
    def test_command(self) -> list[str]:
        launcher = wrapper(self.root, "mvnw") or "mvn"
        return [str(launcher), "--batch-mode", "--quiet", "--file", str(self._top.path), "test"]

    def libraries(self, scratch: Path) -> dict[Path, list[Path]]:
        """Maven runs on reduced copies of the POMs, so it runs none of the project's plugins."""
        reduced = {pom: self._reduced(pom) for pom in self._poms.values()}
        inherits = any(pom.xml.find("parent") is not None and not pom.parent for pom in reduced)
        if not inherits and not any(map(_dependencies, reduced.values())):
            return {}
        base = Path(os.path.commonpath([path.parent for path in self._poms]))
        copies = {pom: scratch / pom.path.relative_to(base) for pom in reduced}
        for pom, xml in reduced.items():
            copies[pom].parent.mkdir(parents=True, exist_ok=True)
            ElementTree.ElementTree(xml).write(copies[pom], "utf-8", xml_declaration=True)
        folder = copies[self._top].parent
        if (self.root / ".mvn").is_dir():
            shutil.copytree(self.root / ".mvn", folder / ".mvn")
        own = wrapper(self.root, "mvnw")
        options = ["--batch-mode", "--quiet", "--file", copies[self._top].name]
        options += [f"-Dmdep.outputFile={_ANSWER}", "-DoutputEncoding=UTF-8"]
        run_tool([shutil.which("mvn"), own and shutil.copy(own, folder)], [*options, _GOAL], folder)
        answers = {pom.path.parent: copies[pom].with_name(_ANSWER) for pom in self._reactor}
        return {
            module: [Path(each) for each in answer.read_text("utf-8").split(os.pathsep) if each]
            for module, answer in answers.items()
            if answer.is_file()
        }

    def _reduced(self, pom: Pom) -> Element:
        """The POM with its processors as dependencies, and without plugins or other modules."""
        xml = copy.deepcopy(pom.xml)
        for element in xml.iter():
            element.text = element.text and _BASEDIR.sub(
                lambda _: str(pom.path.parent), element.text
            )
        processors = xml.findall(".//annotationProcessorPaths/*")
        for holder in (xml, *xml.iterfind("profiles/profile")):
            for build in holder.findall("build"):
                build[:] = build.findall("extensions")
        ours = {each.identity for each in self._reactor}
        for listing in _listings(xml):
            listing[:] = [each for each in listing if _is_library(each, ours)]
        if xml.find("dependencies") is None:
            ElementTree.SubElement(xml, "dependencies")
        declared = {each.findtext("artifactId") for each in _dependencies(xml)}
        for processor in processors:
            if (name := processor.findtext("artifactId")) not in declared:
                declared.add(name)
                dependency = Element("dependency")
                dependency.extend(each for each in processor if each.tag != "exclusions")
                ElementTree.SubElement(dependency, "scope").text = "provided"
                if _is_library(dependency, ours):
                    xml.findall("dependencies")[0].append(dependency)
        return xml


def _read(path: Path) -> Pom:
    try:
        xml = ElementTree.fromstring(_ENTITY.sub(_by_number, path.read_bytes()))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise TasseoError(f"{path}: not a POM that can be read: {error}.") from None
    for element in xml.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name: text for name, text in element.items() if "}" not in name}
    return Pom(path, xml)


def _by_number(entity: re.Match[bytes]) -> bytes:
    """Maven knows the entities of HTML, such as the `&oslash;` in a developer's name."""
    code = name2codepoint.get(entity[1].decode())
    return b"&#%d;" % code if code else entity[0]


def _pom_at(path: Path) -> Path:
    return (path / "pom.xml" if path.is_dir() else path).resolve()


def _listings(xml: Element) -> list[Element]:
    return [*xml.iterfind("dependencies"), *xml.iterfind("profiles/profile/dependencies")]


def _dependencies(xml: Element) -> list[Element]:
    return [dependency for listing in _listings(xml) for dependency in listing]


def _is_library(dependency: Element, ours: set[tuple[str, str]]) -> bool:
    """Another module need not be installed anywhere, since it is compiled from its sources."""
    group, name, scope = (
        (dependency.findtext(key) or "").strip() for key in ("groupId", "artifactId", "scope")
    )
    groups = {each[0] for each in ours} if "${" in group else {group}
    return scope != "test" and not any((each, name) in ours for each in groups)


def _module(pom: Pom) -> Module:
    folder = pom.path.parent

    def added(goal: str) -> list[str]:
        """By the build-helper plugin."""
        return pom.values(f"build/plugins//goals[goal='{goal}']/../configuration/sources/*")

    main = (pom.values("build/sourceDirectory") or ["src/main/java"]) + added("add-source")
    tests = pom.values("build/testSourceDirectory") or ["src/test/java"]
    resources = pom.values("build/resources/*/directory") or ["src/main/resources"]
    output = folder / "target"
    generated = [f"{p}" for p in output.glob("generated-sources/*") if p.name != "annotations"]
    encodings = pom.values("build//plugin[artifactId='maven-compiler-plugin']/*/encoding")
    encodings += pom.values("properties/project.build.sourceEncoding")
    return Module(
        folder,
        tuple(each for each in existing(folder, main) if not each.is_relative_to(output)),
        existing(folder, tests + added("add-test-source")),
        existing(folder, resources),
        existing(folder, sorted(generated)),
        next((each for each in encodings if "${" not in each), None),
    )
