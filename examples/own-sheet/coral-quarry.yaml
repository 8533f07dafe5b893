# A sheet that sheetkit did not print. docs/own-sheets.md explains it.
game: galactic
name: Coral Quarry

mine: |
  -- -- Ne .. Cr Au .. -- -- --
  -- Ti Ge Rh Au Ne .. .. Ge --
  -- Di Ex .. ## .. Au Ur Sp Li
  Ti Ti Au Ti Pt .. .. Di Rh Cr
  Rh Li Cr Ex Li .. .. Ge ## Di
  Di .. .. St ## Pt .. .. Ln Ne
  Au ## Au St .. Au Di .. St Ex
  Cr Pt Ge Rh Sp Bo Ln Pt Ex --
  -- Rh .. Li .. .. ## Li .. --
  -- -- -- .. .. .. .. .. -- --

open: [edge]

bonuses:
  row:
    1: diamond
    2: titanium
    3: stellarite
    4: diamond
    5: stellarite
    6: rhodium
    7: space_pearl
    8: uranium
    9: explodium
    10: platinum
  column:
    A: stellarite
    B: uranium
    C: lithium
    D: linearite
    E: titanium
    F: platinum
    G: getterite
    H: titanium
    I: boulderite
    J: lithium
  boulder:
    E3: [getterite, rhodium]
    I5: [uranium, platinum]
    E6: [gold, boulderite]
    B7: [space_pearl, getterite]
    G9: [lithium, crescentite]

rounds: 9

scoring:
  metals: [2, 5, 10, 16, 23, 33, 45]
  gold: {points: [2, 5, 8, 11, 10, 14, 19, 25], times: none}
  diamond: {points: [4, 8, 12, 16, 20, 24, 28], times: none}
  stellarite: {points: [2, 5, 9, 14, 21, 30], times: none}
  getterite: [1, 3, 9, 17, 28, 39]
  space_pearl: [1, 2, 3, 4]
  nebulite: {points: [1, 2, 4], times: gem_types}
  crescentite: {points: [2, 5, 7, 10, 13], times: fuel_sets}
  linearite: {points: [1, 2, 3], times: lines}
  boulderite: {points: [2, 4, 7], times: boulders}
  uranium: [1]

capacity: {getterite: 7, lithium: 8, explodium: 5, uranium: 4}
gold_shop: [diamond, stellarite, getterite, space_pearl]

bonus_digs:
  rhodium: {7: "## + #"}
  titanium: {7: "## + #"}
  platinum: {7: "## + #"}
  lithium: {2: "#", 4: "##", 5: "# + #", 7: "## + #"}
  explodium: {1: "##", 2: "##", 3: "##/#.", 4: "###", 5: "##/##"}

roll_sheet:
  blue:
    1: "##/## or #####"
    2: "###/.#. or ###./..##"
    3: "###/#.#"
    4: ".##/##./.#."
    5: ".#./###/.#."
    6: "####/.#.. or #../##./.##"
  white:
    1: "##/#. or ####/#..."
    2: "###/##."
    3: "###/.#. + #"
    4: "# + # + # + #"
    5: "### + ##"
    6: "## + ## + #"

# In percent of the picture. The circles and dice have no fields here, so they are not checked.
blank:
  picture: coral-quarry.pdf
  corners: [[5.73, 18.53], [45.1, 18.53], [45.1, 69.48], [5.73, 69.48]]
  fields:
    getterite.1: [53.69, 28.68, 3.58, 3.24]
    getterite.2: [57.8, 28.68, 3.58, 3.24]
    getterite.3: [61.92, 28.68, 3.58, 3.24]
    getterite.4: [66.03, 28.68, 3.58, 3.24]
    getterite.5: [70.15, 28.68, 3.58, 3.24]
    getterite.6: [74.27, 28.68, 3.58, 3.24]
    getterite.7: [78.38, 28.68, 3.58, 3.24]
    gold_purchase.diamond: [76.23, 34.56, 2.15, 2.78]
    gold_purchase.stellarite: [78.92, 34.56, 2.15, 2.78]
    gold_purchase.getterite: [81.6, 34.56, 2.15, 2.78]
    gold_purchase.space_pearl: [84.29, 34.56, 2.15, 2.78]
    pearl_choice.gold: [53.69, 46.33, 2.15, 2.78]
    pearl_choice.diamond: [56.37, 46.33, 2.15, 2.78]
    pearl_choice.stellarite: [59.06, 46.33, 2.15, 2.78]
    pearl_choice.getterite: [61.74, 46.33, 2.15, 2.78]
    uranium_used.1: [65.5, 63.97, 2.15, 2.78]
    uranium_used.2: [68.18, 63.97, 2.15, 2.78]
    uranium_used.3: [70.87, 63.97, 2.15, 2.78]
    uranium_used.4: [73.55, 63.97, 2.15, 2.78]
