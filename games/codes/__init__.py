"""Set a code: one player chooses the answer and sends a link, and whoever opens it plays it once."""
