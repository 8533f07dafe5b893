// What a cell can be painted with.

import { elementIcon } from "../../lib/art.js";
import { fill, freshId, h } from "../../lib/dom.js";
import { DEALT, OUTSIDE } from "./sketch.js";

const GROUNDS = [
  { sign: DEALT, look: "dealt", label: "Dealt", hint: "each sheet gets its own element here, or none" },
  { sign: "..", look: "rock", label: "Plain rock", hint: "can be dug, and holds nothing" },
  {
    sign: "##",
    look: "boulder",
    label: "Boulder",
    picture: "boulder",
    hint: "cannot be dug, and pays when surrounded",
  },
  { sign: OUTSIDE, look: "outside", label: "Outside", hint: "not part of the mine" },
];

/** By sign. */
export function brushesOf(facts) {
  const elements = facts.elements.map(({ name, label, symbol }) => ({
    sign: symbol,
    look: "element",
    label,
    picture: name,
    hint: "here on every sheet",
  }));
  return new Map([...GROUNDS, ...elements].map((brush) => [brush.sign, brush]));
}

export const faceOf = (brush) => (brush.picture ? elementIcon(brush.picture) : null);

export function palette(brushes, chosen, onChoose) {
  const name = freshId();
  const caption = h("p", { class: "brush-name", "aria-hidden": "true" });
  const describe = (brush) => caption.replaceChildren(h("b", {}, brush.label), `: ${brush.hint}`);
  const choose = (brush) => {
    describe(brush);
    onChoose((chosen = brush.sign));
  };
  const tile = (brush) =>
    h(
      "label",
      { class: brush.look !== "element" && "ground", title: brush.label },
      h("input", {
        type: "radio",
        name,
        "aria-label": brush.label,
        checked: brush.sign === chosen,
        onchange: () => choose(brush),
      }),
      h(
        "span",
        { "aria-hidden": "true" },
        h("i", { class: `swatch ${brush.look}` }, faceOf(brush)),
        brush.look !== "element" && brush.label,
      ),
    );
  const tiles = h("div", { class: "tiles brushes" });
  const standard = [...brushes.values()];
  let shownNames;
  function rename(names) {
    if (shownNames === JSON.stringify(names)) return;
    shownNames = JSON.stringify(names);
    for (const brush of standard) brushes.set(brush.sign, { ...brush, label: names[brush.picture]?.[0] ?? brush.label });
    fill(tiles, [...brushes.values()].map(tile));
    describe(brushes.get(chosen));
  }
  rename({});
  const legend = h("legend", { class: "visually-hidden" }, "Brush");
  return { element: h("fieldset", { class: "field palette" }, legend, tiles, caption), rename };
}
