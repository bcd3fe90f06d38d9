"""Symbolic execution of Java, for the prover and the test writer."""
