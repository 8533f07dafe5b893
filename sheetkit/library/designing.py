"""The public function that tries a layout out."""

from pathlib import Path
from typing import Any

from sheetkit.api import print_kit
from sheetkit.api.support import options
from sheetkit.api.support.dealing import fresh_seed
from sheetkit.api.support.options import FilePath, Progress, quietly
from sheetkit.files.values import Layout
from sheetkit.library.arguments import public
from sheetkit.scores import GameId

_PLAYERS_OF_A_BOX = 4


@public
def balance(
    layout: Layout | FilePath = "galactic",
    *,
    games: int = 300,
    seed: str | int | None = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> dict[str, Any]:
    """Plays a layout many times, and gives the figures as plain values. `output` is a mine's report."""
    loaded = layout if isinstance(layout, Layout) else print_kit.load_layout(layout)
    text = fresh_seed() if seed is None else str(seed)

    def play_mine() -> dict[str, Any]:
        from sheetkit.api.galactic import balance as mines
        from sheetkit.reports.galactic.balance import balance_json

        if output is None:
            return balance_json(mines.balance(loaded, games=games, seed=text, jobs=jobs, progress=progress))
        path: Path = mines.report_path("" if isinstance(layout, Layout) else str(layout), output)
        return balance_json(mines.write_balance(loaded, path, games, text, jobs, progress)) | {
            "report": str(path)
        }

    def play_box() -> dict[str, Any]:
        from sheetkit.api.gempacked.play import simulate
        from sheetkit.reports.gempacked.play_json import summary_document

        options.refuse_given({"output": output}, "is only for a mine")
        return summary_document(
            simulate(loaded, _PLAYERS_OF_A_BOX, games, text, False, jobs, progress), text, False
        )

    return {GameId.GALACTIC: play_mine, GameId.GEMPACKED: play_box}[loaded.game]()
