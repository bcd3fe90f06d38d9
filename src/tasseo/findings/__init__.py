"""Telling the bugs among the explorer's failures from what is intended, or our own misuse."""
