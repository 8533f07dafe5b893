// What the Score, Table and dice screens all show: a player's row, its badges, and a few kinds of button.

import { api } from "../../lib/api.js";
import { field } from "../../lib/controls.js";
import { dialog, h, toast } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { capitalised } from "../../lib/rules.js";

export const GAME_TITLES = { galactic: "Gem Getter Galactic", gempacked: "GemPacked Cards" };
const VERDICTS = {
  legal: ["good", "check", "Legal"],
  illegal: ["bad", "error", "Illegal"],
  unproven: ["info", "info", "Unproven"],
};
const MAX_NAME_LENGTH = 200;

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const badge = (tone, name, text) => h("span", { class: `badge ${tone}` }, icon(name), text);
export const spinner = () => h("span", { class: "spinner", "aria-hidden": "true" });

export const link = (href, name, text, kind = "") =>
  h("a", { class: `button ${kind}`, href, "data-key": text }, icon(name), text);

export const button = (name, text, onclick, kind = "") =>
  h("button", { type: "button", class: `button ${kind}`, onclick, "data-key": name }, icon(name), text);

export function heading(title, backTo, backLabel) {
  const back = h("a", { class: "button square quiet", href: backTo, "aria-label": backLabel }, icon("back"));
  return h("div", { class: "row titled" }, back, h("h1", { class: "grow" }, title));
}

/** Gives the answer, or says what went wrong and gives undefined. */
export async function tried(path, method, json) {
  try {
    return await api(path, { method, json, patient: true });
  } catch (error) {
    if (error.name !== "ApiError") throw error;
    toast(error.message, "bad");
  }
}

export const nameInput = (value = "") =>
  h("input", { type: "text", value, maxlength: MAX_NAME_LENGTH, autocomplete: "off", enterkeyhint: "done" });

/** Asks for one line of text. Gives undefined if the question is dismissed. */
export function askFor(title, label, input, verb, ...more) {
  input.autofocus = true;
  return dialog(title, (close) => {
    const submit = (event) => {
      event.preventDefault();
      close(input.value);
    };
    const save = h("button", { class: "button primary" }, verb);
    return h("form", { class: "stack", onsubmit: submit }, field(label, input), more, save);
  });
}

export function badges(row) {
  // Cards have no referee, and a tally is never proved.
  const refereed = row.game === "galactic" && !(row.typed && row.verdict === "unproven");
  return [
    row.status === null && h("span", { class: "badge" }, spinner(), "Checking"),
    row.status === "unreadable" && badge("bad", "error", "Not scored"),
    row.waits && badge("warn", "clock", "Waiting for the host"),
    row.verdict && refereed && !row.waits && badge(...VERDICTS[row.verdict]),
    row.medal && badge("good", "trophy", `${capitalised(row.medal)} medal`),
    row.accepted && badge("good", "check", "Accepted by the host"),
    row.doubts > 0 && badge("warn", "question", counted(row.doubts, "doubt")),
    row.findings > 0 && badge("bad", "warning", counted(row.findings, "finding")),
    row.hinted && badge("plain", "info", "Had a hint"),
    row.typed && badge("plain", "pencil", "Entered by hand"),
    row.corrected && badge("plain", "pencil", "Corrected by hand"),
    row.overruled && badge("warn", "undo", "Changed after the host's correction"),
  ];
}

/** `rows` are all of the table's, among which a tie shows. */
export function playerRow(row, rows, tableId, { showMine = false } = {}) {
  const shared = row.rank && rows.some((other) => other !== row && other.game === row.game && other.rank === row.rank);
  const place = row.rank ? `${shared ? "Shared rank" : "Rank"} ${row.rank}` : "Not ranked";
  return h(
    "li",
    {},
    h(
      "a",
      { class: `player${row.rank === 1 ? " first" : ""}`, href: `#/score/${tableId}/${row.id}`, "data-key": row.id },
      h(
        "span",
        { class: "medal display", role: "img", "aria-label": place },
        shared && h("small", {}, "="),
        row.rank ?? "–",
      ),
      h(
        "span",
        { class: "who" },
        h(
          "span",
          { class: "name" },
          h("b", {}, row.label),
          showMine && row.mine && h("small", {}, "yours"),
          row.name_picture && h("img", { src: row.name_picture, alt: "Its name box", loading: "lazy" }),
        ),
        row.rounds.length > 0 && h("small", {}, `${counted(row.rounds.length, "round")}: ${row.rounds.join(" + ")}`),
        h("span", { class: "badges" }, badges(row)),
      ),
      h(
        "span",
        { class: "points display" },
        row.total,
        row.total !== null && h("span", { class: "visually-hidden" }, " points"),
      ),
    ),
  );
}
