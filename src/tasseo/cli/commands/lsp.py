from typing import Annotated

import typer


def command(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # which clients may add
) -> None:
    """Show invariants in an editor, as a language server.

    The editor starts this command and talks to it over standard input and output. It offers inlay
    hints, hovers, and code actions that write the invariants into the source.

    \b
    Example: give the editor the command `tasseo lsp`, as here in Neovim's init.lua:
      vim.lsp.config('tasseo', { cmd = { 'tasseo', 'lsp' }, filetypes = { 'java' } })
      vim.lsp.enable('tasseo')
    """
    from tasseo.lsp.server import serve  # slow to import, and `--help` imports this module

    serve()
