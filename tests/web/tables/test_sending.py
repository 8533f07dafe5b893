"""Photos and records on their way to a table."""

import asyncio
import io
import struct
import zlib
from dataclasses import replace
from threading import current_thread

import pytest
from PIL import Image

import sheetkit
from sheetkit.galactic import saved
from sheetkit.galactic.formats.pages import HIDDEN
from sheetkit.galactic.reader import pages
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.games import record_to_mapping
from sheetkit.tables import changes as retakes
from sheetkit.tables import uploads as sending
from sheetkit.tables.entries import UnreadableError
from sheetkit.web.tables import sheet_routes as receiving
from sheetkit.workers import CutShortError, Pool
from tests.players import ROLLS, record, total, with_dug_boulder
from tests.web.conftest import TABLE
from tests.web.standins import cards, nothing, on_a_photocopy, photo, roll_sheet_of, sheet

HAND = {"game": "gempacked", "cards": ["nova"]}


def test_a_table_gives_the_results_of_scan_one_game(club, tmp_path, monkeypatch):
    mislogged = record(3, rolls=(Roll(ROLLS[0].blue % 6 + 1, ROLLS[0].white), *ROLLS[1:]))
    things = [
        sheet(mislogged),
        sheet(record(1, rolls=())),
        sheet(2, {"track.gold.1": {HIDDEN: 1}}),
        sheet(with_dug_boulder(record(4))),
        cards("sun", "red_square", face_down=1),
    ]
    monkeypatch.chdir(tmp_path)
    for number, thing in enumerate(things):
        (tmp_path / f"{number}.jpg").write_bytes(photo(thing))
        club.device().upload(thing, file=f"{number}.jpg")
    scanned = sheetkit.to_json(sheetkit.scan([f"{n}.jpg" for n in range(5)], one_game=True, jobs=1))
    assert "log_differs" in [note["kind"] for note in scanned["results"][0]["notes"]]
    assert club.host.get(f"{TABLE}/results.json").json() == scanned
    club.start()
    assert club.host.get(f"{TABLE}/results.json").json() == scanned


def test_the_answer_to_an_upload_has_the_score(club):
    (row,) = club.device().upload(sheet(1), name="  Ada\n")["sheets"]
    assert (row["label"], row["total"], row["verdict"], row["mine"]) == ("Ada", total(1), "legal", True)


def test_one_more_sheet_costs_one_more_hearing(club):
    for number in range(1, 7):
        club.host.upload(sheet(number))
        club.host.look()
    # Only the first is heard again, when a second log confirms its dice.
    assert club.tasks.count("judge") == 7


def test_no_sheet_is_first_read_on_the_event_loop(club, monkeypatch):
    threads, read = [], saved.first_reading
    monkeypatch.setattr(saved, "first_reading", lambda seen: threads.append(current_thread()) or read(seen))
    for take in (1, 2):
        club.host.upload(sheet(1), take=take)
    assert threads and club.host.portal.call(current_thread) not in threads


def test_what_is_sent_again_counts_once(club):
    guest = club.device()
    for thing in (sheet(1), cards("sun")):
        assert guest.hand_in(thing) == guest.hand_in(thing)
    for key in ("a", "a", "b"):
        guest.post(f"{TABLE}/records", json=HAND, headers={"Idempotency-Key": key})
    assert (len(guest.column("id")), club.tasks.count("take_in")) == (4, 2)


def test_a_retake_ends_the_acceptance_but_keeps_the_name_and_the_corrections(club):
    guest = club.device()
    address = guest.hand_in(sheet(with_dug_boulder(record(1))), name="Ada")
    guest.change(address, corrections={"track.gold": "0"})
    club.host.change(address, accepted=True)
    assert guest.hand_in(sheet(1)) == address
    (row,) = guest.look()["ranking"]
    assert (row["label"], row["verdict"], row["corrected"], row["accepted"]) == ("Ada", "legal", True, False)


def test_a_failed_retake_says_what_to_do_and_leaves_the_result(club):
    club.host.upload(sheet(1))
    refusal = club.host.upload(nothing(pages.NOT_OURS), replaces=1, status=422)
    assert refusal["kind"] == "unreadable"
    assert "Photograph the whole sheet" in refusal["error"] and "`" not in refusal["error"]
    assert club.host.column("total") == [total(1)]


