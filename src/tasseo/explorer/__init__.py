"""Making objects and call sequences, guided by coverage and by the solver."""
