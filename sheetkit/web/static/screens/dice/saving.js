// Saves the host's changes to a table one after the other, each on top of what the host was looking at.

import { api } from "../../lib/api.js";
import { undoToast } from "../../lib/undo.js";
import { tried } from "../table/shared.js";

/**
 * @typedef {[number, number] | null} Roll
 * @typedef {{id: number, version: number, current: boolean, rolls: Roll[]}} Table
 */

/**
 * @param {Roll[]} rolls
 * @param {number} index
 * @param {Roll} roll
 */
export function withRoll(rolls, index, roll) {
  const length = Math.max(index + 1, rolls.length);
  const changed = Array.from({ length }, (_, n) => (n === index ? roll : (rolls[n] ?? null)));
  while (changed.at(-1) === null) changed.pop();
  return changed;
}

/** @param {Roll} roll @returns {Roll} */
export const swapped = (roll) => roll && [roll[1], roll[0]];

/** @param {{show: (state: Table) => void, refresh: () => unknown}} live */
export function setUpSaver(live) {
  let queue = Promise.resolve();
  /** @type {Map<string, Table>} What this device's own change made of a version. That is not stale. */
  const after = new Map();
  const keyOf = (/** @type {Table} */ table) => `${table.id} ${table.version}`;

  /**
   * @param {Table} seen
   * @param {(table: Table) => object} change
   * @param {string} [done] What to offer an undo for.
   */
  async function write(seen, change, done) {
    let before = seen;
    for (let next = after.get(keyOf(before)); next; next = after.get(keyOf(next))) before = next;
    const address = `/api/tables/${before.id}`;
    const query = `version=${before.version}&if_current=${seen.current}`;
    const state = await tried(`${address}?${query}`, "PATCH", change(before));
    if (!state) return void (await live.refresh());
    if (state.version > before.version) after.set(keyOf(before), state);
    live.show(state);
    const undo = `${address}/restore?to=${before.version}&version=${state.version}`;
    if (done) undoToast(done, () => api(undo, { method: "POST", patient: true }).then(live.refresh));
  }
  /** @param {Parameters<typeof write>} given */
  return (...given) => {
    queue = queue.then(() => write(...given));
    return queue;
  };
}
