"""Checking given invariants on runs, by compiling their Java into a copy of the program."""
