"""The rules of Gem Getter Galactic. They use the standard library alone."""
