import asyncio
import re
import sys
from contextlib import asynccontextmanager

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.workspace import PositionCodec, TextDocument

from tasseo.api.predict import predict_source
from tasseo.java.syntax import parse
from tasseo.lsp.features import View
from tasseo.lsp.snapshot import Snapshot

URI = "file:///d%C3%A9j%C3%A0%20vu/Sum.java"
DOCUMENT = types.TextDocumentIdentifier(URI)
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(10_000, 0))
METHOD = """\
    static int NAME(int[] values) {
        int total = 0;
        for (int i = 0; i < values.length; i++) { // 𝄞 \f
            total += values[i];
        }
        return total;
    }
"""
SUM = f"class Sum {{\n{METHOD.replace('NAME', 'first')}{METHOD.replace('NAME', 'second')}}}\n"
LARGE = f"class Sum {{\n{''.join(METHOD.replace('NAME', f'sum{n}') for n in range(40))}}}\n"


class Editor(LanguageClient):
    def open(self, text):
        item = types.TextDocumentItem(URI, "java", 1, text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, text):
        change = types.TextDocumentContentChangeWholeDocument(text)
        document = types.VersionedTextDocumentIdentifier(version=2, uri=URI)
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def hints(self):
        params = types.InlayHintParams(DOCUMENT, EVERYWHERE)
        return await self.text_document_inlay_hint_async(params)

    async def loop_hints(self):
        return {h.position.line: h for h in await self.hints() if h.label.startswith("always")}

    async def actions(self, line):
        place = types.Range(types.Position(line, 0), types.Position(line, 0))
        params = types.CodeActionParams(DOCUMENT, place, types.CodeActionContext([]))
        return {each.title: each for each in await self.text_document_code_action_async(params)}


@asynccontextmanager
async def session(text):
    editor = Editor("test", "1")
    editor.refreshed = asyncio.Event()
    editor.feature(types.WORKSPACE_INLAY_HINT_REFRESH)(lambda _: editor.refreshed.set())
    await editor.start_io(sys.executable, "-m", "tasseo", "lsp")
    hints = types.InlayHintWorkspaceClientCapabilities(refresh_support=True)
    capabilities = types.ClientCapabilities(types.WorkspaceClientCapabilities(inlay_hint=hints))
    try:
        async with asyncio.timeout(120):
            await editor.initialize_async(types.InitializeParams(capabilities))
            editor.initialized(types.InitializedParams())
            editor.open(text)
            yield editor
    finally:
        await editor.shutdown_async(None)
        editor.exit(None)
        await editor.stop()


def applied(text, action):
    # pygls's own document would end a line at the form feed, as no editor does.
    document = TextDocument(URI, text.replace("\f", "\0"))
    for edit in reversed(action.edit.changes[URI]):
        document.apply_change(types.TextDocumentContentChangePartial(edit.range, edit.new_text))
    return document.source.replace("\0", "\f")


def test_hints_and_hovers_follow_the_typing():
    async def scenario():
        async with session(SUM) as editor:
            hint = (await editor.loop_hints())[3]
            assert "i >= 0" in hint.label
            assert hint.position.character == len(SUM.split("\n")[3].encode("utf-16-le")) // 2
            params = types.HoverParams(DOCUMENT, types.Position(3, 9))
            hover = await editor.text_document_hover_async(params)
            assert re.search(r"i >= 0 +// (predicted \d+%|proved)", hover.contents.value)

            editor.type("\n" + re.sub(r"\bi\b", "k", SUM))
            assert "k >= 0" in (await editor.loop_hints())[4].label
            assert await editor.text_document_hover_async(params) is None

            editor.type(SUM.replace("total += values[i];", "total += (values[", 1))
            assert list(await editor.loop_hints()) == [10]
            for text in ["", "class {{{", "\0", "class A { int f() { return " + "(" * 3000]:
                editor.type(text)
                assert not await editor.hints() and not await editor.actions(0)
            editor.type(SUM)
            assert list(await editor.loop_hints()) == [3, 10]

    asyncio.run(scenario())


def test_an_action_annotates_one_method_and_another_undoes_it():
    async def scenario():
        text = "\ufeff" + SUM.replace("\n", "\r\n")
        async with session(text) as editor:
            offered = await editor.actions(4)
            lines = {
                "comments": "// loop: i >= 0",
                "asserts": "assert i >= 0;",
                "JML": "ing i >= 0;",
            }
            for style, line in lines.items():
                result = applied(text, offered[f"Insert the invariants of first as {style}"])
                assert result.count(line) == 1 and not re.search(r"(?<!\r)\n", result)
                assert not parse(result[1:].encode()).root_node.has_error
                editor.type(result)
                row = result[: result.index("total +=")].count("\n")
                (undo,) = (await editor.actions(row)).values()
                assert applied(result, undo) == text

    asyncio.run(scenario())


def test_an_edit_of_a_large_file_is_answered_at_once_and_settles_on_the_whole_prediction():
    async def scenario():
        async with session(LARGE) as editor:
            await editor.hints()
            edited = "\n" + LARGE.replace("int i = 0;", "int i = 1;", 1)
            editor.type(edited)
            provisional = await editor.loop_hints()
            assert "i >= 1" in provisional[4].label and len(provisional) == 40
            await editor.refreshed.wait()
            assert list(await editor.hints()) == View(Snapshot.of(edited), PositionCodec()).hints(
                EVERYWHERE
            )

    asyncio.run(scenario())


def test_proofs_follow_in_the_background_and_an_edit_turns_them_back_into_guesses():
    code = "class Sum {\nint half(int n) {\nif (n < 0) throw new Error();\nreturn n / 2;\n}\n}\n"

    async def scenario():
        async with session(code) as editor:
            assert not any(":" in hint.label for hint in await editor.hints())
            await editor.refreshed.wait()
            assert "throws: Error when n < 0" in [hint.label for hint in await editor.hints()]
            editor.type(code + "class Other { }")
            assert "throws? Error when n < 0" in [hint.label for hint in await editor.hints()]

    asyncio.run(scenario())


def test_a_whole_snapshot_has_what_predict_gives():
    found = [each for invariants in Snapshot.of(SUM).invariants.values() for each in invariants]
    expected = [invariant for _, _, invariant in predict_source(SUM).invariants()]
    assert expected and sorted(found, key=repr) == sorted(expected, key=repr)


@pytest.mark.parametrize("rest", ["", SUM[SUM.index("    static int second") :]])
def test_every_keystroke_of_a_method_is_survived(rest):
    snapshot, typed = None, SUM[: SUM.index("    static int second")]
    for length in range(len(typed) + 1):
        snapshot = Snapshot.of(typed[:length] + "\n" + rest, snapshot)
        view = View(snapshot, PositionCodec())
        hints = view.hints(EVERYWHERE)
        view.actions(URI, types.Position(typed[:length].count("\n"), 0))
    assert any("i >= 0" in hint.label for hint in hints)


def test_a_file_on_disk_sees_its_neighbours_while_it_is_edited(tmp_path):
    (tmp_path / "Limits.java").write_text("class Limits { static final int MOST = 77; }")
    text, snapshot = LARGE.replace("values.length", "Limits.MOST"), None
    for edit in ("", "total++;", "total--;"):
        edited = text.replace("return total;", f"{edit} return total;", 1)
        snapshot = Snapshot.of(edited, snapshot, str(tmp_path / "Sum.java"))
        loop = next(found for point, found in snapshot.invariants.items() if point.kind == "loop")
        assert "i < Limits.MOST" in [each.text for each in loop]
