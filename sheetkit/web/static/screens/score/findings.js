// What the referee found: each mistake with its rule and its place in the photo, and what to do next.

import { h } from "../../lib/dom.js";
import { button } from "../table/shared.js";
import { crop, grown, rectangle } from "./crop.js";
import { pickValues } from "./other_answers.js";

/**
 * @typedef {[number, number, number, number]} Box
 * @typedef {{message: string, rule?: string, dig?: string, boxes: Box[], around: Box[], fields: string[]}} Finding
 * @typedef {{verdict: string, accepted: boolean, editable: boolean}} Standing
 * @typedef {{correct: (corrections: Record<string, string | null>) => unknown, accept: false | (() => unknown)}} Actions
 */

const MARGIN_MM = 6;

/**
 * `accept` is false for a guest.
 * @param {Finding[]} findings
 * @param {any} paper A sheet with no photo has none.
 * @param {Standing} standing
 * @param {Actions} actions
 */
export function findingList(findings, paper, { verdict, accepted, editable }, { correct, accept }) {
  if (!findings.length) return null;
  /** @type {(finding: Finding, index: number) => HTMLElement} */
  function item({ message, rule, dig, boxes, around, fields: names }, index) {
    const fields = editable && paper ? paper.fields.filter((/** @type {any} */ { name }) => names.includes(name)) : [];
    const label = fields.length === 1 ? `Misread? Correct ${fields[0].label.split(",")[0]}` : "Misread? Correct it";
    return h(
      "li",
      { class: "stack tight finding" },
      h("div", { class: "remark" }, h("span", { class: "tag bad" }, `!${index + 1}`), h("p", {}, message)),
      rule && [
        h("p", {}, h("b", {}, "The rule: "), rule),
        paper && boxes.length > 0 && closeUp(paper, boxes, around),
        dig && h("small", {}, dig),
        fields.length > 0 && button("pencil", label, () => pickValues(paper, fields, correct)),
      ],
    );
  }
  const way = accept ? "you accept it" : "the host accepts it, so show it to the host";
  return [
    h("h2", {}, "What the referee found"),
    h("ul", { class: "list" }, findings.map(item)),
    verdict === "illegal" &&
      !accepted &&
      editable && [
        h("p", {}, h("b", {}, "If it was played so, "), `the sheet is ranked only if ${way}.`),
        accept && button("check", "Accept it anyway", accept),
      ],
  ];
}

/** @type {(paper: any, boxes: Box[], around: Box[]) => SVGElement} */
function closeUp(paper, boxes, around) {
  const all = [...boxes, ...around];
  const [left, top] = [0, 1].map((side) => Math.min(...all.map((box) => box[side])));
  const [right, bottom] = [0, 1].map((side) => Math.max(...all.map((box) => box[side] + box[side + 2])));
  return crop(
    paper,
    grown([left, top, right - left, bottom - top], MARGIN_MM),
    "The place in the photo",
    around.map((box) => rectangle(box, "focus")),
    boxes.map((box) => rectangle(box, "finding")),
  );
}
