# Fits into a lesson: five rounds, short tracks, and one multiplication.
game: galactic
name: Comet
description: A ten-minute game for a lesson.
colours: {sky: "#0d3b4f", rock: "#9fb8c8", accent: "#7fe7ff"}

mine: |
  -- -- ?? ?? ?? ?? --
  -- ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? --
  -- ?? ?? ?? ?? -- --
boulders: 1
bonuses: {row: 0, column: 0, boulder: 2}

rounds: 5

# With fewer than five Gold there is no shop.
scoring:
  gold: [5, 10, 15, 20]
  diamond: [1, 3, 6, 10, 15, 21]
  stellarite: [0, 8, 8, 20]
  linearite: {points: [2, 3, 4], times: lines}

elements:
  gold: 4
  diamond: 6
  stellarite: 4
  linearite: 3
  lithium: 4
  rhodium: 0
  titanium: 0
  platinum: 0
  getterite: 0
  space_pearl: 0
  nebulite: 0
  crescentite: 0
  boulderite: 0

capacity: {lithium: 4, explodium: 0, uranium: 0}
bonus_digs:
  lithium: {2: "#", 4: "##"}
  rhodium: none
  titanium: none
  platinum: none

roll_sheet:
  blue: {1: "###", 2: "##/#.", 3: "##/##", 4: "###/.#.", 5: "###/#..", 6: "####"}
  white: {1: ".##/##.", 2: "###/#..", 3: "## + #", 4: "###", 5: "##/#.", 6: "###/.#."}
