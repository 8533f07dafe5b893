"""The public functions that score."""

from collections.abc import Iterable

from sheetkit.api import score as scoring
from sheetkit.api.support.batch import RecordSource
from sheetkit.api.support.options import FilePath, Progress, RollsOption, quietly
from sheetkit.api.support.settings import KitOption, given_settings
from sheetkit.files.values import Layout
from sheetkit.judging.results import Scoreboard
from sheetkit.judging.standings import Standings
from sheetkit.library.arguments import public
from sheetkit.library.phrases import COMMAND_LINE


@public
def scan(
    photos: FilePath | Iterable[FilePath],
    *,
    rolls: RollsOption = None,
    one_game: bool | None = None,
    roll_sheet: str | None = None,
    kit: KitOption = None,
    effort: float | None = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Scoreboard:
    """Reads files or folders of photos, then checks, scores and ranks the sheets in them.

    `output` is a folder that keeps the whole game, with an HTML report. What it has saved stands in for
    options that are left out. A photo that cannot be used gives an unreadable result.
    Only a wrong option raises SheetkitError.
    """
    from sheetkit.api import scan as scanning

    given = given_settings(kit, rolls, one_game, roll_sheet, effort)
    return scanning.scan(photos, given, output, jobs, progress, COMMAND_LINE)


@public
def score(
    records: RecordSource | Iterable[RecordSource],
    *,
    rolls: RollsOption = None,
    one_game: bool | None = None,
    roll_sheet: str | None = None,
    layout: Layout | FilePath | None = None,
    kit: KitOption = None,
    effort: float | None = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Scoreboard:
    """Checks, scores and ranks records: files, folders of them, or mappings of the same shape.

    A saved game's folder stands in for options that are left out. As `output`, it keeps those given.
    A record that cannot be used gives an unreadable result. Only a wrong option raises SheetkitError.
    """
    given = given_settings(kit, rolls, one_game, roll_sheet, effort)
    return scoring.score(records, given, layout, output, jobs, progress, COMMAND_LINE)


@public
def standings(
    played: FilePath | Iterable[FilePath],
    *,
    by: str = "points",
    kit: KitOption = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Standings:
    """Ranks players over games, each a folder of photos or records, or a scanner's file.

    `output` is a web page. What cannot be read is named in `error`, and the rest is still ranked.
    """
    from sheetkit.api import standings as ranking

    return ranking.standings(played, by, given_settings(kit), output, jobs, progress, COMMAND_LINE)
