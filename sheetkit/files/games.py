"""The `game` key, with which every layout and record starts."""

from sheetkit.files import words
from sheetkit.files.nodes import Node, Pairs, Text, is_null, word_of
from sheetkit.files.problems import Mistake, Problems

GALACTIC = "galactic"
GEMPACKED = "gempacked"
NOT_SUPPORTED = "GemPacked is not supported: this version of sheetkit knows only Gem Getter Galactic."


def check_game(document: Node, kind: str, problems: Problems) -> None:
    """Raises at once for a file of another game or of no game, whose other keys would all be errors."""
    if not isinstance(document, Pairs):
        problems.add(document.place, f'this is not {kind}, which has lines such as "game: galactic".')
        raise problems.error()
    game = next((value for key, value in document.pairs if words.match(key.text, ["game"])), None)
    if isinstance(game, Text) and words.match(game.text, [GEMPACKED]):
        problems.add(game.place, NOT_SUPPORTED)
        raise problems.error()
    with problems.noting():
        if game is None or is_null(game):
            raise Mistake((game or document).place, 'the game is missing. Add "game: galactic".')
        word_of(game, "a game", [GALACTIC])
