// Choosing the sheet that a table plays on, where sheetkit did not print it.

import { dialog, h, toast } from "../../lib/dom.js";
import { savedDraft } from "../design/draft.js";
import { earlierDesigns } from "../design/earlier.js";
import { link, tried } from "./shared.js";

/** @param {{text: string}} design */
export const hasBlank = ({ text }) => /^[^#\n]*\bblank"?\s*:/im.test(text) && /\bpicture"?\s*:/i.test(text);

/**
 * Says whether it is done.
 * @param {number | "current"} table
 * @param {{text: string, files?: Record<string, string>} | null} layout
 */
export async function playOn(table, layout) {
  const json = { layout: layout && { text: layout.text, files: layout.files } };
  const state = await tried(`/api/tables/${table}`, "PATCH", json);
  const news = layout
    ? `now plays on ${state?.own_sheet}. The guests just take photos`
    : "reads only sheetkit's prints";
  if (state) toast(`${state.name} ${news}.`, "good");
  return Boolean(state);
}

/** @param {{id: number, sheets: number, ownSheet: string | null}} table */
export async function chooseOwnSheet({ id, sheets, ownSheet }) {
  const draft = savedDraft();
  const others = earlierDesigns().filter(({ text }) => text !== draft?.text);
  const designs = [...(draft ? [draft] : []), ...others].filter(hasBlank);
  /** @param {(choice: object) => void} close */
  const content = (close) => {
    /** @type {(layout: object | null, title: string, hint: string) => HTMLElement} */
    const choice = (layout, title, hint) =>
      h("button", { class: "button", onclick: () => close({ layout }) }, title, h("small", {}, hint));
    return [
      h(
        "p",
        {},
        ownSheet
          ? `This table plays on ${ownSheet}, as it was when you chose it.`
          : "To score sheets that sheetkit did not print, choose one that you have set up.",
        sheets > 0 && " The results so far stay as they are.",
      ),
      h(
        "div",
        { class: "stack tight starters" },
        designs.map((each) =>
          choice(each, each.name, each === draft ? "On the Design screen now" : "An earlier design"),
        ),
        ownSheet && choice(null, "None", "Only sheetkit's own prints are read"),
      ),
      link("#/design/own", "plus", "Set up a sheet", designs.length ? "" : "primary"),
    ];
  };
  const chosen = await dialog("Your own sheet", content);
  if (chosen) await playOn(id, chosen.layout);
}
