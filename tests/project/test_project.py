"""Finding sources, settings and libraries in Maven and Gradle projects."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tasseo.errors import TasseoError
from tasseo.explorer.build import compile_build
from tasseo.java.program import Program
from tasseo.project.finding import Project
from tasseo.project.libraries import find_libraries

COUNTER = """
package %s;
public class %s {
    static int count(int n) {
        int i = 0;
        while (i < n) i++;
        return i;
    }
}
"""
SOURCES = {
    "core/src/main/java/core/Sum.java": COUNTER % ("core", "Sum"),
    "core/src/test/java/core/SumTest.java": "package core; class SumTest {}",
    "core/src/main/resources/rates.txt": "1",
    "apps/shop/code/shop/Till.java": COUNTER % ("shop", "Till"),
    "sample/src/main/java/Stray.java": "class Stray {}",
}


def pom(name, body, parent=None):
    above = f"""<parent><groupId>org.example</groupId><artifactId>all</artifactId>
        <version>1</version><relativePath>{parent}</relativePath></parent>"""
    own = "<groupId>org.example</groupId><version>1</version><packaging>pom</packaging>"
    return f"""<project xmlns="http://maven.apache.org/POM/4.0.0"
        xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="a b">
        <modelVersion>4.0.0</modelVersion>{above if parent else own}
        <artifactId>{name}</artifactId>{body}</project>"""


def dependency(coordinates, more="", tag="dependency"):
    group, name, version = coordinates.split(":")
    return f"""<{tag}><groupId>{group}</groupId><artifactId>{name}</artifactId>
        <version>{version}</version>{more}</{tag}>"""


MAVEN = {
    "pom.xml": pom(
        "all",
        f"""<modules><module>core</module><module>apps/shop</module></modules>
        <properties><code>${{project.basedir}}/code</code><lombok>1.18.42</lombok>
          <project.build.sourceEncoding>ISO-8859-1</project.build.sourceEncoding></properties>
        <build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>
          <annotationProcessorPaths>{dependency("org.projectlombok:lombok:${lombok}", tag="path")}
          </annotationProcessorPaths></configuration></plugin></plugins></build>""",
    ),
    "core/pom.xml": pom(
        "core",
        f"""<dependencies>{dependency("org.opentest4j:opentest4j:1.3.0")}
        {dependency("junit:junit:4.13.2", "<scope>test</scope>")}</dependencies>""",
        "..",
    ),
    "apps/shop/pom.xml": pom(
        "shop",
        f"""<dependencies>{dependency("${project.groupId}:core:1")}</dependencies>
        <build><sourceDirectory>${{code}}</sourceDirectory></build>""",
        "../..",
    ),
}
GRADLE = {
    "settings.gradle": """
        include 'core', ':shop' // include 'sample'
        project(':shop').projectDir = file('apps/shop')""",
    "build.gradle": """
        subprojects {
            apply plugin: 'java-library'
            repositories { mavenCentral() }
            compileJava.options.encoding = 'ISO-8859-1'
            dependencies { annotationProcessor 'org.projectlombok:lombok:1.18.42' }
        }""",
    "core/build.gradle": """dependencies {
        api 'org.opentest4j:opentest4j:1.3.0'
        testImplementation 'junit:junit:4.13.2' }""",
    "apps/shop/build.gradle": """
        sourceSets { main { java { srcDirs = ['code'] } } }
        java { toolchain { languageVersion = JavaLanguageVersion.of(9) } }
        dependencies { implementation project(':core') }""",
}


@pytest.fixture
def write(tmp_path, monkeypatch):
    root = tmp_path / "my project"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)
    monkeypatch.setenv("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Xmx512m")

    def write(files):
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write


def tasseo(*words):
    return subprocess.run([sys.executable, "-m", "tasseo", *words], capture_output=True, text=True)


@pytest.mark.parametrize("build", [MAVEN, GRADLE], ids=["maven", "gradle"])
def test_the_modules_are_found_without_running_the_build(write, build, monkeypatch):
    write(SOURCES | build)
    monkeypatch.setenv("PATH", "")
    project = Project.around()
    assert project.sources() == ["core/src/main/java", "apps/shop/code"]
    assert project.test_sources() == ["core/src/test/java"]
    assert project.encoding == "ISO-8859-1"
    monkeypatch.chdir("apps/shop")
    assert Project.around().sources() == ["code"]


@pytest.mark.parametrize(
    "script",
    [
        'sourceSets["main"].java.srcDir("code")',
        'sourceSets {\n  main {\n    java.setSrcDirs(listOf("code"))\n  }\n}',
        "sourceSets.test.java.srcDir 'checks'\nsourceSets.main.java.srcDirs += 'code'",
        "sourceSets { test { java { srcDir 'checks' } }\n main { java { srcDir 'code' } } }",
    ],
)
def test_gradle_s_ways_to_name_a_source_folder(write, script):
    write({"build.gradle.kts": script, "code/A.java": "", "checks/B.java": ""})
    assert Project.around().sources() == ["code"]


def test_settings_that_compute_their_modules(write):
    write(
        SOURCES | {"settings.gradle": "['core'].each { include it }", "sample/settings.gradle": ""}
    )
    assert Project.around().sources() == ["core/src/main/java"]


@pytest.mark.parametrize(
    ("build", "tool"), [(MAVEN, "mvn"), (GRADLE, "gradle")], ids=["mvn", "gradle"]
)
def test_the_build_tool_is_asked_once_and_leaves_no_trace(write, build, tool, monkeypatch, caplog):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    write(SOURCES | build)
    before = sorted(Path().rglob("*"))
    libraries = find_libraries(["apps/shop/code/shop/Till.java"])
    names = {each.name for each in libraries.classpath}
    assert names == {"lombok-1.18.42.jar", "opentest4j-1.3.0.jar", "resources"}, caplog.text
    assert libraries.sourcepath == [
        Path(p).resolve() for p in ("apps/shop/code", "core/src/main/java")
    ]
    assert sorted(Path().rglob("*")) == before

    till = "package shop; class Till { int total() { return new core.Price(1).getCents(); } }"
    price = "package core; @lombok.Value public class Price { int cents; }"
    write({"apps/shop/code/shop/Till.java": till, "core/src/main/java/core/Price.java": price})
    write({"core/src/main/java/module-info.java": "module core { exports core; }"})
    units = list(Program(["apps/shop/code/shop/Till.java"]).units())
    compiled = compile_build(units, libraries.classpath, sourcepath=libraries.sourcepath)
    assert list(compiled.units) == units

    monkeypatch.setenv("PATH", "")
    assert find_libraries(["apps/shop/code"]) == libraries
    name = next(iter(build))
    write({name: build[name] + "\n"})
    assert [each.name for each in find_libraries(["apps/shop/code"]).classpath] == ["resources"]
    assert "could not list the libraries" in caplog.text


def test_a_file_outside_the_build_gets_none_of_its_libraries(write):
    write(SOURCES | MAVEN)
    assert find_libraries(["sample/src/main/java/Stray.java"]).classpath == []


def test_a_command_takes_its_sources_from_the_build_and_the_settings(write):
    write(SOURCES | MAVEN | {"tasseo.toml": b'\xef\xbb\xbfexclude = ["shop"]\r\n'})
    report = json.loads(tasseo("predict", "--format", "json").stdout)
    assert [file["path"] for file in report["files"]] == ["core/src/main/java/core/Sum.java"]


def test_the_settings_give_the_test_command(write):
    write(SOURCES | {"tasseo.toml": 'paths = "core/src/main"\ncommand = "no-such-tool \'a b\'"'})
    assert "no-such-tool: no such command" in tasseo("mine").stderr
    assert "another-tool: no such command" in tasseo("mine", "--", "another-tool").stderr


def test_outside_a_project_a_path_is_needed(write):
    run = tasseo("prove")
    assert run.returncode == 2
    assert "Name the Java files or folders" in run.stderr


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('path = ["."]', 'unknown key "path". Did you mean "paths"?'),
        ('paths = ["nowhere"]', "paths: nowhere: no such file or folder."),
        ("include = [1]", "include must be a list of texts"),
        ("time = 0", "time must be more than 0 seconds."),
        ("seed = true", "seed must be a whole number."),
        ("paths = [", "not valid TOML"),
        ('command = "mvn \'test"', "No closing quotation"),
        ('[suppress]\nclass = "A"', "written [[suppress]]"),
        ('[[suppress]]\nreason = "noise"', "needs a class, a method, a kind or a text"),
        ('[[suppress]]\nclas = "A"', 'under [[suppress]]. Did you mean "class"?'),
        ("seed = 1".encode("utf-16"), "not UTF-8 text"),
    ],
)
def test_bad_settings_are_named(write, content, complaint):
    write({"tasseo.toml": content})
    with pytest.raises(TasseoError) as error:
        _ = Project.around().settings
    assert "tasseo.toml: " in str(error.value)
    assert complaint in str(error.value)


def test_a_broken_pom_is_named(write):
    write({"pom.xml": "<project>"})
    with pytest.raises(TasseoError, match=r"pom\.xml: not a POM that can be read"):
        Project.around().sources()
    assert find_libraries(["."]).classpath == []


def test_a_pom_may_have_the_entities_of_html(write):
    write(
        {
            "pom.xml": "<project><name>S&oslash;n &amp; Co</name></project>",
            "src/main/java/A.java": "",
        }
    )
    assert Project.around().sources() == ["src/main/java"]


def test_suppressions(write):
    write(
        {
            "tasseo.toml": """
            [[suppress]]
            class = "Range"
            method = "of*"
            [[suppress]]
            kind = "crash"
            text = "*a[0]*"
            """
        }
    )
    suppresses = Project.around().settings.suppresses
    assert suppresses("org.example.Range", "ofLength(int)", "change")
    assert not suppresses("org.example.WideRange", "of", "change")
    assert not suppresses("Range", "contains", "change")
    assert suppresses("Any", None, "crash", "at a[0] > 1")
    assert not suppresses("Any", None, "crash", "a0")
