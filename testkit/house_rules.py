"""Random house rules, and a second scorer for them that shares no code with the real one."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.rules.mines import METALS, Bonus, Cell, Element
from sheetkit.galactic.rules.sheets import STANDARD_SCORING, Factor, Line, Markings, Sheet, track_lengths

_TAKE_A_FACTOR = ("gold", "diamond", "stellarite", "nebulite", "crescentite", "linearite", "boulderite")
_FACTORS = [factor for factor in Factor if factor is not Factor.CHOICE]
_KINDS_OF_FACTOR: list[Sequence[Factor | Element]] = [_FACTORS, _FACTORS, list(Element)]


def random_scoring(random: Random) -> dict[str, Line]:
    """From one changed line to all eleven, with hazards and the extreme values among them."""
    scoring = dict(STANDARD_SCORING)
    for name in random.sample(list(scoring), random.randint(1, len(scoring))):
        length = random.randint(1, {"getterite": 6, "uranium": 1}.get(name, 8))
        low, high = random.choice([(0, 30), (0, 30), (-20, 0), (-99, 99)])
        points = [random.randint(low, high) for _ in range(length)]
        if random.random() < 0.7:
            points.sort(key=abs)
        times = scoring[name].times
        if name in _TAKE_A_FACTOR and random.random() < 0.5:
            times = random.choice(random.choice(_KINDS_OF_FACTOR))
        scoring[name] = Line(tuple(points), times)
    return scoring


def with_random_rules(design: Design, random: Random) -> Design:
    """As a layout with these `rounds` and `scoring` would load."""
    scoring = random_scoring(random)
    capacity = {**design.capacity, **track_lengths(scoring)}
    digs = {
        element: {capacity[element]: patterns[max(patterns)]} if element in METALS else patterns
        for element, patterns in design.bonus_digs.items()
    }
    shop = design.gold_shop if capacity[Element.GOLD] >= 5 else ()
    rounds = random.randint(3, 9)
    return replace(design, rounds=rounds, scoring=scoring, capacity=capacity, bonus_digs=digs, gold_shop=shop)


def oracle_points(sheet: Sheet, markings: Markings) -> dict[str, int]:
    """Each line's points, counted from the marks in the mine."""
    mine, marks = sheet.mine, markings.marks
    found = [
        str(mine.cells[cell])
        for cell, mark in marks.items()
        if mark != "X" or mine.cells[cell] == "explodium"
    ]
    rock = [cell for cell, ground in mine.cells.items() if ground != "boulder"]

    def completed(groups: list[tuple[list[Cell], Bonus | None]]) -> int:
        done = [bonus for cells, bonus in groups if cells and all(cell in marks for cell in cells)]
        found.extend(str(element) for bonus in done for element in bonus or ())
        return len(done)

    lines = completed([([at for at in rock if at[0] == n], mine.row_bonus.get(n)) for n in range(14)])
    lines += completed([([at for at in rock if at[1] == n], mine.column_bonus.get(n)) for n in range(14)])
    boulders = completed(
        [
            (
                [at for at in rock if abs(at[0] - y) < 2 and abs(at[1] - x) < 2],
                mine.boulder_bonus.get(Cell(y, x)),
            )
            for y, x in mine.cells.keys() - rock
        ]
    )
    values = {name: [0, *line.points] for name, line in sheet.scoring.items()}
    values |= dict.fromkeys(("rhodium", "titanium", "platinum"), values["metals"])
    if markings.gold_purchase and min(found.count("gold"), len(values["gold"]) - 1) >= 5:
        found.append(str(markings.gold_purchase))

    def held(name: str) -> int:
        is_sized = name in ("getterite", "lithium", "explodium", "uranium")
        return min(found.count(name), sheet.capacity[Element(name)] if is_sized else len(values[name]) - 1)

    gems = ("getterite", "space_pearl", *_TAKE_A_FACTOR[1:])
    factors = {str(element): held(str(element)) for element in Element} | {
        "none": 1,
        "lines": lines,
        "boulders": boulders,
        "gem_types": len([gem for gem in gems if held(gem) > 1]),
        "fuel_sets": min(held("lithium"), held("explodium"), held("uranium")),
        "metal_sets": min(held("rhodium"), held("titanium"), held("platinum")),
        "choice": held(str(markings.pearl_choice)) if markings.pearl_choice else 0,
    }
    different = len(set(markings.getterite[: held("getterite")]))
    return {
        "metals": values["metals"][factors["metal_sets"]],
        "getterite": values["getterite"][: different + 1][-1],
        "uranium": values["uranium"][1] * max(held("uranium") - markings.uranium_used, 0),
    } | {
        name: values[name][held(name)] * factors[str(sheet.scoring[name].times)]
        for name in (*_TAKE_A_FACTOR, "space_pearl")
    }
