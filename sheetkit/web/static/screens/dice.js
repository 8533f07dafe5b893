// The table's dice: rolled here or logged from real ones, with the patterns that they offer.
// #/dice follows the current table, and #/dice/7 stays with that one.

import { me } from "../lib/api.js";
import { announce, confirmed, h, iconButton, loadStyle, notice } from "../lib/dom.js";
import { follow, part } from "../lib/live.js";
import { guarded } from "../lib/taps.js";
import { die, patterns, squaresAcross, squaresDown } from "./dice/drawing.js";
import { askForRoll, rollDice } from "./dice/rolling.js";
import { offerRollSheet, rollSheetCard } from "./dice/roll_sheet.js";
import { setUpSaver, swapped, withRoll } from "./dice/saving.js";
import { outbox } from "./score/outbox.js";
import { showHistory } from "./table/history.js";
import { button, counted, heading } from "./table/shared.js";

const COLOURS = ["blue", "white"];

export default async function (root, params) {
  const [visitor] = await Promise.all([me(), ...["table", "score", "dice"].map(loadStyle)]);
  const isHost = visitor.role === "host";
  const [which = "current"] = params.path;
  // `picked` is an earlier round that is being looked at. `sending` has the rounds that are on their way.
  let [table, picked, sending] = [null, null, []];

  const save = (json, done) => saveOn(table, () => json, done);
  const nextRound = () => Math.max(table.rolls.length, ...sending.map((index) => index + 1));
  async function setRoll(seen, index, roll, done) {
    sending.push(index);
    draw();
    await saveOn(seen, ({ rolls }) => ({ rolls: withRoll(rolls, index, roll) }), `Round ${index + 1} is ${done}.`);
    sending.splice(sending.indexOf(index), 1);
    draw();
  }
  async function logRoll(index) {
    const seen = table;
    const roll = await askForRoll(index + 1, seen.rolls[index]);
    if (roll !== undefined) setRoll(seen, index, roll, seen.rolls[index] ? "changed" : "logged");
  }
  function look(index) {
    picked = index === table.rolls.length - 1 ? null : index;
    draw();
  }
  async function changeAll(title, text, verb, change, done) {
    const seen = table;
    if (await confirmed(title, text, verb)) saveOn(seen, ({ rolls }) => ({ rolls: change(rolls) }), done);
  }
  const hostButtons = (played, isCurrent, rounds) =>
    played < rounds && [
      isCurrent && button("dice", `Roll round ${played + 1}`, () => roll(played), "primary big"),
      button("pencil", "Log real dice", () => logRoll(played)),
    ];
  const logButtons = (index, played) => [
    played > 0 && [
      button("pencil", `Change round ${index + 1}`, () => logRoll(index)),
      button("refresh", "Swap blue and white", () => swap(index)),
      button("redo", "Swap in all rounds", () =>
        changeAll("Swap in all rounds?", "Blue and white change places in every round.", "Swap", (rolls) => rolls.map(swapped), "All rounds are swapped."),
      ),
    ],
    button("clock", "History", () => showHistory(`/api/tables/${table.id}`, live.refresh)),
    played > 0 &&
      button("trash", "Clear the dice", () =>
        changeAll("Clear the dice?", "The sheets are then judged by their own logs.", "Clear", () => [], "The dice are cleared."), "danger"),
  ];

  const top = part({ class: "stack" }, (id, name, isCurrent) => [
    heading(`Dice: ${name}`, isCurrent ? "#/table" : `#/table/${id}`, "Back to the table"),
    !isCurrent && notice("info", "This table is closed. Its sheets are judged by these dice."),
  ]);
  const misfits = part({}, (count) =>
    isHost &&
    count > 0 &&
    notice(
      "warn",
      h("p", {}, `${counted(count, "sheet")} would not fit these dice or this Roll Sheet. Change what is wrong. If both are right, that is illegal.`),
      h("div", { class: "buttons" }, button("check", "Both are right", () => save({ confirmed: true }, "Confirmed."))),
    ),
  );
  const title = h("h2", { class: "display grow" });
  const offer = part({ class: "offers" }, offers);
  const controls = part({ class: "controls" }, (...state) => isHost && hostButtons(...state));
  const log = part(
    { class: "rounds", "aria-label": "The dice so far" },
    (rolls, index, rounds) => roundButtons(rolls, index, rounds, (n) => (isHost && !rolls[n] ? logRoll(n) : look(n))),
    "ol",
  );
  const changes = part({ class: "buttons" }, (index, played) => isHost && logButtons(index, played));
  const roll = guarded(controls, (index) => void setRoll(table, index, rollDice(), "rolled"));
  const swap = guarded(changes, (index) => setRoll(table, index, swapped(table.rolls[index]), "swapped"));
  const rollSheet = part(
    { class: "card stack" },
    (choices, id) => rollSheetCard(choices, id, isHost && save),
    "section",
  );
  function draw() {
    const { rolls, rounds, roll_sheets: choices } = table;
    const index = picked ?? rolls.length - 1;
    // Dice may have been rolled before the table knew how short its game is.
    const place = index < rounds ? `of ${rounds}` : "is not played";
    const shown = Math.max(rounds, rolls.length);
    title.textContent = index < 0 ? "Ready to dig" : `Round ${index + 1} ${place}`;
    log.style.setProperty("--rounds", shown);
    offer.update(rolls[index], choices[0]?.faces, index, isHost);
    top.update(table.id, table.name, table.current);
    misfits.update(table.set_up_doubts);
    controls.update(nextRound(), table.current, rounds);
    log.update(rolls, index, shown);
    changes.update(index, rolls.length);
    rollSheet.update(choices, table.id);
  }
  const live = await follow(`/api/tables/${encodeURIComponent(which)}`, (state) => {
    if (table && (state.id !== table.id || state.rolls.length !== table.rolls.length)) {
      picked = null;
      const [blue, white] = state.rolls.at(-1) ?? [];
      if (blue) announce(`Round ${state.rolls.length}: blue ${blue}, white ${white}.`);
    }
    table = state;
    draw();
  });
  const saveOn = setUpSaver(live);
  const parcels = outbox(() => void live.refresh());
  const enlarge = iconButton("expand", "Full screen", () => project(!stage.classList.contains("projected")), "quiet");
  const stage = h(
    "section",
    { class: "card night stage" },
    h("div", { class: "row" }, title, enlarge),
    live.trouble,
    offer,
    controls,
    log,
  );
  const { project, stop } = projector(stage, enlarge);
  root.append(
    h(
      "div",
      { class: "stack narrow" },
      top,
      misfits,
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

function roundButtons(rolls, shown, rounds, onPick) {
  return Array.from({ length: rounds }, (_, index) => {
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
