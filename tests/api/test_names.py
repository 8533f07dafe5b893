"""A layout's names hold from the print to the standings."""

import json
import re
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

import sheetkit
from sheetkit.api.kits import load_printable
from sheetkit.api.layouts import built_ins
from sheetkit.drawing.pen import Edition
from sheetkit.galactic import GAME
from sheetkit.galactic.art.document import DigPrint
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.formats.code import from_text, to_text
from sheetkit.galactic.formats.pages import Medals, SheetRecord
from sheetkit.galactic.printed import sheets_in
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.saved import could_print
from sheetkit.results.exports import scoreboard_to_csv
from sheetkit.results.terminal import scoreboard_text
from testkit.synthetic.photo import photo_of_game
from tests.api.photos import photo, scan, seen
from tests.players import kinds, saved, with_dug_boulder

TREASURE = Path(__file__).parents[2] / "examples" / "sunken-treasure" / "sunken-treasure.yaml"
RENAMED = r"Gold|Diamond|Stellarite|Getterite|Pearl|Lithium|[Bb]oulders?\b"
SEED = "names"


def game_on(page):
    random = Random(1)
    return Player(tries=2).play(page.sheet, roll_dice(random, page.sheet.rounds), random)


@cache
def played(layout, seed=SEED):
    """With its page as a code gives it, so without names."""
    page = next(deal(sheetkit.load_layout(layout).source, seed, matching=False))
    return SheetRecord(from_text(to_text(page)), game_on(page).markings())


def theme(names, file="theme.yaml"):
    Path(file).write_text(f"game: galactic\nextends: pebble\nname: Theme\nnames: {names}\n")
    return file


def gold_of(board):
    return [result.score.lines["gold"].arithmetic.split()[1] for result in board.results]


def test_sunken_treasure_keeps_its_names_from_the_print_to_the_standings(tmp_path, caplog):
    kit = sheetkit.print_kit(TREASURE, tmp_path / "kit.pdf", names=["Gold Digger"], seed=SEED, only="dig")
    ((page, _),) = sheets_in(kit.path)
    layout, game = load_printable(TREASURE), game_on(page)
    jpeg = tmp_path / "Diamond.jpg"
    themed = DigPrint(page, layout.name, palette=layout.palette, edition=Edition(art=layout.art))
    jpeg.write_bytes(photo_of_game(themed, game, 1))

    scanned = sheetkit.scan(jpeg, kit=kit.path, output=tmp_path / "game", jobs=1)
    kit.path.unlink()
    for board in (scanned, sheetkit.score(tmp_path / "game")):
        (result,) = board.results
        assert (result.name, result.total, result.verdict) == ("Gold Digger", game.score().total, "legal")
        for text in (scoreboard_text(board, replay=True), scanned.report.read_text("utf-8")):
            assert all(word in text for word in ("Doubloon", "Clownfish", "Gold Digger", "Diamond."))
            assert not re.findall(RENAMED, re.sub(r'Gold Digger|Diamond\.\w+|"data:.*?"', "", text))
    table = sheetkit.standings(tmp_path / "game", output=tmp_path / "standings.html")
    assert [(row.name, row.points) for row in table.standings] == [("Gold Digger", result.total)]
    assert not (kit.warnings or scanned.notes or table.notes or table.error or caplog.records)


