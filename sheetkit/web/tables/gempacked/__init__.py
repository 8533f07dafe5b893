"""What the Score screen shows of a player's cards."""
