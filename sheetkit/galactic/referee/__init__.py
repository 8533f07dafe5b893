"""Decides from the final marks whether some legal game gives them."""

from sheetkit.galactic.referee.ruling import Fault, Rule, Ruling, Verdict

__all__ = ["Fault", "Rule", "Ruling", "Verdict"]
