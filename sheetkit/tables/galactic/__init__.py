"""Sheets and tallies at a table."""
