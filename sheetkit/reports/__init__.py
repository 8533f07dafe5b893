"""Results for people and programs: terminal, JSON, CSV, overlay and HTML."""
