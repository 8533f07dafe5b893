// The sheets that were withdrawn or deleted, to restore or to erase.

import { confirmed, h, iconButton } from "../../lib/dom.js";
import { part } from "../../lib/live.js";
import { guarded } from "../../lib/taps.js";
import { button, tried } from "./shared.js";

/** @typedef {{id: number, version: number, label: string, by: string | null, restorable: boolean}} Removed */

/**
 * A card with `update(rows, tableId)`.
 * @param {() => unknown} refresh
 * @param {boolean} [mayErase]
 */
export function removedCard(refresh, mayErase = false) {
  const card = part({ class: "card" }, list, "section");
  const restore = guarded(card, async (/** @type {Removed} */ row, /** @type {number} */ table) => {
    await tried(`/api/tables/${table}/sheets/${row.id}/restore?version=${row.version}`, "POST");
    await refresh();
  });
  const erase = guarded(card, async (/** @type {Removed} */ row, /** @type {number} */ table) => {
    const loss = `${row.label}'s result, its pictures and its history will be gone for good. So will the name, if no other result has it.`;
    if (await confirmed("Erase this result?", loss, "Erase"))
      await tried(`/api/tables/${table}/sheets/${row.id}?erase=true&version=${row.version}`, "DELETE");
    await refresh();
  });
  /**
   * @param {Removed[]} rows
   * @param {number} table
   */
  function list(rows, table) {
    const items = rows.map((row) => {
      const how = h("small", {}, row.by === "host" ? "deleted by the host" : "withdrawn");
      const back = row.restorable && button("undo", "Restore", () => restore(row, table));
      const forGood = mayErase && iconButton("trash", `Erase ${row.label}`, () => erase(row, table), "quiet");
      return h("li", { class: "row" }, h("span", { class: "past grow" }, h("b", {}, row.label), how), back, forGood);
    });
    return rows.length > 0 && [h("h2", { class: "eyebrow" }, "Taken off the table"), h("ul", { class: "list" }, items)];
  }
  return card;
}
