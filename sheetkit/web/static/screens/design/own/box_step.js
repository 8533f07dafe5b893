// Marking the boxes that are read, a row at a time: a tap in its first box, and one in its last.

import { elementIcon } from "../../../lib/art.js";
import { field, stepper } from "../../../lib/controls.js";
import { fill, h, iconButton, notice } from "../../../lib/dom.js";
import { nameOf } from "../../../lib/rules.js";
import { button } from "../../table/shared.js";
import { boxAround, gridOf } from "./pixels.js";
import { cornersOf, diggable, fieldsOf, replaced, sizeOf } from "./setup.js";
import { ARROW_KEYS, boundsOf, magnifier, pathThrough, place, stage, tidy } from "./stage.js";

/**
 * @typedef {import("./setup.js").Box} Box
 * @typedef {import("./setup.js").Point} Point
 * @typedef {{title: string, names: string[], isAsked: boolean}} Row
 */

// What the score needs, and so is asked where it has no box.
const ASKED = ["getterite", "pearl_choice", "gold_purchase", "uranium_used"];
// In percent of the picture's width: where no outline is found around a tap, and one step of a box's size.
const [USUAL_SIDE, SIZE_STEP] = [3.5, 0.15];

/** "roll.3.blue" is in the row "roll.blue", and "pearl_choice.gold" in "pearl_choice". @param {string} name */
const rowOf = (name) => (/^(track|roll)\./.test(name) ? name.replace(/\.\d+/, "") : name.split(".")[0]);

/** @type {(work: import("./work.js").Work) => Map<string, Row>} */
function rowsOf({ known, facts }) {
  /** @param {string} name */
  const called = (name) =>
    nameOf(
      known?.rules ?? facts.rules[0],
      facts.elements.find((/** @type {{name: string}} */ each) => each.name === name),
    );
  /** @type {Record<string, (part: string) => string>} */
  const titles = {
    getterite: () => `${called("getterite")} numbers`,
    pearl_choice: () => `${called("space_pearl")} choice`,
    gold_purchase: () => `${called("gold")} purchase`,
    uranium_used: () => `${called("uranium")} used`,
    name: () => "Player's name",
    roll: (die) => `The ${die} die's log`,
    track: (element) => `${called(element)} circles`,
  };
  const rows = Object.keys(titles).flatMap((group) => {
    const names = (known?.boxes ?? []).filter((name) => name.split(".")[0] === group);
    return [...new Set(names.map(rowOf))].map((key) => {
      const own = names.filter((name) => rowOf(name) === key);
      const row = { title: titles[group](key.split(".")[1]), names: own, isAsked: ASKED.includes(key) };
      return /** @type {[string, Row]} */ ([key, row]);
    });
  });
  return new Map(rows);
}

/** @type {(first: Box, last: Box, count: number) => Box[]} */
const spread = (first, last, count) =>
  Array.from({ length: count }, (_, index) => {
    const [x, y] = [0, 1].map((axis) => first[axis] + ((last[axis] - first[axis]) * index) / (count - 1 || 1));
    return [x, y, first[2], first[3]];
  });

/** @param {Box[]} boxes */
const isEven = (boxes) =>
  spread(boxes[0], boxes[boxes.length - 1], boxes.length).every((box, index) =>
    box.every((percent, side) => Math.abs(percent - boxes[index][side]) < 0.05),
  );

/** @type {(box: Box) => Point} */
const middleOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];
/** @type {(middle: Point, width: number, height: number) => Box} */
const around = ([x, y], width, height) => [x - width / 2, y - height / 2, width, height];

/**
 * @param {import("./work.js").Work} work
 * @param {import("./work.js").Picture} picture
 * @returns {import("./work.js").Step}
 */
