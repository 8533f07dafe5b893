"""Decides from the final marks whether some legal game gives them."""

from sheetkit.galactic.referee.judgement import referee
from sheetkit.galactic.referee.misfits import misfit_rounds
from sheetkit.galactic.referee.ruling import Fault, Rule, Ruling, Verdict

__all__ = ["Fault", "Rule", "Ruling", "Verdict", "misfit_rounds", "referee"]
