"""Layouts and records as people type them."""
