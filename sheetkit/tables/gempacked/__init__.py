"""Players' cards at a table."""
