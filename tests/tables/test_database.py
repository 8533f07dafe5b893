"""The file that the tables live in."""

import asyncio
from contextlib import closing

import pytest

from sheetkit import SheetkitError
from sheetkit.gempacked.formats import Trouble
from sheetkit.gempacked.judge import EDGE, MIDDLE, card_doubt
from sheetkit.results.saved_games import entry_from_json, entry_to_json
from sheetkit.tables import database, store
from sheetkit.tables.database import FILE_NAME, SCHEMA, Database
from tests.tables.files import dump, released_file, run_sql


def newer(folder):
    Database(folder).close()
    run_sql(folder, f"PRAGMA user_version = {SCHEMA + 1}")


def cut_off(folder):
    Database(folder).close()
    (folder / FILE_NAME).write_bytes((folder / FILE_NAME).read_bytes()[:9000])


def files_in(folder):
    return sorted(path.name for path in folder.glob("*.db*"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, f"from a newer sheetkit: its schema is {SCHEMA + 1}"),
        (cut_off, "is damaged"),
        (lambda folder: (folder / FILE_NAME).write_text("Dear diary, " * 20), "is no database"),
        (lambda folder: run_sql(folder, "CREATE TABLE recipes (name)"), "another program's database"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(tmp_path, spoil, message):
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(SheetkitError, match=f"{FILE_NAME} .*{message}.*another folder"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_folder_serves_one_server_at_a_time(tmp_path):
    with closing(Database(tmp_path)), pytest.raises(SheetkitError, match="another sheetkit is using"):
        Database(tmp_path)
    assert files_in(tmp_path) == [FILE_NAME]


def test_a_file_in_the_folders_place_is_named(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(SheetkitError, match="a file has that name"):
        Database(tmp_path / "data")


def test_the_released_file_migrates_whole_with_a_backup_beside_it(tmp_path):
    released_file(tmp_path)
    before = dump(tmp_path / FILE_NAME)
    Database(tmp_path).close()
    with closing(Database(tmp_path)) as opened:
        info, sheets, *_ = asyncio.run(opened.run(store.load_table, 1))
        pictures = {
            (sheet.id, part): asyncio.run(opened.run(store.picture, sheet.id, part, version))
            for sheet in sheets
            for part, version in sheet.pictures.items()
        }
    assert (info.name, info.rolls, bool(info.roll_sheet)) == ("Friday", ((2, 5), None), True)
    assert [sheet.entry.record.name for sheet in sheets] == ["Zoë", "Tally", None]
    assert pictures == dict.fromkeys([(1, "sheet"), (3, "cards-1"), (3, "cards-2")], b"\xff\xd8\xff\xd9")
    assert files_in(tmp_path) == [FILE_NAME, "sheetkit.schema1.db"]
    assert dump(tmp_path / "sheetkit.schema1.db") == before


def test_schema_2_migrates_whole_and_a_damaged_sheet_does_not_stop_it(tmp_path):
    released_file(tmp_path, 2)
    run_sql(tmp_path, "UPDATE sheets SET entry = '{' WHERE id = 1; PRAGMA auto_vacuum = FULL; VACUUM;")
    before = dump(tmp_path / FILE_NAME)
    with closing(Database(tmp_path)) as opened:
        info, sheets, *_ = asyncio.run(opened.run(store.load_table, 2))
        (present,) = (sheet for sheet in sheets if sheet.id == 6)
        (earlier,) = asyncio.run(opened.run(store.past_versions, present))
        shrinks = asyncio.run(opened.run(lambda each: each.execute("PRAGMA auto_vacuum").fetchone() == (1,)))
    assert (info.name, info.rolls, shrinks) == ("Friday", ((2, 5),), False)
    assert [sheet.entry.record.name for sheet in sheets] == ["Ada", "Benedikt", None, "Cyrilla", None]
    assert [sheet.from_guest for sheet in sheets] == [False, False, False, True, True]
    doubts = [card_doubt(Trouble.FACE_DOWN, place) for place in (MIDDLE, EDGE)]
    for entry in (sheets[3].entry, earlier.entry, entry_from_json(entry_to_json(earlier.entry))):
        assert [item.doubt for item in entry.card_doubts] == doubts
    assert sheets[3].entry.corrections == {"cards.1.1": "checked"}
    assert dump(tmp_path / "sheetkit.schema2.db") == before


def test_an_earlier_backup_is_not_overwritten(tmp_path):
    released_file(tmp_path)
    (tmp_path / "sheetkit.schema1.db").write_text("last year")
    Database(tmp_path).close()
    assert (tmp_path / "sheetkit.schema1.db").read_text() == "last year"
    assert dump(tmp_path / "sheetkit.schema1-2.db")[0] == (1,)


@pytest.mark.parametrize("schema", [1, 2])
def test_a_migration_that_fails_at_its_end_changes_nothing(tmp_path, monkeypatch, schema):
    released_file(tmp_path, schema)
    before = dump(tmp_path / FILE_NAME)
    (tmp_path / "last.sql").write_text("DROP TABLE nowhere;")
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, tmp_path / "last.sql"])
    with pytest.raises(SheetkitError, match="left as it is"):
        Database(tmp_path)
    assert (dump(tmp_path / FILE_NAME), files_in(tmp_path)) == (before, [FILE_NAME])
