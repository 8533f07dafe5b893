"""A season's standings, from what its tables came to when they were last judged."""

import asyncio
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from sheetkit.judging.standings import Measure, PlayedGame, Standings, standings_of
from sheetkit.tables import season_store
from sheetkit.tables.all_tables import Tables
from sheetkit.tables.stored import title_of

# A projector asks again and again.
remembered_standings = lru_cache(maxsize=4)(standings_of)


async def standings_in(tables: Tables, season: int, by: Measure) -> Standings:
    rows = await tables.database.run(season_store.stored_outcomes, season)
    uses, stored = Counter(name for _, name, _ in rows), []
    for table, name, outcomes in rows:
        if outcomes is None:
            live = await tables.table(table)
            await live.judge.finish()
            outcomes = live.outcomes()
        stored.append(
            (f"{name} (table {table})" if name and uses[name] > 1 else title_of(table, name), outcomes)
        )

    def renamed(game: PlayedGame) -> PlayedGame:
        outcomes = (
            replace(each, name=each.name and tables.roster.called(each.name)) for each in game.outcomes
        )
        return replace(game, outcomes=tuple(outcomes))

    def standings() -> Standings:
        games = (game for title, text in stored for game in season_store.outcomes_from_json(title, text))
        return remembered_standings(tuple(map(renamed, games)), by)

    return await asyncio.to_thread(standings)
