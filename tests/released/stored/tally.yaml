# The counts from a sheet of the published game. Score them with: sheetkit score examples/tally.yaml
game: galactic
name: South seat
tracks:  # circles outlined, the one bought with Gold too
  rhodium: 3
  titanium: 7
  platinum: 2
  gold: 5
  diamond: 3
  stellarite: 2
  space_pearl: 2
  nebulite: 1
  crescentite: 3
  linearite: 2
  boulderite: 1
  lithium: 6
  explodium: 3
  uranium: 2
getterite: [1, 5, 2, 3, 2]
pearl_choice: gold
uranium_used: 1
lines: 4  # full rows and columns
boulders: 2  # surrounded
