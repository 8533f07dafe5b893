"""The computer players, and the reviews and hints that they give."""
