# The standard Gem Getter Galactic kit. Other layouts extend it unless they say otherwise.
game: galactic
name: The Old Rock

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

# Each face is dealt `options` patterns from its `pool`. No pattern repeats while the pools allow.
roll_sheet:
  blue:
    1: {options: 2, pool: &fours ["####", "##/##", "###/.#.", "###/#..", ".##/##."]}
    2: {options: 2, pool: *fours}
    3: {pool: &compact_fives ["###/##.", "###/#.#", "###/.#./.#.", "###/#../#..", ".##/##./.#."]}
    4: {pool: *compact_fives}
    5: {pool: ["#####", "####/#...", "####/.#..", "###./..##"]}
    6: {options: 2, pool: [".#./###/.#.", "#../##./.##", "##./.#./.##", "####/#...", "###./..##"]}
  white:
    1: {options: 2, pool: ["###", "##/#.", "####", "##/##"]}
    2: {pool: ["###/###", "####/.##.", "###/##./#..", "####/##.."]}
    3: {pool: ["## + ##", "### + #", "##/#. + #"]}
    4: "# + # + # + #"
    5: {pool: ["### + ##", "##/#. + ##", "##/## + #"]}
    6: {pool: ["## + ## + #", "### + # + #", "##/#. + # + #"]}
