"""Galactic's layouts and records."""
