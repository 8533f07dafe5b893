// Correcting one field: its close-up, and a button for each thing that it could hold.

import { dialog, h } from "../../lib/dom.js";
import { button } from "../table/shared.js";
import { closeUp } from "./crop.js";

const UNDO = Symbol("undo");

export const isCell = (field) => field.name.startsWith("cell.");
export const shortValue = (value) => ({ "": "–", ".": "•" })[value] ?? value;

export function valueLabel(paper, field, value) {
  return isCell(field) ? paper.cell_labels[value] : (paper.value_labels[value] ?? value);
}

export async function pickValue(paper, field, correct) {
  const picked = await dialog(field.label, (close) => {
    const choice = (value) => {
      const [label, isNow] = [valueLabel(paper, field, value), value === field.value];
      const text = /^\d+$/.test(value)
        ? [isCell(field) && h("span", { class: "visually-hidden" }, "Round "), h("b", {}, value)]
        : [isCell(field) && h("b", {}, shortValue(value)), " ", h("span", {}, label.replace(/ dig$/, ""))];
      const attributes = { type: "button", class: "button", "aria-pressed": String(isNow), autofocus: isNow };
      return h("button", { ...attributes, onclick: () => close(value) }, text);
    };
    const group = (kind, pattern, title) => {
      const values = field.choices.filter((value) => pattern.test(value));
      return (
        values.length > 0 &&
        h(
          "div",
          { class: "stack tight" },
          title && h("small", {}, title),
          h("div", { class: `choices ${kind}` }, values.map(choice)),
        )
      );
    };
    return [
      field.box && h("div", { class: "close-up" }, closeUp(paper, field.box, "The place in the photo")),
      isCell(field)
        ? [
            group("words", /^[.X]?$/),
            group("numbers", /^\d$/, "Dug in round"),
            group("letters", /^[LRTP]$/, "A bonus dig"),
          ]
        : [group("numbers", /^\d+$/), group("words", /^\D*$/)],
      field.corrections.length > 0 && button("undo", "Undo the correction", () => close(UNDO)),
    ];
  });
  if (picked === UNDO) correct(Object.fromEntries(field.corrections.map((name) => [name, null])));
  else if (picked !== undefined) correct({ [field.name]: picked });
}
