"""The Galactic coach: it plays thousands of games at once, to tell what a dig is worth."""
