# Two elements cost points. Dig around them, or let an explosion destroy them.
game: galactic
name: Cinder
description: A mine with hazards. Dig around them, or blast them away.
colours: {sky: "#2a0f14", rock: "#6b4a44", accent: "#ff7a45"}

rounds: 8

names:
  stellarite: [Flare, Flares]
  boulderite: [Ember, Embers]

scoring:
  stellarite: [-3, -7, -12, -18, -25, -33]
  boulderite: {points: [-1, -2, -4], times: boulders}
  uranium: 2

# As veins, the hazards lie in the rock, and no bonus pays one.
elements:
  stellarite: {count: 6, vein: 2}
  boulderite: {count: 3, depth: 2+}
  explodium: 6

capacity: {explodium: 6}
gold_shop: [diamond, getterite, space_pearl, explodium]
