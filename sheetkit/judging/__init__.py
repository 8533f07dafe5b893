"""Marks or a record to a result: settles doubts, referees, scores, ranks a table."""
