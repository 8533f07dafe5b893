"""GemPacked on paper: the art of each piece, and apart from that, its place on a page."""
