"""A scan's folder holds all that its judging depended on, so that every command agrees with the scan."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import sheetkit
from sheetkit import Verdict
from sheetkit.api import scan_folder
from sheetkit.drawing.paper import Rect
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.formats.pages import HIDDEN
from sheetkit.galactic.judge import ranking as same_sheet
from sheetkit.galactic.judge.dice import JudgeOptions, roll_text
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.games import record_from_mapping, record_to_yaml
from sheetkit.gempacked.formats import Trouble
from sheetkit.gempacked.judge import MIDDLE, card_doubt
from sheetkit.results.saved_games import CardDoubt, Entry, load_saved_game, sheet_files
from testkit.tables import judge_table
from tests.api.photos import names_in, photo, scan, seen
from tests.players import ROLLS, first_seat, kinds, record, saved, seat, total

pytestmark = pytest.mark.usefixtures("stand_in_reader")

DICE = " ".join(map(roll_text, ROLLS))
OTHER_ROLLS = roll_dice(Random(2))
QUICK = {"effort": 0.02, "jobs": 1}


def judgement(board):
    return [
        (each.name, each.score, each.verdict, each.rank, each.findings, each.doubts, each.replay_rolls)
        for each in board.results
    ]


def edit(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), "utf-8")


def unlogged(number):
    return seen(record(number, rolls=()))


@pytest.mark.parametrize(
    ("shown", "options"),
    [
        (lambda: [unlogged(1), unlogged(2)], {"rolls": DICE}),
        (lambda: ["1", "2", seen(record(3, rolls=(*OTHER_ROLLS[:2], *ROLLS[2:])))], {"one_game": True}),
        (lambda: ["mispaired", "roll"], {}),
        (lambda: ["mispaired"], {"roll_sheet": to_text(seat(1)[0])}),
    ],
    ids=["dice", "one game", "photographed Roll Sheet", "given Roll Sheet"],
)
def test_every_command_agrees_with_the_scan(shown, options):
    photos = [photo(f"{number}.jpg", each) for number, each in enumerate(shown())]
    board = scan(*photos, output="out", **options)
    assert {(each.verdict, each.replay_rolls) for each in board.results} == {(Verdict.LEGAL, ROLLS)}
    assert judgement(sheetkit.score("out")) == judgement(board)

    last = f"out/{len(board.results) - 1}.yaml"
    assert sheetkit.score(last).results[0].replay_rolls == ROLLS
    assert sheetkit.coach(last, **QUICK).rolls == ROLLS
    table = sheetkit.standings("out")
    assert [each.rank for each in table.played[0].outcomes] == [each.rank for each in board.results]
    assert not table.provisional

    files = {path.relative_to("out").as_posix(): path.read_bytes() for path in Path("out").rglob("*.*")}
    game = load_saved_game(files)
    sent = judge_table([sheet.entry.submission for sheet in game.sheets], game.settings.options)
    assert judgement(sent) == judgement(board)


def test_a_given_option_wins_and_is_saved_only_with_the_report():
    scan(photo("a.jpg", unlogged(1)), rolls="1-1", one_game=True, effort=2, output="out")
    assert sheetkit.score("out", rolls=DICE).results[0].replay_rolls == ROLLS
    assert load_saved_game(Path("out")).settings.rolls == (Roll(1, 1),)
    assert "settings_replaced" in kinds(sheetkit.score("out", rolls=DICE, one_game=False, output="out"))
    options = load_saved_game(Path("out")).settings.options
    assert (options.rolls, options.one_game, options.effort) == (ROLLS, False, 2)


def test_two_saved_games_are_not_taken_for_one():
    other = [replace(record(number), markings=replayed(number, OTHER_ROLLS)) for number in (3, 4)]
    scan(photo("a.jpg", "1"), photo("b.jpg", "2"), one_game=True, output="one")
    scan(photo("c.jpg", seen(other[0])), photo("d.jpg", seen(other[1])), one_game=True, output="two")
    results = sheetkit.score(["one", "two"]).results
    assert [(each.replay_rolls, kinds(each)) for each in results] == [(ROLLS, [])] * 2 + [
        (OTHER_ROLLS, [])
    ] * 2


def test_the_coach_reviews_a_whole_folder_as_it_was_saved():
    scan(
        photo("a.jpg", unlogged(1)),
        photo("b.jpg", unlogged(2)),
        photo("c.jpg", "cat"),
        rolls=DICE,
        output="out",
    )
    edit("out/a.yaml", "name: null", "name: <b>Ada</b>")
    table = sheetkit.coach("out", output="page.html", **QUICK)
    assert table.sheets[str(Path("out/b.yaml"))] == sheetkit.coach("out/b.yaml", **QUICK)
    assert sorted(each["total"] for each in sheetkit.to_json(table)["reviews"]) == sorted(
        [total(1), total(2)]
    )
    page = Path("page.html").read_text("utf-8")
    assert "&lt;b&gt;Ada" in page and "c.jpg was not read" in page


def test_the_kit_is_saved_with_who_is_missing():
    sheetkit.print_kit(names=["Ada", "Ben", "Cy"], seed="table", matching=False, only="dig", output="kit.pdf")
    scan(photo("a.jpg", "1"), kit="kit.pdf", output="out")
    Path("kit.pdf").unlink()
    scan(photo("b.jpg", "2"), output="out")
    board = sheetkit.score("out")
    assert [each.name for each in board.results] == ["Ada", "Ben"]
    assert [note.message for note in board.notes] == ["Missing: Cy (sheet 3)."]
    assert "out: Missing: Cy (sheet 3)." in [note.message for note in sheetkit.standings("out").notes]


def test_an_unsure_label_is_kept_as_it_was_read():
    number = first_seat(lambda game: Mark.LITHIUM in game.markings().marks.values())
    cell = next(cell for cell, mark in record(number).markings.marks.items() if mark is Mark.LITHIUM)
    scan(photo("a.jpg", seen(record(number), {fields.cell(cell): {"L": 0.7, "1": 0.3}})), output="out")
    shutil.copy("out/a.yaml", "alone.yaml")
    review = sheetkit.to_json(sheetkit.coach("a.jpg", **QUICK))
    for path in ("out/a.yaml", "alone.yaml"):
        assert sheetkit.score(path).results[0].record.markings.marks[cell] is Mark.LITHIUM
        assert sheetkit.to_json(sheetkit.coach(path, **QUICK)) == review
    (sheet,) = load_saved_game(Path("out")).sheets
    assert sheet.entry.reading.guesses[fields.cell(cell)] == {"L": 0.7, "1": 0.3}


def test_a_correction_makes_its_field_certain_and_leaves_the_others_as_read():
    shown = record(first_seat(lambda game: len(game.markings().getterite) > 1))
    cell = fields.cell(min(shown.markings.marks))
    board = scan(
        photo("a.jpg", seen(shown, {"getterite.1": {HIDDEN: 1.0}, cell: {HIDDEN: 1.0}})), output="out"
    )
    assert judgement(sheetkit.score("out")) == judgement(board)

    read = board.results[0].record.markings.getterite
    edit("out/a.yaml", f"getterite: {list(read)}", f"getterite: {list(shown.markings.getterite)}")
    edit("out/a.yaml", "getterite.1: no", "getterite.1: yes")
    (result,) = sheetkit.score("out").results
    assert result.record.markings.getterite == shown.markings.getterite
    assert [doubt.fields for doubt in result.doubts] == [(cell,)]

    answered = replace(shown, checked={cell: True, "getterite.1": True})
    Path("out/a.yaml").write_text(record_to_yaml(answered), "utf-8")
    (result,) = sheetkit.score("out").results
    assert (result.doubts, result.verdict, result.record.markings) == ((), Verdict.LEGAL, shown.markings)


def test_the_question_about_crosses_is_answered_in_the_record():
    truth = record(1)
    crosses = dict.fromkeys(truth.markings.marks, Mark.EXPLOSION)
    scan(photo("a.jpg", seen(record(1, marks=crosses))), output="out")
    assert [doubt.field for doubt in sheetkit.score("out").results[0].doubts] == ["marks"]
    marks = {cell: Mark.DUG for cell, mark in truth.markings.marks.items() if mark is not Mark.EXPLOSION}
    saved(Path("out/a.yaml"), replace(record(1, marks=crosses | marks), checked={"marks": True}))
    (result,) = sheetkit.score("out").results
    assert (result.doubts, result.total) == ((), total(1))


def test_a_doubt_about_cards_stands_until_the_record_answers_it():
    hand = record_from_mapping({"game": "gempacked", "cards": ["sun"]})
    doubt = card_doubt(Trouble.FACE_DOWN, MIDDLE)
    entry = Entry("a.jpg", hand, card_doubts=(CardDoubt(1, 1, doubt, Rect(0, 0, 1, 1)),))
    files = sheet_files("a", entry, judge_table([entry.submission], JudgeOptions()).results[0])
    assert load_saved_game(files).sheets[0].entry.submission.doubts == (doubt,)
    assert load_saved_game({"a.yaml": files["a.yaml"]}).sheets[0].entry.submission.doubts == (doubt,)
    for answered in (files["a.yaml"] + b"accepted: true\n", files["a.yaml"].replace(b"[sun]", b"[sun, sun]")):
        (sheet,) = load_saved_game(files | {"a.yaml": answered}).sheets
        assert sheet.entry.submission.doubts == ()


def test_an_unread_photo_keeps_the_game_provisional_until_it_is_read():
    scan(photo("a.jpg", "1"), photo("b.jpg", "cat"), "mistyped.jpg", output="out")
    for ranking in (sheetkit.score("out"), sheetkit.standings("out")):
        (pending,) = ranking.pending
        assert "b.unread.txt" in pending.message
    assert "b.jpg was not read: no sheet is in it." in sheetkit.standings("out").error
    scan(photo("b.jpg", "2"), output="out")
    assert not sheetkit.standings("out").provisional


@pytest.mark.parametrize(
    ("name", "is_sheet"),
    [
        ("x.yaml.txt", True),
        ("a.yaml.txt", True),
        ("Ben", True),
        ("late/x.yaml", True),
        ("a.yaml~", False),
        (".x.yaml", False),
        ("set-aside/x.yaml", False),
    ],
)
def test_a_skipped_file_that_may_be_a_sheet_is_named(name, is_sheet):
    saved(Path("game/a.yaml"), record(1, name="Ada"))
    saved(Path("game", name), record(2, name="Ben"))
    Path("game/notes.txt").write_text("Bring more pens.")
    for ranking in (sheetkit.score("game"), sheetkit.standings("game")):
        assert [Path(name).parts[0] in note.message for note in ranking.pending] == [True] * is_sheet


def test_a_file_that_the_scan_skipped_is_remembered_once():
    photo("night/a.jpg", "1")
    saved(Path("night/x.yaml.txt"), record(2))
    assert all(scan("night", output="out").provisional for _ in range(2))
    assert len(list(Path("out").glob("*.unread.txt"))) == 1
    assert sheetkit.standings("out").provisional


def test_photos_beside_their_records_count_once():
    photo("night/a.jpg", "1"), photo("night/roll.jpg", "roll")
    scan("night", output="night")
    Path("night/a.yaml").rename("night/ada.yaml")
    assert not (sheetkit.score("night").provisional or scan("night", output="night").provisional)
    photo("night/late.jpg", "2")
    assert "late.jpg" in sheetkit.score("night").pending[0].message
    assert [each.total for each in sheetkit.standings("night").played[0].outcomes] == [total(1), total(2)]


@pytest.mark.parametrize("is_corrected", [True, False])
def test_a_retake_under_a_new_name_is_ranked_once(is_corrected):
    scan(photo("old.jpg", seen(record(1), {"getterite.1": {HIDDEN: 1.0}})), output="out")
    if is_corrected:
        edit("out/old.yaml", "name: null", "name: Ada")
    for photos in ([photo("new.jpg", "1")], ["old.jpg", "new.jpg"]):
        scan(*photos, output="out")
        (result,) = sheetkit.score("out").results
        assert (result.name, bool(result.doubts)) == (("Ada", True) if is_corrected else (None, False))


def assert_holds_both():
    board = sheetkit.score("out")
    assert sorted(each.total for each in board.results) == sorted([total(1), total(2)])
    report = Path("out/report.html").read_text("utf-8")
    assert all(each.id in report for each in board.results)
    assert names_in("out/set-aside") == ["report.html"]


def test_a_second_scan_adds_to_the_game_and_its_report():
    scan(photo("x/a.jpg", "1"), rolls=DICE, output="out")
    board = scan(photo("y/a.jpg", unlogged(2)), output="out")
    assert (board.results[0].replay_rolls, kinds(board)) == (ROLLS, ["saved_game", "whole_folder"])
    assert_holds_both()


def test_two_scans_at_once_lose_nothing(monkeypatch):
    """Each waits for the other once it has chosen its names, which only the lock keeps from happening."""
    meeting, keep = threading.Barrier(2, timeout=1), scan_folder.RecordFolder.keep

    def keep_together(*arguments):
        with pytest.raises(threading.BrokenBarrierError):
            meeting.wait()
        return keep(*arguments)

    monkeypatch.setattr(scan_folder.RecordFolder, "keep", keep_together)
    with ThreadPoolExecutor(2) as pool:
        boards = pool.map(
            lambda file: scan(file, output="out"), [photo("x/a.jpg", "1"), photo("y/a.jpg", "2")]
        )
    assert [board.error for board in boards] == [None, None]
    assert_holds_both()


def test_damaged_settings_are_named_and_left_alone():
    scan(photo("a.jpg", "1"), output="out")
    Path("out/saved/game.json").write_text("{")
    assert "game.json is damaged" in sheetkit.score("out").results[0].error
    board = scan(photo("b.jpg", "2"), output="out")
    assert (board.results[0].total, "game.json is damaged" in board.error) == (total(2), True)
    assert Path("out/saved/game.json").read_text() == "{"


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parents[1].glob("released/stored/scan-*")), ids=lambda path: path.name
)
def test_a_released_folder_opens_and_can_be_added_to(folder):
    shutil.copytree(folder, "out")
    first, second = sheetkit.score("out").results
    assert (first.total, first.verdict, second.name) == (total(1), Verdict.LEGAL, "Ben")
    assert [doubt.field for doubt in second.doubts] == ["getterite.1"]
    board = scan(photo("a.jpg", "1"), photo("retake.jpg", "2"), photo("c.jpg", "3"), output="out")
    assert "record_kept" in kinds(board)
    assert [each.total for each in sheetkit.score("out").results] == [first.total, second.total, total(3)]


def replayed(number, rolls):
    return Player(tries=1).play(seat(number)[0].sheet, rolls, Random(number)).markings()


@pytest.mark.parametrize("told_by", ["dice", "round numbers"])
def test_a_wiped_sheet_with_the_same_cells_dug_is_another_game(told_by):
    marks = record(1).markings.marks
    if told_by == "dice":
        dots = dict.fromkeys(marks, Mark.DUG)
        games = [record(1, name="Ada", marks=dots, rolls=rolls) for rolls in (ROLLS, OTHER_ROLLS)]
    else:
        later = {cell: Mark(str(mark.round % 9 + 1)) if mark.round else mark for cell, mark in marks.items()}
        games = [record(1, name="Ada", marks=each, rolls=()) for each in (marks, later)]
    for week, game in enumerate(games):
        saved(Path(f"week{week}/a.yaml"), game)
    assert sheetkit.standings(["week0", "week1"]).games == ("week0", "week1")


def test_photos_and_their_records_are_one_game_with_its_corrections():
    photo("night/a.jpg", "1"), photo("night/b.jpg", "2")
    scan("night", output="out")
    edit("out/a.yaml", "name: null", "name: Ada")
    table = sheetkit.standings(["night", "out"], jobs=1)
    assert (table.games, [row.name for row in table.standings]) == (("night",), ["Ada"])


def test_a_game_is_found_again_with_few_comparisons(monkeypatch):
    compared, compare = [], same_sheet.is_shown_again
    monkeypatch.setattr(same_sheet, "is_shown_again", lambda *pair: compared.append(1) or compare(*pair))
    random, index = Random(0), same_sheet.GameIndex()
    cells = list(record(1).markings.marks)
    games = [
        record(1, marks={cell: Mark(str(random.randint(1, 9))) for cell in cells}, rolls=roll_dice(random))
        for _ in range(300)
    ]
    assert [index.add(str(number), [game]) for number, game in enumerate(games)] == [None] * len(games)
    assert len(compared) <= 4 * len(games)
    for number, game in enumerate(games):
        marks = dict(random.sample(sorted(game.markings.marks.items()), len(cells) - 3))
        assert index.add("again", [record(1, marks=marks, rolls=())]) == str(number)
