GET /api/me:
- '200': [{application/json: [{role: [=host, =guest]}, lan]}]
- 4XX: &id001
  - application/json:
    - error
    - kind: [=invalid, =no_secret, =forbidden, =not_found, =wrong_method, =too_slow, =conflict, =too_large, =unreadable,
        =failed, =busy, =not_stored]
- 5XX: *id001
- (required): []
GET /api/invitation:
- query role: [=host, =guest]
- '200':
  - application/json: [{links: [address, interface, url, qr]}, guests, advice]
- 4XX: *id001
- 5XX: *id001
- (required): []
POST /api/invitation:
- '200':
  - application/json: [{links: [address, interface, url, qr]}, guests, advice]
- 4XX: *id001
- 5XX: *id001
- (required): []
GET /api/tables:
- '200': [{application/json: [id, name, created, current, sheets]}]
- 4XX: *id001
- 5XX: *id001
- (required): []
POST /api/tables:
- body: [{application/json: [name, roll_sheet, {(required): []}]}]
- '201': &id002
  - application/json:
    - id
    - name
    - created
    - current
    - sheets
    - rolls
    - roll_sheets: [name, code, chosen, faces]
    - checking
    - provisional
    - ranking: &id003
      - id
      - label
      - name_picture
      - game
      - mine
      - editable
      - typed
      - corrected
      - accepted
      - status: [=scored, =review, =unreadable]
      - rank
      - total
      - rounds
      - verdict: [=legal, =illegal, =unproven]
      - findings
      - doubts
- 4XX: *id001
- 5XX: *id001
- (required): [body]
GET /api/tables/{table}:
- path table
- query wait
- '200': *id002
- 4XX: *id001
- 5XX: *id001
- (required): [path table]
PATCH /api/tables/{table}:
- path table
- body: [{application/json: [name, roll_sheet, rolls, current, {(required): []}]}]
- '200': *id002
- 4XX: *id001
- 5XX: *id001
- (required): [path table, body]
DELETE /api/tables/{table}:
- path table
- '204'
- 4XX: *id001
- 5XX: *id001
- (required): [path table]
GET /api/tables/{table}/results.json:
- path table
- '200': [application/json]
- 4XX: *id001
- 5XX: *id001
- (required): [path table]
GET /api/tables/{table}/results.csv:
- path table
- '200': [text/csv]
- 4XX: *id001
- 5XX: *id001
- (required): [path table]
GET /api/tables/{table}/records.zip:
- path table
- '200': [application/zip]
- 4XX: *id001
- 5XX: *id001
- (required): [path table]
POST /api/tables/{table}/photos:
- path table
- query name
- query file
- query replaces
- query round
- body: [application/octet-stream]
- '200': &id004
  - application/json:
    - table
    - sheets: *id003
    - errors
    - notes
- 4XX: *id001
- 5XX: *id001
- (required): [path table, body]
POST /api/tables/{table}/records:
- path table
- header idempotency-key
- body: [application/json]
- '200': *id004
- 4XX: *id001
- 5XX: *id001
- (required): [path table, body]
GET /api/tables/{table}/sheets/{sheet}:
- path sheet
- path table
- query wait
- '200': &id005
  - application/json:
    - id
    - label
    - name_picture
    - game
    - mine
    - editable
    - typed
    - corrected
    - accepted
    - status: [=scored, =review, =unreadable]
    - rank
    - total
    - rounds
    - verdict: [=legal, =illegal, =unproven]
    - findings
    - doubts
    - table
    - checking
    - corrections
    - result
    - view
- 4XX: *id001
- 5XX: *id001
- (required): [path sheet, path table]
PATCH /api/tables/{table}/sheets/{sheet}:
- path sheet
- path table
- body: [{application/json: [name, corrections, record, accepted, {(required): []}]}]
- '200': *id005
- 4XX: *id001
- 5XX: *id001
- (required): [path sheet, path table, body]
DELETE /api/tables/{table}/sheets/{sheet}:
- path sheet
- path table
- '204'
- 4XX: *id001
- 5XX: *id001
- (required): [path sheet, path table]
GET /api/tables/{table}/sheets/{sheet}/pictures/{part}:
- path sheet
- path part
- path table
- '200': [image/jpeg]
- 4XX: *id001
- 5XX: *id001
- (required): [path sheet, path part, path table]
GET /api/art/elements/{name}.svg:
- path name: [=rhodium, =titanium, =platinum, =gold, =diamond, =stellarite, =getterite, =space_pearl, =nebulite,
    =crescentite, =linearite, =boulderite, =lithium, =explodium, =uranium, =boulder]
