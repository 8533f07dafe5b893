"""Printing and checking a box, and the aids for playing."""
