# A GemPacked box of your own. Try: sheetkit gempacked simulate --layout examples/pocket-box.yaml
game: gempacked
name: Pocket Box
card_size: bridge
cards:
  wild_square: 2-3  # in each deck
  blue: {chomet: 0}
pips:
  gold: {wild: 6}
rockets:
  rocket_9:
    count: 7
    recipes:
      - [red_square, yellow_square, blue_square, green_pip]
colours: {red: "#d81b60"}
titles: {nova: Supernova}
