// What is still wrong, a test photo with what is read on it, and the ways to use the finished sheet.

import { api } from "../../../lib/api.js";
import { photoButton } from "../../../lib/camera.js";
import { fill, h, notice, toast } from "../../../lib/dom.js";
import { icon } from "../../../lib/icons.js";
import { part } from "../../../lib/live.js";
import { capitalised } from "../../../lib/rules.js";
import { base64 } from "../../../lib/uploads.js";
import { counted } from "../../../lib/words.js";
import { paperCard } from "../../score/paper.js";
import { playOn } from "../../table/own_sheet.js";
import { badge, badges, button, link, spinner } from "../../table/shared.js";
import { save } from "../files.js";

/** @typedef {{field: string, message: string, has_no_field: boolean}} Doubt */

/** It is read again after a change to the set-up, but never stored. @type {File | null} */
let photo = null;

/**
 * @param {import("./work.js").Work} work
 * @returns {import("./work.js").Step}
 */
export function trialStep(work) {
  const outcome = h("div", { class: "stack tight", role: "status" });
  const paper = paperCard(() => {});
  const take = (/** @type {File[]} */ [file]) => {
    photo = file;
    read();
  };
  const cameras = [
    photoButton("camera", "Take a test photo", take, { kind: "primary" }),
    photoButton("photos", "Choose a photo", take, { multiple: true }),
  ];
  const invitation = [icon("camera"), h("p", {}, "Photograph a sheet that has been played on.")];
  const card = h("div", { class: "card night stack result trial" }, outcome, h("div", { class: "buttons" }, cameras));
  let readWith = "";

  async function read() {
    const [file, { text }] = [photo, work.layout];
    readWith = text;
    paper.element.hidden = true;
    if (!file) return fill(outcome, h("div", { class: "prompt" }, invitation));
    fill(outcome, h("p", { class: "prompt" }, spinner(), "Reading…"));
    try {
      const json = { ...work.layout, photo: await base64(file) };
      const trial = await api("/api/design/trial", { json, patient: true });
      if (file !== photo || text !== readWith) return;
      fill(outcome, summary(trial));
      paper.update(trial, false);
    } catch (error) {
      if (file === photo) fill(outcome, notice("bad", capitalised(/** @type {Error} */ (error).message)));
    }
  }

  const ways = [
    button("trophy", "Play on it at the table", () => playOn("current", work.layout).then(toTable), "primary"),
    button("download", "Download, with its picture", () =>
      save(work.draft).catch((error) => toast(error.message, "bad")),
    ),
  ];
  const state = part({ class: "stack tight", role: "status" }, (/** @type {boolean | null} */ isReady) =>
    isReady === null
      ? h("p", { class: "row" }, spinner(), "Checking…")
      : isReady && notice("good", "The sheet is set up."),
  );
  read();
  return {
    stage: h("div", { class: "stack tight" }, card, paper.element),
    tools: [
      state,
      ways,
      h("small", {}, "Its rounds, points, tracks and bonus digs are the standard ones, unless you change them."),
      link("#/design", "pencil", "Rules and YAML"),
    ],
    show() {
      state.update(work.errors && !work.errors.length);
      for (const each of [...ways, ...cameras]) each.disabled = work.errors?.length !== 0;
      if (work.errors?.length === 0 && readWith !== work.layout.text) read();
    },
  };
}

/** @param {boolean} isSet */
function toTable(isSet) {
  if (isSet) location.hash = "#/table";
}

/** @param {{total: number, paper: {fields: {name: string, label: string}[]}, verdict: string, doubts: Doubt[], findings: {message: string}[]}} trial */
function summary({ total, paper, verdict, doubts, findings }) {
  const asked = paper.fields.filter(({ name }) => doubts.some((doubt) => doubt.has_no_field && doubt.field === name));
  /** @type {(remarks: {message: string}[], tone: string, sign: string) => HTMLElement[]} */
  const listed = (remarks, tone, sign) =>
    remarks.map(({ message }, index) => notice(tone, h("b", {}, `${sign}${index + 1} `), message));
  return [
    h(
      "div",
      { class: "summary" },
      h(
        "div",
        { class: "grow stack tight" },
        h("h3", {}, "The test photo"),
        h(
          "div",
          { class: "badges" },
          badges({ game: "galactic", verdict }),
          doubts.length > 0 && badge("warn", "question", `${counted(doubts.length, "question")} for the player`),
        ),
      ),
      h("p", { class: "total" }, h("b", { class: "display" }, total), " ", h("small", {}, "points")),
    ),
    listed(findings, "bad", "!"),
    findings.length > 0 && h("small", {}, "If the game was played right, check the mine, the bonuses and the rules."),
    listed(doubts, "warn", "?").filter((_, index) => !doubts[index].has_no_field),
    asked.length > 0 && notice("info", `Asked, as no box is marked: ${asked.map(({ label }) => label).join(", ")}.`),
  ];
}
