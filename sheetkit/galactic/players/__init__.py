"""Computer players that need only the rules. The strong one is the coach's."""
