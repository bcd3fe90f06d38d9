"""Which parameters, results and fields may be null."""
