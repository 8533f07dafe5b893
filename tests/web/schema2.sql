PRAGMA application_id = 1397451124;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE devices (
    device TEXT PRIMARY KEY,
    holder TEXT NOT NULL,
    player TEXT,
    asks_for TEXT
);
INSERT INTO "devices" VALUES('4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','Ada',NULL);
INSERT INTO "devices" VALUES('fdee430d40bd57deeac186cd9790033d0f06f909a8806e7ce6e717ab7c7d5029','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','Ada',NULL);
INSERT INTO "devices" VALUES('45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','Cyrilla',NULL);
INSERT INTO "devices" VALUES('5bed85bd69a5502a8f645a58a05e979f94bdeb77b957199ce8429e0ffbc01257','45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','Cyrilla',NULL);
INSERT INTO "devices" VALUES('7be33532b3e9129dd1db0f45330c0a52c60848add3c4216ac8801bf38c3488f2','45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','Benedikt',NULL);
CREATE TABLE hinted (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    owner TEXT NOT NULL,
    kit INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (table_id, owner, kit, number)
);
CREATE TABLE past_sheets (
    id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    owner TEXT NOT NULL,
    receipts TEXT NOT NULL,
    entry TEXT NOT NULL,
    pictures TEXT NOT NULL,
    removed INTEGER NOT NULL,
    moved_to INTEGER,
    hosts_parts TEXT NOT NULL,
    overruled INTEGER NOT NULL,
    version INTEGER NOT NULL,
    time TEXT,
    role TEXT,
    device TEXT,
    restores INTEGER,
    -- What it scored when it was replaced.
    total INTEGER,
    PRIMARY KEY (id, version)
);
INSERT INTO "past_sheets" VALUES(6,'45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','9c123f0ea3afa12c0ea984910940859c7495f2ecf31d0a8a885f38fae7fdfd76','{"version":1,"file":"photo","name":"Cyrilla","accepted":false,"record":{"game":"gempacked","name":null,"cards":["nova"],"pips":null},"guesses":null,"obstacles":{},"corrections":[],"card_doubts":[{"round":1,"number":1,"doubt":{"field":"cards","read":"face_down","alternatives":[],"message":"A card near the middle of the photo lies face down, and is not counted. Turn it over and take the photo again."},"box":[0.0,0.0,1.0,1.0]},{"round":1,"number":2,"doubt":{"field":"cards","read":"face_down","alternatives":[],"message":"A card towards the photo''s edge lies face down, and is not counted. Turn it over and take the photo again."},"box":[0.0,0.0,1.0,1.0]}],"notes":[{"kind":"price_side_up","message":"Counted as bought, though lying price side up: Nova."}],"typed":false,"edited":false}','{"cards-1": 4}',0,NULL,'[]',0,4,'2026-12-30T08:27:00+00:00','guest','45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7',NULL,6);
CREATE TABLE past_tables (
    id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    name TEXT NOT NULL,
    created TEXT NOT NULL,
    rolls TEXT NOT NULL,
    roll_sheet TEXT,
    confirmed INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    version INTEGER NOT NULL,
    time TEXT,
    role TEXT,
    device TEXT,
    restores INTEGER,
    PRIMARY KEY (id, version)
);
INSERT INTO "past_tables" VALUES(2,'Friday','2026-12-30T08:27:00+00:00','[]',NULL,0,0,0,NULL,NULL,NULL,NULL);
CREATE TABLE "pictures" (
    sheet_id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    part TEXT NOT NULL,
    version INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (sheet_id, part, version)
);
INSERT INTO "pictures" VALUES(6,'cards-1',4,X'FFD8FFD9');
INSERT INTO "pictures" VALUES(7,'cards-1',6,X'FFD8FFD9');
CREATE TABLE renamings (
    key TEXT PRIMARY KEY,
    written TEXT NOT NULL,
    name TEXT NOT NULL
);
INSERT INTO "renamings" VALUES('cyrila','Cyrila','Cyrilla');
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL
);
INSERT INTO "seasons" VALUES(1,'Winter');
CREATE TABLE seats (
    kit INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT,
    code TEXT NOT NULL,
    PRIMARY KEY (kit, number)
);
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('host_secret','the-host');
INSERT INTO "settings" VALUES('guest_secret','the-guests');
INSERT INTO "settings" VALUES('current_table','2');
CREATE TABLE sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    owner TEXT NOT NULL,
    receipts TEXT NOT NULL,
    entry TEXT NOT NULL
