// The names that are typed into the Print form, one a line.

import { request } from "../../lib/api.js";
import { checkbox } from "../../lib/controls.js";
import { dialog, fill, h, notice } from "../../lib/dom.js";
import { undoToast } from "../../lib/undo.js";
import { counted } from "../../lib/words.js";
import { button } from "../table/shared.js";

/** @param {string} text */
const linesOf = (text) => text.split("\n").map((line) => line.trim());

/** @param {string} text */
export const namesIn = (text) => linesOf(text).filter(Boolean);

/**
 * What keeps them from being printed, with the line to put right; or null.
 * @param {string} text
 * @param {{max_players: number, max_name_length: number}} limits
 */
export function faultIn(text, { max_players, max_name_length }) {
  let count = 0;
  for (const [index, name] of linesOf(text).entries()) {
    const letters = [...name];
    const place = `Line ${index + 1} of the names, "${letters.slice(0, 20).join("")}${letters.length > 20 ? "…" : ""}",`;
    if (letters.length > max_name_length)
      return `${place} has ${letters.length} characters, and the limit is ${max_name_length}. Give each name a line of its own.`;
    if (name && ++count > max_players)
      return `${place} is one more than the ${max_players} that a kit holds. Print the rest as another kit.`;
  }
  return null;
}

/** @typedef {{column: string, heading: string, first_cells: string[]}} Candidate */

/**
 * Gives the columns in the order of their ticks, or nothing if the dialog was closed.
 * @param {string} question
 * @param {Candidate[]} candidates
 * @returns {Promise<string[] | undefined>}
 */
function pickColumns(question, candidates) {
  /** @type {Candidate[]} */
  let picked = [];
  return dialog("Where are the names?", (/** @type {(columns: string[]) => void} */ close) => {
    const onclick = () => close(picked.map(({ column }) => column));
    const take = h("button", { class: "button primary wide", disabled: true, onclick }, "Take these names");
    const order = h("small", { role: "status" }, "For first and last name, tick both, in that order.");
    const boxes = candidates.map((candidate) => {
      const { column, heading, first_cells } = candidate;
      const label = [h("b", {}, heading ? `${heading} (${column})` : column), h("small", {}, first_cells.join(" · "))];
      return checkbox(label, false, (/** @type {boolean} */ isTicked) => {
        picked = isTicked ? [...picked, candidate] : picked.filter((other) => other !== candidate);
        take.disabled = picked.length === 0;
        if (picked.length > 1) fill(order, picked.map((each) => each.heading || each.column).join(", then "));
        else fill(order, "For first and last name, tick both, in that order.");
      });
    });
    return [h("p", {}, question), h("div", { class: "stack tight name-columns" }, boxes), order, take];
  });
}

/**
 * @param {File} file
 * @param {string[]} columns
 * @returns {Promise<{names: string[], notes: string[]} | undefined>}
 */
async function readList(file, columns = []) {
  const query = new URLSearchParams(columns.map((column) => ["name_column", column]));
  try {
    const options = { body: file, patient: true };
    const answer = await request(`/api/print/names?${query}`, options);
    return { names: await answer.json(), notes: JSON.parse(answer.headers.get("Sheetkit-Notes") ?? "[]") };
  } catch (error) {
    const { message, body } = /** @type {Error & {body?: {candidates?: Candidate[]}}} */ (error);
    if (!body?.candidates) throw error;
    const picked = await pickColumns(message, body.candidates);
    return picked && readList(file, picked);
  }
}

/** @param {(names: string[]) => () => void} take Gives the function that undoes it. */
export function classListButton(take) {
  const remarks = h("div", { class: "stack tight", hidden: true });
  /** @type {(kind: string, texts: string[]) => void} */
  const say = (kind, texts) => {
    const notices = texts.map((text) => notice(kind, text));
    fill(remarks, notices).hidden = texts.length === 0;
  };
  const input = h("input", { type: "file", accept: ".xlsx,.xls,.ods,.csv,.tsv,.txt", hidden: true });
  input.addEventListener("change", async () => {
    try {
      const list = await readList(input.files[0]);
      say("warn", list?.notes ?? []);
      if (list) undoToast(`Took ${counted(list.names.length, "name")} from the list.`, take(list.names));
    } catch (error) {
      say("bad", [/** @type {Error} */ (error).message]);
    }
    input.value = "";
  });
  return [input, button("upload", "Names from a class list", () => input.click()), remarks];
}
