// The flattened sheet with what was read on it. Every cell and field is a button that corrects it.

import { segmented } from "../../lib/controls.js";
import { h, svg, toast } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { part } from "../../lib/live.js";
import { crop, grown, rectangle } from "./crop.js";
import { isCell, pickValue, shortValue, valueLabel } from "./picker.js";

const VIEWS = [
  ["mine", "Mine"],
  ["fields", "Tracks"],
  ["dice", "Dice"],
  ["whole", "Whole"],
];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TAG_MM = 4.6;
const RULER_MM = 4.6;

export function paperCard(correct) {
  let [shown, latest] = ["mine", []];
  const body = part({ class: "stack tight" }, (which, view, editable) => {
    const pick = editable && ((field) => pickValue(view.paper, field, correct));
    return { mine: mineView, fields: fieldList, dice: diceLog, whole: wholeView }[which](view, pick);
  });
  const show = (which) => body.update((shown = which), ...latest);
  const element = h(
    "section",
    { class: "card stack tight paper-card", "aria-label": "The sheet as it was read" },
    segmented("Part of the sheet", VIEWS, shown, show, { hideLegend: true }),
    body,
  );
  function update({ paper, findings, doubts }, editable) {
    element.hidden = !paper;
    latest = [{ paper, findings, doubts }, editable];
    if (paper) show(shown);
  }
  /** For a doubt that is about no field in particular. */
  function reveal(doubted) {
    element.querySelector(`input[value="${doubted === "rolls" ? "dice" : "mine"}"]`).click();
    element.scrollIntoView();
    element.querySelector("input:checked").focus({ preventScroll: true });
    toast("Tap whatever is read wrong.");
  }
  return { element, update, reveal };
}

function tag(x, y, text, kind, size = TAG_MM) {
  const width = size * Math.max(1, 0.62 * text.length + 0.2);
  return svg(
    "g",
    { class: `mark ${kind}` },
    svg("rect", {
      x: x - width / 2,
      y: y - size / 2,
      width,
      height: size,
      rx: kind === "corrected" ? size / 2 : size / 5,
    }),
    svg("text", { x, y: y + 0.3 * size, "font-size": 0.84 * size }, text),
  );
}

/** As in the scan's report: a tag for a reading, a solid frame for a finding and a dashed one for a doubt. */
function overlay({ paper, findings, doubts }) {
  const isWritten = ({ name }) => /^(cell|getterite|roll)\./.test(name);
  const size = Math.min(TAG_MM, 0.55 * paper.fields.find(isCell).box[2]);
  const readings = paper.fields
    .filter((field) => field.box && isWritten(field) && (field.value || field.corrections.length))
    .map((field) => {
      const inset = isCell(field) ? size / 2 + 0.2 : 0.4;
      return tag(
        field.box[0] + inset,
        field.box[1] + inset,
        shortValue(field.value),
        field.corrections.length ? "corrected" : "read",
        size,
      );
    });
  const ticks = paper.ticks.filter(Boolean).map(([x, y]) => tag(x + 0.4, y + 0.4, "✓", "read", 0.75 * TAG_MM));
  const framed = (boxes, kind, label) => [
    boxes.map((box) => rectangle(box, kind)),
    boxes.slice(0, 1).map(([x, y, width, height]) => tag(x + width - 2.6, y + height - 1.8, label, kind)),
  ];
  return [
    findings.map(({ boxes }, index) => framed(boxes, "finding", `!${index + 1}`)),
    doubts.map(({ box, boxes }, index) => box && framed(boxes ?? [box], "doubted", `?${index + 1}`)),
    readings,
    ticks,
  ];
}

function fieldButton(paper, field, pick, attributes, ...children) {
  const label = `${field.label}: ${valueLabel(paper, field, field.value)}${field.corrections.length ? ", corrected" : ""}`;
  const basics = { type: "button", "aria-label": label, "data-key": field.name, "aria-disabled": !pick && "true" };
  return h("button", { ...basics, ...attributes, onclick: () => pick && pick(field) }, children);
}

