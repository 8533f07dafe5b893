"""Printing, checking and balancing a mine."""
