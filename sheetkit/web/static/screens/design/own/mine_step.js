// Painting the mine over the picture. A painted cell offers its brush for all that look the same.

import { checkbox } from "../../../lib/controls.js";
import { announce, fill, h } from "../../../lib/dom.js";
import { counted } from "../../../lib/words.js";
import { board } from "../board.js";
import { brushesOf, faceOf, palette } from "../brushes.js";
import { DEALT, painted } from "../sketch.js";
import { gridOf, likeness, straightened } from "./pixels.js";
import { cellsOf, cornersOf, ROCK, sizeOf, unpainted } from "./setup.js";

/**
 * @typedef {import("./setup.js").Sketch} Sketch
 * @typedef {ReturnType<typeof cellsOf>[number]} Cell
 */

const WAY_IN = { sign: "open", look: "rock open", label: "Way in", hint: "opens or closes a cell for the first dig" };
const SIDES = { north: "Top", east: "Right", south: "Bottom", west: "Left" };
const KEYS = "Arrow keys move, Space paints, and A takes the offer.";

/**
 * @param {import("./work.js").Work} work
 * @param {import("./work.js").Picture} picture
 * @returns {import("./work.js").Step}
 */
export function mineStep(work, picture) {
  /** @type {Map<string, any>} */
  const brushes = brushesOf(work.facts).set(WAY_IN.sign, WAY_IN);
  brushes.set(DEALT, { ...brushes.get(DEALT), label: "not painted" });
  const [, ...offered] = [...brushes].slice(0, -1);
  offered.splice(3, 0, [WAY_IN.sign, WAY_IN]);
  const tileBrushes = new Map(offered);
  let brush = "Au";
  const tiles = palette(tileBrushes, brush, (/** @type {string} */ sign) => (brush = sign));
  /** It holds for one text. @type {{text: string, sign: string, cells: Cell[]} | null} */
  let offer = null;
  /** @type {ReturnType<typeof likeness>} */
  let looksSame;
  let opens = true;

  /** @type {(sketch: Sketch, amend: boolean) => void} */
  function paint(sketch, amend) {
    const before = cellsOf(work.now.sketch);
    const signs = new Map(before.map(({ name, sign }) => [name, sign]));
    const touched = cellsOf(sketch).filter(({ name, sign }) => signs.get(name) !== sign);
    if (brush === WAY_IN.sign) return setOpen(touched, amend);
    work.change({ sketch }, amend);
    // A cell that was painted otherwise is left alone, unless it is being corrected along with this one.
    const [last] = touched.slice(-1);
    const cells = cellsOf(sketch).filter(
      (cell) => [DEALT, signs.get(last.name)].includes(cell.sign) && looksSame(last, cell),
    );
    offer = { text: work.now.text, sign: brush, cells };
    show();
  }

  const openCells = () =>
    (work.now.open.every((each) => /^[A-Z]\d+$/.test(each)) ? work.now.open : work.known?.open_cells) ?? [];

  /** The first cell of a stroke decides whether it opens or closes. @type {(cells: Cell[], amend: boolean) => void} */
  function setOpen(cells, amend) {
    const [names, open] = [cells.map(({ name }) => name), openCells()];
    if (!amend) opens = !open.includes(names[0]);
    work.change({ open: [...open.filter((name) => !names.includes(name)), ...(opens ? names : [])] }, amend);
  }

  /** @type {(cells: Cell[], sign: string) => void} */
  function paintAll(cells, sign) {
    work.change({ sketch: cells.reduce((all, { row, column }) => painted(all, row, column, sign), work.now.sketch) });
    announce(`${counted(cells.length, "cell")} painted.`);
    mine.element.querySelector('[tabindex="0"]').focus({ preventScroll: true });
  }

  const surface = {
    get now() {
      return work.now;
    },
    paint,
    retract: () => work.draft.retract(),
  };
  const mine = board(surface, brushes, () => brush);
  const canvas = h("canvas", {});
  mine.element.prepend(canvas);
  const bar = h("div", { class: "row bar", role: "status" });
  mine.element.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key.toLowerCase() === "a" && !event.ctrlKey && !event.metaKey) bar.querySelector(".primary")?.click();
  });

  let drawn = "";
  function drawPicture() {
    const [corners, size] = [cornersOf(work.now), sizeOf(work.now)];
    if (drawn === String([corners, size])) return;
    drawn = String([corners, size]);
    const flat = straightened(picture.pixels, gridOf(corners, size), size);
    Object.assign(canvas, { width: flat.width, height: flat.height }).getContext("2d").putImageData(flat, 0, 0);
    looksSame = likeness(picture.pixels, gridOf(corners, size), flat);
  }

  let said = "";
  /** @param {Cell[]} alike */
  function drawBar(alike) {
    const [left, sign] = [unpainted(work.now.sketch), offer?.sign ?? ROCK];
    const state = JSON.stringify([alike, sign, left]);
    if (said === state) return;
    said = state;
    /** @type {(text: string, ...button: any[]) => void} */
    const say = (text, ...button) =>
      fill(bar, h("p", { class: "grow" }, text), button.length > 0 && h("button", ...button));
    const { label, picture } = tileBrushes.get(sign);
    if (alike.length) {
      const text = `${counted(alike.length, "more cell")} ${alike.length > 1 ? "look" : "looks"} the same.`;
      const onclick = () => paintAll(alike, sign);
      say(text, { class: "button primary", onclick }, faceOf({ picture }), `All ${label}`);
    } else if (left.length) {
      const onclick = () => paintAll(left, ROCK);
      say(`${counted(left.length, "cell")} to paint.`, { class: "button", onclick }, "The rest is rock");
    } else say("Every cell is painted. Compare each sign with the picture under it.");
  }

  const sides = h("div", { class: "sides" });
  const chosenSides = () =>
    Object.keys(SIDES).filter((side) => [side, "edge"].some((it) => work.now.open.includes(it)));
  const sideBoxes = Object.entries(SIDES).map(([side, label]) =>
    checkbox(label, false, (/** @type {boolean} */ isOn) => {
      const open = [...chosenSides().filter((other) => other !== side), ...(isOn ? [side] : [])];
      work.change({ open: open.length === sideBoxes.length ? ["edge"] : open });
    }),
  );
  fill(sides, sideBoxes);

  function show() {
    drawPicture();
    if (work.known) tiles.rename(work.known.rules.names);
    const errors = unpainted(work.now.sketch).length ? [] : (work.errors ?? []);
    mine.mark({ open: openCells(), errors, warnings: [] });
    const alike = offer?.text === work.now.text ? offer.cells : [];
    for (const cell of mine.element.querySelectorAll("[data-cell]")) {
      cell.toggleAttribute(
        "data-alike",
        alike.some(({ name }) => name === cell.dataset.cell),
      );
    }
    drawBar(alike);
    for (const [index, side] of Object.keys(SIDES).entries()) {
      sideBoxes[index].firstChild.checked = chosenSides().includes(side);
    }
  }

  return {
    stage: h("div", { class: "card night viewer" }, bar, mine.element),
    tools: [
      tiles.element,
      h("fieldset", { class: "field" }, h("legend", {}, "The sides from which digging may start"), sides),
      h("small", { id: "board-keys" }, KEYS),
    ],
    show,
  };
}
