"""Rebuilds the shipped handwriting model. docs/training.md has the commands."""
