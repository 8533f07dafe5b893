"""The Design screen."""