/** The letters and numbers by which findings and doubts name a cell. */
function rulers([left, top, width, height], cells) {
  const places = new Map();
  const partsOf = ({ name }) => name.match(/([A-Z])(\d+)$/).slice(1);
  const [first] = cells;
  const isSideways = cells.some((cell) => partsOf(cell)[1] === partsOf(first)[1] && Math.abs(cell.box[1] - first.box[1]) > Math.abs(cell.box[0] - first.box[0]));
  for (const { name, box } of cells) {
    const [column, row] = isSideways ? partsOf({ name }).reverse() : partsOf({ name });
    places.set(column, [box[0] + box[2] / 2, top + RULER_MM / 2]).set(row, [left + RULER_MM / 2, box[1] + box[3] / 2]);
  }
  return [
    rectangle([left, top, width, RULER_MM], "ruler"),
    rectangle([left, top, RULER_MM, height], "ruler"),
    [...places].map(([text, [x, y]]) => svg("text", { x, y: y + 1.25 }, text)),
  ];
}

function mineView(view, pick) {
  const { paper } = view;
  const area = grown(paper.mine, 0.6).map((value, side) => value + (side < 2 ? -RULER_MM : RULER_MM));
  const cells = paper.fields.filter(isCell);
  const buttons = cells.map((field, index) => {
    const [x, y, width, height] = field.box;
    const shares = {
      left: (x - area[0]) / area[2],
      top: (y - area[1]) / area[3],
      width: width / area[2],
      height: height / area[3],
    };
    const style = Object.fromEntries(Object.entries(shares).map(([side, share]) => [side, `${100 * share}%`]));
    return fieldButton(paper, field, pick, { style, tabindex: index ? -1 : 0 });
  });
  // The mine is one stop for Tab, and the arrows move within it, across any hole.
  function move(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    const [x, y] = cells[buttons.indexOf(event.target)].box;
    const steps = cells.map(({ box }, index) => ({
      index,
      ahead: (box[0] - x) * right + (box[1] - y) * down,
      aside: (box[0] - x) * down + (box[1] - y) * right,
    }));
    const [next] = steps
      .filter(({ ahead, aside }) => ahead > 1 && Math.abs(aside) < 1)
      .sort((a, b) => a.ahead - b.ahead);
    buttons[next?.index]?.focus();
  }
  const rove = (event) => buttons.forEach((other) => (other.tabIndex = other === event.target ? 0 : -1));
  return [
    h(
      "div",
      {
        class: "mine",
        role: "group",
        "aria-label": "The mine. Arrow keys move between its cells.",
        onkeydown: move,
        onfocusin: rove,
      },
      crop(paper, area, null, rulers(area, cells), overlay(view)),
      buttons,
    ),
    h(
      "small",
      {},
      "A square tag shows what was read, and a round one a correction.",
      pick && " Tap a cell to correct it.",
    ),
  ];
}

function fieldList({ paper }, pick) {
  const row = (field) =>
    fieldButton(
      paper,
      field,
      pick,
      { class: "field-row", "aria-label": null },
      h("span", { class: "grow" }, h("span", {}, field.label), field.box && crop(paper, grown(field.box, 1.2))),
      field.corrections.length > 0 && [icon("pencil"), h("span", { class: "visually-hidden" }, "corrected to")],
      h("b", {}, valueLabel(paper, field, field.value)),
      pick && icon("next"),
    );
  return h("div", {}, paper.fields.filter((field) => !/^(cell|roll)\./.test(field.name)).map(row));
}

function diceLog({ paper }, pick) {
  const dice = paper.fields.filter((field) => field.name.startsWith("roll."));
  if (!dice.length) return h("p", { class: "quiet-text" }, "No dice are read from this sheet.");
  const die = (field) =>
    fieldButton(
      paper,
      field,
      pick,
      { class: "button" },
      crop(paper, grown(field.box, 0.8)),
      shortValue(field.value),
      field.corrections.length > 0 && icon("pencil"),
    );
  const rounds = [...new Set(dice.map(({ name }) => name.split(".")[1]))].map((round) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, round),
      ["blue", "white"].map((colour) => h("td", {}, dice.filter(({ name }) => name === `roll.${round}.${colour}`).map(die))),
    ),
  );
  const head = h(
    "tr",
    {},
    ["Round", "Blue die", "White die"].map((text) => h("th", { scope: "col" }, text)),
  );
  return [
    h("table", { class: "logged" }, h("thead", {}, head), h("tbody", {}, rounds)),
    h("small", {}, "This is the sheet's own log. The host's dice, and then most sheets' logs, go before it."),
  ];
}

function wholeView(view) {
  const picture = crop(
    view.paper,
    grown(view.paper.frame, 2),
    "The whole sheet, with what was read in each field",
    overlay(view),
  );
  return [h("div", { class: "whole-sheet" }, picture), h("small", {}, "Pinch to zoom.")];
}
