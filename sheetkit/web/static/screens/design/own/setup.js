// What the steps set up, and how it is written into the draft's text. All else in that text stays as typed.

import { cellName, columnName, DEALT, OUTSIDE, textOf, widthOf } from "../sketch.js";

/**
 * Places are percentages of the picture.
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Box
 * @typedef {{picture?: string, page?: number, corners?: Point[], fields?: Record<string, Box>}} Blank
 * @typedef {{before: string, after: string, new_lead: string, rows: {cells: {sign: string | null}[]}[]}} Sketch
 * @typedef {"row" | "column" | "boulder"} Kind
 *
 * @typedef {object} Setup
 * @property {string} text The text that it describes.
 * @property {Sketch} sketch With a word such as GAP_open where each of the rest goes.
 * @property {Blank} blank
 * @property {Record<Kind, Record<string, string[] | "none">>} bonuses By the row's number, the column's letter or the cell.
 * @property {string[]} open
 * @property {Record<string, Record<number, string[][]>> | null} faces Each one's options, as their pieces. Null if they stay as typed.
 */

export const BOULDER = "##";
export const ROCK = "..";
export const FACES = ["blue", "white"].flatMap((colour) => [1, 2, 3, 4, 5, 6].map((number) => ({ colour, number })));
/** @type {Point[]} */
const FIRST_CORNERS = [
  [20, 20],
  [80, 20],
  [80, 70],
  [20, 70],
];

/** `Array.with` is too new for some phones. @type {<Item>(items: Item[], index: number, item: Item) => Item[]} */
export const replaced = (items, index, item) => items.map((old, at) => (at === index ? item : old));

/** @type {(value: unknown, length: number) => boolean} */
const isNumbers = (value, length) => Array.isArray(value) && value.length === length && value.every(Number.isFinite);

/** What was typed may be anything. @param {Setup} setup */
export const cornersOf = ({ blank: { corners } }) =>
  Array.isArray(corners) && corners.length === 4 && corners.every((each) => isNumbers(each, 2))
    ? corners
    : FIRST_CORNERS;

/** @param {Setup} setup */
export const fieldsOf = ({ blank }) =>
  Object.fromEntries(Object.entries(blank.fields ?? {}).filter(([, box]) => isNumbers(box, 4)));

/** Columns, then rows. @type {(setup: Setup) => [number, number]} */
export const sizeOf = ({ sketch }) => [widthOf(sketch), sketch.rows.length];

/** In reading order. @param {Sketch} sketch */
export const cellsOf = (sketch) =>
  sketch.rows.flatMap(({ cells }, row) =>
    cells.map(({ sign }, column) => ({ row, column, sign, name: cellName(row, column) })),
  );

/** @param {Sketch} sketch */
export const unpainted = (sketch) => cellsOf(sketch).filter(({ sign }) => sign === DEALT);

/** @param {Sketch} sketch */
export const diggable = (sketch) => cellsOf(sketch).filter(({ sign }) => sign !== OUTSIDE && sign !== BOULDER);

/** @type {(setup: Setup, kind: Kind, key: string) => string[]} */
export const paidBy = ({ bonuses }, kind, key) => (Array.isArray(bonuses[kind][key]) ? bonuses[kind][key] : []);

/**
 * All that can pay a bonus, each with the block of cells that it is: column, row, width and height.
 * @param {Setup} setup
 * @returns {{kind: Kind, key: string, block: Box}[]}
 */
export function payersOf(setup) {
  const [[width, height], cells] = [sizeOf(setup), diggable(setup.sketch)];
  /** @param {"row" | "column"} axis */
  const lines = (axis) => [...new Set(cells.map((cell) => cell[axis]))].sort((a, b) => a - b);
  /** @type {(kind: Kind, key: string, block: Box) => {kind: Kind, key: string, block: Box}} */
  const payer = (kind, key, block) => ({ kind, key, block });
  return [
    ...lines("row").map((row) => payer("row", String(row + 1), [0, row, width, 1])),
    ...lines("column").map((column) => payer("column", columnName(column), [column, 0, 1, height])),
    ...cellsOf(setup.sketch)
      .filter(({ sign }) => sign === BOULDER)
      .map(({ name, row, column }) => payer("boulder", name, [column, row, 1, 1])),
  ];
}

/**
 * The same set-up, with its text. A bonus or an open cell that was painted over is kept, but not written.
 * @param {Setup} setup
 * @returns {Setup}
 */
export function written(setup) {
  const { sketch, blank } = setup;
  /** @type {Record<string, Record<string, unknown>>} */
  const paid = { row: {}, column: {}, boulder: {} };
  for (const { kind, key } of payersOf(setup)) {
    if (paidBy(setup, kind, key).length) paid[kind][key] = paidBy(setup, kind, key);
  }
  for (const pins of Object.values(paid)) pins.others = 0;
  const names = new Set(diggable(sketch).map(({ name }) => name));
  const open = setup.open.filter((each) => !/^[A-Z]\d+$/.test(each) || names.has(each));
  /** @type {Record<string, unknown>} */
  const values = {
    open,
    bonuses: paid,
    roll_sheet: rollSheetOf(setup),
    blank: blank.picture ? { ...blank, corners: cornersOf(setup) } : null,
  };
  const isJson = !sketch.new_lead.startsWith("\n");
  const text = textOf(sketch).replace(
    / GAP_(open|bonuses|roll_sheet|blank)\b/g,
    (/** @type {string[]} */ ...[, key]) =>
      isJson ? ` ${JSON.stringify(values[key])}` : asYaml(values[key], sketch.new_lead),
  );
  return { ...setup, text };
}

/** Null until every face is drawn, as the rest would be those of sheetkit's own. @param {Setup} setup */
function rollSheetOf({ faces }) {
  /** @type {Record<string, Record<number, string>>} */
  const dice = { blue: {}, white: {} };
  for (const { colour, number } of FACES) {
    const options = (faces?.[colour]?.[number] ?? []).filter((pieces) => pieces.length);
    if (!options.length) return null;
    dice[colour][number] = options.map((pieces) => pieces.join(" + ")).join(" or ");
  }
  return dice;
}

/** What follows a key's colon. Each inner key starts with `lead`. @type {(value: unknown, lead: string) => string} */
function asYaml(value, lead) {
  if (value === null || value === undefined) return "";
  if (typeof value !== "object" || Array.isArray(value)) return ` ${inLine(value)}`;
  const lines = Object.entries(value).map(([key, inner]) => [`${lead}${inLine(key)}:`, asYaml(inner, `${lead}  `)]);
  return lines.flatMap((line) => (line[1] ? line : [])).join("");
}

/** @type {(value: unknown) => string} */
function inLine(value) {
  if (Array.isArray(value)) return `[${value.map(inLine).join(", ")}]`;
  return typeof value === "string" && /^\w[\w.-]*$/.test(value) ? value : JSON.stringify(value);
}