, pictures TEXT NOT NULL DEFAULT '{}', removed INTEGER NOT NULL DEFAULT 0, moved_to INTEGER, hosts_parts TEXT NOT NULL DEFAULT '[]', overruled INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 0, time TEXT, role TEXT, device TEXT, restores INTEGER);
INSERT INTO "sheets" VALUES(1,1,'4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','450eeb89b7b5255cdd00e7701a132204274ed2dc983e0906bc3f258294d91a12','{"version":1,"file":"tally","name":"Quentin","accepted":false,"record":{"game":"galactic","name":null,"rolls":[],"tracks":{"rhodium":0,"titanium":0,"platinum":0,"gold":0,"diamond":3,"stellarite":0,"space_pearl":0,"nebulite":0,"crescentite":0,"linearite":0,"boulderite":0,"lithium":0,"explodium":0,"uranium":0},"getterite":[],"pearl_choice":null,"gold_purchase":null,"uranium_used":0,"lines":0,"boulders":0,"accepted":false},"guesses":null,"obstacles":{},"corrections":[],"card_doubts":[],"notes":[],"typed":true,"edited":false}','{}',0,NULL,'[]',0,1,'2026-12-30T08:27:00+00:00','host','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145',NULL);
INSERT INTO "sheets" VALUES(2,1,'4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','4104693f504626727c580a7b8a9796154a63fd66c90abad406fe94ad9365ff94','{"version":1,"file":"tally (2)","name":"Ada","accepted":false,"record":{"game":"galactic","name":null,"rolls":[],"tracks":{"rhodium":0,"titanium":0,"platinum":0,"gold":0,"diamond":2,"stellarite":0,"space_pearl":0,"nebulite":0,"crescentite":0,"linearite":0,"boulderite":0,"lithium":0,"explodium":0,"uranium":0},"getterite":[],"pearl_choice":null,"gold_purchase":null,"uranium_used":0,"lines":0,"boulders":0,"accepted":false},"guesses":null,"obstacles":{},"corrections":[],"card_doubts":[],"notes":[],"typed":true,"edited":false}','{}',0,NULL,'[]',0,2,'2026-12-30T08:27:00+00:00','host','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145',NULL);
INSERT INTO "sheets" VALUES(3,2,'4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','d2b05750b7e28f8fde7024ceda0fd2e775e811ab8e8bc8145abe2933ff357c44','{"version":1,"file":"tally","name":"Ada","accepted":false,"record":{"game":"galactic","name":null,"rolls":[],"tracks":{"rhodium":0,"titanium":0,"platinum":0,"gold":0,"diamond":4,"stellarite":0,"space_pearl":0,"nebulite":0,"crescentite":0,"linearite":0,"boulderite":0,"lithium":0,"explodium":0,"uranium":0},"getterite":[],"pearl_choice":null,"gold_purchase":null,"uranium_used":0,"lines":0,"boulders":0,"accepted":false},"guesses":null,"obstacles":{},"corrections":[],"card_doubts":[],"notes":[],"typed":true,"edited":false}','{}',0,NULL,'[]',0,1,'2026-12-30T08:27:00+00:00','host','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145',NULL);
INSERT INTO "sheets" VALUES(4,2,'4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','2f42ba42e8a87e73baf07637723b7d7a37096280cc160f8e4fb786e386444899','{"version":1,"file":"tally (2)","name":"Benedikt","accepted":false,"record":{"game":"galactic","name":null,"rolls":[],"tracks":{"rhodium":0,"titanium":0,"platinum":0,"gold":0,"diamond":3,"stellarite":0,"space_pearl":0,"nebulite":0,"crescentite":0,"linearite":0,"boulderite":0,"lithium":0,"explodium":0,"uranium":0},"getterite":[],"pearl_choice":null,"gold_purchase":null,"uranium_used":0,"lines":0,"boulders":0,"accepted":false},"guesses":null,"obstacles":{},"corrections":[],"card_doubts":[],"notes":[],"typed":true,"edited":false}','{}',0,NULL,'[]',0,2,'2026-12-30T08:27:00+00:00','host','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145',NULL);
INSERT INTO "sheets" VALUES(5,2,'4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','70a5dc57cc39119099a113143fb7ac552a7f098c2d64822364e9572ebcf277b1','{"version":1,"file":"tally (3)","name":null,"accepted":false,"record":{"game":"galactic","name":null,"rolls":[],"tracks":{"rhodium":0,"titanium":0,"platinum":0,"gold":0,"diamond":1,"stellarite":0,"space_pearl":0,"nebulite":0,"crescentite":0,"linearite":0,"boulderite":0,"lithium":0,"explodium":0,"uranium":0},"getterite":[],"pearl_choice":null,"gold_purchase":null,"uranium_used":0,"lines":0,"boulders":0,"accepted":false},"guesses":null,"obstacles":{},"corrections":[],"card_doubts":[],"notes":[],"typed":true,"edited":false}','{}',0,NULL,'[]',0,3,'2026-12-30T08:27:00+00:00','host','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145',NULL);
INSERT INTO "sheets" VALUES(6,2,'45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','9c123f0ea3afa12c0ea984910940859c7495f2ecf31d0a8a885f38fae7fdfd76','{"version":1,"file":"photo","name":"Cyrilla","accepted":false,"record":{"game":"gempacked","name":null,"cards":["nova"],"pips":null},"guesses":null,"obstacles":{},"corrections":[["cards.1.1","checked"]],"card_doubts":[{"round":1,"number":1,"doubt":{"field":"cards","read":"face_down","alternatives":[],"message":"A card near the middle of the photo lies face down, and is not counted. Turn it over and take the photo again."},"box":[0.0,0.0,1.0,1.0]},{"round":1,"number":2,"doubt":{"field":"cards","read":"face_down","alternatives":[],"message":"A card towards the photo''s edge lies face down, and is not counted. Turn it over and take the photo again."},"box":[0.0,0.0,1.0,1.0]}],"notes":[{"kind":"price_side_up","message":"Counted as bought, though lying price side up: Nova."}],"typed":false,"edited":false}','{"cards-1": 4}',0,NULL,'[]',0,5,'2026-12-30T08:27:00+00:00','guest','45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7',NULL);
INSERT INTO "sheets" VALUES(7,2,'45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7','406fc57329990b071cd4dfc4866be28351124019e358007b2b13d86f195a779c','{"version":1,"file":"photo (2)","name":null,"accepted":false,"record":{"game":"gempacked","name":null,"cards":["sun"],"pips":null},"guesses":null,"obstacles":{},"corrections":[],"card_doubts":[],"notes":[{"kind":"price_side_up","message":"Counted as bought, though lying price side up: Sun."}],"typed":false,"edited":false}','{"cards-1": 6}',0,NULL,'[]',0,6,'2026-12-30T08:27:00+00:00','guest','45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7',NULL);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    created TEXT NOT NULL,
    rolls TEXT NOT NULL DEFAULT '[]',
    roll_sheet TEXT
