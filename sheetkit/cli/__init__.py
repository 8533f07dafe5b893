"""The command line: a thin shell over the public functions."""

from sheetkit.cli.running import main

__all__ = ["main"]
