// The mine as a grid, painted with a mouse, a finger or the keyboard.

import { announce, fill, h } from "../../lib/dom.js";
import { faceOf } from "./brushes.js";
import { cellName, columnName, painted, widthOf } from "./sketch.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const clamp = (value, count) => Math.max(0, Math.min(count - 1, value));
const range = (length) => Array.from({ length }, (_, index) => index);

/** `brush()` gives the sign to paint with. */
export function board(draft, brushes, brush) {
  const grid = h("div", { class: "grid", role: "grid", "aria-label": "The mine", "aria-describedby": "board-keys" });
  const letters = h("div", { class: "letters", "aria-hidden": "true" });
  const numbers = h("div", { class: "numbers", "aria-hidden": "true" });
  const element = h("div", { class: "board" }, letters, numbers, grid);
  let cells = [];
  let cursor = [0, 0];
  let marks = { open: new Set(), flagged: new Map() };
  let stroke = null;

  function build(width, height) {
    const hadFocus = grid.contains(document.activeElement);
    cells = range(height).map((row) =>
      range(width).map((column) => h("div", { role: "gridcell", tabindex: -1, "data-cell": cellName(row, column) })),
    );
    fill(
      grid,
      cells.map((row) => h("div", { role: "row" }, row)),
    );
    fill(
      letters,
      range(width).map((column) => h("span", {}, columnName(column))),
    );
    fill(
      numbers,
      range(height).map((row) => h("span", {}, row + 1)),
    );
    element.style.setProperty("--columns", width);
    element.style.setProperty("--rows", height);
    moveCursor(cursor, hadFocus);
  }

  function show() {
    const { sketch } = draft.now;
    // Typed text has no sketch until it is checked, and the old one stays on view meanwhile.
    grid.setAttribute("aria-disabled", !sketch);
    if (!sketch) return;
    const [width, height] = [widthOf(sketch), sketch.rows.length];
    if (cells.length !== height || cells[0].length !== width) build(width, height);
    cells.forEach((line, row) => line.forEach((cell, column) => showCell(cell, sketch.rows[row].cells[column])));
  }

  function showCell(cell, content) {
    const name = cell.dataset.cell;
    const known = brushes.get(content?.sign);
    const flag = known ? marks.flagged.get(name) : "error";
    const open = marks.open.has(name) && known && !["outside", "boulder"].includes(known.look);
    const what = known?.label ?? (content ? `"${content.typed}", not an element` : "missing");
    const label = [`${name} ${what}`, open && "open", flag && `has ${flag === "error" ? "an" : "a"} ${flag}`]
      .filter(Boolean)
      .join(", ");
    if (cell.getAttribute("aria-label") === label) return;
    cell.setAttribute("aria-label", label);
    cell.className = ["swatch", known?.look ?? "unknown", open && "open", flag].filter(Boolean).join(" ");
    fill(cell, known ? faceOf(known) : content?.typed.slice(0, 2));
  }

  function moveCursor([row, column], focus) {
    cells[cursor[0]]?.[cursor[1]]?.setAttribute("tabindex", -1);
    cursor = [clamp(row, cells.length), clamp(column, cells[0].length)];
    const cell = cells[cursor[0]][cursor[1]];
    cell.setAttribute("tabindex", 0);
    if (focus) cell.focus({ preventScroll: stroke !== null });
  }

  /** Says whether anything changed. */
  function paint(places, amend = false) {
    const old = draft.now.sketch;
    const inside = places.filter(([row, column]) => cells[row]?.[column]);
    const sketch = old && inside.reduce((sketch, [row, column]) => painted(sketch, row, column, brush()), old);
    if (sketch !== old) draft.paint(sketch, amend);
    return sketch !== old;
  }

  /** In cells, with fractions. */
  function pointOf(event) {
    const box = grid.getBoundingClientRect();
    return [
      ((event.clientY - box.top) / box.height) * cells.length,
      ((event.clientX - box.left) / box.width) * cells[0].length,
    ];
  }

  // A quick hand skips cells between two events, so the line between them is painted.
  function extend(to) {
    const from = stroke.point;
    const steps = Math.max(1, Math.ceil(Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]))));
    const places = range(steps).map((step) =>
      from.map((start, axis) => Math.floor(start + ((to[axis] - start) * (step + 1)) / steps)),
    );
    stroke.changed = paint(places, stroke.changed) || stroke.changed;
    stroke.point = to;
  }

  // A second finger means a pinch, and what the first one touched was not meant.
  function abandon() {
    if (stroke?.changed) draft.retract();
    stroke = null;
  }

  grid.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return abandon();
    if (event.button !== 0 || !cells.length) return;
    grid.setPointerCapture(event.pointerId);
    stroke = { point: pointOf(event), changed: false };
    moveCursor(stroke.point.map(Math.floor), true);
    extend(stroke.point);
  });
  grid.addEventListener("pointermove", (event) => stroke && extend(pointOf(event)));
  grid.addEventListener("pointerup", () => {
    if (stroke) moveCursor(stroke.point.map(Math.floor), true);
    stroke = null;
  });
  grid.addEventListener("pointercancel", abandon);
  // Chrome takes a quick stroke for a fling, even where nothing scrolls, and swallows the next tap to stop it.
  const noFling = (event) => event.touches.length === 1 && event.cancelable && event.preventDefault();
  grid.addEventListener("touchmove", noFling, { passive: false });

  function paintAt(places) {
    if (paint(places)) announce(`${cellName(...cursor)} ${brushes.get(brush()).label}`);
  }

  // A screen reader presses a cell with a click alone. After a stroke the cell is painted already.
  grid.addEventListener("click", (event) => {
    const row = cells.findIndex((line) => line.includes(event.target));
    if (row < 0 || event.detail > 0) return;
    moveCursor([row, cells[row].indexOf(event.target)], true);
    paintAt([cursor]);
  });
  grid.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const from = cursor;
    const step = { ...ARROWS, Home: [0, -Infinity], End: [0, Infinity] }[event.key];
    if (step) moveCursor([from[0] + step[0], from[1] + step[1]], true);
    else if (event.key === " " || event.key === "Enter") paintAt([cursor]);
    else return;
    if (event.shiftKey && event.key in ARROWS) paintAt([from, cursor]);
    event.preventDefault();
  });

  return {
    element,
    show,
    mark({ open, errors, warnings }) {
      const flags = (remarks, flag) => remarks.flatMap((remark) => remark.cells.map((name) => [name, flag]));
      marks = { open: new Set(open), flagged: new Map([...flags(warnings, "warning"), ...flags(errors, "error")]) };
      show();
    },
    /** Brings these cells into view, and makes them pulse. */
    point(names) {
      const found = cells.flat().filter((cell) => names.includes(cell.dataset.cell));
      if (!found.length) return;
      const index = cells.flat().indexOf(found[0]);
      moveCursor([Math.floor(index / cells[0].length), index % cells[0].length], true);
      element.scrollIntoView({ block: "nearest" });
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      for (const cell of found) cell.animate({ scale: [1, 0.7, 1] }, { duration: 450, iterations: 2 });
    },
  };
}
