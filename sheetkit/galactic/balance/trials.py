"""What a layout tells its designer: what is legal but poor in it, and what happens in many games."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from statistics import fmean
from typing import Self

from sheetkit.galactic.coach.players import is_hazard
from sheetkit.galactic.dealing.design import Blank, Deposit, Design, supply_of
from sheetkit.galactic.rules import mines, sheets
from sheetkit.galactic.rules.mines import GOLD_FOR_PURCHASE, METALS, Cell, Element, Mine, Rock, cell_names
from sheetkit.galactic.rules.pieces import Die, Pattern, mask_of, placements
from sheetkit.galactic.rules.play import Game, Power
from sheetkit.galactic.rules.scoring import SCORE_LINES
from sheetkit.galactic.rules.sheets import Factor, Sheet
from sheetkit.messages import counted, listed

_SHAPES_SHOWN = 4
# Few players get further along a track, so a small mine that supplies this much of it plays well.
_NEARLY_FULL = 0.6


class FlawKind(StrEnum):
    UNREACHABLE = "unreachable_cells"
    SHAPE = "shape_fits_nowhere"
    BOULDER = "boulder_not_surroundable"
    TRACK = "track_not_fillable"
    NO_TRACK = "no_track"
    FACTOR = "factor_always_zero"
    # Tracks that are short in a small mine, or empty by choice.
    HARMLESS = "harmless"


@dataclass(frozen=True)
class Flaw:
    kind: FlawKind
    # The parts of a layout that it concerns, the nearest first: "row 3", "blue 1", "gold", "mine".
    parts: tuple[str, ...]
    message: str
    cells: tuple[Cell, ...] = ()


def flaws_of(design: Design, given: Container[str] = ()) -> list[Flaw]:
    """`given` has the parts that the designer wrote. Shapes that were only inherited make one flaw."""
    # A dealt boulder has eight diggable neighbours, so it cuts nothing off and can always be surrounded.
    mine = Blank(design, ()).filled_with({})
    groups = mines.connected_groups(mine.diggable)
    reached = [group for group in groups if group & mine.open]
    reachable = frozenset().union(*reached)
    supply = supply_of(design)
    flaws = [
        *(_pocket(group) for group in groups if group not in reached),
        *_flights(design, reached, supply),
        *_shapes(design, reachable, given),
        *_boulders(mine, reachable),
        *_tracks(design, supply - Counter(filter(None, map(mine.element_at, mine.diggable - reachable)))),
        *_trackless(design, supply),
        *_factors(design, supply, bool(mine.boulders or design.dealt_boulders)),
    ]
    return [replace(flaw, message=design.names.put_in(flaw.message)) for flaw in flaws]


def parts_of(times: Factor | Element) -> tuple[Element, ...]:
    """The elements without any one of which the factor is 0."""
    sets = {Factor.FUEL_SETS: mines.FUELS, Factor.METAL_SETS: METALS}
    return (times,) if isinstance(times, Element) else sets.get(times, ())


def _pocket(group: frozenset[Cell]) -> Flaw:
    cause = f"{cell_names(group)} cannot be reached: no path leads there from an open side."
    advice = 'Clear a way in, name a cell there under "open", or draw -- instead.'
    parts = f"row {min(group).row + 1}", "open", "mine"
    return Flaw(FlawKind.UNREACHABLE, parts, f"{cause} {advice}", tuple(sorted(group)))


def _flights(design: Design, parts: list[frozenset[Cell]], supply: Counter[Element]) -> Iterator[Flaw]:
    uranium = Element.URANIUM
    for_sale = uranium in design.gold_shop and supply[Element.GOLD] >= GOLD_FOR_PURCHASE
    if len(parts) > 1 and not (design.capacity[uranium] and (supply[uranium] or for_sale)):
        _, *others = sorted(parts, key=len, reverse=True)
        cells = frozenset().union(*others)
        cause = "cannot be reached from the rest of the mine, as there is no Uranium to fly with"
        message = f"{cell_names(cells)} {cause}. Join the parts, or add Uranium."
        yield Flaw(FlawKind.UNREACHABLE, (uranium, "mine", "capacity"), message, tuple(sorted(cells)))


def _patterns(design: Design) -> Iterator[tuple[str, Pattern]]:
    for die, pools in zip(Die, (design.blue, design.white), strict=True):
        for number, pool in enumerate(pools, 1):
            yield from ((f"{die} {number}", pattern) for pattern in pool.patterns)
    for element, digs in design.bonus_digs.items():
        yield from ((f"{element.label} {circle}", pattern) for circle, pattern in digs.items())


def _shapes(design: Design, reachable: frozenset[Cell], given: Container[str]) -> Iterator[Flaw]:
    room = mask_of(reachable)
    misfits: dict[str, list[tuple[str, Pattern]]] = {}
    for part, pattern in _patterns(design):
        if sum(map(len, pattern)) > len(reachable) or not all(placements(piece, room) for piece in pattern):
            misfits.setdefault(part if part in given else "mine", []).append((part, pattern))
    for place, found in misfits.items():
        parts = dict.fromkeys(part for part, _ in found)
        shapes = list(dict.fromkeys(f'"{" + ".join(map(str, pattern))}"' for _, pattern in found))
        more = f" and {len(shapes) - _SHAPES_SHOWN} more" if len(shapes) > _SHAPES_SHOWN else ""
        keys = ('"roll_sheet"' if part.startswith(tuple(Die)) else '"bonus_digs"' for part in parts)
        named = f"{', '.join(shapes[:_SHAPES_SHOWN])}{more} ({', '.join(parts)})"
        cause = f"{named} {'fit' if len(shapes) > 1 else 'fits'} nowhere in this mine."
        advice = f"Give smaller shapes under {listed(list(dict.fromkeys(keys)))}, or make room."
        yield Flaw(FlawKind.SHAPE, (place, "open"), f"{cause} {advice}")


def _boulders(mine: Mine, reachable: frozenset[Cell]) -> Iterator[Flaw]:
    for boulder in mine.boulders:
        around = mine.diggable.intersection(boulder.around())
        if around and around <= reachable:
            continue
        cut_off = cell_names(around - reachable)
        cause = f"{cut_off} cannot be reached" if around else "it has no cell to dig beside it"
        message = f"the boulder at {boulder} cannot be surrounded, as {cause}. It will never pay."
        yield Flaw(FlawKind.BOULDER, (f"row {boulder.row + 1}", "open", "mine"), message, (boulder,))


def _tracks(design: Design, supply: Counter[Element]) -> Iterator[Flaw]:
    for_sale = design.gold_shop if supply[Element.GOLD] >= GOLD_FOR_PURCHASE else ()
    # The same outline and boulders, with all else left to the deal.
    cells = {cell: ground if ground is Rock.BOULDER else None for cell, ground in design.cells.items()}
    unpinned = replace(design, pinned_row_bonus={}, pinned_column_bonus={}, pinned_boulder_bonus={})
    share, capacity = supply_of(replace(unpinned, cells=cells, deposits={})), design.capacity
    short = [each for each in Element if supply[each] + (each in for_sale) < capacity[each]]
    # Nobody wants to fill a hazard's track.
    short = [each for each in short if not is_hazard(design, each)]
    counts = {each: design.deposits.get(each, Deposit()).count for each in short}
    chosen = [each for each in short if counts[each]]
    unchosen = [each for each in short if counts[each] is None]
    if left_out := [each for each in short if counts[each] == 0]:
        message = f"a count of 0 leaves out {', '.join(each.label for each in left_out)}."
        yield Flaw(FlawKind.HARMLESS, (*left_out, "elements", "mine"), message)

    def unfilled(elements: list[Element]) -> str:
        named = ", ".join(f"{each.label} ({supply[each]} of {capacity[each]})" for each in elements)
        return f"the {'tracks' if len(elements) > 1 else 'track'} of {named} cannot be filled"

    # The standard tracks are long, so a small mine must leave some short. Choosing which is no flaw.
    harmless = [each for each in chosen if share[each] < capacity[each]]
    for element in chosen:
        if element not in harmless:
            message = f"{unfilled([element])}: a sheet holds too few. Raise its count."
            yield Flaw(FlawKind.TRACK, (element, "mine", "capacity"), message)
    parts = ("mine", "elements", "bonuses", "capacity")
    has_room = any(share[each] >= capacity[each] for each in unchosen)
    if has_room or any(supply[each] < _NEARLY_FULL * capacity[each] for each in unchosen):
        advice = 'Leave the deal more ?? cells, pin more, or choose the counts under "elements".'
        yield Flaw(FlawKind.TRACK, parts, f"{unfilled(unchosen)}: a sheet holds too few. {advice}")
    else:
        harmless += unchosen
    if harmless:
        yield Flaw(FlawKind.HARMLESS, parts, f"in a mine of this size, {unfilled(harmless)}.")


def _trackless(design: Design, supply: Counter[Element]) -> Iterator[Flaw]:
    for element in Element:
        if not design.capacity[element] and (supply[element] or element in design.gold_shop):
            source = f"a sheet holds {supply[element]}" if supply[element] else "the Gold shop sells it"
            cause = f"{element.label} cannot be collected: {source}, but its track has no circle."
            advice = 'Give it some under "capacity", or take it out.'
            yield Flaw(FlawKind.NO_TRACK, (element, "capacity", "mine"), f"{cause} {advice}")


def _factors(design: Design, supply: Counter[Element], has_boulders: bool) -> Iterator[Flaw]:
    """Of those that the designer chose."""
    for_sale = design.gold_shop if supply[Element.GOLD] >= GOLD_FOR_PURCHASE else ()
    present = {each for each in (*+supply, *for_sale) if design.capacity[each]}
    for element in map(Element, sheets.MULTIPLIED_LINES):
        times = design.scoring[element].times
        absent = [each.label for each in parts_of(times) if each not in present]
        absent += ["boulder"] * (times is Factor.BOULDERS and not has_boulders)
        if absent and element in present and times is not sheets.STANDARD_SCORING[element].times:
            message = (
                f'{element.label} always scores 0: it is multiplied by "{times}", and a sheet has no '
                f'{" or ".join(absent)}. Add some, or choose another factor under "scoring".'
            )
            yield Flaw(FlawKind.FACTOR, ("scoring", element, "mine"), message)


FaceName = tuple[Die, int]
# A kind, and the name of the row, column or boulder.
GoalName = tuple[str, str]


@dataclass
class Trials:
    """Sums over the planner's games, or the greedy player's on the same sheets and dice."""

    scores: list[int] = field(default_factory=list)
    greedy_scores: list[int] = field(default_factory=list)
    # By score line.
    points: Counter[str] = field(default_factory=Counter)
    greedy_points: Counter[str] = field(default_factory=Counter)
    paid: Counter[str] = field(default_factory=Counter)

    held: Counter[Element] = field(default_factory=Counter)
    collected: Counter[Element] = field(default_factory=Counter)
    tracks_filled: Counter[Element] = field(default_factory=Counter)
    bonus_digs: Counter[tuple[Element, int]] = field(default_factory=Counter)
    purchases: Counter[Element] = field(default_factory=Counter)
    pearl_choices: Counter[Element] = field(default_factory=Counter)

    diggable: Counter[Cell] = field(default_factory=Counter)
    filled: Counter[Cell] = field(default_factory=Counter)
    goals: Counter[GoalName] = field(default_factory=Counter)
    goals_paying: Counter[GoalName] = field(default_factory=Counter)
    goals_reached: Counter[GoalName] = field(default_factory=Counter)

    patterns: Counter[tuple[FaceName, Pattern]] = field(default_factory=Counter)
    rolled: Counter[FaceName] = field(default_factory=Counter)
    taken: Counter[FaceName] = field(default_factory=Counter)
    greedy_taken: Counter[FaceName] = field(default_factory=Counter)
    # any_pattern, fly, single, pass and cleared.
    events: Counter[str] = field(default_factory=Counter)

    def __iadd__(self, other: Self) -> Self:
        for each in fields(self):
            own, more = getattr(self, each.name), getattr(other, each.name)
            # A Counter's own `+` would drop the points that a hazard costs.
            own.update(more) if isinstance(own, Counter) else own.extend(more)
        return self

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def planning_gain(self) -> float | None:
        """The planner's mean score over the greedy player's, if that is above nothing."""
        return sum(self.scores) / sum(self.greedy_scores) if sum(self.greedy_scores) > 0 else None

    @property
    def share_dug(self) -> float:
        return share(self.filled.total(), self.diggable.total())

    def line_share(self, line: str) -> float:
        """Of all the points that are won or lost."""
        return share(abs(self.points[line]), sum(map(abs, self.points.values())))

    def add(self, planned: Game, greedy: Game) -> None:
        for game, totals, points in (
            (planned, self.scores, self.points),
            (greedy, self.greedy_scores, self.greedy_points),
        ):
            score = game.score()
            totals.append(score.total)
            points.update({name: line.points for name, line in score.lines.items()})
        self.paid.update(name for name, line in planned.score().lines.items() if line.points)
        self._add_elements(planned)
        self._add_digging(planned)
        self._add_rounds(planned)
        self.taken.update(_faces_taken(planned))
        self.greedy_taken.update(_faces_taken(greedy))

    def _add_elements(self, game: Game) -> None:
        sheet, counts = game.sheet, game.counts
        self.held.update(filter(None, map(sheet.mine.element_at, sheet.mine.cells)))
        self.held.update(element for goal in sheet.mine.goals for element in goal.bonus)
        self.collected.update(counts)
        self.tracks_filled.update(each for each in Element if 0 < counts[each] == sheet.capacity[each])
        for element, digs in sheet.bonus_digs.items():
            self.bonus_digs.update((element, circle) for circle in digs if circle <= counts[element])
        self.purchases.update(filter(None, [game.gold_purchase]))
        self.pearl_choices.update(filter(None, [game.pearl_choice]))

    def _add_digging(self, game: Game) -> None:
        self.diggable.update(game.sheet.mine.diggable)
        self.filled.update(cell for step in game.steps for cell in step.cells)
        self.events["cleared"] += game.filled == game.board.diggable
        for needed, goal in game.board.goals:
            self.goals[goal.kind, goal.name] += 1
            self.goals_paying[goal.kind, goal.name] += bool(goal.bonus)
            self.goals_reached[goal.kind, goal.name] += not needed & ~game.filled

    def _add_rounds(self, game: Game) -> None:
        self.events.update(str(power) for step in game.steps for power in step.uranium)
        for number, roll in enumerate(game.rolls, 1):
            for die in Die:
                face = die, roll.of(die)
                self.rolled[face] += 1
                self.patterns.update((face, pattern) for pattern in game.sheet.roll_sheet.face(*face))
            first = next((step for step in game.steps if step.round == number), None)
            if first is None or not isinstance(first.source, Die):
                self.events["single" if first else "pass"] += 1


def _faces_taken(game: Game) -> list[FaceName]:
    picked = {step.round for step in game.steps if Power.ANY_PATTERN in step.uranium}
    dice = {step.round: step.source for step in game.steps if isinstance(step.source, Die)}
    return [(die, game.rolls[number - 1].of(die)) for number, die in dice.items() if number not in picked]


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


# With fewer games, a share of a few per cent is mostly chance.
ENOUGH_GAMES = 100
# What happens in a smaller share of its chances is not met in an evening's play.
RARE = 0.04
# A score line is pointless below this share of the score,
SLIGHT = 0.02
# and dominant above this one, if that is also twice an even share.
DOMINANT = 0.3
# About one round a game.
OFTEN_STUCK = 0.1
OFTEN_CLEARED = 0.25
# Below this ratio to the greedy player, thinking ahead is hardly repaid.
LITTLE_GAIN = 1.05
_MOST_NAMED = 12


@dataclass(frozen=True)
class Advice:
    """Its detail gives the figure that it rests on."""

    kind: str
    headline: str
    detail: str


def advise(trials: Trials, sheet: Sheet) -> list[Advice]:
    """`sheet` is any one of the layout's, for its tracks and bonus digs."""
    found = [
        *_on_lines(trials, sheet),
        *_on_room(trials, sheet),
        *_on_faces(trials),
        *_on_bonuses(trials, sheet),
        *_on_tracks(trials, sheet),
        *_on_planning(trials),
    ]
    return [Advice(each.kind, *map(sheet.names.put_in, (each.headline, each.detail))) for each in found]


