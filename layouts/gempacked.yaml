# The default GemPacked box. A layout of your own extends it, and gives only the keys that differ.
game: gempacked
name: GemPacked Cards
description: The standard box of 110 cards and 100 tokens.

# A count is a number, or a range such as 3-5 that the seed deals from.
cards:
  gold: &deck
    red_square: 6
    yellow_square: 6
    blue_square: 6
    orange_square: 3
    green_square: 3
    purple_square: 3
    wild_square: 2
    red_diamond: 2
    yellow_diamond: 2
    blue_diamond: 2
    orange_diamond: 2
    green_diamond: 2
    purple_diamond: 2
    wild_diamond: 1
    sun: 1
    red_dwarf: 1
    nova: 1
    chomet: 1
    small_asteroid: 1
    medium_asteroid: 1
    large_asteroid: 1
  blue: *deck

pips:
  gold: &pack {red: 11, yellow: 11, blue: 11, orange: 4, green: 4, purple: 4, wild: 5}
  blue: *pack

# The seed deals each recipe: so many Geminos, worth this price in Pips (a Square is 2, a Diamond 4).
# Rockets get the `recipes` that are listed first, as in [[red_diamond, blue_square, green_pip]].
rockets:
  rocket_9: {count: 6, price: 7, geminos: 3-4, recipes: []}
  rocket_11: {count: 6, price: 8-9, geminos: 3-5, recipes: []}

# Points of your own, as in {square: 2, diamond: 7, wild_diamond: 10, nova: 9, rocket_9: 8}.
points: {}

colours:
  red: "#e23d4b"
  yellow: "#ffd23f"
  blue: "#2f7fe0"
  orange: "#ff8c2b"
  green: "#2fb673"
  purple: "#8a4fd0"
  wild: "#f4f1fa"

# A card without a title here has its own name.
titles: {rocket_9: Rocket, rocket_11: Rocket}

# poker, bridge, mini, tarot, or a width and a height as in "57 x 89 mm".
card_size: poker
