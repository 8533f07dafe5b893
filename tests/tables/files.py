"""Database files as users have them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sheetkit.tables.database import FILE_NAME


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(script)


def released_file(folder, schema=1):
    """Never regenerate these files: they stand for what users have saved."""
    run_sql(folder, (Path(__file__).parents[1] / f"web/schema{schema}.sql").read_text(encoding="utf-8"))


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [connection.execute("PRAGMA user_version").fetchone(), *connection.iterdump()]
