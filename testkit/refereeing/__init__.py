"""Games, spoilers and an independent judge, for the referee's benchmark and tests."""
