// Laying the grid over the picture: its four corners, its columns and its rows.

import { stepper } from "../../../lib/controls.js";
import { fill, h, svg } from "../../../lib/dom.js";
import { button } from "../../table/shared.js";
import { cellName, resized } from "../sketch.js";
import { gridOf, makeGrid } from "./pixels.js";
import { cornersOf, replaced, sizeOf } from "./setup.js";
import { ARROW_KEYS, magnifier, pathThrough, place, stage, tidy } from "./stage.js";

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];
// In percent of the picture's width.
const MAGNIFIED = 7;

/**
 * @param {import("./work.js").Work} work
 * @param {import("./work.js").Picture} picture
 * @returns {import("./work.js").Step}
 */
export function gridStep(work, picture) {
  const shown = stage(picture);
  const [halo, lines] = [svg("path", { class: "halo" }), svg("path", { class: "lines" })];
  fill(shown.drawing, halo, lines);
  const corners = CORNERS.map((label, index) => {
    const handle = h("button", { type: "button", class: "corner", "aria-label": `${label} corner` }, h("b", {}));
    /** @type {import("./stage.js").Grab} */
    const grab = () => {
      for (const each of corners) each.handle.classList.toggle("chosen", each.handle === handle);
      const [x, y] = cornersOf(work.now)[index];
      return ([right, down], amend) =>
        work.changeBlank({ corners: replaced(cornersOf(work.now), index, [tidy(x + right), tidy(y + down)]) }, amend);
    };
    shown.makeMovable(handle, grab);
    shown.sheet.append(handle);
    return { handle, glass: magnifier(picture, label, grab) };
  });

  const size = h("div", { class: "size" });
  let shownSize = "";
  /** @type {(label: string, axis: number) => HTMLElement} */
  const counter = (label, axis) =>
    stepper(label, sizeOf(work.now)[axis], { min: 1, max: work.facts.max_mine_side }, (/** @type {number} */ count) => {
      const wanted = replaced(sizeOf(work.now), axis, count);
      shownSize = String(wanted);
      work.change({ sketch: resized(work.now.sketch, wanted[0], wanted[1]) });
    });
  function turn() {
    const [first, ...rest] = cornersOf(work.now);
    work.changeBlank({ corners: [...rest, first] });
  }

  function show() {
    const [points, [columns, rows]] = [cornersOf(work.now), sizeOf(work.now)];
    const grid = gridOf(points, [columns, rows]);
    const isGrid = makeGrid(points);
    let path = pathThrough(points);
    for (let at = 1; isGrid && at < columns; at++) path += `M${grid(at, 0)}L${grid(at, rows)}`;
    for (let at = 1; isGrid && at < rows; at++) path += `M${grid(0, at)}L${grid(columns, at)}`;
    for (const each of [halo, lines]) each.setAttribute("d", path);
    const names = [cellName(0, 0), cellName(0, columns - 1), cellName(rows - 1, columns - 1), cellName(rows - 1, 0)];
    for (const [index, { handle, glass }] of corners.entries()) {
      place(handle, points[index]);
      handle.firstChild.textContent = names[index];
      glass.show(points[index], MAGNIFIED, path);
    }
    shown.say(`${columns} columns, ${rows} rows`);
    // Only when the size was changed from elsewhere, so that a pressed button keeps the focus.
    if (shownSize !== String([columns, rows])) fill(size, counter("Columns", 0), counter("Rows", 1));
    shownSize = String([columns, rows]);
  }

  return {
    stage: shown.element,
    tools: [
      h(
        "div",
        { class: "magnifiers corners" },
        corners.map(({ glass }) => glass.element),
      ),
      h("small", {}, "Slide a close-up to set its corner exactly. ", h("span", { class: "keys" }, ARROW_KEYS)),
      size,
      button("refresh", "Put A1 in the next corner", turn),
    ],
    show,
  };
}
