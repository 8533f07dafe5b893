"""Tables whose sheets come in one by one, and are corrected and kept. Nothing here knows HTTP."""
