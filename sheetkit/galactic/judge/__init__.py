"""From marks or a record to a result, and from results to a ranking."""
