"""Decides from the final marks whether some legal game gives them."""

from sheetkit.galactic.referee.judgement import rule_on
from sheetkit.galactic.referee.misfits import misfit_rounds
from sheetkit.galactic.referee.rereading import Prices, cheapest_rereading
from sheetkit.galactic.referee.ruling import Fault, Rule, Ruling

__all__ = ["Fault", "Prices", "Rule", "Ruling", "cheapest_rereading", "misfit_rounds", "rule_on"]
