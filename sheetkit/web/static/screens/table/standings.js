// A season's standings, as the results come in.

import { segmented } from "../../lib/controls.js";
import { confirmed, h, iconButton, notice } from "../../lib/dom.js";
import { follow, part } from "../../lib/live.js";
import { counted } from "../../lib/words.js";
import { nameList, renamePlayer } from "./players.js";
import { chooseTables } from "./seasons.js";
import { askFor, button, GAME_TITLES, heading, link, nameInput, tried } from "./shared.js";

/** @typedef {{name: string, game: keyof typeof GAME_TITLES, rank: number, games: number, wins: number, points: number, rating: number}} Row */
/** @typedef {import("./seasons.js").Season} Season */
/** @typedef {Season & {pending: string[], standings: Row[], notes: string[], renamings: [string, string][]}} State */

const MEASURES = [
  ["points", "Points"],
  ["wins", "Wins"],
  ["rating", "Rating"],
];
const RATING =
  "Your rating is the percentage of your opponents that you beat in a game, on average. A tie counts half.";
// A projector shows more players in a second and a third column.
const ROWS_A_COLUMN = 12;

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {string} by
 * @param {boolean} isHost
 */
export async function standings(root, id, by, isHost) {
  const path = `/api/seasons/${id}`;
  /** @param {() => Promise<unknown>} change */
  const act = (change) => () => change().then(() => live.refresh());
  /** @type {(state: State) => unknown} */
  const drawBoard = (state) => board(state, by, isHost && ((name) => act(() => rename(name, state))()));
  const shown = part({ class: "stack standings" }, drawBoard, "section");
  const tools = part({ class: "stack" }, (/** @type {State} */ state) => isHost && hostCards(state, by, act));
  const live = await follow(`${path}?by=${by}`, (/** @type {State} */ state) => {
    shown.update(state);
    tools.update(state);
  });
  const measure = segmented("Rank by", MEASURES, by, (/** @type {string} */ other) => {
    location.replace(`#/table/season/${id}/${other}`);
  });
  const project = document.fullscreenEnabled && button("expand", "Full screen", () => shown.requestFullscreen());
  const stage = h("div", { class: "stack" }, live.trouble, shown);
  const back = isHost
    ? heading("Standings", "#/table/seasons", "Back to the seasons")
    : heading("Standings", "#/table", "Back to the table");
  const side = h("div", { class: "stack" }, h("div", { class: "card stack" }, measure, project), tools);
  // A lost connection must show on the projector too.
  shown.addEventListener("fullscreenchange", () => (document.fullscreenElement ? shown : stage).prepend(live.trouble));
  root.append(h("div", { class: "stack" }, back, h("div", { class: "split" }, stage, side)));
  return live.stop;
}

/**
 * @param {State} state
 * @param {string} by
 * @param {false | ((name: string) => unknown)} onRename
 */
function board({ name, tables, pending, standings: rows }, by, onRename) {
  const games = [...new Set(rows.map((row) => row.game))];
  /** @param {Row} row */
  const item = (row) => {
    const facts = {
      points: counted(row.points, "point"),
      wins: counted(row.wins, "win"),
      rating: `rating ${row.rating.toFixed(1)}`,
    };
    const others = Object.entries(facts).flatMap(([measure, text]) => (measure === by ? [] : text));
    return h(
      "li",
      { class: `player${row.rank === 1 ? " first" : ""}` },
      h("span", { class: "medal display", role: "img", "aria-label": `Rank ${row.rank}` }, row.rank),
      h(
        "span",
        { class: "who" },
        h("b", { class: "name" }, row.name),
        h("small", {}, [counted(row.games, "game"), ...others].join(" · ")),
      ),
      h(
        "span",
        { class: "points display" },
        by === "rating" ? row.rating.toFixed(1) : by === "wins" ? row.wins : row.points,
      ),
      onRename && iconButton("pencil", `Rename or merge ${row.name}`, () => onRename(row.name), "quiet"),
    );
  };
  return [
    h(
      "header",
      { class: "card night row spread" },
      h("h2", { class: "grow" }, name),
      h("small", {}, `${counted(tables.length, "table")}, by ${by}`),
    ),
    pending.length > 0 &&
      notice(
        "warn",
        h("p", {}, h("b", {}, "Provisional. "), "These standings could still change:"),
        pending.map((cause) => h("p", {}, cause)),
      ),
    by === "rating" && h("small", {}, RATING),
    !rows.length && h("p", { class: "card empty" }, "No standings yet. They count the sheets that have a name."),
    games.map((game) => {
      const own = rows.filter((row) => row.game === game);
      const style = { "--columns": Math.min(3, Math.ceil(own.length / ROWS_A_COLUMN)) };
      return h(
        "div",
        { class: "card ranking" },
        h("h3", { class: "eyebrow" }, GAME_TITLES[game]),
        h("ol", { class: "players", style }, own.map(item)),
      );
    }),
  ];
}

/**
 * @param {string} name
 * @param {State} state
 */
async function rename(name, state) {
  const input = nameInput(name);
  const others = nameList(
    input,
    state.standings.map((row) => row.name).filter((other) => other !== name),
  );
  const hint = h("small", {}, "Another player's name merges the two, at every table. You can take it back.");
  const to = await askFor("Rename or merge", "Name", input, "Save", others, hint);
  if (to !== undefined && to !== name) await renamePlayer(name, to);
}

/**
 * @param {State} season
 * @param {string} by
 * @param {(change: () => Promise<unknown>) => () => unknown} act
 */
function hostCards(season, by, act) {
  const path = `/api/seasons/${season.id}`;
  async function retitle() {
    const name = await askFor("Rename the season", "Name", nameInput(season.name), "Save");
    if (name) await tried(path, "PATCH", { name });
  }
  async function remove() {
    if (!(await confirmed("Delete this season?", "Its tables stay, under Past tables.", "Delete"))) return;
    if ((await tried(path, "DELETE")) === null) location.hash = "#/table/seasons";
  }
  /** @type {(kind: string, text: string) => HTMLElement} */
  const exported = (kind, text) =>
    Object.assign(link(`${path}/standings.${kind}?by=${by}`, "download", text), { download: "" });
  /** @param {[string, string]} renaming */
  const renamed = ([old, now]) => {
    const takeBack = act(() => tried(`/api/players/renamings?name=${encodeURIComponent(old)}`, "DELETE"));
    return h(
      "li",
      { class: "row" },
      h("span", { class: "grow" }, `${old} counts as ${now}`),
      iconButton("undo", `Take back: ${old}`, takeBack, "quiet"),
    );
  };
  return [
    h(
      "section",
      { class: "card stack" },
      h("h2", { class: "eyebrow" }, "For the host"),
      h(
        "div",
        { class: "buttons" },
        button(
          "folder",
          "Tables",
          act(() => chooseTables(season)),
        ),
        button("pencil", "Rename", act(retitle)),
        exported("html", "Page"),
        exported("csv", "CSV"),
        button("trash", "Delete", remove, "danger"),
      ),
    ),
    season.notes.map((note) => notice("info", note)),
    season.renamings.length > 0 &&
      h("ul", { class: "card list", "aria-label": "Renamed players" }, season.renamings.map(renamed)),
  ];
}
