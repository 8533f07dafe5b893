"""A class from its list to its standings, and what the standings of a long season cost."""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import xlsxwriter
from fastapi.testclient import TestClient

import sheetkit
from sheetkit.tables import all_tables
from sheetkit.web.app import create_app
from testkit.classroom import games_of, played_and_scanned

PUPILS, GAMES = 28, 3
PLAYERS, AT_A_TABLE, FEW_TABLES, MANY_TABLES = 200, 12, 50, 500


def made_up_names(count: int) -> list[tuple[str, str]]:
    random = Random(count)

    def word() -> str:
        return "".join(random.choice("bdklmnrstvż") + random.choice("aeiouéö") for _ in range(3)).title()

    return [(word(), word()) for _ in range(count)]


def a_class(folder: Path, data: Path | None) -> str:
    with xlsxwriter.Workbook(folder / "class.xlsx") as book:
        sheet = book.add_worksheet()
        rows = [("Class 4b",), (), ("First name", "Last name", "Notes")]
        for index, row in enumerate(rows + [(*name, "asthma") for name in made_up_names(PUPILS)]):
            sheet.write_row(index, 0, row)
    kit = sheetkit.print_kit(
        "galactic", folder / "kit.pdf", names=folder / "class.xlsx", games=GAMES, ink="grey", seed="class"
    )
    truth, scans = Counter[str](), []
    for number, sheets in enumerate(games_of(kit.path), 1):
        pdf, totals = played_and_scanned(sheets, f"game {number}", data)
        truth.update(totals)
        scans.append(folder / f"game-{number}.pdf")
        scans[-1].write_bytes(pdf)
    rows_read = sheetkit.standings(scans, kit=kit.path).standings
    right = sum(row.games == GAMES and row.points == truth[row.name] for row in rows_read)
    unsure = sum(result.provisional for row in rows_read for result in row.results)
    return (
        f"{right} of {PUPILS} pupils have their name and their true points; {unsure} sheets are provisional"
    )


def a_season(folder: Path) -> str:
    random, names = Random(1), [" ".join(name) for name in made_up_names(PLAYERS)]
    with TestClient(create_app(folder), base_url="http://localhost") as host:
        for tables in (FEW_TABLES, MANY_TABLES):
            for number in range(tables):
                table = host.post("/api/tables", json={}).json()["id"]
                if number == 0:
                    host.post("/api/seasons", json={"add": [table]})
                for name in random.sample(names, AT_A_TABLE):
                    tracks = {"diamond": random.randrange(6), "gold": random.randrange(5)}
                    tally = {"game": "galactic", "name": name, "tracks": tracks, "lines": 0, "boulders": 0}
                    host.post(f"/api/tables/{table}/records", json=tally).raise_for_status()
                host.get(f"/api/tables/{table}?wait=true")
    # Started again, so that no table is in memory.
    with TestClient(create_app(folder), base_url="http://localhost") as host:

        def seconds(season: int) -> float:
            all_tables.remembered_standings.cache_clear()
            start = time.process_time()
            host.get(f"/api/seasons/{season}").raise_for_status()
            return time.process_time() - start

        few, many = map(statistics.median, zip(*((seconds(1), seconds(2)) for _ in range(7)), strict=True))
    return f"{FEW_TABLES} tables: {few:.3f} s; {MANY_TABLES} tables: {many:.3f} s; ratio {many / few:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="handwriting to fill the sheets in with")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        print(a_season(Path(folder, "data")), flush=True)
        print(a_class(Path(folder), options.data))


if __name__ == "__main__":
    main()
