"""Photo to flat page to marks, each with its confidence."""
