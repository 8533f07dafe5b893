// The table's dice: rolled here or logged from real ones, with the patterns that they offer.

import { me } from "../lib/api.js";
import { announce, confirmed, h, iconButton, loadStyle } from "../lib/dom.js";
import { follow, part } from "../lib/live.js";
import { die, patterns, squaresAcross, squaresDown } from "./dice/drawing.js";
import { askForRoll, rollDice } from "./dice/rolling.js";
import { offerRollSheet, rollSheetCard } from "./dice/roll_sheet.js";
import { outbox } from "./score/outbox.js";
import { button, heading, tried } from "./table/shared.js";

const ROUNDS = 9;
const COLOURS = ["blue", "white"];

export default async function (root, params) {
  const [visitor] = await Promise.all([me(), ...["table", "score", "dice"].map(loadStyle)]);
  const isHost = visitor.role === "host";
  // `picked` is an earlier round that is being looked at.
  let [table, picked, saving] = [null, null, false];

  async function save(json) {
    // A round that is on its way must not be rolled a second time.
    if (saving) return;
    saving = true;
    const state = await tried(`/api/tables/${table.id}`, "PATCH", json);
    saving = false;
    if (state) live.show(state);
  }
  function setRoll(index, roll) {
    const rolls = Array.from({ length: Math.max(index + 1, table.rolls.length) }, (_, n) =>
      n === index ? roll : (table.rolls[n] ?? null),
    );
    while (rolls.at(-1) === null) rolls.pop();
    return save({ rolls });
  }
  async function logRoll(index) {
    const roll = await askForRoll(index + 1, table.rolls[index]);
    if (roll !== undefined) setRoll(index, roll);
  }
  function look(index) {
    picked = index === table.rolls.length - 1 ? null : index;
    draw();
  }
  async function clear() {
    if (await confirmed("Clear the dice?", "The sheets are then judged by their own logs.", "Clear"))
      save({ rolls: [] });
  }
  // A double click rolls one round, not two.
  const hostButtons = (played) => [
    played < ROUNDS &&
      button(
        "dice",
        `Roll round ${played + 1}`,
        (event) => event.detail < 2 && setRoll(played, rollDice()),
        "primary big",
      ),
    played < ROUNDS && button("pencil", "Log real dice", () => logRoll(played)),
  ];
  const logButtons = (index, played) =>
    played > 0 && [
      button("pencil", `Change round ${index + 1}`, () => logRoll(index)),
      button("refresh", "Swap blue and white", () =>
        save({ rolls: table.rolls.map((roll) => roll && [roll[1], roll[0]]) }),
      ),
      button("trash", "Clear the dice", clear, "danger"),
    ];

  const title = h("h2", { class: "display grow" });
  const offer = part({ class: "offers" }, offers);
  const controls = part({ class: "controls" }, (played) => isHost && hostButtons(played));
  const log = part(
    { class: "rounds", "aria-label": "The dice so far" },
    (rolls, index) => roundButtons(rolls, index, (n) => (isHost && !rolls[n] ? logRoll(n) : look(n))),
    "ol",
  );
  const changes = part({ class: "buttons" }, (index, played) => isHost && logButtons(index, played));
  const rollSheet = part(
    { class: "card stack" },
    (choices, id) => rollSheetCard(choices, id, isHost && save),
    "section",
  );
  function draw() {
    const { rolls, roll_sheets: choices } = table;
    const index = picked ?? rolls.length - 1;
    title.textContent = index < 0 ? "Ready to dig" : `Round ${index + 1} of ${ROUNDS}`;
    offer.update(rolls[index], choices[0]?.faces, index, isHost);
    controls.update(rolls.length);
    log.update(rolls, index);
    changes.update(index, rolls.length);
    rollSheet.update(choices, table.id);
  }
  const live = await follow("/api/tables/current", (state) => {
    if (table && state.rolls.length !== table.rolls.length) {
      picked = null;
      const [blue, white] = state.rolls.at(-1) ?? [];
      if (blue) announce(`Round ${state.rolls.length}: blue ${blue}, white ${white}.`);
    }
    table = state;
    draw();
  });
  const parcels = outbox(() => void live.refresh());
  const enlarge = iconButton("expand", "Full screen", () => project(!stage.classList.contains("projected")), "quiet");
  const stage = h(
    "section",
    { class: "card night stage" },
    h("div", { class: "row" }, title, enlarge),
    offer,
    controls,
    log,
  );
  const { project, stop } = projector(stage, enlarge);
  root.append(
    h(
      "div",
      { class: "stack narrow" },
      heading("Dice", "#/table", "Back to the table"),
      live.trouble,
      stage,
      changes,
      parcels.element,
      rollSheet,
    ),
  );
  if (isHost && params.roll_sheet) offerRollSheet(params.roll_sheet, table, save);
  return () => [live.stop, parcels.stop, stop].forEach((end) => end());
}

function offers(roll, faces, index, isHost) {
  const options = COLOURS.map((colour, n) => roll && faces?.[colour][roll[n]]);
  const known = options.filter(Boolean);
  // Both dice's patterns are drawn to one scale, at which the larger fits.
  const style = known.length > 0 && {
    "--across": Math.max(...known.map(squaresAcross)),
    "--down": Math.max(...known.map(squaresDown)),
  };
  const waiting = index < 0 ? (isHost ? "Not rolled yet" : "Waiting for the host") : "Not known";
  return COLOURS.map((colour, n) =>
    h(
      "div",
      { class: `offer ${colour}`, style },
      h("div", { class: "thrown" }, die(colour, roll?.[n]), h("b", { "aria-hidden": "true" }, colour, " ", roll?.[n])),
      options[n]
        ? patterns(options[n])
        : h("p", { class: "patterns quiet-text" }, roll ? "See the Roll Sheet" : waiting),
    ),
  );
}

function roundButtons(rolls, shown, onPick) {
  return Array.from({ length: ROUNDS }, (_, index) => {
    const roll = rolls[index];
    const label = `Round ${index + 1}: ${roll ? `blue ${roll[0]}, white ${roll[1]}` : "not known"}`;
    const attributes = {
      type: "button",
      "aria-label": label,
      "aria-current": index === shown && "step",
      "data-key": index,
      disabled: index >= rolls.length,
    };
    return h(
      "li",
      {},
      h(
        "button",
        { ...attributes, onclick: () => onPick(index) },
        h("b", {}, index + 1),
        roll && COLOURS.map((colour, n) => die(colour, roll[n])),
      ),
    );
  });
}

/** The class does the work, as an iPhone has no full screen for a page. */
function projector(stage, toggle) {
  function project(on) {
    stage.classList.toggle("projected", on);
    toggle.ariaLabel = toggle.title = on ? "Leave full screen" : "Full screen";
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }
  const ending = new AbortController();
  const leave = () => project(false);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave(), { signal: ending.signal });
  document.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && !document.querySelector("dialog") && leave(),
    { signal: ending.signal },
  );
  return {
    project,
    stop() {
      leave();
      ending.abort();
    },
  };
}