- '200': [image/svg+xml]
- 4XX: *id001
- 5XX: *id001
- (required): [path name]
GET /api/art/cards/{card}.svg:
- path card: &id007 [=red_square, =yellow_square, =blue_square, =orange_square, =green_square, =purple_square, =wild_square,
    =red_diamond, =yellow_diamond, =blue_diamond, =orange_diamond, =green_diamond, =purple_diamond, =wild_diamond,
    =sun, =red_dwarf, =nova, =rocket_9, =rocket_11, =chomet, =small_asteroid, =medium_asteroid, =large_asteroid]
- '200': [image/svg+xml]
- 4XX: *id001
- 5XX: *id001
- (required): [path card]
GET /api/art/fonts/{font}.ttf:
- path font: [=Roboto, =RobotoBold, =RobotoBlackItalic]
- '200': [font/ttf]
- 4XX: *id001
- 5XX: *id001
- (required): [path font]
GET /api/facts/galactic:
- '200':
  - application/json:
    - elements:
      - name: &id006 [=rhodium, =titanium, =platinum, =gold, =diamond, =stellarite, =getterite, =space_pearl, =nebulite,
          =crescentite, =linearite, =boulderite, =lithium, =explodium, =uranium]
      - label
      - symbol
      - colour
      - values
      - most
    - pearl_choices: *id006
    - fuel_circles
    - max_mine_side
    - max_boulders
- 4XX: *id001
- 5XX: *id001
- (required): []
GET /api/facts/gempacked:
- '200':
  - application/json:
    - cards:
      - name: *id007
      - label
      - shape: [=pip, =square, =diamond]
      - colour
      - points
      - copies
    - pips
    - rounds
- 4XX: *id001
- 5XX: *id001
- (required): []
GET /api/print/layouts:
- '200':
  - application/json:
    - layouts: [name, title, game, summary]
    - max_players
    - max_tables
    - gempacked_players
- 4XX: *id001
- 5XX: *id001
- (required): []
POST /api/print/kits:
- body:
  - application/json:
    - layout
    - text
    - seed
    - players
    - names
    - matching
    - tables
    - paper: [=a4, =letter]
    - ink: [=colour, =low, =grey]
    - only: [=dig, =roll, =aid, =cards, =tokens, =calibration]
    - duplex: [=long, =short, =fold]
    - sides: [=both, =fronts, =backs]
    - back_offset
    - (required): []
- '200':
  - application/json: [id, file_name, title, name, seed, pages, dig_sheets, cards, tokens, advice, warnings]
- 4XX: *id001
- 5XX: *id001
- (required): [body]
GET /api/print/kits/{kit}/pdf:
- path kit
- '200': [application/pdf]
- 4XX: *id001
- 5XX: *id001
- (required): [path kit]
GET /api/print/kits/{kit}/pages/{page}:
- path kit
- path page
- query size
- '200': [image/jpeg]
- 4XX: *id001
- 5XX: *id001
- (required): [path kit, path page]
POST /api/design/starter:
- body: [{application/json: [origin, {(required): []}]}]
- '200': [{application/json: [text]}]
- 4XX: *id001
- 5XX: *id001
- (required): [body]
POST /api/design/decode:
- query name
- body: [application/octet-stream]
- '200': [{application/json: [text]}]
- 4XX: *id001
- 5XX: *id001
- (required): []
POST /api/design/check:
- body: [{application/json: [text, {(required): [text]}]}]
- '200':
  - application/json:
    - errors: [message, line, cells]
    - warnings: [message, line, cells]
    - notes: [message, line, cells]
    - name
    - game
    - seed
    - open
    - sketch:
      - before
      - rows: [lead, typed, tail, {cells: [typed, sign]}, comments]
      - after
      - new_lead
    - unpaintable
- 4XX: *id001
- 5XX: *id001
- (required): [body]
POST /api/design/rename:
- body: [{application/json: [text, name, {(required): [text, name]}]}]
- '200': [{application/json: [text]}]
- 4XX: *id001
- 5XX: *id001
- (required): [body]
POST /api/design/preview:
- body:
  - application/json:
    - text
    - seed
    - part: [=dig, =roll, =aid, =cards, =tokens]
    - (required): [text]
- '200': [image/png]
- 4XX: *id001
- 5XX: *id001
- (required): [body]
POST /api/design/balances:
- body: [{application/json: [text, games, {(required): [text]}]}]
- '202': [{application/json: [id, done, total, finished, error]}]
- 4XX: *id001
- 5XX: *id001
- (required): [body]
GET /api/design/balances/{run}:
- path run
- '200': [{application/json: [id, done, total, finished, error]}]
- 4XX: *id001
- 5XX: *id001
- (required): [path run]
DELETE /api/design/balances/{run}:
- path run
- '204'
- 4XX: *id001
- 5XX: *id001
- (required): [path run]
GET /api/design/balances/{run}/report:
- path run
- '200': [text/html]
- 4XX: *id001
- 5XX: *id001
- (required): [path run]
