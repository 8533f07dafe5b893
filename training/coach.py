"""Tunes the coach's weights by an evolution strategy, for the mean score over the built-in mines."""

import argparse
import json
from itertools import cycle

import numpy as np

from sheetkit.galactic.coach.arrays import WEIGHTS, Field, Games, Weight, planned, tuned_style
from sheetkit.galactic.coach.engine import play_out
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.play import Game
from sheetkit.games import load_layout

_LAYOUTS = (
    "galactic",
    "giant",
    "galactic",
    "ring",
    "galactic",
    "twins",
    "galactic",
    "shaft",
    "galactic",
    "pebble",
)
_PAIRS, _RATE, _MEMORY = 400, 0.09, 0.9
# How far each weight is shaken. The rest are in points.
_SHAKES = {
    **dict.fromkeys((Weight.SUREST, Weight.TOGETHER, Weight.LAST_OF_A_GOAL, Weight.PULL), 0.06),
    **dict.fromkeys((Weight.AMBITION, Weight.ORE, Weight.UNPLANNED_ORE, Weight.UNPLANNED_PULL), 0.12),
    **dict.fromkeys((Weight.NEW_NUMBER, Weight.OLD_NUMBER, Weight.RUIN, Weight.CRAMPED), 0.2),
    **dict.fromkeys((Weight.RAGGED_EDGE, Weight.FUEL_AT_ONCE), 0.6),
    **dict.fromkeys((Weight.FLIGHT, Weight.ANY_PATTERN, Weight.SMALL_FIRST, Weight.PLANNED), 5),
    **{Weight.LAST_TWO: 0.035, Weight.LAST_FOUR: 0.02, Weight.EXPLODE_FIRST: 20, Weight.POINT: 0},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random, style = np.random.default_rng(options.seed), tuned_style()
    shakes = np.array([[_SHAKES.get(weight, 2)] for weight in Weight], np.float32)
    pull, scores = np.zeros_like(style), []
    for step, name in zip(range(options.steps), cycle(_LAYOUTS)):
        design = load_layout(name).source
        assert isinstance(design, Design)
        field = Field(sheet := next(deal(design, f"tuning {options.seed} {step}", False)).sheet)
        games = planned(field, Games.of(field, [Game(sheet)], style)).without_log().repeated(2 * _PAIRS)
        # Each change meets its opposite, on the same dice.
        changes = random.standard_normal((_PAIRS, *style.shape), np.float32)
        games.style[:] += shakes * np.concatenate([changes, -changes])
        totals = play_out(field, games, np.tile(random.integers(1, 7, (_PAIRS, sheet.rounds, 2)), (2, 1, 1)))
        gains = totals[:_PAIRS] - totals[_PAIRS:]
        slope = np.tensordot(gains / (gains.std() + 1), changes, 1) / np.sqrt(_PAIRS)
        pull = _MEMORY * pull + (1 - _MEMORY) * slope.astype(np.float32)
        style += _RATE * (1.1 - step / options.steps) * shakes * pull
        scores += [totals.mean()] * (name == _LAYOUTS[0])
        if step % 50 == 49:
            print(f"step {step + 1}: {np.mean(scores[-25:]):.1f} points on the standard mine", flush=True)
            rows = (
                f' "{weight.name.lower()}": {json.dumps([round(each, 3) for each in style[weight].tolist()])}'
                for weight in Weight
            )
            WEIGHTS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
