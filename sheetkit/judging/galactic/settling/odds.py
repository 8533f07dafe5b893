"""How readings are weighed. A cost is the negative logarithm of a chance, so costs add up."""

from math import log

# A mark is unclear when another reading has this chance. Only then may the rules change it.
UNCLEAR_COST = -log(0.002)
# And plainly unsure from this one.
UNSURE_COST = -log(0.05)
# Down to this chance, another reading that would clear the player is still worth a question.
CONCEIVABLE_COST = -log(0.00001)
# A round number or letter has only the referee to vouch for it, so it is changed only down to this chance.
# Another die excuses a wrong shape far more easily than another number does, so it must be likelier.
RELABEL_COST, REREAD_DIE_COST = -log(0.015), -log(0.12)
# Or when it is this much less like its look than the writer's others.
ODD_ONE_OUT_COST = 4.0
# Or down to this chance, when another such character of the writer's is plainly misread.
MISREAD_AGAIN_COST = -log(0.0004)
# A finding is withheld down to this chance.
SHAKY_LABEL_COST = -log(0.01)
CONCEIVABLE_LABEL_COST = -log(0.000003)

# How rarely players slip: a miscounted track or a missing choice, a piece left out, an illegal dig.
MISCOUNT_COST = 5.5
LEFT_OUT_COST = 5.5
ILLEGAL_COST = 6.5
# Players take a new Getterite number when a die shows one, so a repeated number is the less likely.
REPEAT_COST = 0.8
# For a rival that a probe cannot prove, on a numbered sheet whose own reading it can.
UNPROVEN_COST = 4.0
# For an interpretation of a numbered sheet that needs more relabelling than the shapes alone can find.
MISLABELLED_COST = 4.0
# On top of an illegal dig, for each fault so plain that counting shows it.
COUNTED_COST = 2.0

# A rival with this share of the best one's chance, and another outcome, is a doubt.
DOUBT_MARGIN = -log(0.03)
# A rival reading with this share was a real contender, so the notes say that the rules decided.
NOTE_MARGIN = -log(0.2)


def cost_of(chance: float) -> float:
    return -log(max(chance, 1e-300))
