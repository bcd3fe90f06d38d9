"""Facts and summaries over the whole program."""
