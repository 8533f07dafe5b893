# The same rules, as another game: sheetkit print examples/sunken-treasure/sunken-treasure.yaml
game: galactic
name: Sunken Treasure
description: Dive from any side of the wreck.
author: sheetkit
names:
  gold: [Doubloon, Doubloons]
  diamond: Clownfish
  stellarite: Starfish
  getterite: [Bottle, Bottles]
  space_pearl: [Seashell, Seashells]
  lithium: [Lifeline, Lifelines]
  boulder: [Reef, Reefs]
colours: {sky: "#075070", rock: "#8a5a2b", accent: "#ffcf33"}
art:
  logo: logo.svg
  background: sea.svg
  icons:
    gold: doubloon.svg
    diamond: fish.svg
    stellarite: starfish.svg
    getterite: bottle.svg
    space_pearl: shell.svg
    lithium: bubbles.svg
    boulder: reef.svg

mine: |
  -- -- ?? ?? ?? ?? ?? -- -- --
  ?? ?? ?? ?? ?? ?? ?? ?? -- --
  ?? ?? ?? ?? ?? ?? ?? ?? ?? --
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? --
  ?? ?? ?? ?? ?? ?? ?? ?? -- --
  -- -- ?? ?? ?? ?? ?? -- -- --
boulders: 3
bonuses: {row: 0, column: 0, boulder: 2}

elements:
  gold: 8
  diamond: 7
  stellarite: 6
  getterite: 6
  space_pearl: 4
  lithium: 6
  rhodium: 0
  titanium: 0
  platinum: 0
  nebulite: 0
  crescentite: 0
  linearite: 0
  boulderite: 0

capacity: {getterite: 6, lithium: 6, explodium: 0, uranium: 0}
bonus_digs:
  lithium: {2: "#", 4: "##", 6: "# + #"}
  rhodium: none
  titanium: none
  platinum: none
