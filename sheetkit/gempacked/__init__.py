"""The rules of GemPacked Cards. They know nothing of files or drawing."""
