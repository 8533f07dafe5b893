// Where the form and the kits that were downloaded are kept: in this browser. No other file knows that.

import { recall, remember } from "../../lib/storage.js";
import { namesIn } from "./names.js";

/** @typedef {Record<string, any>} Wishes */

/**
 * `wishes` are the form's, and hold all that the same kit needs, a design's text too.
 * @typedef {{id: string, title: string, contents: string, at: number, wishes: Wishes}} RecentKit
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

/**
 * Whether most of these names are new to a kit that was downloaded with this seed. One alone is a latecomer.
 * @param {Wishes} wishes
 */
export async function isAnotherClass({ seed, galactic }) {
  const kits = (await recentKits()).filter(({ wishes }) => wishes.seed === seed);
  const printed = new Set(kits.flatMap(({ wishes }) => namesIn(wishes.galactic?.names ?? "")));
  const names = namesIn(galactic.names);
  return printed.size > 0 && names.length > 1 && 2 * names.filter((name) => printed.has(name)).length < names.length;
}

const FORM = "print";
/** @type {Wishes} The form as this tab last read or wrote it. */
let lastForm = {};

/** @returns {Wishes} Each tab has a form of its own. A new tab starts from the latest changes of all. */
export function recallForm() {
  let own = null;
  try {
    own = JSON.parse(sessionStorage.getItem(`sheetkit.${FORM}`) ?? "null");
  } catch {
    // Storage may be forbidden.
  }
  lastForm = own ?? recall(FORM) ?? {};
  return structuredClone(lastForm);
}

/** @param {Wishes} form */
export function rememberForm(form) {
  const shared = withChanges(recall(FORM) ?? {}, lastForm, form);
  for (const game of ["galactic", "gempacked"])
    shared[game] = withChanges(recall(FORM)?.[game] ?? {}, lastForm[game] ?? {}, form[game]);
  remember(FORM, shared);
  lastForm = structuredClone(form);
  try {
    sessionStorage.setItem(`sheetkit.${FORM}`, JSON.stringify(form));
  } catch {
    // The shared form stands in.
  }
}

/** @type {(shared: Wishes, before: Wishes, now: Wishes) => Wishes} */
const withChanges = (shared, before, now) => {
  const changes = Object.entries(now).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
  return { ...now, ...shared, ...Object.fromEntries(changes) };
};
