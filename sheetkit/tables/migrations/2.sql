-- `tables` and `sheets` hold the present, and `past_tables` and `past_sheets` every version that was replaced.
-- All versions at a table come from its `last_version`. What schema 1 held is version 0, by nobody.

ALTER TABLE tables ADD COLUMN last_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN closed TEXT;
ALTER TABLE tables ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN time TEXT;
ALTER TABLE tables ADD COLUMN role TEXT;
ALTER TABLE tables ADD COLUMN device TEXT;
ALTER TABLE tables ADD COLUMN restores INTEGER;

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

ALTER TABLE sheets ADD COLUMN pictures TEXT NOT NULL DEFAULT '{}';
ALTER TABLE sheets ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sheets ADD COLUMN moved_to INTEGER;
ALTER TABLE sheets ADD COLUMN hosts_parts TEXT NOT NULL DEFAULT '[]';
ALTER TABLE sheets ADD COLUMN overruled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sheets ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sheets ADD COLUMN time TEXT;
ALTER TABLE sheets ADD COLUMN role TEXT;
ALTER TABLE sheets ADD COLUMN device TEXT;
ALTER TABLE sheets ADD COLUMN restores INTEGER;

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

-- A picture is stored once, under the version that brought it.
CREATE TABLE versioned_pictures (
    sheet_id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    part TEXT NOT NULL,
    version INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (sheet_id, part, version)
);
INSERT INTO versioned_pictures SELECT sheet_id, part, 0, jpeg FROM pictures;
UPDATE sheets SET pictures =
    (SELECT '{' || coalesce(group_concat('"' || part || '":0'), '') || '}' FROM pictures WHERE sheet_id = sheets.id);
DROP TABLE pictures;
ALTER TABLE versioned_pictures RENAME TO pictures;

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL
);
ALTER TABLE tables ADD COLUMN season INTEGER REFERENCES seasons ON DELETE SET NULL;
-- Its totals and ranks, so that standings judge no sheet again. Null from a change until it has been judged.
ALTER TABLE tables ADD COLUMN outcomes TEXT;

-- Whoever has the name `key` on a sheet is the player `name`. The sheets stay as they are.
CREATE TABLE renamings (
    key TEXT PRIMARY KEY,
    written TEXT NOT NULL,
    name TEXT NOT NULL
);
-- Devices of one `holder` share their sheets.
CREATE TABLE devices (
    device TEXT PRIMARY KEY,
    holder TEXT NOT NULL,
    player TEXT,
    asks_for TEXT
);
-- The Dig Sheets that the host has downloaded.
CREATE TABLE seats (
    kit INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT,
    code TEXT NOT NULL,
    PRIMARY KEY (kit, number)
);

-- Whether the host allows hints, and the printed sheets that have had one, by the device that sent them.
ALTER TABLE tables ADD COLUMN hints INTEGER NOT NULL DEFAULT 0;
CREATE TABLE hinted (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    owner TEXT NOT NULL,
    kit INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (table_id, owner, kit, number)
);
