"""From a judged sheet to a review or a hint, and to a page that shows it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, takewhile
from math import floor
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple
from urllib.parse import quote

from sheetkit.documents.templating import template
from sheetkit.errors import SheetkitError
from sheetkit.galactic import reports
from sheetkit.galactic.art.theme import icon_svg
from sheetkit.galactic.coach import review as words
from sheetkit.galactic.coach.arrays import COLUMN, Array
from sheetkit.galactic.coach.engine import Search, closed, legal_start, replayed
from sheetkit.galactic.coach.players import Greedy, Player, is_hazard, roll_dice
from sheetkit.galactic.coach.review import RANKS, BestGame, CostlyRound, Mistake, Review
from sheetkit.galactic.files.records import to_mapping
from sheetkit.galactic.formats.pages import SheetRecord, Tally
from sheetkit.galactic.puzzles import solved
from sheetkit.galactic.referee import Rule
from sheetkit.galactic.rules.mines import NO_NAMES, Cell, Element, Goal, cell_names
from sheetkit.galactic.rules.pieces import NO_ROLL_SHEET, Roll, cells_of, mask_of
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Mark, Sheet, padded
from sheetkit.messages import Message, WayOut, counted, listed, printable
from sheetkit.scoreboard import Result
from sheetkit.scores import SCHEMA, Note, Verdict, plain

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_MOST_FACTS = 3
# What a fact is worth telling, in points.
_GOAL, _CELL, _URANIUM = 12, 4, 15
# A goal that lacks no more cells was within reach.
_NEAR_MISSES = {1: "One more cell", 2: "Two more cells"}


class Fact(NamedTuple):
    """A difference between two digs that their pictures show."""

    points: float
    mistake: Mistake
    # What the better dig does. Without one, `words` is a sentence on the dig that was played.
    verb: str
    words: str
    cells: tuple[Cell, ...] = ()


def facts_for(better: Game, played: Game, worth: Array) -> list[Fact]:
    """The weightiest. `worth` has the points that one more of each element should bring."""
    facts = [*_slips(better, played, worth), *_gains(better, played, worth)]
    return sorted((fact for fact in facts if fact.points > 0), key=lambda fact: -fact.points)[:_MOST_FACTS]


def reason_of(facts: Sequence[Fact]) -> str:
    by_verb: dict[str, list[str]] = {}
    for fact in facts:
        by_verb.setdefault(fact.verb, []).append(fact.words)
    sentences = by_verb.pop("", [])
    if told := [f"{verb} {listed(things)}" for verb, things in by_verb.items()]:
        has_lists = any(len(things) > 1 for things in by_verb.values())
        sentences.append(f"The better dig {', and '.join(told) if has_lists else listed(told)}.")
    return " ".join(sentences)


def gains_of(after: Game, before: Game) -> str:
    """What a round brings, for a hint. Empty if that is nothing to be seen."""
    goals = [_goal_name(goal) for goal in _goals_only_of(after, before)]
    more = [each for each in (after.counts - before.counts).elements() if not is_hazard(after.sheet, each)]
    told = [f"finishes {listed(goals)}"] if goals else []
    told += [f"earns {_amounts(more)}"] if more else []
    return after.sheet.names.put_in(f"This {', and '.join(told)}.") if told else ""


def _slips(better: Game, played: Game, worth: Array) -> Iterator[Fact]:
    sheet, spared = played.sheet, _destroyed(better)
    lost = {cell: each for cell, each in _destroyed(played).items() if cell not in spared}
    if lost := {cell: each for cell, each in lost.items() if worth[COLUMN[each]] > 0}:
        # The better dig may destroy others.
        points = sum(worth[COLUMN[each]] for each in _destroyed(played).values())
        points -= sum(worth[COLUMN[each]] for each in spared.values())
        yield Fact(points, Mistake.BLAST, "", f"Your blast destroyed {_amounts(lost.values())}.", tuple(lost))
    if taken := [each for each in (played.counts - better.counts).elements() if is_hazard(sheet, each)]:
        dug = cells_of(played.filled & ~better.filled)
        cells = tuple(cell for cell in dug if sheet.mine.element_at(cell) in taken)
        points = -sum(worth[COLUMN[each]] for each in taken)
        yield Fact(points, Mistake.HAZARD, "", f"You took {_amounts(taken)}, which costs points.", cells)
    for goal in _goals_only_of(better, played):
        lacking = cells_of(mask_of(goal.cells) & ~played.filled)
        if near := _NEAR_MISSES.get(len(lacking)):
            prize = f" and paid {_amounts(goal.bonus)}" if goal.bonus else ""
            words = f"{near} ({cell_names(lacking)}) would have finished {_goal_name(goal)}{prize}."
            points = _GOAL + sum(worth[COLUMN[each]] for each in goal.bonus)
            yield Fact(points, Mistake.GOAL, "", words, lacking)
        else:
            yield Fact(_GOAL, Mistake.GOAL, "finishes", _goal_name(goal))


def _gains(better: Game, played: Game, worth: Array) -> Iterator[Fact]:
    for cells, goal in better.board.goals:
        if (last := cells & ~better.filled).bit_count() == 1 and (cells & ~played.filled).bit_count() > 1:
            points = _CELL + sum(worth[COLUMN[each]] for each in goal.bonus) / 2
            verb = "leaves just one cell to go in"
            yield Fact(points, Mistake.GOAL, verb, _goal_name(goal), cells_of(last))
    # One more gem is no reason if the played dig took better ones.
    is_richer = sum(worth[COLUMN[each]] * (better.counts[each] - played.counts[each]) for each in Element) > 0
    for element in better.counts - played.counts:
        circles = range(played.counts[element] + 1, better.counts[element] + 1)
        words = f"your {listed([_ORDINALS[circle - 1] for circle in circles])} {element.label}"
        points = len(circles) * float(worth[COLUMN[element]])
        if any(better.sheet.bonus_dig(element, circle) for circle in circles):
            bonus = "an explosion" if element is Element.EXPLODIUM else "a bonus dig"
            yield Fact(points, Mistake.BONUS_DIG, "earns", f"{words} ({bonus})")
        elif is_richer and not is_hazard(better.sheet, element):
            yield Fact(points, Mistake.ELEMENT, "earns", words)
    if (cells := better.filled.bit_count() - played.filled.bit_count()) > 0:
        yield Fact(_CELL * cells, Mistake.CELLS, "digs", counted(cells, "more cell"))
    if better.uranium_used < played.uranium_used and not is_hazard(better.sheet, Element.URANIUM):
        yield Fact(_URANIUM, Mistake.URANIUM, "keeps", "a Uranium for later")
    if len(better.getterite) == len(played.getterite) and len({*better.getterite}) > len({*played.getterite}):
        yield Fact(worth[COLUMN[Element.GETTERITE]], Mistake.NUMBER, "gives", "your Getterite a new number")
    if better.pearl_choice and played.pearl_choice not in (None, better.pearl_choice):
        yield Fact(_CELL, Mistake.PEARL, "multiplies", f"your Space Pearls by {better.pearl_choice.label}")


def _destroyed(game: Game) -> dict[Cell, Element]:
    """In its last round."""
    blasts = (step for step in game.steps if (step.round, step.source) == (game.round, Element.EXPLODIUM))
    found = {cell: game.sheet.mine.element_at(cell) for step in blasts for cell in step.cells}
    return {cell: each for cell, each in found.items() if each and each is not Element.EXPLODIUM}


def _amounts(elements: Iterable[Element]) -> str:
    return listed([f"{count} {element.label}" for element, count in Counter(elements).items()])


def _goals_only_of(game: Game, other: Game) -> list[Goal]:
    return [goal for cells, goal in game.board.goals if not cells & ~game.filled and cells & ~other.filled]


def _goal_name(goal: Goal) -> str:
    return f"the ring round boulder {goal.name}" if goal.kind == "boulder" else f"{goal.kind} {goal.name}"


# It can be sent to a worker.
Task = Callable[[], Any]

MOST_ROUNDS = 3
# With unknown dice, par is the mean of so many games.
_GAMES_OF_PAR = 2
# Of the simple players that the ranks are set by.
_RANDOM_GAMES, _GREEDY_GAMES = 3, 6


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
        if self._sheet.roll_sheet == NO_ROLL_SHEET:
            raise SheetkitError(
                'the coach needs the Roll Sheet. Type it into the layout, under "roll_sheet".'
            )
        self._search = Search(self._sheet, effort)
        self._rolls = padded(self._markings.rolls, self._sheet.rounds)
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
            *([partial(costly_rounds, search, self._rounds)] if self._rounds else []),
            *([partial(search.best_found, self._known)] if self._has_best else []),
            *(partial(search.par, rolls) for rolls in self._pars),
            *(partial(_simple_totals, self._sheet, rolls) for rolls in self._pars),
            *([partial(search.good_round, self._now, self._rolls_on)] if self._rolls_on else []),
        ]

    def review(self, outcomes: Sequence[Any]) -> Review:
        """From those of `tasks`."""
        each, result = iter(outcomes), self._result
        costly: list[CostlyRound] = next(each) if self._rounds else []
        found: list[Game] = [next(each)] if self._has_best else []
        pars: list[Game] = [next(each) for _ in self._pars]
        simple = [next(each) for _ in self._pars]
        par = round(fmean(game.score().total for game in pars)) if pars else None
        if found and (medals := self._record.page.medals) and found[0].score().total < medals.gold:
            found.append(solved(self._record.page).solution)
        best = self._best([*found, *pars]) if found else None
        if best and self._is_legal and result.total is not None:
            costly = _within(costly, best.total - result.total)
        hinted: Game | None = next(each, None)
        owed = tuple(map(self._sheet.names.put_in, _owed(self._now)))
        still_owed = (Rule.BONUS_LEFT_OUT, self._now.round) if owed else None
        return Review(
            result.total,
            par,
            best,
            tuple(sorted(costly, key=lambda costs: -costs.loss)[:MOST_ROUNDS]),
            hinted.steps[len(self._now.steps) :] if hinted else None,
            gains_of(hinted, self._now) if hinted else None,
            owed,
            result.name,
            result.verdict,
            tuple(each for each in result.findings if (each.rule, each.round) != still_owed),
            tuple(self._notes()),
            self._games[-1].steps,
            self._rolls,
            self._sheet,
            marks=self._markings.marks,
            ranks={} if par is None else _ranks(simple, par),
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
        if self._is_legal and result.total is not None and result.total > total:
            total, markings, steps = result.total, self._markings, result.replay
        record = SheetRecord(replace(self._record.page, sheet=self._sheet), markings)
        return BestGame(total, to_mapping(record), steps)

    def _notes(self) -> Iterator[Note]:
        result, reached = self._result, self._now.round
        yield from (note for note in result.notes if note.kind == "dice_unused")
        if result.doubts:
            doubts = counted(len(result.doubts), "doubt")
            yield Note("doubts", f"This rests on a best guess, as the sheet has {doubts}.")
        if not self._is_legal:
            cause = "breaks a rule" if result.verdict is Verdict.ILLEGAL else "could not be proved legal"
            extent = f"it is reviewed up to round {reached}" if reached else "none of its rounds is reviewed"
            advice = "If a mark is misread, correct it and ask again."
            yield Note("cut_short", f"This sheet {cause}, so {extent}. {advice}")
        elif self._rounds_left and not self._rolls_on:
            cause = f"The game stands after round {reached}." if reached else "The mine is blank."
            need = f"A hint needs the dice of round {reached + 1}."
            yield Note("unfinished", Message(f"{cause} {need}", WayOut.GIVE_DICE))
        if self._pars and not self._has_all_dice:
            unknown = [str(number) for number, roll in enumerate(self._rolls, 1) if not roll]
            which = f" of round{'s' * (len(unknown) > 1)} {listed(unknown)}" if any(self._rolls) else ""
            meaning = "so par is only an estimate, there is no best game, and those rounds are not judged"
            message = Message(f"The dice{which} are not known, {meaning}.", WayOut.GIVE_DICE)
            yield Note("dice_unknown", message)
        with_dice = sum(map(bool, self._rolls[:reached]))
        if self._has_dots and not self._rolls_on and len(self._rounds) < with_dice:
            cause = "Dots do not show the order of play, so not all rounds are judged."
            yield Note("order_unknown", f"{cause} Write the round's number in each piece next time.")


def _simple_totals(sheet: Sheet, rolls: Sequence[Roll]) -> list[float]:
    """The means of a player who digs at random, and of the greedy one."""
    return [
        fmean(play(sheet, rolls, Random(seed)).score().total for seed in range(games))
        for play, games in ((Player(tries=1).play, _RANDOM_GAMES), (Greedy.play, _GREEDY_GAMES))
    ]


def _ranks(simple: Sequence[Sequence[float]], par: int) -> dict[str, int]:
    """Of ranks that would start at the same score, only the highest is given."""
    beginner, greedy = map(fmean, zip(*simple, strict=True))
    starts = (beginner, (beginner + greedy) / 2, greedy, (greedy + par) / 2, par)
    ranks = {round(min(starts[at:])): rank for at, rank in enumerate(RANKS)}
    return {rank: points for points, rank in ranks.items()}


def _within(costly: list[CostlyRound], gap: int) -> list[CostlyRound]:
    """Two rounds may miss the same gems, so their costs can exceed the gap. Then they share it."""
    scale = min(1, gap / (sum(each.loss for each in costly) or 1))
    scaled = (replace(each, loss=floor(each.loss * scale * 10) / 10) for each in costly)
    return costly if scale == 1 else [each for each in scaled if each.loss >= 1]


def _owed(game: Game) -> Iterator[str]:
    for element, piece in game.waiting if game.round < game.sheet.rounds else ():
        what = "an explosion" if element is Element.EXPLODIUM else f"a {element.label} bonus"
        yield f"{what} of {counted(len(piece), 'cell')}"


def costly_rounds(search: Search, rounds: Sequence[tuple[Game, Game]]) -> list[CostlyRound]:
    """Of games before and after a round."""
    found = []
    for (before, played), (better, loss) in zip(rounds, search.compared(rounds), strict=True):
        if loss:
            facts = facts_for(better, played, search.worth_of_elements(before))
            steps = played.steps[len(before.steps) :], better.steps[len(before.steps) :]
            reason = played.sheet.names.put_in(reason_of(facts))
            mistakes = tuple(dict.fromkeys(fact.mistake for fact in facts))
            cells = tuple(cell for fact in facts for cell in fact.cells)
            found.append(CostlyRound(played.round, *steps, round(loss, 1), reason, mistakes, cells))
    return found


_MOST_MISTAKES = 4
# What was done, and what to tell the players.
_MISTAKES = {
    Mistake.BLAST: ("Blasted treasure away", "Aim an explosion at plain rock, where it finishes a line."),
    Mistake.HAZARD: ("Dug up a hazard", "Look at what each cell holds before you dig it."),
    Mistake.GOAL: (
        "Left a bonus unfinished",
        "Look for a row, a column or a boulder that lacks a cell or two.",
    ),
    Mistake.BONUS_DIG: ("Missed a free dig", "Go first for the elements whose next circle shows a piece."),
    Mistake.ELEMENT: ("Passed by better treasure", "Check what the next circle of each track would pay."),
    Mistake.CELLS: ("Dug fewer cells than they could", "Try the larger pattern first."),
    Mistake.URANIUM: ("Spent a Uranium too soon", "Keep it for a round in which the dice offer little."),
    Mistake.NUMBER: ("Wrote a Getterite number twice", "Only different numbers score."),
    Mistake.PEARL: (
        "Chose a poor multiplier for Space Pearls",
        "Choose what you will have most of at the end.",
    ),
}


class CommonMistake(NamedTuple):
    kind: Mistake
    headline: str
    tip: str
    # The ids of the sheets that have it in a costly round.
    sheets: list[str]


@dataclass(frozen=True)
class TableReview:
    """Of every Dig Sheet in a folder."""

    # By the id of each sheet's result, in the order of the ranking.
    sheets: Mapping[str, Review]
    # Among them, why a sheet has no review.
    notes: tuple[Note, ...] = ()
    # The page, when one was written.
    report: Path | None = None
    # What could not be read or written, one a line.
    error: str | None = None

    @property
    def reviews(self) -> tuple[Review, ...]:
        return tuple(self.sheets.values())

    @property
    def mistakes(self) -> list[CommonMistake]:
        """Those that most made, and two at least."""
        names = next((each.sheet.names for each in self.reviews if each.sheet), NO_NAMES)
        found = []
        for kind, texts in _MISTAKES.items():
            ids = [id for id, its in self.sheets.items() if any(kind in each.mistakes for each in its.rounds)]
            headline, tip = map(names.put_in, texts)
            found += [CommonMistake(kind, headline, tip, ids)] * (len(ids) > 1)
        return sorted(found, key=lambda each: -len(each.sheets))[:_MOST_MISTAKES]


def table_review_to_json(table: TableReview) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "reviews": [{"id": id, **words.review_to_json(review)} for id, review in table.sheets.items()],
        "mistakes": [plain(each._asdict()) for each in table.mistakes],
        "notes": plain(table.notes),
        "report": plain(table.report),
        "error": table.error,
    }


def review_html(review: Review | TableReview) -> bytes:
    """The notes must be in words already."""
    page = template("review.html" if isinstance(review, Review) else "table_review.html")
    values = {"review" if isinstance(review, Review) else "table": review}
    icons = {each: f"data:image/svg+xml,{quote(icon_svg(each))}" for each in Element}
    helpers = {"words": words, "diagrams": reports, "steps": reports, "cell_names": cell_names}
    return printable(page.render(icons=icons, **helpers, **values)).encode()
