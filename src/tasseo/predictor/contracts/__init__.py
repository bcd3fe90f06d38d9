"""Contracts for ordinary code, whose callers may do whatever its classes allow.

The network has learnt what holds on a judge's inputs or under a test suite, which is often an
accident of those. Here its guesses, and the contracts that a method's paths suggest, are judged
again, by a model of which claims survive the explorer.
"""
