# The standard Gem Getter Galactic kit. Other layouts extend it unless they say otherwise.
game: galactic
name: The Old Rock
description: A round asteroid, open on every side.

# ?? is dealt, .. is plain rock, ## a boulder, -- outside the mine. Two letters pin an element.
mine: |
  -- -- ?? ?? ?? ?? ?? -- -- --
  -- ?? ?? ?? ?? ?? ?? ?? ?? --
  -- ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? --
  -- ?? ?? ?? ?? ?? ?? ?? ?? --
  -- -- -- ?? ?? ?? ?? ?? -- --
boulders: 5

# How many elements each bonus pays.
bonuses: {row: 1, column: 1, boulder: 2}

capacity: {getterite: 7, lithium: 8, explodium: 5, uranium: 4}

# By circle. A piece is its rows joined by /, and + joins the pieces of one pattern.
bonus_digs:
  rhodium: {7: "## + #"}
  titanium: {7: "## + #"}
  platinum: {7: "## + #"}
  lithium: {2: "#", 4: "##", 5: "# + #", 7: "## + #"}
  explodium: {1: "##", 2: "##", 3: "##/#.", 4: "###", 5: "##/##"}

gold_shop: [diamond, stellarite, getterite, space_pearl]

# A face is fixed, or is dealt `options` patterns from its `pool`. No pattern repeats while the pools allow.
# A larger pattern is nearly always the better one, so each face offers five squares. The rules fix white 4.
roll_sheet:
  blue:
    1: "##/## or #####"
    2: "###/.#. or ###./..##"
    3: {pool: &compact ["###/##.", "###/#.#", "###/.#./.#.", "###/#../#..", ".##/##./.#."]}
    4: {pool: *compact}
    5: {pool: &spiky ["####/.#..", ".#./###/.#.", "#../##./.##", "##./.#./.##"]}
    6: {options: 2, pool: *spiky}
  white:
    1: "##/#. or ####/#..."
    2: {pool: *compact}
    3: {pool: ["##/## + #", "#### + #", "###/.#. + #", ".##/##. + #"]}
    4: "# + # + # + #"
    5: {pool: ["### + ##", "##/#. + ##"]}
    6: {pool: ["## + ## + #", "### + # + #", "##/#. + # + #"]}
