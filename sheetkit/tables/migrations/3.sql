-- Rights follow a sheet's player, where schema 2 had devices share all that they sent.

-- Whether its `owner` is known to have sent it as a guest.
ALTER TABLE sheets ADD COLUMN from_guest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE past_sheets ADD COLUMN from_guest INTEGER NOT NULL DEFAULT 0;
UPDATE sheets SET from_guest = 'guest' IS (
    SELECT role FROM (SELECT role, version FROM past_sheets WHERE id = sheets.id UNION SELECT sheets.role, sheets.version)
    ORDER BY version LIMIT 1
);
UPDATE past_sheets SET from_guest = (SELECT from_guest FROM sheets WHERE id = past_sheets.id);

CREATE TABLE named_devices (
    device TEXT PRIMARY KEY,
    role TEXT NOT NULL,
    player TEXT,
    -- The host has said that it is this player's.
    agreed INTEGER NOT NULL DEFAULT 0,
    asks_for TEXT,
    -- When it last picked a name.
    since TEXT
);
INSERT INTO named_devices (device, role, player, asks_for) SELECT device, 'guest', player, asks_for FROM devices;
UPDATE named_devices SET role = 'host' WHERE (device, 'host') IN (
    SELECT device, role FROM sheets UNION SELECT device, role FROM past_sheets
    UNION SELECT device, role FROM tables UNION SELECT device, role FROM past_tables
);
-- A link lasts only between two guests who still have one name. About the others, the host is asked again.
UPDATE named_devices SET agreed = 1 WHERE role = 'guest' AND EXISTS (
    SELECT 1 FROM devices AS own
    JOIN devices AS other ON other.holder = own.holder AND other.device != own.device
    JOIN named_devices AS holder ON holder.device = own.holder AND holder.role = 'guest'
    WHERE own.device = named_devices.device
        AND lower(own.player) = lower(other.player) AND lower(own.player) = lower(holder.player)
);
DROP TABLE devices;
ALTER TABLE named_devices RENAME TO devices;

-- The deleted table whose guests it took over.
ALTER TABLE tables ADD COLUMN stands_in_for INTEGER;

-- What the scan that it was opened from was judged with.
ALTER TABLE tables ADD COLUMN scan_settings TEXT;
-- The kits that were printed here, oldest first, with what the code of one of their sheets does not hold.
CREATE TABLE kits (
    kit INTEGER NOT NULL UNIQUE,
    title TEXT NOT NULL,
    code TEXT NOT NULL,
    names TEXT NOT NULL
);
-- Photos and pages that gave no result.
CREATE TABLE unread (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    device TEXT NOT NULL,
    receipt TEXT NOT NULL,
    file TEXT NOT NULL,
    page INTEGER,
    name TEXT,
    error TEXT NOT NULL,
    dismissed INTEGER NOT NULL DEFAULT 0
);

-- A doubt about a card keeps its trouble and its place, which only its English message held.
CREATE TABLE new_entries AS
SELECT saved.id, saved.version, json_set(saved.entry, '$.card_doubts', json(json_group_array(json_set(
    json_remove(doubt.value, '$.doubt'),
    '$.trouble', json_extract(doubt.value, '$.doubt.read'),
    '$.middle', instr(json_extract(doubt.value, '$.doubt.message'), 'near the middle of the photo') > 0
)))) AS entry
FROM (SELECT id, version, entry FROM sheets UNION ALL SELECT id, version, entry FROM past_sheets) AS saved,
    json_each(CASE WHEN json_valid(saved.entry) THEN saved.entry ELSE '{}' END, '$.card_doubts') AS doubt
GROUP BY saved.id, saved.version;
UPDATE sheets SET entry = (SELECT entry FROM new_entries WHERE id = sheets.id AND version = sheets.version)
WHERE (id, version) IN (SELECT id, version FROM new_entries);
UPDATE past_sheets SET entry = (SELECT entry FROM new_entries WHERE id = past_sheets.id AND version = past_sheets.version)
WHERE (id, version) IN (SELECT id, version FROM new_entries);
DROP TABLE new_entries;

-- They are worked out again, by today's rules.
UPDATE tables SET outcomes = NULL;

-- The layouts that a table reads photos by, as a saved game's files, and the title of those that have a blank.
ALTER TABLE tables ADD COLUMN blank_title TEXT;
CREATE TABLE layout_files (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (table_id, name)
);
