// The design as it stands now, whichever tab has changed it last.

import { api } from "../../lib/api.js";
import { savedDraft } from "../design/draft.js";

/** @typedef {{text: string, files?: Record<string, string>, name: string, game: string, seed: string | null}} Design */

/** @type {Design | null} */
let last = null;

/** @returns {Promise<Design | null>} */
export async function currentDesign() {
  const saved = savedDraft();
  if (!saved) return null;
  const { text, files } = saved;
  if (last?.text !== text || JSON.stringify(last?.files) !== JSON.stringify(files)) {
    // If the Design screen was left before its check answered, the name and the seed are those of an older text.
    const facts = saved.checked ? saved : await check({ text, files });
    last = { text, files, name: facts.name ?? saved.name, game: facts.game ?? saved.game, seed: facts.seed };
  }
  return last;
}

/**
 * A design that the server refuses, as too long, must not keep the built-in layouts from being printed.
 * @param {Pick<Design, "text" | "files">} json
 */
const check = (json) =>
  api("/api/design/check", { json, patient: true }).catch((error) => {
    if (!error.status) throw error;
    return { seed: null };
  });
