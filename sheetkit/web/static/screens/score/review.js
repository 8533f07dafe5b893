// The coach's review of one sheet, or its hint.

import { api } from "../../lib/api.js";
import { fill, h, iconButton, notice, svg } from "../../lib/dom.js";
import { die } from "../dice/drawing.js";
import { button, heading } from "../table/shared.js";
import { mine, piece } from "./replay.js";

/** @typedef {{source: string, outcome: string, cells: object}} Step */
/** @typedef {{number: number, roll: number[] | null, before: string, steps: Step[], remark: string, marked: object[]}} Round */
/** @typedef {{columns: string[], rows: number, rock: string, things: unknown[]}} Ground */
/** @typedef {{title: string, message: string, diagrams: Record<string, Round>, ringed: number[][]}} Advice */
/**
 * @typedef {object} View
 * @property {string} headline
 * @property {string} summary
 * @property {string | null} rank
 * @property {Record<string, string>} ranks
 * @property {string[]} findings
 * @property {string[]} notes
 * @property {Advice[]} advice
 * @property {Ground} mine
 * @property {[element: string, x: number, y: number, size: number][]} bonuses
 * @property {Record<string, string>} legend
 * @property {string} bonus_places
 * @property {Record<string, Round[]>} games
 */

const POLL_MS = 400;
const RECONNECT_MS = 1500;
// In cells, beside and under the mine.
const ROOM_FOR_BONUSES = 1.5;
const SQUARES = ["before", "blue", "bonus", "explosion"];
const WAITING = "The coach is playing your sheet…";

/**
 * @param {HTMLElement} root
 * @param {string} address The sheet's.
 * @param {string} back
 */
export function reviewScreen(root, address, back) {
  const bar = h("progress", { "aria-label": "The coach's progress" });
  const status = h("p", { role: "status" }, WAITING);
  const waiting = h("div", { class: "card stack" }, status, bar);
  const body = h("div", { class: "stack" }, waiting);
  root.append(h("div", { class: "stack narrow review" }, heading("Coach", back, "Back to the sheet"), body));
  let timer = 0;
  /** @param {string} text @param {number} delay */
  function askLater(text, delay) {
    if (status.textContent !== text) status.textContent = text;
    if (timer >= 0) timer = window.setTimeout(ask, delay);
  }
  async function ask() {
    try {
      const { done, searches, review, view } = await api(`${address}/review`, { method: "POST", patient: true });
      if (review) return fill(body, cards(view));
      if (done) Object.assign(bar, { max: searches, value: done });
      askLater(WAITING, POLL_MS);
    } catch (caught) {
      const error = /** @type {Error & {status?: number}} */ (caught);
      if (error.status === 0) return askLater("No connection. Trying again…", RECONNECT_MS);
      const again = () => {
        fill(body, waiting);
        askLater(WAITING, 0);
      };
      fill(body, notice("bad", error.message), button("refresh", "Try again", again));
    }
  }
  ask();
  return () => {
    clearTimeout(timer);
    timer = -1;
  };
}

/** @param {View} view */
const cards = (view) => [
  h(
    "header",
    { class: "card night stack tight" },
    h("h2", {}, view.headline),
    view.rank && ranks(view),
    view.summary && h("p", { class: "quiet-text" }, view.summary),
  ),
  view.findings.map((finding) => notice("warn", finding)),
  view.notes.map((note) => notice("info", note)),
  view.advice.map(({ title, message, diagrams, ringed }, index) =>
    h(
      "section",
      { class: "card stack tight replay" },
      h("h2", {}, title),
      message && h("p", {}, message),
      h(
        "div",
        { class: "beside" },
        Object.entries(diagrams).map(([caption, round]) => figure(caption, round, view, ringed)),
      ),
      index === 0 && legend(view),
    ),
  ),
  Object.keys(view.games).length > 0 && sideBySide(view),
];

/** @param {View} view */
const ranks = ({ rank, ranks }) =>
  h(
    "ol",
    { class: "ranks" },
    Object.entries(ranks).map(([name, start]) =>
      h("li", { "aria-current": String(name === rank) }, h("b", {}, name), start),
    ),
  );

/**
 * Scaled, as Chromium draws no SVG picture that is under half a unit wide.
 * @param {View["bonuses"][number]} place
 */
const icon = ([element, x, y, size]) =>
  svg("image", {
    href: `/api/art/elements/${element}.svg`,
    width: 1,
    height: 1,
    transform: `translate(${x} ${y}) scale(${size})`,
  });

/** @param {number[]} cell */
const ring = ([row, column]) => svg("circle", { class: "ring", cx: column + 0.5, cy: row + 0.5, r: 0.46 });

/** @param {View} view */
function legend({ legend: labels, bonus_places: places }) {
  const square = "M0 0h1v1h-1z";
  /** @param {string} key */
  function sample(key) {
    if (key === "ring") return ring([0, 0]);
    if (key === "before") return svg("path", { class: key, d: square });
    return SQUARES.includes(key)
      ? piece({ kind: key, cells: {}, squares: square, outline: square })
      : icon([key, 0, 0, 1]);
  }
  return h(
    "ul",
    { class: "key", "aria-label": "What the pictures show" },
    Object.entries(labels).map(([key, label]) =>
      h("li", {}, svg("svg", { viewBox: "-.1 -.1 1.2 1.2", "aria-hidden": "true" }, sample(key)), label),
    ),
    h("li", {}, places),
  );
}

/**
 * @param {string} caption
 * @param {Round} round
 * @param {View} view
 * @param {number[][]} ringed
 */
function figure(caption, { steps, roll: faces, before, marked, remark }, { mine: ground, bonuses }, ringed = []) {
  const dug = [svg("path", { class: "before", d: before }), [...steps, ...marked].map(piece)];
  const picture = mine(ground, [dug, bonuses.map(icon), ringed.map(ring)]);
  const [x, y, width, height] = picture.getAttribute("viewBox").split(" ").map(Number);
  picture.setAttribute("viewBox", `${x} ${y} ${width + ROOM_FOR_BONUSES} ${height + ROOM_FOR_BONUSES}`);
  const roll = faces && [die("blue", faces[0]), die("white", faces[1])];
  return h(
    "figure",
    { class: "stack tight" },
    h("figcaption", { class: "row" }, h("b", { class: "grow" }, caption), roll),
    picture,
    remark && h("small", {}, remark),
    h(
      "ul",
      { class: "steps" },
      steps.map((step) =>
        h("li", {}, h("b", {}, step.source), " ", Object.keys(step.cells).join(" "), h("small", {}, step.outcome)),
      ),
    ),
  );
}

/** @param {View} view */
function sideBySide(view) {
  const { games } = view;
  const [title, both] = [h("h2", { "aria-live": "polite" }), h("div", { class: "beside" })];
  const last = Object.values(games)[0].length;
  let shown = 1;
  /** @param {number} number */
  function show(number) {
    shown = Math.min(last, Math.max(1, number));
    title.textContent = `Round ${shown}`;
    fill(
      both,
      Object.entries(games).map(([caption, rounds]) => figure(caption, rounds[shown - 1], view)),
    );
  }
  show(1);
  const turn = [
    iconButton("back", "Previous round", () => show(shown - 1)),
    title,
    iconButton("next", "Next round", () => show(shown + 1)),
  ];
  return h(
    "section",
    { class: "card stack tight replay" },
    h("div", { class: "row spread" }, turn),
    both,
    legend(view),
  );
}
