"""Pages as vector art in a PDF, and back again."""
