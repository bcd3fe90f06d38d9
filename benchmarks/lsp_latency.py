"""Times `tasseo lsp` from an edit to the whole file's new hints, over standard input and output.

    python benchmarks/lsp_latency.py FILE.java...

Into each method in turn it types a statement, in four steps of which three leave it half-typed.
The finished step is timed apart, since only then is there something new to predict. "Resumed" is
the worst moment: an edit just after a pause has set off the prediction of the whole file. Times are
in milliseconds, as the median and the worst.
"""

import asyncio
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from tasseo.java.program import read_unit
from tasseo.java.source import read_source
from tasseo.lsp.server import PAUSE_SECONDS

STATEMENT = " for (int typed = 0; typed < 9; typed++) { }"
STEPS = (4, 16, 30)
SETTLED_SECONDS = 3
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(1_000_000, 0))


async def timed_hints(client: LanguageClient, uri: str) -> tuple[float, str]:
    start = time.perf_counter()
    params = types.InlayHintParams(types.TextDocumentIdentifier(uri), EVERYWHERE)
    hints = await client.text_document_inlay_hint_async(params)
    return 1000 * (time.perf_counter() - start), " ".join(hint.label for hint in hints)


async def measure(client: LanguageClient, path: Path) -> str:
    source, uri = read_source(str(path)), path.resolve().as_uri()
    code = source.text.encode()
    item = types.TextDocumentItem(uri, "java", 0, source.text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    opening, _ = await timed_hints(client, uri)

    async def edit(offset: int, typed: str) -> tuple[float, str]:
        text = (code[:offset] + typed.encode() + code[offset:]).decode()
        document = types.VersionedTextDocumentIdentifier(version=1, uri=uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return await timed_hints(client, uri)

    methods = [method for method in read_unit(source).methods if method.kind == "method"]
    offsets = [method.body.node.start_byte + 1 for method in methods]
    half_typed, finished, resumed = [], [], []
    for offset in offsets:
        half_typed += [(await edit(offset, STATEMENT[:length]))[0] for length in STEPS]
        milliseconds, labels = await edit(offset, STATEMENT)
        assert "typed" in labels, "the new loop has no hint"
        finished.append(milliseconds)
    await asyncio.sleep(SETTLED_SECONDS)
    await edit(offsets[-1], "")
    for offset in offsets[:3]:
        await asyncio.sleep(PAUSE_SECONDS + 0.05)
        resumed.append((await edit(offset, STATEMENT))[0])
    client.text_document_did_close(
        types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
    )
    await asyncio.sleep(SETTLED_SECONDS)
    series = (half_typed, finished, resumed)
    times = (f"{statistics.median(each):.0f} / {max(each):.0f}" for each in series)
    cells = (path.name, code.count(b"\n"), f"{opening:.0f}", *times)
    return f"| {' | '.join(map(str, cells))} |"


async def main(paths: list[Path]) -> None:
    client = LanguageClient("benchmark", "1")
    await client.start_io(sys.executable, "-m", "tasseo", "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    print("| file | lines | opening | half-typed | finished | resumed |")
    print("| --- " * 6 + "|")
    for path in paths:
        print(await measure(client, path), flush=True)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    asyncio.run(main([Path(each) for each in sys.argv[1:]]))
