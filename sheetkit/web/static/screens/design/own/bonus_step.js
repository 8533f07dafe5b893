// What each row, column and boulder pays. A tap on an element answers for one, and moves on to the next.

import { elementIcon } from "../../../lib/art.js";
import { checkbox } from "../../../lib/controls.js";
import { fill, h, svg } from "../../../lib/dom.js";
import { part } from "../../../lib/live.js";
import { capitalised, nameOf } from "../../../lib/rules.js";
import { gridOf } from "./pixels.js";
import { cornersOf, paidBy, payersOf, sizeOf } from "./setup.js";
import { boundsOf, pathThrough, stage } from "./stage.js";

/** @typedef {import("./setup.js").Kind} Kind */

/** @type {[Kind, string][]} */
const KINDS = [
  ["row", "Full rows"],
  ["column", "Full columns"],
  ["boulder", "Surrounded boulders"],
];

/**
 * @param {import("./work.js").Work} work
 * @param {import("./work.js").Picture} picture
 * @returns {import("./work.js").Step}
 */
export function bonusStep(work, picture) {
  const shown = stage(picture);
  const band = svg("path", { class: "band" });
  shown.drawing.append(band);
  // A bonus is printed beside its row or column, so the view takes in some cells more.
  const [columns, rows] = sizeOf(work.now);
  const ends = [-1.5, columns + 1.5].flatMap((x) =>
    [-1.5, rows + 1.5].map((y) => gridOf(cornersOf(work.now), [columns, rows])(x, y)),
  );
  shown.lookAt(boundsOf(ends));
  const paysTwo = { row: false, column: false, boulder: true };
  // The one that is being answered for, and whether it has had the first of its two elements.
  let [at, isHalfDone] = [0, false];

  /** @param {number} index */
  function choose(index) {
    [at, isHalfDone] = [index, false];
    show();
  }

  /** @param {string | null} element */
  function answer(element) {
    const [{ bonuses }, payer] = [work.now, payersOf(work.now)[at]];
    if (!payer) return;
    const { kind, key } = payer;
    const paid = [...(isHalfDone ? paidBy(work.now, kind, key) : []), ...(element ? [element] : [])];
    isHalfDone = element !== null && paysTwo[kind] && paid.length === 1;
    if (!isHalfDone) at += 1;
    work.change({ bonuses: { ...bonuses, [kind]: { ...bonuses[kind], [key]: paid } } });
  }

  /** @param {string} name */
  const labelOf = (name) =>
    nameOf(
      work.known?.rules ?? work.facts.rules[0],
      work.facts.elements.find((/** @type {{name: string}} */ each) => each.name === name),
    );
  const answers = h(
    "div",
    { class: "elements", role: "group", "aria-label": "What it pays" },
    work.facts.elements.map((/** @type {{name: string}} */ { name }) => {
      const attributes = { class: "button", title: labelOf(name), "aria-label": labelOf(name) };
      return h("button", { ...attributes, onclick: () => answer(name) }, elementIcon(name));
    }),
    h("button", { class: "button nothing", onclick: () => answer(null) }, "None"),
  );
  const two = checkbox("It pays two elements", false, (/** @type {boolean} */ isOn) => {
    paysTwo[payersOf(work.now)[at].kind] = isOn;
    choose(at);
  });

  /** @param {{kind: Kind, key: string, paid: string[], index: number, isChosen: boolean}} payer */
  const slot = ({ kind, key, paid, index, isChosen }) =>
    h(
      "button",
      {
        class: "button slot",
        "aria-label": `${capitalised(kind)} ${key}: ${paid.map(labelOf).join(" and ") || "none"}`,
        "aria-current": isChosen && "true",
        "data-key": `${kind} ${key}`,
        onclick: () => choose(index),
      },
      h("small", {}, key),
      h("span", {}, paid.length ? paid.map(elementIcon) : "–"),
    );
  const slots = part({ class: "stack tight" }, (/** @type {Parameters<typeof slot>[0][]} */ payers) =>
    KINDS.map(([kind, title]) => {
      const own = payers.filter((payer) => payer.kind === kind);
      return own.length > 0 && [h("h3", {}, title), h("div", { class: "slots" }, own.map(slot))];
    }),
  );

  function show() {
    const payers = payersOf(work.now);
    slots.update(
      payers.map(({ kind, key }, index) => ({
        kind,
        key,
        index,
        paid: paidBy(work.now, kind, key),
        isChosen: index === at,
      })),
    );
    const payer = payers[at];
    two.firstChild.disabled = !payer;
    for (const each of answers.children) each.setAttribute("aria-disabled", !payer);
    if (!payer) {
      band.removeAttribute("d");
      return shown.say("That was the last. Tap any to change it.");
    }
    const [grid, [x, y, width, height]] = [gridOf(cornersOf(work.now), sizeOf(work.now)), payer.block];
    band.setAttribute(
      "d",
      pathThrough([grid(x, y), grid(x + width, y), grid(x + width, y + height), grid(x, y + height)]),
    );
    two.firstChild.checked = paysTwo[payer.kind];
    shown.say(`What ${isHalfDone ? "else " : ""}does ${payer.kind} ${payer.key} pay?`);
  }

  return { stage: shown.element, tools: fill(h("div", { class: "stack tight" }), answers, two, slots), show };
}
