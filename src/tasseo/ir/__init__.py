"""Java lowered once, to a control-flow graph of a few instructions with typed operations."""
