"""The `game` key, with which every layout and record starts."""

from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.nodes import Node, Pairs, is_null, word_of
from sheetkit.files.syntax.problems import Mistake, Problems

GALACTIC = "galactic"
GEMPACKED = "gempacked"
# Only GemPacked's files have these.
_CARD_KEYS = ("cards", "pips", "rounds", "rockets", "titles", "card_size")


def game_of(document: Node, kind: str, problems: Problems) -> str:
    """Where the game is missing or misspelt, the other keys tell which to check them against."""
    if not isinstance(document, Pairs):
        problems.add(document.place, f'this is not {kind}, which has lines such as "game: galactic".')
        raise problems.error()
    likely = GEMPACKED if any(spelling.match(key.text, _CARD_KEYS) for key, _ in document.pairs) else GALACTIC
    game = next((value for key, value in document.pairs if spelling.match(key.text, ["game"])), None)
    with problems.noting():
        if game is None or is_null(game):
            raise Mistake((game or document).place, f'the game is missing. Add "game: {likely}".')
        return word_of(game, "a game", [GALACTIC, GEMPACKED])
    return likely
