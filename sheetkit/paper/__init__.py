"""The printed format: its code, its markers and where everything is. Paper cannot be upgraded."""
