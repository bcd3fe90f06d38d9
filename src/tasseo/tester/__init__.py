"""Generating unit tests: solving for arguments, running them, and writing JUnit."""
