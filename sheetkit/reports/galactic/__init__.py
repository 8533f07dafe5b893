"""What reports show of sheets and mines."""
