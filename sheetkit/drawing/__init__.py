"""Pages and pictures: the pen, fonts, PDF and SVG, and where pieces lie on a leaf."""
