// The host's seasons, and which tables each one counts.

import { api } from "../../lib/api.js";
import { checkbox } from "../../lib/controls.js";
import { dialog, h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { askFor, badge, button, heading, nameInput, tried } from "./shared.js";

/** @typedef {{id: number, name: string, tables: number[], open: boolean}} Season */
/** @typedef {{id: number, name: string, created: string, current: boolean, sheets: number}} Table */

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {HTMLElement} root */
export async function seasonList(root) {
  /** @type {Season[]} */
  const seasons = await api("/api/seasons");
  const intro = "A season ranks players over many tables: one evening, a term or a year.";
  root.append(
    h(
      "div",
      { class: "stack narrow" },
      heading("Seasons", "#/table", "Back to the table"),
      seasons.length > 0 && h("ul", { class: "card list" }, seasons.map(seasonRow)),
      h("div", { class: "card stack" }, h("p", {}, intro), button("plus", "New season", startSeason, "primary")),
    ),
  );
}

/** @param {Season} season */
const seasonRow = ({ id, name, tables, open }) =>
  h(
    "li",
    {},
    h(
      "a",
      { class: "past", href: `#/table/season/${id}` },
      h("span", { class: "row" }, h("b", {}, name), open && badge("good", "check", "Current")),
      h("small", {}, counted(tables.length, "table")),
    ),
  );

async function startSeason() {
  const { boxes, chosen } = await tableBoxes(null);
  const name = await askFor("Start a season", "Name (optional)", nameInput(), "Start", boxes);
  const season = name !== undefined && (await tried("/api/seasons", "POST", { name, add: [...chosen] }));
  if (season) location.hash = `#/table/season/${season.id}`;
}

/** @param {Season} season */
export async function chooseTables(season) {
  const { boxes, chosen } = await tableBoxes(season);
  if (!(await dialog("Tables", boxes, [{ label: "Save", value: true, kind: "primary" }]))) return;
  // Only the difference, so that another host device's change stays.
  const add = [...chosen].filter((id) => !season.tables.includes(id));
  await tried(`/api/seasons/${season.id}`, "PATCH", { add, remove: season.tables.filter((id) => !chosen.has(id)) });
}

/** @param {Season | null} season */
async function tableBoxes(season) {
  /** @type {[Table[], Season[]]} */
  const [tables, seasons] = await Promise.all([api("/api/tables"), api("/api/seasons")]);
  /** @param {Table} table */
  const elsewhere = (table) => seasons.find((other) => other.id !== season?.id && other.tables.includes(table.id));
  // The current table moves to a new season unless it has been played in another.
  const fresh = tables.filter((one) => one.current && !(one.sheets && elsewhere(one)));
  const chosen = new Set(season?.tables ?? fresh.map(({ id }) => id));
  const boxes = tables.map((table) => {
    const other = elsewhere(table);
    const facts = [DAY.format(new Date(table.created)), counted(table.sheets, "player"), other && `in ${other.name}`];
    const label = [table.name, " ", h("small", {}, facts.filter(Boolean).join(" · "))];
    return checkbox(label, chosen.has(table.id), (/** @type {boolean} */ on) =>
      on ? chosen.add(table.id) : chosen.delete(table.id),
    );
  });
  const hint = h("small", {}, season ? "New tables join the current season." : "New tables will join this season.");
  return { chosen, boxes: h("fieldset", { class: "field" }, h("legend", {}, "Tables that count"), boxes, hint) };
}
