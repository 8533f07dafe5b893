// Drawing the Roll Sheet: what each face of each die digs.

import { fill, h, notice } from "../../../lib/dom.js";
import { part } from "../../../lib/live.js";
import { die, patterns } from "../../dice/drawing.js";
import { button } from "../../table/shared.js";
import { board } from "../board.js";
import { cellsOf, FACES } from "./setup.js";

/** @typedef {[row: number, column: number]} Square */

// A piece is at most five squares each way, and the rest is room for another beside it.
const [ROWS, COLUMNS] = [5, 7];
const BRUSHES = new Map([
  ["#", { look: "square", label: "square" }],
  [".", { look: "", label: "empty" }],
  ["touched", { look: "", label: "changed" }],
]);

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** Squares that share an edge are one piece, which is written as in "##/#.". @param {Square[]} squares */
function piecesOf(squares) {
  const left = new Set([...squares].sort((a, b) => a[1] - b[1] || a[0] - b[0]));
  const pieces = [];
  for (const first of left) {
    const piece = [first];
    left.delete(first);
    for (const [row, column] of piece) {
      for (const other of left) {
        if (Math.abs(other[0] - row) + Math.abs(other[1] - column) === 1 && left.delete(other)) piece.push(other);
      }
    }
    const [rows, columns] = [0, 1].map((axis) => [...new Set(piece.map((each) => each[axis]))].sort((a, b) => a - b));
    /** @type {(row: number, column: number) => string} */
    const sign = (row, column) => (piece.some(([y, x]) => y === row && x === column) ? "#" : ".");
    pieces.push(rows.map((row) => columns.map((column) => sign(row, column)).join("")).join("/"));
  }
  return pieces;
}

/** Side by side. @param {string[]} pieces */
function squaresOf(pieces) {
  /** @type {Square[]} */
  const squares = [];
  for (const piece of pieces) {
    const left = Math.max(-2, ...squares.map(([, column]) => column)) + 2;
    for (const [row, line] of piece.split("/").entries()) {
      for (const [column, sign] of [...line].entries()) if (sign === "#") squares.push([row, left + column]);
    }
  }
  return squares;
}

/** One pattern to draw. @type {(title: string, onDrawn: (amend: boolean) => void, retract: () => void) => any} */
function pad(title, onDrawn, retract) {
  /** @type {Square[]} */
  let squares = [];
  let fills = true;
  /** @type {(row: number, column: number) => boolean} */
  const has = (row, column) => squares.some(([y, x]) => y === row && x === column);
  const surface = {
    get now() {
      const columns = range(Math.max(COLUMNS, ...squares.map(([, column]) => column + 1)));
      const cellsIn = (/** @type {number} */ row) => columns.map((column) => ({ sign: has(row, column) ? "#" : "." }));
      return { sketch: { rows: range(ROWS).map((row) => ({ cells: cellsIn(row) })) } };
    },
    /** A stroke's first square decides whether it fills or clears. @type {(sketch: any, amend: boolean) => void} */
    paint(sketch, amend) {
      const touched = cellsOf(sketch).filter(({ sign }) => sign === "touched");
      if (!amend) fills = !has(touched[0].row, touched[0].column);
      squares = squares.filter(([y, x]) => !touched.some(({ row, column }) => row === y && column === x));
      for (const { row, column } of fills ? touched : []) squares.push([row, column]);
      onDrawn(amend);
    },
    retract,
  };
  const grid = board(surface, BRUSHES, () => "touched");
  grid.element.querySelector(".grid").setAttribute("aria-label", title);
  return {
    element: h("div", { class: "pad" }, h("small", {}, title), grid.element),
    pieces: () => piecesOf(squares),
    /** What is being drawn stays where it is. @param {string[]} pieces */
    show(pieces) {
      if (String(pieces) !== String(piecesOf(squares))) squares = squaresOf(pieces);
      grid.show();
    },
  };
}

/**
 * @param {import("./work.js").Work} work
 * @returns {import("./work.js").Step}
 */
export function shapeStep(work) {
  if (!work.now.faces) {
    return {
      stage: notice("info", 'This layout gives part of its "roll_sheet", so change that in the YAML.'),
      tools: [],
    };
  }
  let [chosen] = FACES;
  /** @type {(face: typeof chosen) => string[][]} */
  const optionsOf = ({ colour, number }) => work.now.faces?.[colour]?.[number] ?? [];
  /** @param {boolean} amend */
  function drawn(amend) {
    const [{ faces }, { colour, number }] = [work.now, chosen];
    work.change(
      { faces: { ...faces, [colour]: { ...faces?.[colour], [number]: pads.map((each) => each.pieces()) } } },
      amend,
    );
  }
  const pads = ["The pattern", "Or, if the player has a choice"].map((title) =>
    pad(title, drawn, () => work.draft.retract()),
  );

  /** @param {typeof chosen} face */
  function choose(face) {
    chosen = face;
    show();
  }
  const next = button("next", "Next face", () => choose(FACES[(FACES.indexOf(chosen) + 1) % FACES.length]));
  const caption = h("p", { class: "grow row", role: "status" });
  const list = part({ class: "faces" }, (/** @type {string[][][]} */ all, /** @type {number} */ at) =>
    FACES.map((face, index) =>
      h(
        "button",
        {
          class: "button slot",
          "aria-current": index === at && "true",
          "data-key": index,
          onclick: () => choose(face),
        },
        die(face.colour, face.number),
        all[index].length ? patterns(all[index]) : h("small", {}, "Not drawn"),
      ),
    ),
  );
  const progress = h("small", { role: "status" });

  let said = "";
  function show() {
    const all = FACES.map((face) => optionsOf(face).filter((pieces) => pieces.length));
    for (const [index, each] of pads.entries()) each.show(optionsOf(chosen)[index] ?? []);
    list.update(all, FACES.indexOf(chosen));
    const question = `What does a ${chosen.colour} ${chosen.number} dig?`;
    if (said !== question) fill(caption, question);
    said = question;
    const left = all.filter((options) => !options.length).length;
    const text = left
      ? `The digs are checked once all are drawn: ${left} to go.`
      : "All are drawn, so the digs are checked.";
    if (progress.textContent !== text) progress.textContent = text;
  }

  return {
    stage: h(
      "div",
      { class: "card night viewer" },
      h("div", { class: "row bar" }, caption, next),
      h(
        "div",
        { class: "pads" },
        pads.map((each) => each.element),
      ),
    ),
    tools: [list, progress, h("small", { id: "board-keys" }, "Arrow keys move, and Space fills or clears a square.")],
    show,
  };
}
