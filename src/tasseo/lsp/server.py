"""The server's side of the protocol."""

import asyncio
import gc
import sys
from importlib import metadata

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from tasseo.lsp.features import View
from tasseo.lsp.proving import prove_in_background
from tasseo.lsp.snapshot import Snapshot

# Longer than the gaps between keystrokes, so that predicting a whole file rarely delays one.
PAUSE_SECONDS = 0.8
# Collecting earlier snapshots can take 130 ms. So only young objects are collected, in small
# batches, until typing pauses.
_COLLECTION_THRESHOLDS = (5_000, 1, 1_000_000)
# An answer gives up the interpreter's lock at every NumPy call, and waits this long to get it back
# from a prediction in the background. Python's usual 5 ms add up.
_SWITCH_SECONDS = 0.0002


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts are sent, since pygls would also end a line at a form feed or U+2028.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("tasseo", metadata.version("tasseo"), text_document_sync_kind=sync)
        self.views: dict[str, View] = {}
        self._settling: dict[str, asyncio.Task[None]] = {}

    def view(self, uri: str) -> View:
        """The document as it is now. It is predicted when first asked about, not at each edit."""
        text, view = self.workspace.get_text_document(uri).source, self.views.get(uri)
        if view is None or view.snapshot.text != text:
            snapshot = Snapshot.of(text, view.snapshot if view else None, _path_of(uri))
            self.forget(uri)
            view = self.views[uri] = View(snapshot, self.workspace.position_codec)
            self._settling[uri] = asyncio.create_task(self._settle(uri, view))
        return view

    def forget(self, uri: str) -> None:
        self.views.pop(uri, None)
        if task := self._settling.pop(uri, None):
            task.cancel()

    async def _settle(self, uri: str, provisional: View) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        gc.collect()
        snapshot, path = provisional.snapshot, _path_of(uri)
        if snapshot.is_provisional and not snapshot.has_met_prover:
            whole = await asyncio.to_thread(Snapshot.of, snapshot.text, None, path)
            if whole.unit is not None and whole.unit.error_lines:
                whole.remembered = snapshot.remembered | whole.remembered
            self._show(uri, snapshot := whole)
        if snapshot.unit and (proved := await prove_in_background(snapshot.text, path)):
            self._show(uri, snapshot.with_proofs(proved))

    def _show(self, uri: str, snapshot: Snapshot) -> None:
        self.views[uri] = View(snapshot, self.workspace.position_codec)
        workspace = self.client_capabilities.workspace
        if workspace and workspace.inlay_hint and workspace.inlay_hint.refresh_support:
            self.workspace_inlay_hint_refresh(None)


def _path_of(uri: str) -> str | None:
    return to_fs_path(uri) if uri.startswith("file:") else None


def serve() -> None:
    """Speaks the protocol over standard input and output, until the editor says to exit."""
    server = Server()

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def hints(params: types.InlayHintParams) -> list[types.InlayHint]:
        return server.view(params.text_document.uri).hints(params.range)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        return server.view(params.text_document.uri).hover(params.position)

    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION,
        types.CodeActionOptions([types.CodeActionKind.RefactorRewrite]),
    )
    def actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        wanted, uri = params.context.only, params.text_document.uri
        if wanted and not any(types.CodeActionKind.RefactorRewrite.startswith(k) for k in wanted):
            return []
        return server.view(uri).actions(uri, params.range.start)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def close(params: types.DidCloseTextDocumentParams) -> None:
        server.forget(params.text_document.uri)

    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    sys.setswitchinterval(_SWITCH_SECONDS)
    server.start_io()
