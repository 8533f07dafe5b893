"""What the Score screen shows of a sheet."""