def test_one_guest_cannot_overwrite_anothers_sheet(club):
    ada, ben = club.device(), club.device()
    address = ada.hand_in(sheet(1))
    ben.upload(sheet(2), replaces=1, status=403)
    assert ben.hand_in(sheet(with_dug_boulder(record(1)))) != address
    assert ada.look(address)["verdict"] == "legal"


def test_a_sheet_that_two_guests_send_is_ranked_once_and_under_its_name(club):
    club.device().upload(sheet(1, {"track.gold.1": {HIDDEN: 1}}), name="Ada", file="image.jpg")
    address = club.device().hand_in(sheet(1), take=2, file="image.jpg")
    assert (club.host.column("label"), club.host.column("rank")) == (["Ada", "Sheet 1"], [1, None])
    assert any("is also given as Ada." in note for note in club.host.look(address)["view"]["notes"])


def test_another_game_or_none_on_a_photocopy_is_no_retake(club):
    for written in (record(1), on_a_photocopy(1), record(1, marks={}, tracks={})):
        club.host.upload(sheet(written))
    assert len(club.host.column("id")) == 3


def test_a_file_of_many_sheets_gives_each_and_names_the_page_that_failed(club):
    receipt = club.host.upload(sheet(1), nothing(), sheet(2), name="Ada")
    assert [row["label"] for row in receipt["sheets"]] == ["Sheet 1", "Sheet 2"]
    assert receipt["errors"] == ["Page 2: No sheet is in it."]
    assert receipt["notes"] == ["The name Ada was not used, as this file has 2 results. Name each."]


def test_the_blank_sheets_of_a_stack_are_named_and_left_out(club):
    receipt = club.host.upload(sheet(record(1, marks={}, tracks={}, getterite=())), sheet(2))
    assert (receipt["notes"], club.host.column("label")) == (
        ["Page 1 is a blank sheet, and was left out."],
        ["Sheet 2"],
    )


def test_a_photo_for_the_roll_sheet_adds_no_player(club):
    club.device().upload(sheet(1), only="roll_sheet", status=403)
    assert "no Roll Sheet" in club.host.upload(cards("sun"), only="roll_sheet", status=422)["error"]
    assert "now plays with" in club.host.upload(sheet(1), only="roll_sheet")["notes"][0]
    table = club.host.look()
    assert (table["sheets"], table["roll_sheets"][0]["code"]) == (0, roll_sheet_of(record(1))[1])


def test_only_the_hosts_photo_of_a_roll_sheet_sets_it(club):
    other = roll_sheet_of(record(1, "other"))
    assert "only the host" in club.device().upload(other, status=422)["error"]
    assert club.host.look()["roll_sheets"] == []
    club.host.upload(other)
    assert [(choice["code"], choice["chosen"]) for choice in club.host.look()["roll_sheets"]] == [
        (other[1], True)
    ]


def test_a_roll_sheet_beside_a_dig_sheet_is_no_failure_and_gives_way_to_the_hosts_choice(club):
    own, other = roll_sheet_of(record(1)), roll_sheet_of(record(1, "other"))
    receipt = club.device().upload(other, sheet(1))
    assert (receipt["errors"], receipt["sheets"][0]["verdict"]) == ([], "legal")
    assert "now plays with" in club.host.upload(own, sheet(2))["notes"][0]
    assert club.host.upload(other, sheet(3))["notes"] == []
    assert club.host.column("verdict") == ["legal"] * 3


def test_rounds_of_advanced_play_add_up_and_each_can_be_retaken(club):
    guest = club.device()
    address = guest.hand_in(cards("nova", face_down=1))
    guest.upload(cards("sun"), replaces=1, round=3, status=422)
    guest.upload(cards("red_square"), replaces=1, round=2)
    assert [guest.look(address)[key] for key in ("rounds", "total", "doubts")] == [[6, 1], 7, 1]
    guest.upload(cards("nova", "red_square"), replaces=1, round=1)
    assert [guest.look(address)[key] for key in ("rounds", "total", "doubts")] == [[7, 1], 8, 0]


