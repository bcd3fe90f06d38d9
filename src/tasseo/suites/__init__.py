"""Choosing a few of the explorer's calls, and writing them as JUnit tests that always pass."""
