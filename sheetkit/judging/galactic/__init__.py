"""A sheet or a tally to a result, and the ranking of those."""