@pytest.mark.usefixtures("stand_in_reader")
class TestResults:
    def test_remarks_are_renamed_and_keys_are_not(self):
        record = with_dug_boulder(played(TREASURE))
        record = replace(record, markings=replace(record.markings, tracks={Element.GOLD: 8}))
        board = sheetkit.score(saved(Path("a.yaml"), record), layout=TREASURE)
        said = " ".join(finding.message for finding in board.results[0].findings)
        assert "that is a Reef" in said
        assert "Doubloon" in said
        assert not re.findall(RENAMED, said)
        (named,), (plain,) = (sheetkit.to_json(each)["results"] for each in (board, sheetkit.score("a.yaml")))
        assert all(named[key] == plain[key] for key in ("record", "score", "replay"))
        assert b",gold,diamond," in scoreboard_to_csv(board)

    def test_swapped_names_are_put_in_once_and_never_into_the_name_of_a_file(self):
        files = [saved(Path(name), played("pebble")) for name in ("Gold.yaml", "Gold 2.yaml")]
        board = sheetkit.score(files, layout=theme("{gold: Diamond, diamond: Gold}"), output="out")
        assert gold_of(board) == ["Diamond"] * 2
        assert "given as Gold.yaml" in board.results[1].notes[-1].message
        assert re.search(r">Diamond<small>\d+ Diamond", board.report.read_text("utf-8"))

    def test_each_sheet_takes_the_names_of_the_layout_that_it_fits(self):
        layouts = [TREASURE, theme("{gold: Coin}")]
        files = [saved(Path(f"{at}.yaml"), played(each)) for at, each in enumerate([*layouts, "galactic"])]
        board = sheetkit.score(files, layout=layouts)
        assert [word[:8] for word in gold_of(board)] == ["Doubloon", "Coin", "Gold"]
        assert not board.notes
        assert kinds(sheetkit.score(files[1:], layout=layouts)) == ["names_unused"]

    def test_only_kits_tell_two_themes_of_one_mine_apart(self):
        layouts = {name: theme(f"{{gold: {name}}}", f"{name}.yaml") for name in ("Coin", "Egg")}
        files = [saved(Path(f"{name}-1.yaml"), played("pebble", name)) for name in layouts]
        board = sheetkit.score(files, layout=layouts.values())
        assert (gold_of(board), kinds(board)) == (["Gold"] * 2, ["names_unclear"] * 2)
        kits = [sheetkit.print_kit(layouts[name], f"{name}.pdf", seed=name, players=1) for name in layouts]
        board = sheetkit.score(files, layout=layouts.values(), kit=[kit.path for kit in kits])
        assert (gold_of(board), kinds(board)) == (["Coin", "Egg"], [])

    def test_a_folder_keeps_the_names_that_each_sheet_was_scanned_with(self):
        for name in ("Coin", "Egg"):
            jpeg = photo(f"{name}.jpg", seen(played("pebble", name)))
            scan(jpeg, layout=theme(f"{{gold: {name}}}"), output="game")
        Path("theme.yaml").unlink()
        shutil.move("game", "moved")
        assert gold_of(sheetkit.score("moved")) == ["Coin", "Egg"]
        assert "Coin" not in Path("moved/Coin.yaml").read_text("utf-8")
        assert gold_of(sheetkit.score("moved", layout=theme("{gold: Nut}"))) == ["Nut"] * 2

    def test_a_tally_takes_the_names_and_the_scoring_of_its_layout(self):
        tally = {"game": "galactic", "tracks": {"stellarite": 2}}
        text = scoreboard_text(sheetkit.score(tally, layout="cinder"))
        assert re.search(r"Flare +-7 +2 Flares = -7", text)

    def test_a_tally_is_never_scored_by_a_guess_between_layouts(self):
        tally = {"game": "galactic", "tracks": {"stellarite": 2}}
        own = tally | {"scoring": {"stellarite": [1, 50]}}
        unclear, clear = sheetkit.score([tally, own], layout=["cinder", "comet"]).results
        assert ("the layouts differ in their points" in unclear.error, clear.total) == (True, 50)

    def test_a_report_has_the_lines_of_the_sheet_and_json_has_all(self):
        board = sheetkit.score(saved(Path("a.yaml"), played("comet")), output="out")
        lines = ["Gold", "Diamond", "Stellarite", "Linearite"]
        assert re.findall(r"(?m)^  (\w+) .* = ", scoreboard_text(board)) == lines
        assert re.findall(r'"row">([\w ]+)<small>', board.report.read_text("utf-8")) == lines
        assert len(sheetkit.to_json(board)["results"][0]["arithmetic"]) == 11

    def test_a_folder_keeps_the_rules_of_a_code_that_was_given_as_its_layout(self):
        Path("game").mkdir()
        Path("game/a.yaml").write_text("game: galactic\ntracks: {stellarite: 2, explodium: 7}\n")
        first = sheetkit.score("game", layout=to_text(played("cinder").page), output="game")
        for (result,) in (first.results, sheetkit.score("game").results):
            assert (result.total, kinds(result)) == (-7, ["beyond_track", "tally"])


@pytest.mark.parametrize("options", [{}, {"per_page": 2}])
def test_inspect_gives_the_rules_and_the_names(tmp_path, options):
    (file := tmp_path / "lesson.yaml").write_text(
        "game: galactic\nextends: comet\nnames: {gold: [Coin, Coins]}\n"
    )
    kit = sheetkit.print_kit(file, tmp_path / "kit.pdf", players=2, only="dig", **options)
    pages = json.loads(json.dumps(list(map(vars, sheetkit.inspect(kit.path)))))
    assert [page["names"] for page in pages] == [{"gold": ["Coin", "Coins"]}] * 2
    sheet = pages[0]["sheet"]
    assert (sheet["rounds"], pages[0]["rolls"], pages[0]["medals"]) == (5, None, None)
    assert sheet["scoring"]["linearite"] == {"points": [2, 3, 4], "times": "lines"}


def test_the_pearls_short_name_is_renamed_too():
    names = sheetkit.load_layout(TREASURE).source.names
    assert names.put_in("The Pearl choice, 2 Space Pearls") == "The Seashell choice, 2 Seashells"


def test_a_sheet_fits_the_built_in_layout_that_dealt_it_and_no_other():
    mines = {each.name: sheetkit.load_layout(each.name).source for each in built_ins() if each.game == GAME}
    for name in mines:
        sheet = from_text(to_text(next(deal(mines[name], SEED, matching=False)))).sheet
        assert [other for other in mines if could_print(mines[other], sheet)] == [name]


def test_inspect_gives_the_rolls_and_medals_of_a_puzzle():
    page = played("comet").page
    puzzle = replace(page, rolls=(Roll(1, 2), Roll(6, 5)) * 2 + (Roll(3, 3),), medals=Medals(10, 20, 30))
    (info,) = sheetkit.inspect(to_text(puzzle))
    assert json.loads(json.dumps(info.rolls)) == [[1, 2], [6, 5], [1, 2], [6, 5], [3, 3]]
    assert info.medals == {"bronze": 10, "silver": 20, "gold": 30}