export function boxStep(work, picture) {
  const [shown, rows, shape] = [stage(picture), rowsOf(work), picture.width / picture.height];
  shown.lookAt(besideMine(cornersOf(work.now)));
  let [row] = rows.values();
  // The text in which the row has only its first box, and waits for the tap in its last.
  let halfPlaced = "";
  const placed = (of = row) => of.names.filter((name) => name in fieldsOf(work.now));
  const boxes = () => placed().map((name) => fieldsOf(work.now)[name]);

  /** The row's boxes. @type {(wanted: Box[], amend?: boolean, names?: string[]) => void} */
  function put(wanted, amend = false, names = row.names) {
    const fields = Object.fromEntries(
      Object.entries(work.now.blank.fields ?? {}).filter(([name]) => !row.names.includes(name)),
    );
    for (const [index, [x, y, width, height]] of wanted.entries()) {
      fields[names[index]] = [tidy(x, 100 - tidy(width)), tidy(y, 100 - tidy(height)), tidy(width), tidy(height)];
    }
    work.changeBlank({ fields }, amend);
  }

  shown.sheet.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest(".box")) return;
    const [point, [first]] = [shown.pointOf(event), boxes()];
    const found = boxAround(picture.pixels, point, row.names[0] === "name");
    if (!first) {
      put([found ?? around(point, USUAL_SIDE * (row.names[0] === "name" ? 6 : 1), USUAL_SIDE * shape)]);
      halfPlaced = row.names.length > 1 ? work.now.text : "";
      show();
    } else if (halfPlaced === work.now.text) {
      put(spread(first, around(found ? middleOf(found) : point, first[2], first[3]), row.names.length), true);
    }
  });

  /** The first and the last take an even row along. @type {(index: () => number) => import("./stage.js").Grab} */
  const grabOf = (index) => () => {
    const [start, names, at] = [boxes(), placed(), index()];
    return ([right, down], amend) => {
      const [x, y, width, height] = start[at];
      const moved = replaced(start, at, /** @type {Box} */ ([x + right, y + down, width, height]));
      const isEnd = at === 0 || at === start.length - 1;
      put(isEnd && isEven(start) ? spread(moved[0], moved[moved.length - 1], moved.length) : moved, amend, names);
    };
  };

  /** @type {Map<string, HTMLElement>} */
  const handles = new Map();
  for (const own of rows.values()) {
    for (const name of own.names) {
      const [, ...parts] = name.split(".");
      const number = parts.find((each) => /^\d/.test(each));
      const label = [own.title, number ?? parts[0]?.replace("_", " ")].filter(Boolean).join(": ");
      const sign = number ?? (parts[0] && elementIcon(parts[0]));
      const handle = h("button", { type: "button", class: "box", "aria-label": label }, sign && h("b", {}, sign));
      for (const kind of ["pointerdown", "focus"]) handle.addEventListener(kind, () => choose(own));
      shown.makeMovable(
        handle,
        grabOf(() => placed().indexOf(name)),
      );
      handles.set(name, shown.sheet.appendChild(handle));
    }
  }
  const glasses = [
    magnifier(
      picture,
      "First",
      grabOf(() => 0),
    ),
    magnifier(
      picture,
      "Last",
      grabOf(() => placed().length - 1),
    ),
  ];

  /** @type {(label: string, axis: number) => HTMLElement} */
  function sizer(label, axis) {
    /** @param {number} steps */
    const grow = (steps) => () => {
      const by = steps * SIZE_STEP * (axis ? shape : 1);
      /** @param {Box} box */
      const grown = (box) => {
        const size = replaced(box.slice(2), axis, Math.max(1, box[2 + axis] + by));
        return around(middleOf(box), size[0], size[1]);
      };
      put(boxes().map(grown), false, placed());
    };
    const buttons = [iconButton("minus", `${label}: less`, grow(-1)), iconButton("plus", `${label}: more`, grow(1))];
    return h("div", { class: "field" }, h("b", {}, label), h("div", { class: "stepper" }, buttons));
  }

  /** For a keyboard, or a row whose boxes have no outline. */
  function placeAnywhere() {
    const [left, y, width] = besideMine(cornersOf(work.now));
    const [first, last] = [0.2, 0.8].map((share) => around([left + share * width, y], USUAL_SIDE, USUAL_SIDE * shape));
    put(spread(first, last, row.names.length));
    handles.get(row.names[0])?.focus();
  }

  /** @param {Row} other */
  function choose(other) {
    row = other;
    show();
  }
  const options = [...rows].map(([value]) => h("option", { value }));
  /** @param {boolean} isAsked */
  const optionsOf = (isAsked) => options.filter(({ value }) => rows.get(value)?.isAsked === isAsked);
  const menu = h(
    "select",
    { onchange: () => choose(rows.get(menu.value) ?? row) },
    h("optgroup", { label: "Asked at every game, unless it has boxes" }, optionsOf(true)),
    h("optgroup", { label: "Left out, unless it has boxes" }, optionsOf(false)),
  );
  const next = () => choose([...rows.values()][([...rows.values()].indexOf(row) + 1) % rows.size]);
  const count = h("div", {});
  let counted = "";
  const start = button("plus", "Place it without tapping", placeAnywhere);
  const astray = notice("warn", "A box lies on the mine, where a dig would be taken for its mark. Move or remove it.");
  const adjust = h(
    "div",
    { class: "stack tight" },
    h(
      "div",
      { class: "magnifiers" },
      glasses.map((glass) => glass.element),
    ),
    h("small", {}, "Drag a box, or slide a close-up. ", h("span", { class: "keys" }, ARROW_KEYS)),
    h("div", { class: "size" }, sizer("Width", 0), sizer("Height", 1)),
    h(
      "div",
      { class: "size" },
      count,
      button("trash", "Remove", () => put([])),
    ),
  );

  function show() {
    const [fields, own] = [fieldsOf(work.now), boxes()];
    for (const [name, handle] of handles) {
      handle.hidden = !(name in fields);
      handle.classList.toggle("chosen", row.names.includes(name) && !handle.hidden);
      if (!handle.hidden) place(handle, fields[name]);
    }
    for (const [index, each] of [...rows.values()].entries()) {
      options[index].textContent = `${placed(each).length ? "✓ " : ""}${each.title}`;
      options[index].selected = each === row;
    }
    astray.hidden = !Object.values(fields).some((box) => isOnMine(work.now, middleOf(box)));
    [start.hidden, adjust.hidden] = [own.length > 0, !own.length];
    shown.sheet.classList.toggle("aiming", !own.length || halfPlaced === work.now.text);
    if (!own.length) return shown.say(`${row.title}: tap the ${row.names.length > 1 ? "first " : ""}box.`);
    shown.say(`${row.title}: ${halfPlaced === work.now.text ? "now tap the last box." : "marked."}`);
    const path = own.map(outlineOf).join("");
    for (const [index, box] of [own[0], own[own.length - 1]].entries()) {
      glasses[index].show(middleOf(box), 2 * Math.max(box[2], box[3] / shape), path);
    }
    // Only when it was changed from elsewhere, so that a pressed button keeps the focus.
    if (counted !== `${row.title} ${own.length}`) {
      counted = `${row.title} ${own.length}`;
      fill(count, stepper("Boxes", own.length, { min: 1, max: row.names.length }, recount));
    }
  }

  /** The first and the last stay where they are. @param {number} wanted */
  function recount(wanted) {
    const own = boxes();
    const last = own.length > 1 ? own[own.length - 1] : replaced(own[0], 0, own[0][0] + 1.2 * own[0][2] * (wanted - 1));
    counted = `${row.title} ${wanted}`;
    put(spread(own[0], /** @type {Box} */ (last), wanted));
  }

  const chooser = h("div", { class: "row chooser" }, field("Row of boxes", menu), iconButton("next", "Next row", next));
  return { stage: shown.element, tools: [chooser, start, adjust, astray], show };
}

/** @param {Box} box */
const outlineOf = ([x, y, width, height]) =>
  pathThrough([
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]);

/** @type {(setup: import("./setup.js").Setup, point: Point) => boolean} */
function isOnMine(setup, [x, y]) {
  const grid = gridOf(cornersOf(setup), sizeOf(setup));
  return diggable(setup.sketch).some(({ row, column }) => {
    const [left, top, width, height] = boundsOf([grid(column, row), grid(column + 1, row + 1)]);
    return x > left && x < left + width && y > top && y < top + height;
  });
}

/** Across the largest part of the sheet that the mine leaves, where most boxes are. @type {(corners: Point[]) => Box} */
function besideMine(corners) {
  const [left, top, width, height] = boundsOf(corners);
  const [right, below] = [100 - left - width, 100 - top - height];
  if (Math.max(left, right) > Math.max(top, below))
    return left > right ? [0, 40, left, 0] : [100 - right, 40, right, 0];
  return [0, top > below ? top / 2 : 100 - below / 2, 100, 0];
}