, last_version INTEGER NOT NULL DEFAULT 0, closed TEXT, confirmed INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 0, time TEXT, role TEXT, device TEXT, restores INTEGER, season INTEGER REFERENCES seasons ON DELETE SET NULL, outcomes TEXT, hints INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tables" VALUES(1,'','2026-12-30T08:27:00+00:00','[]',NULL,2,'2026-12-30T08:27:00+00:00',0,0,0,NULL,NULL,NULL,NULL,1,'{"galactic": [["Quentin", 12, 1, true, "Quentin"], ["Ada", 8, 2, false, "Ada"]]}',0);
INSERT INTO "tables" VALUES(2,'Friday','2026-12-30T08:27:00+00:00','[[2, 5]]',NULL,7,NULL,0,0,7,'2026-12-30T08:27:00+00:00','host','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145',NULL,1,'{"galactic": [["Ada", 16, 1, true, "Ada"], ["Benedikt", 12, 2, false, "Benedikt"], [null, 4, 3, false, "Player 3"]], "gempacked": [["Cyrilla", 6, 1, true, "Cyrilla"], [null, 1, 2, false, "Player 5"]]}',0);
CREATE INDEX sheets_by_table ON sheets (table_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',2);
INSERT INTO "sqlite_sequence" VALUES('seasons',1);
INSERT INTO "sqlite_sequence" VALUES('sheets',7);
COMMIT;
