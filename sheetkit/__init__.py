"""Print, photograph and score sheets for Gem Getter Galactic."""
