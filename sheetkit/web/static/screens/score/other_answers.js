// "Something else" on a doubt: any value that its field can take, or each of its fields if it covers several.

import { dialog, h } from "../../lib/dom.js";
import { closeUp } from "./crop.js";
import { pickValue, valueLabel } from "./picker.js";

/**
 * @typedef {{name: string, label: string, value: string, choices: string[], box: number[] | null}} Field
 * @typedef {{fields: Field[]}} Paper
 * @typedef {(corrections: Record<string, string | null>) => unknown} Correct
 */

/** Such as a track and one of its circles. @type {(one: string, other: string) => boolean} */
const overlap = (one, other) => `${one}.`.startsWith(`${other}.`) || `${other}.`.startsWith(`${one}.`);

/**
 * @param {{field: string, fields?: string[]}} doubt
 * @param {Paper} paper
 */
export function fieldsOf(doubt, paper) {
  const names = doubt.fields?.length ? doubt.fields : [doubt.field];
  return paper.fields.filter((field) => names.some((name) => overlap(name, field.name)));
}

/**
 * Whether the field has that value already, and no doubt is about it.
 * @param {{paper?: Paper, doubts?: {field: string, fields?: string[]}[]}} view
 * @param {string} name
 * @param {string | null} value
 */
export function saysNothing({ paper, doubts = [] }, name, value) {
  const field = paper?.fields.find((each) => each.name === name);
  if (!paper || !field || field.value !== value) return false;
  return !doubts.some((doubt) => fieldsOf(doubt, paper).includes(field));
}

/**
 * @param {Paper} paper
 * @param {Field[]} fields
 * @param {Correct} correct
 */
export async function pickValues(paper, fields, correct) {
  if (fields.length === 1) return pickValue(paper, fields[0], correct);
  /** @type {HTMLSelectElement[]} */
  const selects = fields.map((field) =>
    h(
      "select",
      { name: field.name, value: field.value },
      field.choices.map((value) => h("option", { value }, valueLabel(paper, field, value))),
    ),
  );
  const rows = fields.map((field, index) =>
    h(
      "div",
      { class: "field-choice" },
      field.box && closeUp(paper, field.box),
      h("label", { class: "field grow" }, h("b", {}, field.label), selects[index]),
    ),
  );
  const hint = h("p", { class: "quiet-text" }, "Compare each with your sheet. Saving makes them all certain.");
  const answers = [{ label: "Cancel" }, { label: `Save all ${fields.length}`, value: true, kind: "primary" }];
  if (await dialog("What is on the sheet?", [hint, rows], answers)) {
    correct(Object.fromEntries(selects.map(({ name, value }) => [name, value])));
  }
}