def lines_in_play(trials: Trials) -> list[str]:
    """The score lines whose elements the layout has."""
    present = {sheets.line_of(element) for element in trials.held + trials.collected}
    return [line for line in SCORE_LINES if line in present]


def percent(part: float) -> str:
    """Never 0 % or 100 % for what is only nearly so."""
    if 0 < part < 0.005:
        return "under 1 %"
    return "over 99 %" if 0.995 <= part < 1 else f"{part * 100:.0f} %"


def _on_lines(trials: Trials, sheet: Sheet) -> Iterator[Advice]:
    # Uranium is for spending, so its own line says nothing of it.
    lines = [line for line in lines_in_play(trials) if line != "uranium" and any(sheet.scoring[line].points)]
    for line in lines:
        element = METALS[0] if line == sheets.METAL_LINE else Element(line)
        name = "A set of metals" if line == sheets.METAL_LINE else element.label
        part = trials.line_share(line)
        mean, remedy = trials.points[line] / trials.games, _remedy(element, trials, sheet)
        if is_hazard(sheet, element):
            cost = -min(trials.points[line], trials.greedy_points[line]) / trials.games
            if cost < SLIGHT * abs(fmean(trials.greedy_scores)):
                detail = f"It costs {cost:z.1f} points a game at most. Deal more of it, or let it cost more."
                yield Advice("harmless_hazard", f"{name} is hardly a hazard", detail)
        elif not trials.paid[line] and not trials.greedy_points[line]:
            detail = f"It scored in none of {counted(trials.games, 'game')}. {remedy}"
            yield Advice("never_pays", f"{name} never pays", detail)
        elif part < SLIGHT:
            detail = f"It gives {mean:.1f} points a game, {percent(part)} of the score. {remedy}"
            yield Advice("pays_little", f"{name} hardly pays", detail)
        elif part > max(DOMINANT, 2 / len(lines)):
            detail = f"It gives {percent(part)} of the score. Deal less of it, or more of the others."
            yield Advice("dominant", f"{name} outweighs the rest", detail)


