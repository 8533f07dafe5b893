"""From a photo of a sheet to its marks, each with its probabilities."""
