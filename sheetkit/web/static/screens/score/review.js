// The coach's review of one sheet, or its hint.

import { api } from "../../lib/api.js";
import { fill, h, iconButton, notice, svg } from "../../lib/dom.js";
import { die } from "../dice/drawing.js";
import { heading } from "../table/shared.js";
import { mine, piece } from "./replay.js";

/** @typedef {{source: string, outcome: string, cells: object}} Step */
/** @typedef {{number: number, roll: number[] | null, before: string, steps: Step[]}} Round */
/** @typedef {{columns: string[], rows: number, rock: string, things: unknown[], rounds: Round[]}} Replay */
/** @typedef {{title: string, message: string, diagrams: Record<string, Round>}} Advice */
/** @typedef {{headline: string, summary: string, findings: string[], notes: string[], advice: Advice[], played: Replay, best: Replay | null}} View */

const POLL_MS = 400;

/**
 * @param {HTMLElement} root
 * @param {string} address The sheet's.
 * @param {string} back
 */
export function reviewScreen(root, address, back) {
  const bar = h("progress", { "aria-label": "The coach's progress" });
  const body = h(
    "div",
    { class: "stack" },
    h("div", { class: "card stack" }, h("p", {}, "The coach is playing your sheet…"), bar),
  );
  root.append(h("div", { class: "stack narrow review" }, heading("Coach", back, "Back to the sheet"), body));
  let timer = 0;
  async function ask() {
    try {
      const { done, searches, review, view } = await api(`${address}/review`, { method: "POST", patient: true });
      if (review) return fill(body, cards(view));
      if (done) Object.assign(bar, { max: searches, value: done });
      if (timer >= 0) timer = window.setTimeout(ask, POLL_MS);
    } catch (error) {
      fill(body, notice("bad", /** @type {Error} */ (error).message));
    }
  }
  ask();
  return () => {
    clearTimeout(timer);
    timer = -1;
  };
}

/** @param {View} view */
const cards = ({ headline, summary, findings, notes, advice, played, best }) => [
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
        Object.entries(diagrams).map(([caption, round]) => figure(caption, round, played)),
      ),
    ),
  ),
  best && sideBySide(played, best),
];

/**
 * @param {string} caption
 * @param {Round | undefined} round
 * @param {Replay} replay
 */
function figure(caption, round, replay) {
  const steps = round?.steps ?? [];
  const roll = round?.roll && [die("blue", round.roll[0]), die("white", round.roll[1])];
  return h(
    "figure",
    { class: "stack tight" },
    h("figcaption", { class: "row" }, h("b", { class: "grow" }, caption), roll),
    round ? mine(replay, [svg("path", { class: "before", d: round.before }), steps.map(piece)]) : "No dig.",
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
 * @param {Replay} played
 * @param {Replay} best
 */
function sideBySide(played, best) {
  const [title, both] = [h("h2", { "aria-live": "polite" }), h("div", { class: "beside" })];
  const last = best.rounds.at(-1)?.number ?? 1;
  let shown = 1;
  /** @param {number} number */
  function show(number) {
    shown = Math.min(last, Math.max(1, number));
    title.textContent = `Round ${shown}`;
    const games = Object.entries({ Yours: played, "Best found": best });
    fill(
      both,
      games.map(([caption, game]) =>
        figure(
          caption,
          game.rounds.find((round) => round.number === shown),
          game,
        ),
      ),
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
