"""What the README and the manual show is what Tasseo does."""

import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest
from shown import assert_shows

import tasseo
import tasseo.lab
from tasseo.cli import commands

ROOT = Path(__file__).parent.parent
PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("src/**/CARD.md")),
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def python(*arguments):
    run = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, cwd=ROOT)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.parametrize("shown", blocks(ROOT / "README.md", "console"), ids=lambda s: s.split()[2])
def test_the_readme_shows_real_output(shown):
    assert_shows(shown, ROOT)


def test_the_readme_quotes_its_example():
    (quoted,) = blocks(ROOT / "README.md", "java")
    source = (ROOT / "examples" / "CarPark.java").read_text("utf-8")
    assert all(part in source for part in quoted.split("    ...\n"))


def test_ci_runs_the_readme_s_test_command():
    (command,) = re.findall(r"^    (.*pytest.*)$", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()


def test_the_python_example_runs():
    (code,) = blocks(ROOT / "docs" / "python.md", "python")
    printed = python("-c", code)
    assert "examples/Search.java 8 low < high observed" in printed
    assert "static int twice(int n)" in printed


@pytest.mark.parametrize("package", [tasseo, tasseo.lab], ids=lambda package: package.__name__)
def test_every_export_exists_and_is_documented(package):
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in package.__all__:
        assert getattr(package, name).__name__ == name
        assert f"`{name}" in page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)$", target.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


def test_help_lists_every_command_with_the_everyday_ones_first():
    listed = re.findall(r"^  ([a-z]+)  ", python("-m", "tasseo", "--help"), re.M)
    assert sorted(listed) == sorted(m.name for m in pkgutil.iter_modules(commands.__path__))
    assert listed.index("prove") < listed.index("mine") < listed.index("train")
