game: gempacked
name: My Box
description: A box of my own.

# poker, bridge, mini, tarot, or a width and a height as in "57 x 89 mm".
card_size: poker

# All that follows is optional. Take the # off a setting to use it.

# Counts for each deck, or under gold or blue for that one. The seed deals from a range.
#cards:
#  wild_square: 2-3
#  blue: {chomet: 0}

#pips:
#  gold: {wild: 6}

# The first Rockets get the listed recipes. The rest are dealt: so many Geminos, worth so many Pips.
#rockets:
#  rocket_9:
#    count: 6
#    price: 7
#    geminos: 3-4
#    recipes:
#      - [red_square, yellow_square, blue_square, green_pip]

# square and diamond set all seven colours, and a card's own name overrides that.
#points: {diamond: 6, wild_diamond: 10, nova: 8}

# A name, or hex digits in quotes.
#colours: {red: "#d81b60", green: seagreen}

#titles: {nova: Supernova}

# A credit on the pages, and their language: en, de, fr, es or a .po file.
#author: Me
#language: en

# Your own pictures, as in art: {logo: logo.png, backs: back.jpg, cards: {nova: nova.svg}}
#art: {}