def test_a_guest_cannot_accept_their_own_typed_record(club):
    cheat = record_to_mapping(replace(with_dug_boulder(record(1)), accepted=True))
    assert club.host.look(club.device().enter(cheat))["rank"] is None


def test_a_full_queue_or_table_says_so(club, monkeypatch):
    for limit in ("MOST_PHOTOS", "MOST_MEGABYTES"):
        with monkeypatch.context() as patch:
            patch.setattr(receiving, limit, 0)
            answer = club.host.post(f"{TABLE}/photos", content=photo(sheet(1)))
        assert (answer.status_code, answer.json()["kind"], answer.headers["retry-after"]) == (
            503,
            "busy",
            "2",
        )
    monkeypatch.setattr(receiving, "MOST_PHOTOS", 1)
    monkeypatch.setattr(retakes, "MOST_SHEETS", 1)
    club.host.upload(nothing(), status=422)
    club.host.upload(sheet(1))
    assert "holds 1 sheets" in club.host.upload(sheet(2), status=409)["error"]


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 20000, 20000, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">II", zlib.crc32(header), 10**7) + b"IDAT"


@pytest.mark.parametrize(("head", "message"), [(huge_png(), "400 megapixels"), (b"PK\3\4", "zip archive")])
def test_a_hopeless_upload_is_refused_at_its_first_bytes(head, message):
    class Upload:
        def __init__(self):
            self.headers = {}

        async def stream(self):
            yield head.ljust(4096, b"\0")
            pytest.fail("The rest was waited for.")

    async def receive():
        async with receiving.Receiver().receiving(Upload()):
            pass

    with pytest.raises(UnreadableError, match=message):
        asyncio.run(receive())


def test_a_photo_that_says_it_is_over_the_limit_is_not_waited_for(club):
    answer = club.host.post(f"{TABLE}/photos", content=b"", headers={"Content-Length": str(101 * 10**6)})
    assert answer.status_code == 413 and "file is larger than the limit of 100 MB" in answer.json()["error"]


def test_the_empty_back_of_a_scan_is_a_note_and_no_error(club):
    receipt = club.host.upload(sheet(1), ["empty"])
    assert (len(receipt["sheets"]), receipt["errors"]) == (1, [])
    assert [note.endswith("as empty: page 2.") for note in receipt["notes"]] == [True]
    assert "is empty" in club.host.upload(["empty"], ["empty"], status=422)["error"]


def test_a_photo_that_kills_its_worker_gets_advice(club, monkeypatch):
    async def die(*task):
        raise CutShortError

    monkeypatch.setattr(Pool, "run", die)
    assert "cut short" in club.host.upload(sheet(1), status=422)["error"]


def test_what_is_kept_of_a_real_photo_has_no_location(host, root):
    exif, tagged = Image.Exif(), io.BytesIO()
    exif.get_ifd(0x8825)[18] = "AT-HOME"
    Image.open(root / "tests/galactic/reader/format1/letter-grey-dots.jpg").save(
        tagged, "JPEG", quality=92, exif=exif
    )
    assert b"AT-HOME" in tagged.getvalue()
    (row,) = host.post(f"{TABLE}/photos", content=tagged.getvalue()).json()["sheets"]
    picture = host.get(f"{TABLE}/sheets/{row['id']}/pictures/sheet").content
    assert Image.open(io.BytesIO(picture)).size[0] == 1397
    kept = host.app.state.database.path.read_bytes()
    assert b"AT-HOME" not in kept and b"Exif" not in kept


def test_every_page_of_a_kits_blank_pdf_is_read_from_memory_and_adds_nobody(host, tmp_path, monkeypatch):
    pdf = sheetkit.print_kit("galactic", tmp_path / "kit.pdf", players=2, only="dig").path.read_bytes()
    before = host.get(TABLE).json()["sheets"]
    assert "Pages 1 and 2 are blank" in host.post(f"{TABLE}/photos", content=pdf).json()["error"]
    assert host.get(TABLE).json()["sheets"] == before
    monkeypatch.setattr(sending, "MOST_SHEETS", 1)
    assert "has 2 pages" in host.post(f"{TABLE}/photos", content=pdf + b"\n").json()["error"]
