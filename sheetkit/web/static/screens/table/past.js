// Every table that is kept, the newest first.

import { api } from "../../lib/api.js";
import { h, iconButton } from "../../lib/dom.js";
import { part } from "../../lib/live.js";
import { deleteTable } from "./hosting.js";
import { badge, counted, heading } from "./shared.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function pastTables(root) {
  const load = async () => list.update(await api("/api/tables"));
  const row = (table) =>
    h(
      "li",
      { class: "row" },
      h(
        "a",
        { class: "past grow", href: table.current ? "#/table" : `#/table/${table.id}`, "data-key": table.id },
        h("span", { class: "row" }, h("b", {}, table.name), table.current && badge("good", "check", "Current")),
        h("small", {}, `${WHEN.format(new Date(table.created))} · ${counted(table.sheets, "player")}`),
      ),
      iconButton("trash", `Delete ${table.name}`, async () => (await deleteTable(table)) && load(), "quiet"),
    );
  const list = part({ class: "card list" }, (tables) => tables.map(row), "ul");
  await load();
  root.append(h("div", { class: "stack narrow" }, heading("Past tables", "#/table", "Back to the table"), list));
}