def _remedy(element: Element, trials: Trials, sheet: Sheet) -> str:
    factor = sheet.scoring[sheets.line_of(element)].times
    partners = METALS if element in METALS else parts_of(factor)
    if absent := [each.label for each in partners if not trials.held[each] + trials.collected[each]]:
        return f"It needs {_shortlist(absent)}, which the mine lacks. Add that, or deal none of this."
    boulders = sum(times for (kind, _), times in trials.goals_reached.items() if kind == "boulder")
    or_none = f"or deal no {element.label}."
    if factor is Factor.BOULDERS and not any(kind == "boulder" for kind, _ in trials.goals):
        return f"The mine has no boulder to surround. Add boulders, {or_none}"
    if factor is Factor.BOULDERS and boulders < trials.games:
        return f"Less than one boulder a game is surrounded. Add boulders, {or_none}"
    if factor is Factor.LINES and trials.goals_reached.total() - boulders < 2 * trials.games:
        return f"Under two lines a game are filled. Give the mine some short ones, {or_none}"
    return "Deal more of it, or nearer an open side, or none at all."


def _on_room(trials: Trials, sheet: Sheet) -> Iterator[Advice]:
    cleared = trials.events["cleared"] / trials.games
    stuck = (trials.events["single"] + trials.events["pass"]) / (trials.games * sheet.rounds)
    if cleared > OFTEN_CLEARED:
        detail = f"Every cell was dug in {percent(cleared)} of games. Add cells, or use smaller shapes."
        yield Advice("cleared", "The mine runs out", detail)
    if stuck > OFTEN_STUCK:
        figure = f"In {percent(stuck)} of rounds the planner dug a single square or nothing."
        remedy = "Use smaller shapes, or give them more room."
        yield Advice("stuck", "The shapes often do not fit", f"{figure} {remedy}")
    # A cell that is nearly always a boulder has had too few chances to judge.
    judged = {cell: times for cell, times in trials.diggable.items() if 4 * times >= trials.games}
    if cold := [cell for cell, times in judged.items() if trials.filled[cell] < RARE * times]:
        figure = f"Dug in under {percent(RARE)} of games: {_shortlist(cell_names(cold).split())}."
        detail = f"{figure} Open a side nearby, put something precious there, or cut that part away."
        yield Advice("undug", f"{counted(len(cold), 'cell is', 'cells are')} hardly ever dug", detail)


