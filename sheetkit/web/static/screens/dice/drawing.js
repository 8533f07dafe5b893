// Dice and patterns.

import { h, svg } from "../../lib/dom.js";

// Places on a grid of three by three, in reading order.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(colour, face) {
  const pips = (PIPS[face - 1] ?? []).map((place) =>
    svg("circle", { cx: 6.5 + 5.5 * (place % 3), cy: 6.5 + 5.5 * Math.floor(place / 3), r: 2.1 }),
  );
  return svg(
    "svg",
    {
      class: `die ${colour}`,
      viewBox: "0 0 24 24",
      role: "img",
      "aria-label": `${colour} die: ${face ?? "not known"}`,
    },
    svg("rect", { x: 0.6, y: 0.6, width: 22.8, height: 22.8, rx: 5 }),
    face ? pips : svg("text", { x: 12, y: 17.5 }, "?"),
  );
}

/** `piece` is its rows, as in "##/#.". */
function shape(piece) {
  const rows = piece.split("/");
  const squares = rows.flatMap((row, y) =>
    [...row].map(
      (cell, x) => cell === "#" && svg("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.12 }),
    ),
  );
  const told = rows
    .map((row) => [...row].map((cell) => (cell === "#" ? "square" : "gap")).join(" "))
    .join("; next row: ");
  const [width, height] = [rows[0].length, rows.length];
  return svg(
    "svg",
    {
      class: "shape",
      viewBox: `0 0 ${width} ${height}`,
      style: { "--columns": width },
      role: "img",
      "aria-label": `A piece: ${told}`,
    },
    squares,
  );
}

const joined = (items, word) =>
  items.flatMap((item, index) => [index > 0 && h("span", { class: "joint" }, word), item]);

/** A face offers one of its options, and all of an option's pieces are placed. */
export function patterns(options) {
  const all = options.map((pieces) => h("div", { class: "option" }, joined(pieces.map(shape), "+")));
  return h("div", { class: "patterns" }, joined(all, "or"));
}

/** With a square's room for each word between the pieces. */
export const squaresAcross = (options) =>
  options.flat().reduce((sum, piece) => sum + piece.split("/")[0].length + 1.3, -1.3);
export const squaresDown = (options) => Math.max(...options.flat().map((piece) => piece.split("/").length));
