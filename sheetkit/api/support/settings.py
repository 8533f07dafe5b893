"""The settings that a command is given: the dice, the Roll Sheet, and the kits read back from their PDFs."""

import os
from collections.abc import Iterable, Iterator

from sheetkit.api.support.inputs import file_digest
from sheetkit.api.support.options import FilePath, RollsOption, judge_options
from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.problems import quoted
from sheetkit.judging.players import player_key
from sheetkit.judging.seating import Seat, seat_of
from sheetkit.messages import WayOut
from sheetkit.paper.pages import DigPage, kit_name
from sheetkit.tables.saved_games import NO_SETTINGS, Settings

KitOption = FilePath | Iterable[FilePath] | None


def given_settings(
    kit: KitOption,
    rolls: RollsOption = None,
    one_game: bool | None = None,
    roll_sheet: str | None = None,
    effort: float | None = None,
) -> Settings:
    options = judge_options(rolls, bool(one_game), roll_sheet, 1 if effort is None else effort)
    paths = [os.fspath(path) for path in ([kit] if isinstance(kit, str | os.PathLike) else kit or ())]
    return Settings(
        options.rolls,
        one_game,
        options.roll_sheet,
        effort=effort,
        kit=tuple(_sheets_of(paths)),
        # A kit that lies in a game's folder is no stack of played sheets.
        photos=tuple(map(file_digest, paths)),
    ).over(NO_SETTINGS)


def _sheets_of(paths: Iterable[str]) -> Iterator[tuple[DigPage, str | None]]:
    named: dict[Seat, tuple[str, str]] = {}
    for path in paths:
        from sheetkit.printing.inspection import pages_in

        pages = pages_in(path, trusting=True)
        if not (found := [(page.content, page.name) for page in pages if isinstance(page.content, DigPage)]):
            raise SheetkitError(f"{path}: this PDF has no Dig Sheet.", WayOut.GIVE_KIT)
        for page, name in ((page, name) for page, name in found if name):
            other, where = named.setdefault(seat_of(page), (name, path))
            if player_key(other) != player_key(name):
                raise SheetkitError(
                    f"sheet {page.number} of kit {kit_name(page.kit)} is {quoted(other)} in {where}, but "
                    f"{quoted(name)} in {path}. They were printed with one seed: give only the PDF whose "
                    "sheets were played."
                )
        yield from found
