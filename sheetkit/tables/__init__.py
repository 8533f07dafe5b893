"""A table whose sheets come in one by one and are corrected, with the results of `scan --one-game`."""
