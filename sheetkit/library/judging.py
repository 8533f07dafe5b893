"""The public functions that score."""

from collections.abc import Iterable

from sheetkit.api import score as scoring
from sheetkit.api.support.options import FilePath, Progress, RollsOption, judge_options, quietly
from sheetkit.api.support.printed_kits import KitOption, load_kits
from sheetkit.api.support.record_batch import RecordSource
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
    one_game: bool = False,
    roll_sheet: str | None = None,
    kit: KitOption = None,
    effort: float = 1,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Scoreboard:
    """Reads files or folders of photos, then checks, scores and ranks the sheets in them.

    `output` is a folder for each sheet's record and overlay, and one HTML report. A photo that cannot be
    used gives an unreadable result. Only a wrong option raises SheetkitError.
    """
    from sheetkit.api import scan as scanning

    options = judge_options(rolls, one_game, roll_sheet, effort)
    return scanning.scan(photos, options, load_kits(kit), output, jobs, progress, COMMAND_LINE)


@public
def score(
    records: RecordSource | Iterable[RecordSource],
    *,
    rolls: RollsOption = None,
    one_game: bool = False,
    roll_sheet: str | None = None,
    layout: Layout | FilePath | None = None,
    kit: KitOption = None,
    effort: float = 1,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Scoreboard:
    """Checks, scores and ranks records: files, folders of them, or mappings of the same shape.

    A record that cannot be used gives an unreadable result. Only a wrong option raises SheetkitError.
    """
    options = judge_options(rolls, one_game, roll_sheet, effort)
    return scoring.score(records, options, load_kits(kit), layout, output, jobs, progress, COMMAND_LINE)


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

    return ranking.standings(played, by, load_kits(kit), output, jobs, progress, COMMAND_LINE)
