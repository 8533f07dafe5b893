"""The oracles and simulated players that tests, benchmarks and training share."""
