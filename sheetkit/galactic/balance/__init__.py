"""What a designer learns of a layout: warnings, trial games and their report."""
