"""A table's judging and ranking, standings over many games, and their reports."""
