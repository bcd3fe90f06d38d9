"""The project around the user's files: its `tasseo.toml`, its modules and its libraries."""
