"""Symbolic execution of Java, for the prover, the explorer and the differ."""
