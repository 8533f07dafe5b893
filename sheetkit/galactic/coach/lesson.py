"""From a judged sheet to a review or a hint, with reasons that a child can follow."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile
from random import Random
from statistics import fmean
from typing import Any

from sheetkit.errors import SheetkitError
from sheetkit.galactic.coach.arrays import COLUMN, Array
from sheetkit.galactic.coach.engine import Search, closed, legal_start, replayed
from sheetkit.galactic.coach.players import roll_dice
from sheetkit.galactic.coach.review import BestGame, CostlyRound, Review
from sheetkit.galactic.files.records import to_mapping
from sheetkit.galactic.formats.pages import SheetRecord, Tally
from sheetkit.galactic.referee import Rule
from sheetkit.galactic.rules.mine import Element, Goal
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.play import Game, Step
from sheetkit.galactic.rules.sheet import Mark, padded
from sheetkit.messages import Message, WayOut, counted, listed
from sheetkit.scoreboard import Result
from sheetkit.scores import Note, Verdict

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_MOST_FACTS = 3
# What a fact is worth telling, in points.
_GOAL, _CELL, _URANIUM = 12, 4, 15
_NO_FACT = "leaves more room for the shapes to come, near the gems that you still need"


def reason_for(better: Game, played: Game, worth: Array) -> str:
    """`worth` has the points that one more of each element should bring."""
    facts = sorted(_facts(better, played, worth), key=lambda fact: -fact[0])[:_MOST_FACTS]
    by_verb: dict[str, list[str]] = {}
    for _, verb, what in facts:
        by_verb.setdefault(verb, []).append(what)
    told = [f"{verb} {listed(things)}" for verb, things in by_verb.items()]
    told = told or [_NO_FACT]
    return f"The better dig {', and '.join(told) if len(facts) > len(told) else listed(told)}."


def gains_of(after: Game, before: Game) -> str:
    """What a round brings, for a hint."""
    goals = [_goal_name(goal) for goal in _goals_only_of(after, before)]
    more = after.counts - before.counts
    elements = [f"{more[element]} {element.label}" for element in Element if more[element]]
    told = [
        f"{verb} {listed(things)}" for verb, things in (("finishes", goals), ("earns", elements)) if things
    ]
    return f"This {', and '.join(told) or _NO_FACT}."


def _facts(better: Game, played: Game, worth: Array) -> Iterator[tuple[float, str, str]]:
    for goal in _goals_only_of(better, played):
        yield _GOAL, "finishes", _goal_name(goal)
    for element in better.counts - played.counts:
        circles = range(played.counts[element] + 1, better.counts[element] + 1)
        which = listed([_ORDINALS[circle - 1] for circle in circles])
        digs = any(better.sheet.bonus_dig(element, circle) for circle in circles)
        bonus = (" (an explosion)" if element is Element.EXPLODIUM else " (a bonus dig)") if digs else ""
        yield len(circles) * float(worth[COLUMN[element]]), "earns", f"your {which} {element.label}{bonus}"
    if (cells := better.filled.bit_count() - played.filled.bit_count()) > 0:
        yield _CELL * cells, "digs", counted(cells, "more cell")
    if better.uranium_used < played.uranium_used:
        yield _URANIUM, "keeps", "a Uranium for later"
    if len(better.getterite) == len(played.getterite) and len({*better.getterite}) > len({*played.getterite}):
        yield _GOAL, "gives", "your Getterite a new number"
    if better.pearl_choice and played.pearl_choice not in (None, better.pearl_choice):
        yield _CELL, "multiplies", f"your Space Pearls by {better.pearl_choice.label}"


def _goals_only_of(game: Game, other: Game) -> list[Goal]:
    return [goal for cells, goal in game.board.goals if not cells & ~game.filled and cells & ~other.filled]


def _goal_name(goal: Goal) -> str:
    return f"the ring round boulder {goal.name}" if goal.kind == "boulder" else f"{goal.kind} {goal.name}"


# It can be sent to a worker.
Task = Callable[[], Any]

MOST_ROUNDS = 3
# A mistake costs this many standard errors, and this many points besides. The points allow for the games
# being played on by a weaker player than the coach, who may not see what a good plan was for.
_ERRORS, _POINTS = 2, 4
# With unknown dice, par is the mean of so many games.
_GAMES_OF_PAR = 2


class Lesson:
    def __init__(self, result: Result, effort: float = 1) -> None:
        """Raises SheetkitError where there is no game to look at."""
        if result.record is not None and not isinstance(result.record, SheetRecord):
            what = "a tally" if isinstance(result.record, Tally) else "a hand of GemPacked cards"
            raise SheetkitError(f"this is {what}, which shows no digs. The coach needs a Dig Sheet's marks.")
        if result.record is None or result.as_checked is None:
            cause = result.error or Message("too much of this sheet is unclear. ", result.doubts[0].message)
            raise SheetkitError(cause)
        self._result, self._record = result, result.record
        self._sheet, self._markings = result.as_checked
        self._search, self._rolls = (
            Search(self._sheet, effort),
            padded(self._markings.rolls, self._sheet.rounds),
        )
        self._known = [roll for roll in takewhile(bool, self._rolls) if roll]
        self._has_all_dice = all(self._rolls)
        self._is_legal = result.verdict is Verdict.LEGAL
        self._has_dots = Mark.DUG in self._markings.marks.values()
        self._games = self._legal_games()
        self._now = self._position()
        self._rounds_left = self._sheet.rounds - self._now.round

        self._rolls_on = self._rolls[self._now.round] if self._rounds_left and self._is_legal else None
        is_only_hint = self._rolls_on and (not self._has_all_dice or self._rounds_left == 1)
        self._pars = [] if is_only_hint else self._dice_for_par()
        self._has_best = not is_only_hint and self._has_all_dice
        self._rounds = [] if is_only_hint else self._rounds_to_judge()

    @property
    def gives_hint(self) -> bool:
        return bool(self._rolls_on)

    @property
    def tasks(self) -> list[Task]:
        """The longest first."""
        search = self._search
        return [
            *(partial(search.par, rolls) for rolls in self._pars),
            *([partial(search.best_found, self._known)] if self._has_best else []),
            *(partial(costly_round, search, before, after) for before, after in self._rounds),
            *([partial(_hint, search, self._now, self._rolls_on)] if self._rolls_on else []),
        ]

    def review(self, outcomes: Sequence[Any]) -> Review:
        """From those of `tasks`."""
        each, result = iter(outcomes), self._result
        pars: list[Game] = [next(each) for _ in self._pars]
        best = self._best([next(each), *pars]) if self._has_best else None
        costly: list[CostlyRound] = [found for _ in self._rounds if (found := next(each))]
        hinted: Game | None = next(each, None)
        owed = tuple(_owed(self._now))
        return Review(
            result.total,
            round(fmean(game.score().total for game in pars)) if pars else None,
            best,
            tuple(sorted(costly, key=lambda found: -found.loss)[:MOST_ROUNDS]),
            hinted.steps[len(self._now.steps) :] if hinted else None,
            gains_of(hinted, self._now) if hinted else None,
            owed,
            result.name,
            result.verdict,
            tuple(
                f
                for f in result.findings
                if (f.rule, f.round) != (Rule.BONUS_LEFT_OUT, self._now.round) or not owed
            ),
            tuple(self._notes()),
            self._games[-1].steps,
            self._rolls,
            self._sheet,
            marks=self._markings.marks,
        )

    def _legal_games(self) -> list[Game]:
        result = self._result
        if self._is_legal:
            return replayed(self._sheet, self._markings, result.replay, [*filter(None, result.replay_rolls)])
        first_fault = min((finding.round for finding in result.findings if finding.round), default=None)
        return legal_start(self._sheet, self._markings)[:first_fault]

    def _position(self) -> Game:
        """Dots do not say how many rounds they took, so a game that stops short is as far as its dice."""
        game = self._games[-1]
        if self._is_legal and self._has_dots and max(game.round, len(self._known)) < game.sheet.rounds:
            game = game.copy()
            game.rolls = tuple(self._known[:-1]) or game.rolls
        return game

    def _dice_for_par(self) -> list[list[Roll]]:
        if self._has_all_dice:
            return [self._known]
        if self._is_legal and self._rounds_left:
            return []
        others = (roll_dice(Random(number), self._sheet.rounds) for number in range(_GAMES_OF_PAR))
        return [[roll or other for roll, other in zip(self._rolls, dice, strict=True)] for dice in others]

    def _rounds_to_judge(self) -> list[tuple[Game, Game]]:
        """Those that are in order beyond doubt, and whose dice are known."""
        marks = self._markings.marks

        def is_numbered(game: Game) -> bool:
            rolled = (step for step in game.steps if not isinstance(step.source, Element))
            return all(any(marks[cell].round for cell in step.cells) for step in rolled)

        games = list(map(closed, takewhile(is_numbered, self._games)))
        return [(before, after) for before, after in pairwise(games) if self._rolls[before.round]]

    def _best(self, found: Sequence[Game]) -> BestGame:
        game, result = max(found, key=lambda game: game.score().total), self._result
        total, markings, steps = game.score().total, game.markings(), game.steps
        if self._is_legal and result.total and result.total > total:
            total, markings, steps = result.total, self._markings, result.replay
        record = SheetRecord(replace(self._record.page, sheet=self._sheet), markings)
        return BestGame(total, to_mapping(record), steps)

    def _notes(self) -> Iterator[Note]:
        result, reached = self._result, self._now.round
        if result.doubts:
            yield Note(
                "doubts",
                f"This rests on a best guess, as the sheet has {counted(len(result.doubts), 'doubt')}.",
            )
        if not self._is_legal:
            cause = "breaks a rule" if result.verdict is Verdict.ILLEGAL else "could not be proved legal"
            extent = f"it is reviewed up to round {reached}" if reached else "none of its rounds is reviewed"
            advice = "If a mark is misread, correct it and ask again."
            yield Note("cut_short", f"This sheet {cause}, so {extent}. {advice}")
        elif self._rounds_left and not self._rolls_on:
            cause = f"The game stands after round {reached}." if reached else "The mine is blank."
            yield Note(
                "unfinished",
                Message(f"{cause} A hint needs the dice of round {reached + 1}.", WayOut.GIVE_DICE),
            )
        if self._pars and not self._has_all_dice:
            unknown = [str(number) for number, roll in enumerate(self._rolls, 1) if not roll]
            which = f" of round{'s' * (len(unknown) > 1)} {listed(unknown)}" if any(self._rolls) else ""
            meaning = "so par is only an estimate, there is no best game, and those rounds are not judged"
            yield Note(
                "dice_unknown", Message(f"The dice{which} are not known, {meaning}.", WayOut.GIVE_DICE)
            )
        if (
            self._has_dots
            and not self._rolls_on
            and len(self._rounds) < sum(map(bool, self._rolls[:reached]))
        ):
            advice = "Write the round's number in each piece next time."
            yield Note(
                "order_unknown", f"Dots do not show the order of play, so not all rounds are judged. {advice}"
            )


def _owed(game: Game) -> Iterator[str]:
    for element, piece in game.waiting if game.round < game.sheet.rounds else ():
        what = "an explosion" if element is Element.EXPLODIUM else f"a {element.label} bonus"
        yield f"{what} of {counted(len(piece), 'cell')}"


def _hint(search: Search, game: Game, roll: Roll) -> Game:
    return search.good_round(game if game.phase == "roll" else search.with_bonuses_dug(game), roll)


def costly_round(search: Search, before: Game, played: Game) -> CostlyRound | None:
    better, loss, noise = search.compared(before, played)
    if loss < _ERRORS * noise + _POINTS:
        return None

    def steps(game: Game) -> tuple[Step, ...]:
        return game.steps[len(before.steps) :]

    reason = reason_for(better, played, search.worth_of_elements(before))
    return CostlyRound(played.round, steps(played), steps(better), round(loss, 1), reason)
