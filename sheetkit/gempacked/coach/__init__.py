"""The computer player, and the aids for playing."""
