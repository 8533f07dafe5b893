"""A pen and a camera, for the demo, tests and training."""
