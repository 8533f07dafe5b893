# One sheet and its Roll Sheet, typed in cell by cell. Nothing is dealt, so every print is the same.
game: galactic
name: Typed by Hand
description: The way to copy a sheet that you own.

mine: |
  -- -- Rh .. Au Li Ti -- --
  -- Di Pt Ge .. St Au Ex --
  Au .. ## Cr Rh Di .. Li Pt
  Ti Li Sp .. Ur Ge ## St ..
  .. St Au Ne ## Ti Cr .. Di
  Ge Rh .. Ex Bo Li Pt Au Ln
  Pt Di ## Ti .. St ## Ge Rh
  -- Cr Li Au Sp Ur .. Di --
  -- -- .. Ge Pt Rh Ex -- --

# One entry for each row, each column and each boulder, in reading order.
bonuses:
  row: [Ne, Ti, Li, Bo, Rh, Cr, Ex, Pt, Ln]
  column: [Sp, Ge, Ur, Au, Di, Ti, St, Li, Bo]
  boulder: [[Au, Li], [Rh, Ne], [Pt, Ti], [Cr, Ln], [Sp, Ex]]

capacity: {getterite: 6, lithium: 7, explodium: 5, uranium: 3}
gold_shop: [getterite, diamond, uranium]

bonus_digs:
  rhodium: {7: "## + ##"}
  titanium: {7: "## + #"}
  platinum: {7: "##/#. + #"}
  lithium: {2: "#", 5: "# + #", 7: "## + #"}
  explodium: {1: "##", 3: "###", 5: "##/##"}

roll_sheet:
  blue:
    1: "#### or ##/##"
    2: "###/#.."
    3: |
      ###
      .#.
      .#.
    4: ".##/##."
    5: "#####"
    6: "###/##. or ###/#.#"
  white:
    1: "### or ##/#."
    2: "###/###"
    3: "## + ##"
    4: "# + # + # + #"
    5: "### + ##"
    6: "## + ## + #"
