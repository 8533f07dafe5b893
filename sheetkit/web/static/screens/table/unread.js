// The photos that could not be read. They keep the ranking provisional until each is retaken or dismissed.

import { api } from "../../lib/api.js";
import { photoButton } from "../../lib/camera.js";
import { h } from "../../lib/dom.js";
import { part } from "../../lib/live.js";
import { guarded } from "../../lib/taps.js";
import { undoToast } from "../../lib/undo.js";
import { send } from "../score/parcels.js";
import { button, tried } from "./shared.js";

/** @typedef {{id: number, label: string, name: string | null, error: string, attempt: string}} Unread */

/**
 * A card with `update(photos, tableId)`.
 * @param {() => unknown} refresh
 */
export function unreadCard(refresh) {
  const card = part({ class: "card unread" }, list, "section");
  const dismiss = guarded(card, async (/** @type {Unread} */ photo, /** @type {number} */ table) => {
    const address = `/api/tables/${table}/unread/${photo.id}`;
    if ((await tried(address, "DELETE")) === null) {
      undoToast(`${photo.label} is dismissed.`, () => api(`${address}/restore`, { method: "POST" }).then(refresh));
    }
    await refresh();
  });
  /**
   * @param {Unread[]} photos
   * @param {number} table
   */
  function list(photos, table) {
    const items = photos.map((photo) => {
      const query = { attempt: photo.attempt, name: photo.name ?? "" };
      const retake = photoButton("camera", "Retake", (/** @type {File[]} */ files) => send(files, table, query));
      return h(
        "li",
        { class: "stack tight" },
        h("div", {}, h("b", {}, photo.label), h("p", { class: "quiet-text" }, photo.error)),
        h(
          "div",
          { class: "buttons" },
          retake,
          button("close", "Dismiss", () => dismiss(photo, table)),
        ),
      );
    });
    return photos.length > 0 && [h("h2", { class: "eyebrow" }, "Not read"), h("ul", { class: "list" }, items)];
  }
  return card;
}
