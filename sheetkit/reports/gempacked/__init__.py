"""What reports show of cards."""
