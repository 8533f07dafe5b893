game: galactic
name: My Mine
description: A mine of my own.

# ?? is dealt, .. is plain rock, ## a boulder, -- outside the mine. These pin an element: Rh
# Rhodium, Ti Titanium, Pt Platinum, Au Gold, Di Diamond, St Stellarite, Ge Getterite, Sp Space
# Pearl, Ne Nebulite, Cr Crescentite, Ln Linearite, Bo Boulderite, Li Lithium, Ex Explodium, Ur
# Uranium.
# Up to 14 x 14. Cells are named from A1 at the top left.
mine: |
  -- -- ?? ?? ?? ?? ?? ?? -- --
  -- ?? ?? ?? ?? ?? ?? ?? ?? --
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? Di Di ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
  -- ?? ?? ?? ?? ?? ?? ?? ?? --
  -- -- ?? ?? ?? ?? ?? ?? -- --

# All that follows is optional. Take the # off a setting to use it.

# Where digging may start: north, east, south, west, edge (all four), holes, or cells.
#open: [north, A5, J4-J6]

# Boulders to deal, besides any that you draw.
#boulders: 4

# How many of an element a sheet holds, in runs of how many cells, and how far from an open side.
#elements:
#  gold: {count: 9, vein: 3}
#  stellarite: {depth: 3+}
#  uranium: 5

# For full rows and columns and surrounded boulders: how many elements to deal, or which ones.
#bonuses:
#  row: 1
#  column: {A: gold, J: [diamond, lithium], others: 1}
#  boulder: 2

# A shorter game: 3 to 9 rounds.
#rounds: 7

# Points by count, one circle for each; below 0 is a hazard. They may be multiplied by lines,
# boulders, gem_types, fuel_sets, metal_sets or an element. Uranium scores for each one unused.
#scoring:
#  stellarite: [-1, -3, -6]
#  nebulite: {points: [2, 3], times: lines}
#  uranium: 2

# Circles of fuel, 0 to 8, and Getterite's boxes, 6 to 9.
#capacity: {lithium: 8, explodium: 3, uranium: 5}

# A piece is its rows joined by /, and + joins the pieces of one pattern. Keep the quotes.
#bonus_digs:
#  lithium: {2: "#", 5: "## + #", 8: "##/##"}

# What the 5th Gold can buy.
#gold_shop: [diamond, getterite, uranium]

# A face is a pattern, a choice of two, or a pool to deal from.
#roll_sheet:
#  blue:
#    1: "###/.#. or ####"
#  white:
#    2: {pool: ["##/##", "### + #", "###/#.."]}

# Your own words, for one and for several.
#names: {gold: Coin, boulder: [Reef, Reefs]}

# A name, or hex digits in quotes.
#colours: {sky: "#0b3d2e", rock: peru, accent: "#ffe08a"}

# A credit on the pages, and their language: en, de, fr, es or a .po file.
#author: Me
#language: en

# Your own pictures, as in art: {logo: logo.png, background: sky.jpg, icons: {gold: coin.svg}}
#art: {}

# To scan a sheet that sheetkit did not print, pin its whole mine and give its picture, corners and fields.
#blank: none
