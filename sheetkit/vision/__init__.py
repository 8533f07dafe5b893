"""Photos and scans: opening them, markers, flattening, and drawing on them."""
