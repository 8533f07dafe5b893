"""How readings are weighed. A cost is the negative logarithm of a chance, so costs add up."""

from math import log

# However sure the reader is, it takes about one character in 500 for another. So no other value of a
# character costs more than this, until a person has looked at it.
MISREAD_COST = -log(0.002)
# A digit in a box has no icon under it, and only five others to be taken for.
MISREAD_BOX_COST = -log(0.001)
# A round whose number appears nowhere may be written like another, in all its cells alike.
# So together they cost about as much as one.
MISSING_ROUND_SHARE = 0.2
# The reader has seen few real letters, and a hand that writes an odd one writes them all so.
LETTER_SHARE = 0.5
# A round after the game's last is this much less likely to have been written than it looks.
LATE_ROUND_CHANCE = 0.01
# Whether a field is marked at all is far surer. Another answer is considered down to this chance.
CONCEIVABLE_COST = -log(0.00001)

# The rules settle a mark with no question down to this chance. Below it, they may only ask.
SETTLED_COST = -log(0.005)
# Another die excuses a wrong shape far more easily than another label does, so it must be likelier.
SETTLED_DIE_COST = -log(0.12)
# A mark with another reading this likely is kept from the other sheets of a table.
SHARED_COST = -log(0.05)
# A mark with another reading this likely is a guess: no finding rests on it, and no record states it.
UNSURE_COST = -log(0.1)

# A miscount or a missing choice is a finding only if every reading without it costs more than this.
MISCOUNT_COST = 9.5
# A broken rule is a finding only if it takes more than so many confident misreadings to explain it away.
# A sheet that is hard to read is allowed more, up to the second number.
MISREADINGS, MOST_MISREADINGS = 2, 5
COST_OF_A_LIKELY_MISREADING = 4.0
# On top of a broken rule, for each fault so plain that counting shows it.
COUNTED_COST = 5.0
# For a game that the search can neither find nor rule out.
UNPROVEN_COST = 1.5
# Players take a new Getterite number when a die shows one, so a repeated number is the less likely.
REPEAT_COST = 0.8

# A reading with this share of the best one's chance, and another score, is a doubt.
DOUBT_MARGIN = -log(0.01)
# A reading with this share was a real contender, so the notes say that the rules decided.
NOTE_MARGIN = -log(0.2)


def cost_of(chance: float) -> float:
    return -log(max(chance, 1e-300))
