score:
- schema
- winners
- provisional
- results:
  - id
  - file
  - page
  - status
  - game
  - kit
  - number
  - name
  - rank
  - record:
    - game
    - sheet
    - name
    - marks: [CELL]
    - rolls
    - tracks: &id001 [rhodium, titanium, platinum, gold, diamond, stellarite, space_pearl, nebulite, crescentite,
        linearite, boulderite, lithium, explodium, uranium]
    - getterite
    - pearl_choice
    - gold_purchase
    - uranium_used
    - accepted
    - lines
    - boulders
    - cards
    - pips
  - score: [metals, gold, diamond, stellarite, getterite, space_pearl, nebulite, crescentite, linearite, boulderite,
      uranium, total, squares, diamonds, sun, red_dwarf, nova, rockets]
  - arithmetic: [metals, gold, diamond, stellarite, getterite, space_pearl, nebulite, crescentite, linearite, boulderite,
      uranium, squares, diamonds, sun, red_dwarf, nova, rockets]
  - verdict
  - findings: [rule, message, cells, round, field]
  - doubts: [field, read, alternatives, message]
  - notes: [kind, message]
  - replay: [round, source, cells, uranium, collected]
  - replay_rolls
  - error
- notes
- report
- error
score, misused: [schema, winners, provisional, results, notes, report, error]
scan:
- schema
- winners
- provisional
- results:
  - id
  - file
  - page
  - status
  - game
  - kit
  - number
  - name
  - rank
  - record:
    - game
    - sheet
    - name
    - marks: [CELL]
    - rolls
    - tracks: *id001
    - getterite
    - pearl_choice
    - gold_purchase
    - uranium_used
    - accepted
  - score: [metals, gold, diamond, stellarite, getterite, space_pearl, nebulite, crescentite, linearite, boulderite,
      uranium, total]
  - arithmetic: [metals, gold, diamond, stellarite, getterite, space_pearl, nebulite, crescentite, linearite, boulderite,
      uranium]
  - verdict
  - findings
  - doubts
  - notes
  - replay: [round, source, cells, uranium, collected]
  - replay_rolls
  - error
- notes
- report
- error
scan, misused: [schema, winners, provisional, results, notes, report, error]
inspect:
- schema
- pages:
  - page
  - kind
  - size_mm
  - code
  - kit
  - number
  - paper
  - ink
  - roll_sheet_name
  - roll_sheet: [{blue: [CELL]}, {white: [CELL]}]
  - sheet:
    - columns
    - rows
    - cells: [CELL]
    - open
    - row_bonus: [CELL]
    - column_bonus: [CELL]
    - boulder_bonus: [CELL]
    - capacity: [rhodium, titanium, platinum, gold, diamond, stellarite, getterite, space_pearl, nebulite, crescentite,
        linearite, boulderite, lithium, explodium, uranium]
    - bonus_digs:
      - rhodium: [CELL]
      - titanium: [CELL]
      - platinum: [CELL]
      - lithium: [CELL]
      - explodium: [CELL]
    - gold_shop
    - roll_sheet: [{blue: [CELL]}, {white: [CELL]}]
  - fields: [cell.CELL, track.rhodium.CELL, track.titanium.CELL, track.platinum.CELL, track.gold.CELL, gold_purchase.diamond,
      gold_purchase.stellarite, gold_purchase.getterite, gold_purchase.space_pearl, track.diamond.CELL, track.stellarite.CELL,
      getterite.CELL, track.space_pearl.CELL, pearl_choice.gold, pearl_choice.diamond, pearl_choice.stellarite,
      pearl_choice.getterite, track.nebulite.CELL, track.crescentite.CELL, track.linearite.CELL, track.boulderite.CELL,
      track.lithium.CELL, track.explodium.CELL, track.uranium.CELL, uranium_used.CELL, roll.CELL.blue, roll.CELL.white,
      name]
  - extras: [bonus.row.CELL, bonus.column.CELL, bonus.boulder.CELL, points.metals, points.gold, points.diamond,
      points.stellarite, points.getterite, points.space_pearl, points.nebulite, points.crescentite, points.linearite,
      points.boulderite, bonus.rhodium.CELL, bonus.titanium.CELL, bonus.platinum.CELL, getterite_points.CELL, bonus.lithium.CELL,
      bonus.explodium.CELL, round.CELL, points.uranium, points.total]
  - markers: [CELL]
  - code_box
  - pieces: [id, card, side, box, turn, copy, deck, recipe, markers]
