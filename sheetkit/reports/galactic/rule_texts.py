"""The rule behind each finding, for a player who does not know it by heart."""

from collections.abc import Mapping

from sheetkit.galactic.referee import Rule

_BONUS = "A bonus dig comes from a circle that shows a piece, once that circle is collected."
_EXPLOSION = "Each Explodium that is collected explodes once, as the piece that its circle shows."
_URANIUM = "A Uranium is used once, and only after it is collected."
_ROUNDS = "Each round digs one pattern of its dice, and then the bonus pieces that it has earned."

# Findings with no entry are the player's own loss, or say the rule themselves.
RULE_TEXTS: Mapping[str, str] = {
    Rule.BOULDER_DUG: "A boulder is never dug or exploded. It pays its bonus once all around it is filled.",
    Rule.OUTSIDE_MINE: "Every piece lies wholly inside the mine.",
    Rule.OPEN_SIDE: "The first dig touches an open side of the mine.",
    Rule.NOT_CONNECTED: "A piece shares an edge with an earlier one, or a Uranium flies it to an open side.",
    Rule.WRONG_SHAPE: "A round digs a pattern of one of its dice, unless a Uranium pays for another.",
    Rule.FALLBACK_NOT_ALLOWED: "A round may dig a single square only when no pattern of either die fits.",
    Rule.WRONG_LABEL: "A dig has its round's number, a bonus dig its letter, and an explosion an X.",
    Rule.TOO_MANY_CELLS: _ROUNDS,
    Rule.BONUS_NOT_EARNED: _BONUS,
    Rule.BONUS_SHAPE: "A bonus dig has the shape that its circle shows.",
    Rule.EXPLOSION_NOT_EARNED: _EXPLOSION,
    Rule.EXPLOSION_SHAPE: _EXPLOSION,
    Rule.URANIUM_OVERSPENT: _URANIUM,
    Rule.URANIUM_NOT_HELD: _URANIUM,
    Rule.GETTERITE_NUMBER: "A Getterite takes the number of one die of the round that collects it.",
    Rule.GOLD_PURCHASE: "The fifth Gold buys one element from the Gold shop.",
    Rule.PEARL_CHOICE: "The first Space Pearl brings the choice of one of the four elements by its track.",
    Rule.NO_LEGAL_GAME: _ROUNDS,
}
