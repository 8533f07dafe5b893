"""How far sheets differ, to the eye and in what they score."""

from collections.abc import Sequence
from statistics import fmean, variance

from sheetkit.galactic.rules.sheets import Sheet


def sheet_variance(scores: Sequence[Sequence[float]]) -> float:
    """Estimates the variance of the sheets' true means, from a score for each sheet and set of dice.

    A two-way analysis of variance: what the dice do to all sheets alike is taken out, and the rest of the
    noise, which is the residual mean square over the number of games, is subtracted. So it can be negative.
    """
    means, by_dice = list(map(fmean, scores)), list(map(fmean, zip(*scores, strict=True)))
    overall = fmean(means)
    residual = sum(
        (score - mean - dice + overall) ** 2
        for row, mean in zip(scores, means, strict=True)
        for score, dice in zip(row, by_dice, strict=True)
    ) / ((len(means) - 1) * (len(by_dice) - 1))
    return variance(means) - residual / len(by_dice)


def difference(one: Sheet, other: Sheet) -> float:
    """The share of cells that hold something else."""
    return fmean(ground != other.mine.cells[cell] for cell, ground in one.mine.cells.items())
