"""What a designer should know of a mine: warnings, trial games and advice."""
