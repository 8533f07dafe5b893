"""Layouts and records, from YAML to values and back, with errors that know their line."""
