"""From what a photo shows to what the player wrote. The rules help the eyes, and never cover for anyone."""

from sheetkit.judging.galactic.settling.settle import Settled, first_reading, settle
from sheetkit.judging.galactic.settling.transcript import Transcript

__all__ = ["Settled", "Transcript", "first_reading", "settle"]
