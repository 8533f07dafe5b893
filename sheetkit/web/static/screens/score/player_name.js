// The name that is typed before a photo or a tally. It stays until it has been sent with one.

import { api, me } from "../../lib/api.js";
import { dialog, h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";

/** @typedef {{ranking: {mine: boolean}[], me: {name: string | null, asks_for: string | null}}} Table */

/** @param {Table} table */
const hasSent = (table) => table.ranking.some((row) => row.mine);

/**
 * A device's first sheet at a table is its owner's. Any further one is likely somebody else's.
 * @param {Table} table
 * @returns {string}
 */
export const likelyName = (table) =>
  recall("draft.name") ?? ((!hasSent(table) && (table.me.name ?? recall("name"))) || "");

/** @param {string} name */
export const nameTyped = (name) => remember("draft.name", name);

/**
 * @param {Table} table
 * @param {string} name
 */
export function nameSent(table, name) {
  if (name && !hasSent(table)) {
    remember("name", name);
    // The host's first sheet is as likely somebody else's.
    const pick = (/** @type {{role: string}} */ { role }) =>
      role === "guest" && api("/api/players/me", { method: "PUT", json: { name } });
    // If this fails, the name can still be picked by hand.
    if (!table.me.name && !table.me.asks_for)
      me()
        .then(pick)
        .catch(() => {});
  }
  if (recall("draft.name")?.trim() === name) remember("draft.name", null);
}

/**
 * How many of a stack's photos get the name. It is undefined if the question is dismissed.
 * @param {string} name
 * @param {File[]} files
 * @returns {Promise<number | undefined>}
 */
export async function howManyAre(name, files) {
  if (!name || files.length === 1) return files.length;
  const text = `You chose ${files.length} photos. The first is ${files[0].name}.`;
  return dialog(`Which are ${name}'s?`, h("p", {}, text), [
    { label: "None", value: 0 },
    { label: "All", value: files.length },
    { label: "The first", value: 1, kind: "primary" },
  ]);
}
