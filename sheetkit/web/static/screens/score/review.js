// The coach's review of one sheet, or its hint.

import { api } from "../../lib/api.js";
import { fill, h, iconButton, notice, svg } from "../../lib/dom.js";
import { die } from "../dice/drawing.js";
import { button, heading } from "../table/shared.js";
import { mine, piece } from "./replay.js";

/** @typedef {{source: string, outcome: string, cells: object}} Step */
/** @typedef {{number: number, roll: number[] | null, before: string, steps: Step[], remark: string, marked: object[]}} Round */
/** @typedef {{columns: string[], rows: number, rock: string, things: unknown[]}} Ground */
/** @typedef {{title: string, message: string, diagrams: Record<string, Round>}} Advice */
/** @typedef {{headline: string, summary: string, findings: string[], notes: string[], advice: Advice[], mine: Ground, games: Record<string, Round[]>}} View */

const POLL_MS = 400;
const RECONNECT_MS = 1500;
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
const cards = ({ headline, summary, findings, notes, advice, mine: ground, games }) => [
  h(
    "header",
    { class: "card night stack tight" },
    h("h2", {}, headline),
    summary && h("p", { class: "quiet-text" }, summary),
  ),
  findings.map((finding) => notice("warn", finding)),
  notes.map((note) => notice("info", note)),
  advice.map(({ title, message, diagrams }) =>
    h(
      "section",
      { class: "card stack tight replay" },
      h("h2", {}, title),
      h("p", {}, message),
      h(
        "div",
        { class: "beside" },
        Object.entries(diagrams).map(([caption, round]) => figure(caption, round, ground)),
      ),
    ),
  ),
  Object.keys(games).length > 0 && sideBySide(games, ground),
];

/**
 * @param {string} caption
 * @param {Round} round
 * @param {Ground} ground
 */
function figure(caption, { steps, roll: faces, before, marked, remark }, ground) {
  const roll = faces && [die("blue", faces[0]), die("white", faces[1])];
  return h(
    "figure",
    { class: "stack tight" },
    h("figcaption", { class: "row" }, h("b", { class: "grow" }, caption), roll),
    mine(ground, [svg("path", { class: "before", d: before }), [...steps, ...marked].map(piece)]),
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

/**
 * @param {View["games"]} games
 * @param {Ground} ground
 */
function sideBySide(games, ground) {
  const [title, both] = [h("h2", { "aria-live": "polite" }), h("div", { class: "beside" })];
  const last = Object.values(games)[0].length;
  let shown = 1;
  /** @param {number} number */
  function show(number) {
    shown = Math.min(last, Math.max(1, number));
    title.textContent = `Round ${shown}`;
    fill(
      both,
      Object.entries(games).map(([caption, rounds]) => figure(caption, rounds[shown - 1], ground)),
    );
  }
  show(1);
  const turn = [
    iconButton("back", "Previous round", () => show(shown - 1)),
    title,
    iconButton("next", "Next round", () => show(shown + 1)),
  ];
  return h("section", { class: "card stack tight replay" }, h("div", { class: "row spread" }, turn), both);
}
