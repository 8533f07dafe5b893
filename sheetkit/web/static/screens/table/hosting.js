// What the host can do with a table.

import { api } from "../../lib/api.js";
import { checkbox } from "../../lib/controls.js";
import { confirmed, h } from "../../lib/dom.js";
import { undoToast } from "../../lib/undo.js";
import { chooseOwnSheet } from "./own_sheet.js";
import { askFor, button, counted, link, nameInput, tried } from "./shared.js";

/** The same address does not load again by itself. */
function showCurrent() {
  if (location.hash === "#/table") window.dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = "#/table";
}

export async function startTable(rollSheet, ownSheet) {
  let keep = false;
  let keepSheet = true;
  const name = await askFor(
    "Start a new table",
    "Name (optional)",
    nameInput(),
    "Start",
    rollSheet && checkbox(`Play with Roll Sheet ${rollSheet.name} again`, keep, (on) => (keep = on)),
    ownSheet && checkbox(`Play on ${ownSheet.name} again`, keepSheet, (on) => (keepSheet = on)),
    h("small", {}, "The guests' phones follow by themselves. The table so far stays under Past tables."),
  );
  if (name === undefined) return;
  const order = { name, roll_sheet: keep ? rollSheet.code : null, layout_of: keepSheet ? ownSheet?.table : null };
  if (await tried("/api/tables", "POST", order)) showCurrent();
}

export async function reopen(table) {
  if (await tried(`/api/tables/${table.id}`, "PATCH", { current: true })) showCurrent();
}

const restoreTable = (table) => api(`/api/tables/${table.id}/restore`, { method: "POST", patient: true });

/** Says whether it is gone. One that has changed since it was shown stays. */
export async function deleteTable(table, onRestored) {
  const loss = `${table.name} has ${counted(table.sheets, "sheet")}. You can restore it under Past tables.`;
  if (!(await confirmed("Delete this table?", loss, "Delete"))) return false;
  const gone = (await tried(`/api/tables/${table.id}?version=${table.version}`, "DELETE")) === null;
  if (gone) undoToast(`${table.name} is deleted.`, () => restoreTable(table).then(onRestored));
  return gone;
}

export function hostCard(table, refresh) {
  const path = `/api/tables/${table.id}`;
  async function rename() {
    const name = await askFor("Rename the table", "Name", nameInput(table.name), "Save");
    if (name !== undefined && (await tried(`${path}?version=${table.version}`, "PATCH", { name }))) refresh();
  }
  const exported = (file, text) => Object.assign(link(`${path}/${file}`, "download", text), { download: "" });
  return [
    h("h2", { class: "eyebrow" }, "For the host"),
    checkbox("Players may ask the coach for hints", table.hints, (hints) => tried(path, "PATCH", { hints }).then(refresh)),
    h(
      "div",
      { class: "buttons" },
      button("plus", "New table", () => startTable(table.rollSheet, table.ownSheet && { name: table.ownSheet, table: table.id })),
      button("photos", "Own sheet", () => chooseOwnSheet(table).then(refresh)),
      link("#/table/past", "folder", "Past tables"),
      link("#/table/players", "question", "Who is who"),
      link("#/table/seasons", "trophy", "Seasons"),
      table.sheets > 0 && [exported("results.csv", "CSV"), exported("records.zip", "Records")],
      button("pencil", "Rename", rename),
      button("trash", "Delete", async () => (await deleteTable(table, () => (location.hash = `#/table/${table.id}`))) && showCurrent(), "danger"),
    ),
  ];
}
