"""`tasseo infer`: proposing contracts, trying to refute them, and measuring what they catch."""
