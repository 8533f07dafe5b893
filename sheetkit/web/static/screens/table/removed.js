// The sheets that were withdrawn or deleted, and the way back.

import { h } from "../../lib/dom.js";
import { part } from "../../lib/live.js";
import { guarded } from "../../lib/taps.js";
import { button, tried } from "./shared.js";

/** @typedef {{id: number, version: number, label: string, by: string | null, restorable: boolean}} Removed */

/**
 * A card with `update(rows, tableId)`.
 * @param {() => unknown} refresh
 */
export function removedCard(refresh) {
  const card = part({ class: "card" }, list, "section");
  const restore = guarded(card, async (/** @type {Removed} */ row, /** @type {number} */ table) => {
    await tried(`/api/tables/${table}/sheets/${row.id}/restore?version=${row.version}`, "POST");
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
      return h("li", { class: "row spread" }, h("span", {}, h("b", {}, row.label), " ", how), back);
    });
    return rows.length > 0 && [h("h2", { class: "eyebrow" }, "Taken off the table"), h("ul", { class: "list" }, items)];
  }
  return card;
}
