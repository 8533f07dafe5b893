"""What several of the functions share."""
