"""The rules of GemPacked Cards. They use the standard library alone."""