def _on_faces(trials: Trials) -> Iterator[Advice]:
    shunned = [
        f"{face[0]} {face[1]}"
        for face, times in sorted(trials.rolled.items())
        if max(trials.taken[face], trials.greedy_taken[face]) < RARE * times
    ]
    if shunned:
        figure = f"Taken by either player in under {percent(RARE)} of its rolls: {_shortlist(shunned)}."
        detail = f"{figure} Match the other die's sizes, or offer a choice."
        headline = f"{counted(len(shunned), 'face is', 'faces are')} hardly ever taken"
        yield Advice("unused_face", headline, detail)


def _on_bonuses(trials: Trials, sheet: Sheet) -> Iterator[Advice]:
    missed = [
        f"{kind} {name}"
        for (kind, name), times in trials.goals_paying.items()
        if times == trials.games and trials.goals_reached[kind, name] < RARE * times
    ]
    if missed:
        remedy = "What such a bonus holds is as good as lost, so let it pay nothing, or make it easier."
        detail = f"Earned in under {percent(RARE)} of games: {_shortlist(missed)}. {remedy}"
        headline = f"{counted(len(missed), 'bonus is', 'bonuses are')} out of reach"
        yield Advice("unearned_bonus", headline, detail)
    unearned = [
        f"{element.label} {circle} ({percent(trials.bonus_digs[element, circle] / trials.games)})"
        for element, digs in sorted(sheet.bonus_digs.items())
        for circle in sorted(digs)
        if trials.held[element] and trials.bonus_digs[element, circle] < RARE * trials.games
    ]
    if unearned:
        headline = f"{counted(len(unearned), 'bonus dig is', 'bonus digs are')} hardly ever earned"
        detail = f"Earned: {_shortlist(unearned)}. Deal more of these, or drop the digs."
        yield Advice("unearned_dig", headline, detail)


