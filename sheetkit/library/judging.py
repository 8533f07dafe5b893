"""The public functions that score."""

from collections.abc import Iterable

from sheetkit.api import score as scoring
from sheetkit.api.score import RecordSource
from sheetkit.api.support.options import FilePath, Progress, RollsOption, judge_options, quietly
from sheetkit.files.values import Layout
from sheetkit.judging.results import Scoreboard, in_words
from sheetkit.library.arguments import public
from sheetkit.library.phrases import COMMAND_LINE


@public
def scan(
    photos: FilePath | Iterable[FilePath],
    *,
    rolls: RollsOption = None,
    one_game: bool = False,
    roll_sheet: str | None = None,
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
    return scanning.scan(photos, options, output, jobs, progress, COMMAND_LINE)


@public
def score(
    records: RecordSource | Iterable[RecordSource],
    *,
    rolls: RollsOption = None,
    one_game: bool = False,
    roll_sheet: str | None = None,
    layout: Layout | FilePath | None = None,
    effort: float = 1,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Scoreboard:
    """Checks, scores and ranks records: files, folders of them, or mappings of the same shape.

    A record that cannot be used gives an unreadable result. Only a wrong option raises SheetkitError.
    """
    options = judge_options(rolls, one_game, roll_sheet, effort)
    return in_words(scoring.score(records, options, layout, jobs, progress), COMMAND_LINE)
