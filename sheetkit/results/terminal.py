"""Results in words, and in the terminal. There all is printed as `Text`, so nothing is taken for markup."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from sheetkit.games import GAMES
from sheetkit.messages import counted, one_line
from sheetkit.results.exports import PROVISIONAL, by_game, headline
from sheetkit.results.standings import Standings
from sheetkit.scoreboard import Result, Scoreboard, verdict_label
from sheetkit.scores import ScoreLine, StyledLine


def sheet_label(result: Result) -> str:
    return GAMES[result.game].scorer.label(result) if result.game else ""


def sheet_heading(board: Scoreboard) -> str:
    return next((GAMES[game].noun for game in board.games), "Sheet")


def player_label(result: Result) -> str:
    return result.name or (f"sheet {result.number} ({result.id})" if result.number else result.id)


def value_label(result: Result, value: str) -> str:
    label = GAMES[str(result.game)].scorer.value_labels.get(value, value.replace("_", " "))
    return result.renamed(label)


def score_rows(result: Result) -> list[tuple[str, ScoreLine]]:
    assert result.score
    shown = GAMES[str(result.game)].scorer.lines_shown(result)
    return [(result.line_label(name), result.score.lines[name]) for name in shown]


def remark_counts(result: Result) -> str:
    counts = ((len(result.findings), "finding"), (len(result.doubts), "doubt"))
    parts = [counted(count, word) for count, word in counts if count]
    return ", ".join(parts + ["given twice" for note in result.notes if note.kind == "duplicate"])


def title(board: Scoreboard) -> str:
    return " and ".join(GAMES[game].title for game in board.games) or "sheetkit"


def headlines(board: Scoreboard) -> list[str]:
    """One for each game."""
    if len(board.games) < 2:
        return [_headline(board.results)]
    return [
        f"{GAMES[game].title}. {_headline([result for result in board.results if result.game == game])}"
        for game in board.games
    ]


def _headline(results: Sequence[Result]) -> str:
    winners = [result for result in results if result.rank == 1]
    if not winners:
        scored = any(result.score for result in results)
        return "No winner: every sheet is illegal." if scored else "No sheet was scored."
    names = ", ".join(map(player_label, winners))
    points = counted(winners[0].total or 0, "point")
    if any(other.rank and other.rank > 1 and other.total == winners[0].total for other in results):
        points += f" and {GAMES[str(winners[0].game)].tie_break}"
    return f"Winner: {names}, with {points}." if len(winners) == 1 else f"Shared win: {names}, with {points}."


def caveats(board: Scoreboard) -> list[str]:
    return [f"Provisional. {note.message}" for note in board.pending]


# In a file or a pipe, lines stay whole, so that they can be searched.
_FILE_WIDTH = 1000
_VERDICT_STYLES = {"legal": "green", "illegal": "red", "unproven": "yellow"}


def scoreboard_text(board: Scoreboard, replay: bool = False) -> str:
    return _captured(lambda console: _show(board, console, replay))


def standings_text(standings: Standings) -> str:
    def show(console: Console) -> None:
        for game, rows in by_game(standings).items():
            columns = [Column(heading, justify="right") for heading in ("Games", "Wins", "Points", "Rating")]
            table = Table(
                Column("Rank", justify="right"), "Name", *columns, box=box.SIMPLE_HEAD, show_edge=False
            )
            for row in rows:
                cells = (row.rank, row.name, row.games, row.wins, row.points, f"{row.rating:.1f}")
                table.add_row(*map(_text, cells), style="bold" if row.rank == 1 else "")
            games = counted(sum(each.game == game for each in standings.played), "game")
            console.print(_text(f"{GAMES[game].title}, {games}", "bold"), table, "")
            console.print(_text(headline(rows, standings.by), "bold"), soft_wrap=True)
        if not standings.standings:
            console.print(_text("Nobody is ranked: no result has a name."))
        if standings.provisional:
            for line in (PROVISIONAL, *(f"  {note.message}" for note in standings.pending)):
                console.print(_text(line, "yellow"), soft_wrap=True)

    return _captured(show)


def styled_text(lines: Iterable[StyledLine]) -> str:
    return _captured(lambda console: console.print(*map(_styled, lines), sep="\n", soft_wrap=True))


def _captured(show: Callable[[Console], None]) -> str:
    """With the width, colours and characters that standard output can show."""
    console = Console()
    if not console.is_terminal:
        console.width = _FILE_WIDTH
    with console.capture() as capture:
        show(console)
    return "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())


def _show(board: Scoreboard, console: Console, replay: bool) -> None:
    """The ranking comes last, where the eye is when the output stops."""
    for result in board.results:
        if result.score:
            for part in _sheet(result, replay):
                console.print(part, soft_wrap=isinstance(part, Text), crop=False)
            console.print()
    if len(board.results) > 1:
        console.print(_ranking(board))
        console.print()
    if any(result.score for result in board.results):
        for line in headlines(board):
            console.print(_text(line, "bold"), soft_wrap=True)
    for caveat in caveats(board):
        console.print(_text(caveat, "yellow"), soft_wrap=True)


def _text(value: object, style: str = "") -> Text:
    return Text(one_line("" if value is None else str(value)), style)


def _styled(line: StyledLine) -> Text:
    return Text.assemble(*(_text(*part) for part in line))


def _verdict(result: Result) -> Text:
    return _text(verdict_label(result), _VERDICT_STYLES.get(str(result.verdict), "red"))


def _sheet(result: Result, replay: bool) -> Iterator[RenderableType]:
    assert result.score
    parts = [_text(part, "bold") for part in (result.id, sheet_label(result), result.name) if part]
    review = [_text("review", "yellow")] if result.doubts else []
    yield Text("  ").join([*parts, _verdict(result), *review])

    columns = Column(no_wrap=True), Column(justify="right", no_wrap=True), Column(overflow="fold")
    lines = Table.grid(*columns, padding=(0, 2))
    for label, line in score_rows(result):
        lines.add_row(_text(label), _text(line.points), _text(line.arithmetic, "dim"))
    lines.add_row(_text("Total", "bold"), _text(result.score.total, "bold"))
    yield Padding.indent(lines, 2)

    for label, style, remarks in (
        ("Finding", "bold red", result.findings),
        ("Doubt", "bold yellow", result.doubts),
        ("Note", "bold", result.notes),
    ):
        for remark in remarks:
            yield Text.assemble("  ", (f"{label}: ", style), _text(remark.message))
    if replay:
        yield from map(_styled, GAMES[str(result.game)].scorer.replay_lines(result))


def _ranking(board: Scoreboard) -> Table:
    table = Table(
        Column("Rank", justify="right", no_wrap=True),
        Column(sheet_heading(board), no_wrap=True),
        Column("Name", overflow="fold"),
        Column("File", overflow="fold"),
        Column("Total", justify="right", no_wrap=True),
        Column("Verdict", overflow="fold"),
        Column("Remarks", overflow="fold"),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        collapse_padding=True,
    )
    game = None
    for result in board.ranking:
        if len(board.games) > 1 and result.game not in (game, None):
            game = result.game
            table.add_row("", _text(GAMES[str(game)].title, "underline"))
        cells = map(_text, (result.rank or "-", sheet_label(result), result.name, result.id, result.total))
        style = "bold" if result.rank == 1 else ""
        table.add_row(*cells, _verdict(result), _text(remark_counts(result)), style=style)
    return table
