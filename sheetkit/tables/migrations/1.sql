CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    created TEXT NOT NULL,
    rolls TEXT NOT NULL DEFAULT '[]',
    roll_sheet TEXT
);

CREATE TABLE sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    owner TEXT NOT NULL,
    receipts TEXT NOT NULL,
    entry TEXT NOT NULL
);
CREATE INDEX sheets_by_table ON sheets (table_id);

CREATE TABLE pictures (
    sheet_id INTEGER NOT NULL REFERENCES sheets ON DELETE CASCADE,
    part TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (sheet_id, part)
);
