"""MkDocs hooks: the reference that comes from the code, and the pages that live outside `docs`."""

import inspect
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File

import tasseo
from tasseo.cli.app import SECTIONS, command_line

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
# Where each page from elsewhere in the repository stands in the site.
OUTSIDE = {
    ROOT / "README.md": "index.md",
    ROOT / "CHANGELOG.md": "changelog.md",
    ROOT / "benchmarks/everyday/README.md": "everyday-tasks.md",
    **{card: f"{card.parent.name}-card.md" for card in ROOT.glob("src/tasseo/models/*/CARD.md")},
}
_LINK = re.compile(r"(```.*?```|`[^`\n]*`)|(!?\[([^]]*)\])\((?!https?:)([^)#]+)(#[^)]*)?\)", re.S)


def on_files(files: Any, config: Any) -> None:
    for path, name in OUTSIDE.items():
        files.append(File.generated(config, name, abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    def relink(found: re.Match[str]) -> str:
        code, label, words, path, anchor = found.groups("")
        target = Path(os.path.normpath(Path(page.file.abs_src_path).parent / path))
        if code or not target.exists():
            return found[0]
        if target in OUTSIDE or target.is_relative_to(DOCS):
            return f"{label}({OUTSIDE.get(target) or target.relative_to(DOCS).as_posix()}{anchor})"
        return words  # the site has no sources to link to

    markdown = _LINK.sub(relink, markdown)
    for mark, write in (("<!-- commands -->", _commands), ("<!-- functions -->", _functions)):
        if mark in markdown:
            # The paragraph before the mark is for those who read the page in the repository.
            introduction = markdown.partition(mark)[0].rstrip().rpartition("\n\n")[0]
            markdown = "\n\n".join([introduction, *write()])
    return markdown


def _commands() -> Iterator[str]:
    top = command_line()
    context = top.context_class(top, info_name="tasseo", terminal_width=100)
    for title, names in SECTIONS.items():
        yield f"## {title}"
        for name in names:
            yield from _help(context, name)


def _help(parent: Any, name: str) -> Iterator[str]:
    command = parent.command.get_command(parent, name)
    if command is None:
        return
    context = command.context_class(command, parent, name)
    if hasattr(command, "list_commands"):
        for each in command.list_commands(context):
            yield from _help(context, each)
    else:
        yield f"### {context.command_path}\n\n```text\n{command.get_help(context)}\n```"


def _functions() -> Iterator[str]:
    for name in tasseo.__all__:
        if inspect.isfunction(function := getattr(tasseo, name)):
            header = re.search(r"^def .*?:$", inspect.getsource(function), re.S | re.M)
            assert header is not None
            yield f"### {name}\n\n```python\n{header[0]}\n```\n\n{inspect.getdoc(function) or ''}"
