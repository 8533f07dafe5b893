"""The `game` key, with which every layout and record starts."""

from sheetkit.files.syntax import spelling
from sheetkit.files.syntax.nodes import Node, Pairs, is_null, word_of
from sheetkit.files.syntax.problems import Mistake, Problems
from sheetkit.scores import GameId

# The keys that give a game away. A file with none of them is checked as the first game's.
_TELLING_KEYS = {
    GameId.GALACTIC: (),
    GameId.GEMPACKED: ("cards", "pips", "rounds", "rockets", "titles", "card_size"),
}


def game_of(document: Node, kind: str, problems: Problems) -> GameId:
    """Where the game is missing or misspelt, the other keys tell which to check them against."""
    if not isinstance(document, Pairs):
        raise problems.fatal(document.place, f'this is not {kind}, which has lines such as "game: galactic".')
    keys = [key.text for key, _ in document.pairs]
    likely = max(GameId, key=lambda game: any(spelling.match(key, _TELLING_KEYS[game]) for key in keys))
    game = next((value for key, value in document.pairs if spelling.match(key.text, ["game"])), None)
    with problems.noting():
        if game is None or is_null(game):
            raise Mistake((game or document).place, f'the game is missing. Add "game: {likely}".')
        return word_of(game, "a game", GameId)
    return likely
