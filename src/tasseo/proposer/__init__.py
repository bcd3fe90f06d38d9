"""Proposing a method's contract from its paths and its Javadoc, without a solver.

A proposal is likely, not certain: it takes different names for different objects, and passes over
handlers and callbacks. The prover proves it, or runs test it.
"""
