// Where the kits that were downloaded are kept: in this browser. No other file knows that.

import { recall, remember } from "../../lib/storage.js";

/**
 * `wishes` are the form's, and hold all that the same kit needs, a design's text too.
 * @typedef {{id: string, title: string, contents: string, at: number, wishes: {seed: string}}} RecentKit
 */

const KEY = "recent-kits";
const MOST = 20;

/** @returns {Promise<RecentKit[]>} The newest first. */
export const recentKits = async () => recall(KEY) ?? [];

/** @param {RecentKit} kit */
export async function keepKit(kit) {
  const others = (await recentKits()).filter(({ id }) => id !== kit.id);
  remember(KEY, [kit, ...others].slice(0, MOST));
}
