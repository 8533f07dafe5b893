// Every table that is kept, the newest first.

import { api } from "../../lib/api.js";
import { confirmed, h, iconButton } from "../../lib/dom.js";
import { part } from "../../lib/live.js";
import { deleteTable } from "./hosting.js";
import { scanFolderButton } from "./scan_folder.js";
import { badge, button, counted, heading, tried } from "./shared.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function pastTables(root) {
  async function load() {
    const [kept, deleted] = await Promise.all([api("/api/tables"), api("/api/tables?deleted=true")]);
    list.update(kept);
    bin.update(deleted);
  }
  async function erase(table) {
    const loss = `${table.name} and its ${counted(table.sheets, "sheet")} will be gone for good. So will the names of players who have no other result.`;
    if (await confirmed("Erase this table?", loss, "Erase"))
      await tried(`/api/tables/${table.id}?erase=true&version=${table.version}`, "DELETE");
  }
  const deletedRow = (table) =>
    h(
      "li",
      { class: "row" },
      h("span", { class: "past grow" }, h("b", {}, table.name), h("small", {}, counted(table.sheets, "player"))),
      button("undo", "Restore", () => tried(`/api/tables/${table.id}/restore`, "POST").then(load)),
      iconButton("trash", `Erase ${table.name}`, () => erase(table).then(load), "quiet"),
    );
  const bin = part({ class: "stack" }, (tables) =>
    tables.length > 0 && [h("h2", { class: "eyebrow" }, "Deleted"), h("ul", { class: "card list" }, tables.map(deletedRow))],
  );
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
      iconButton("trash", `Delete ${table.name}`, () => deleteTable(table, load).then(load), "quiet"),
    );
  const list = part({ class: "card list" }, (tables) => tables.map(row), "ul");
  await load();
  root.append(h("div", { class: "stack narrow" }, heading("Past tables", "#/table", "Back to the table"), list, scanFolderButton(), bin));
}
