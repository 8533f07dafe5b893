"""A player's cards to a result, and the ranking of those."""
