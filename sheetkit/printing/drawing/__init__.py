"""Pens, paths, colours and type: what the art of both games is drawn with."""