- error
inspect, misused: [schema, pages, error]
layout list: [schema, {layouts: [name, title, game, description]}, error]
layout list, misused: [schema, error]
layout check:
- schema
- name
- errors: [file, line, message, cells]
- warnings: [file, line, message, cells]
- notes: [file, line, message, cells]
- error
layout check, misused: [schema, name, errors, warnings, notes, error]
layout balance:
- schema
- name
- seed
- games
- scores:
  - planner: [mean, deviation, min, p10, median, p90, max]
  - greedy: [mean, deviation, min, p10, median, p90, max]
- planning_gain
- points:
  - gold: [planner, greedy, pays]
  - diamond: [planner, greedy, pays]
  - stellarite: [planner, greedy, pays]
  - getterite: [planner, greedy, pays]
- elements:
  - gold: [supply, collected, filled]
  - diamond: [supply, collected, filled]
  - stellarite: [supply, collected, filled]
  - getterite: [supply, collected, filled]
  - lithium: [supply, collected, filled]
- dug
- cells: [CELL]
- rows: [CELL]
- columns: [CELL]
- boulders
- faces:
  - blue: [{CELL: [planner, greedy]}]
  - white: [{CELL: [planner, greedy]}]
- bonus_digs: [{lithium: [CELL]}]
- gold_purchase: [diamond, stellarite]
- pearl_choice: [gold, diamond, stellarite, getterite]
- uranium: [fly, any_pattern]
- fallback: [single, pass]
- advice: [kind, headline, detail]
- error
- report
layout balance, misused: [schema, error]
gempacked setup:
- schema
- seed
- players
- advanced
- round
- first_player
- decks
- tokens: [gold, blue]
- goals: [card, recipe]
- columns
- rows
- grid
- pool
- hands
- face_down
- draw_deck
- pip_pile
- refresh_diamonds
- error
gempacked setup, misused: [schema, error]
gempacked trades:
- schema
- actions: [action, card, pay, receive]
- best: [gain, {steps: [action, card, pay, receive, recipe]}, proven]
- error
gempacked trades, misused: [schema, error]
gempacked simulate:
- schema
- seed
- players
- advanced
- games
- turns: [mean, deviation, least, most]
- scores: [mean, deviation, least, most]
- winning_scores: [mean, deviation, least, most]
- points_by_seat
- wins_by_seat
- first_player_edge
- edge_margin
- shared_wins
- cards:
  - red_square: [offered, bought, share]
  - yellow_square: [offered, bought, share]
  - blue_square: [offered, bought, share]
  - orange_square: [offered, bought, share]
  - green_square: [offered, bought, share]
  - purple_square: [offered, bought, share]
  - wild_square: [offered, bought, share]
  - red_diamond: [offered, bought, share]
  - yellow_diamond: [offered, bought, share]
  - blue_diamond: [offered, bought, share]
  - orange_diamond: [offered, bought, share]
  - green_diamond: [offered, bought, share]
  - purple_diamond: [offered, bought, share]
  - wild_diamond: [offered, bought, share]
  - sun: [offered, bought, share]
  - nova: [offered, bought, share]
  - rocket_9: [offered, bought, share]
  - rocket_11: [offered, bought, share]
- unwanted
- error
gempacked simulate, misused: [schema, error]
CSV: [1 id, 2 file, 3 page, 4 kit, 5 number, 6 name, 7 rank, 8 winner, 9 status, 10 verdict, 11 metals, 12 gold,
  13 diamond, 14 stellarite, 15 getterite, 16 space_pearl, 17 nebulite, 18 crescentite, 19 linearite, 20 boulderite,
  21 uranium, 22 total, 23 findings, 24 doubts, 25 notes, 26 error, 27 game, 28 squares, 29 diamonds, 30 sun, 31
    red_dwarf, 32 nova, 33 rockets, 34 round_1, 35 round_2, 36 round_3, 37 pips]
