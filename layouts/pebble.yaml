# For children: small shapes, five kinds of treasure, and nothing to multiply.
game: galactic
name: Pebble
description: For children. Small shapes, and only adding up.
colours: {sky: "#1d4e89", rock: "#d9a066", accent: "#ffd23f"}

mine: |
  -- ?? ?? ?? ?? ?? --
  ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ??
  -- ?? ?? ?? ?? ?? --
boulders: 2
bonuses: {row: 0, column: 0, boulder: 2}

elements:
  gold: 8
  diamond: 7
  stellarite: 6
  getterite: 6
  lithium: 4
  rhodium: 0
  titanium: 0
  platinum: 0
  space_pearl: 0
  nebulite: 0
  crescentite: 0
  linearite: 0
  boulderite: 0

capacity: {getterite: 6, lithium: 4, explodium: 0, uranium: 0}
bonus_digs:
  lithium: {1: "#", 2: "#", 3: "#", 4: "#"}
  rhodium: none
  titanium: none
  platinum: none
gold_shop: [diamond, stellarite]

roll_sheet:
  blue: {1: "##", 2: "###", 3: "##/#.", 4: "##", 5: "###", 6: "##/#."}
  white: {1: "###", 2: "##/#.", 3: "# + #", 4: "# + #", 5: "## + #", 6: "##/##"}
