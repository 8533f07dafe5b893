# One player's cards at the end of GemPacked. Try: sheetkit score examples/holding.yaml
game: gempacked
name: North seat
cards: [red_diamond, wild_square, nova, rocket_11, 2 x blue_square]
pips: 3  # only to break a tie
