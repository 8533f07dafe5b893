// The ranking, as the results come in.

import { announce, h, notice } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { follow, part } from "../../lib/live.js";
import { outbox } from "../score/outbox.js";
import { hostCard, reopen } from "./hosting.js";
import { invitationCard } from "./invitation.js";
import { nameRequests, namesakeQuestions } from "./players.js";
import { removedCard } from "./removed.js";
import { GAME_TITLES, button, counted, link, playerRow, spinner, tried } from "./shared.js";
import { unreadCard } from "./unread.js";

const NAMED_WINNERS = 3;
const WIDE = "(min-width: 60rem)";

export async function ranking(root, which, visitor) {
  const isHost = visitor.role === "host";
  const top = part({ class: "card night stack leader" }, (table) => banner(table, isHost), "header");
  const lists = part({ class: "stack" }, (rows, id) => gameLists(rows, id, !isHost));
  const state = part({ class: "stack" }, (table) => caveats(table, isHost, () => live.refresh()));
  const tools = part({ class: "card stack" }, (table) => isHost && hostCard(table, () => live.refresh()), "section");
  const removed = removedCard(() => live.refresh(), isHost);
  const namesakes = namesakeQuestions(() => live.refresh());
  const requests = nameRequests(() => live.refresh());
  const unread = unreadCard(() => live.refresh());
  let known, isCurrent;
  const live = await follow(`/api/tables/${which}`, (table) => {
    const { id, version, name, current, provisional, ranking: rows } = table;
    isCurrent = current;
    top.update({ id, name, current, rows, checking: table.checking, round: table.rolls.length, season: table.season, ownSheet: table.own_sheet });
    requests.update(table.name_requests);
    namesakes.update(table.namesakes.map((ids) => ids.map((sheet) => rows.find((row) => row.id === sheet))), id);
    state.update({ id, version, current, provisional, pending: table.pending, misfits: table.set_up_doubts, missing: table.missing, mixed: table.mixed_rules });
    removed.update(isHost ? table.removed : [], id);
    unread.update(table.unread, id);
    lists.update(rows, id);
    tools.update({ id, version, name, current, hints: table.hints, ownSheet: table.own_sheet, sheets: table.sheets, rollSheet: table.roll_sheets.find((item) => item.chosen) });
    const scored = rows.filter((row) => row.total !== null);
    const fresh = known ? scored.filter((row) => known.get(row.id) !== row.total) : [];
    if (fresh.length) announce(fresh.map((row) => `${row.label}: ${counted(row.total, "point")}.`).join(" "));
    known = new Map([...(known ?? []), ...scored.map((row) => [row.id, row.total])]);
  });
  const parcels = outbox(() => void live.refresh());
  // A laptop has room to keep the code in view, for whoever comes late.
  const showsCode = isHost && visitor.lan && isCurrent && matchMedia(WIDE).matches;
  const invitation = showsCode ? await invitationCard(visitor) : null;
  const main = h("div", { class: `stack ${isHost ? "" : "narrow"}` }, live.trouble, top, requests, state, namesakes, unread, parcels.element, lists, removed);
  root.append(
    isHost ? h("div", { class: "split" }, main, h("div", { class: "stack" }, invitation?.card, tools)) : main,
  );
  return () => {
    live.stop();
    parcels.stop();
    invitation?.stop();
  };
}

const gamesOf = (rows) => [...new Set(rows.map((row) => row.game))];

function banner({ id, name, current, rows, checking, round, season, ownSheet }, isHost) {
  const games = gamesOf(rows);
  const leaders = games.map((game) => {
    const first = rows.filter((row) => row.game === game && row.rank === 1);
    if (!first.length) return null;
    const names = first.slice(0, NAMED_WINNERS).map((row) => row.label);
    if (first.length > NAMED_WINNERS) names.push(`${first.length - NAMED_WINNERS} more`);
    const standing = first.length > 1 ? "Level at the top" : "In the lead";
    const what = games.length > 1 ? `${standing}: ${GAME_TITLES[game]}` : standing;
    return h(
      "p",
      { class: "lead" },
      icon("trophy"),
      h("span", { class: "grow" }, h("small", {}, what), h("b", {}, new Intl.ListFormat("en").format(names))),
      h("span", { class: "display" }, first[0].total),
    );
  });
  return [
    h(
      "div",
      { class: "row spread" },
      h("h1", { class: "grow" }, name),
      h("small", { class: "row" }, checking && [spinner(), "Checking"], !checking && counted(rows.length, "player")),
    ),
    ownSheet && h("small", {}, `Played on ${ownSheet}`),
    leaders,
    (current || isHost) &&
      h(
        "div",
        { class: "buttons" },
        link(current ? "#/dice" : `#/dice/${id}`, "dice", round ? `Dice: round ${round}` : "Dice"),
        isHost && current && link("#/table/invite", "qr", "Invite"),
        season && link(`#/table/season/${season}`, "trophy", "Standings"),
      ),
  ];
}

function caveats({ id, version, current, provisional, pending, misfits, missing, mixed }, isHost, refresh) {
  async function confirmSetUp() {
    await tried(`/api/tables/${id}?version=${version}`, "PATCH", { confirmed: true });
    refresh();
  }
  return [
    !current &&
      notice(
        "info",
        h("div", { class: "row spread" }, "This table is closed to guests.", button("refresh", "Reopen", () => reopen({ id }))),
      ),
    isHost &&
      misfits > 0 &&
      notice(
        "warn",
        h("p", {}, `${counted(misfits, "sheet")} would not fit the table's dice or Roll Sheet. If both are right, that is illegal.`),
        h("div", { class: "buttons" }, link(`#/dice/${id}`, "dice", "Check them"), button("check", "Both are right", confirmSetUp)),
      ),
    mixed && notice("warn", h("b", {}, "The rules differ. "), "Some results have other rounds or points than the rest."),
    provisional && notice("warn", h("b", {}, "The winner is provisional."), pending.map((line) => h("p", {}, line))),
    isHost && missing.length > 0 && notice("info", h("b", {}, "Not in yet: "), missing.join(", ")),
  ];
}

function gameLists(rows, tableId, showMine) {
  if (!rows.length) {
    const invite = h("p", {}, "No scores yet. They appear here as the players send their sheets.");
    return h(
      "div",
      { class: "card empty stack" },
      invite,
      h("div", {}, link("#/score", "camera", "Score a sheet", "primary")),
    );
  }
  return gamesOf(rows).map((game) =>
    h(
      "section",
      { class: "card ranking", "aria-label": `Ranking: ${GAME_TITLES[game]}` },
      h("h2", { class: "eyebrow" }, GAME_TITLES[game]),
      h(
        "ol",
        { class: "players" },
        rows.filter((row) => row.game === game).map((row) => playerRow(row, rows, tableId, { showMine })),
      ),
    ),
  );
}
