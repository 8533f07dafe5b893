"""The look of every printed page."""
