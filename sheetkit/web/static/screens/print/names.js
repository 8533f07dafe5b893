// The names that are typed into the Print form, one a line.

import { api } from "../../lib/api.js";
import { h, toast } from "../../lib/dom.js";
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

/** @param {HTMLTextAreaElement} area */
export function classListButton(area) {
  /** @param {string} text */
  const show = (text) => Object.assign(area, { value: text }).dispatchEvent(new Event("input"));
  const input = h("input", { type: "file", accept: ".xlsx,.csv,.tsv,.txt", hidden: true });
  input.addEventListener("change", async () => {
    const before = area.value;
    try {
      const names = await api("/api/print/names", { body: input.files[0], patient: true });
      show(names.join("\n"));
      undoToast(`Took ${counted(names.length, "name")} from the list.`, () => show(before));
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "bad");
    }
    input.value = "";
  });
  return [input, button("upload", "Names from a class list", () => input.click())];
}
