"""A language server that shows contracts in an editor, first guessed and then proved."""
