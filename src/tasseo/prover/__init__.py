"""Proving claims by induction, over the symbolic execution of each method."""
