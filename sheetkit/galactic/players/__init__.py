"""Computer players that search their moves: one for the most elements, and one that plans for points."""