def _on_tracks(trials: Trials, sheet: Sheet) -> Iterator[Advice]:
    spilling = [
        f"{element.label} ({trials.held[element] // trials.games} for {sheet.capacity[element]})"
        for element in Element
        if not is_hazard(sheet, element)
        and trials.held[element] > sheet.capacity[element] * trials.games
        and share(trials.tracks_filled[element], trials.games) > 1 - RARE
    ]
    if spilling:
        headline = f"{counted(len(spilling), 'track is', 'tracks are')} nearly always filled"
        tracks = _shortlist(spilling)
        detail = f"The mine holds more than there is room for: {tracks}. Deal fewer, to make it a feat."
        yield Advice("always_full", headline, detail)


def _on_planning(trials: Trials) -> Iterator[Advice]:
    if (gain := trials.planning_gain) is not None and gain < LITTLE_GAIN:
        figure = f"The planner scores {gain:.2f} times as much as a player who just takes the most."
        detail = f"{figure} That suits children. For others, add bonuses and elements that multiply."
        yield Advice("little_skill", "Planning hardly pays", detail)
    if trials.games < ENOUGH_GAMES:
        detail = f"They rest on {counted(trials.games, 'game')}. Play {ENOUGH_GAMES} or more before you act."
        yield Advice("few_games", "These figures are rough", detail)


def _shortlist(named: list[str]) -> str:
    if len(named) > _MOST_NAMED:
        named = [*named[: _MOST_NAMED - 2], f"{len(named) - _MOST_NAMED + 2} more"]
    return listed(named)
