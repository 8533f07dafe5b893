"""Bytes to text, and text to values that know their line."""
