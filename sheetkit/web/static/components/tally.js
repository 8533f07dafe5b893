// A Galactic tally, entered by tapping the last circle that is outlined on each track.

import { drawnFromFacts, elementIcon } from "../lib/art.js";
import { field, segmented, stepper } from "../lib/controls.js";
import { announce, fill, freshId, h, toast } from "../lib/dom.js";
import { bouldersOf, capitalised, nameOf, rulesFor } from "../lib/rules.js";

const DIE_FACES = [1, 2, 3, 4, 5, 6];

/** `record` may be empty. `onChange` gets the whole record each time, with the keys that are not edited here. */
export function tallyEditor(record, onChange, tableRules = []) {
  let tally = { uranium_used: 0, ...record, game: "galactic" };
  tally.tracks = { ...tally.tracks };
  const change = (changes) => onChange((tally = { ...tally, ...changes }));

  function tracksOf(facts, rules) {
    const elements = facts.elements.map((element) => underRules(element, rules));
    const shown = elements.filter(({ name }) => rules.elements.includes(name) || isCollected(tally, name));
    const count = (label, key, max) => stepper(label, tally[key] ?? null, { max, eager: true }, (n) => change({ [key]: n ?? undefined }));
    const extras = {
      choice: () => pearlChoice(facts, elements, tally.pearl_choice, (pearl_choice) => change({ pearl_choice })),
      lines: () => count("Full rows and columns", "lines", 2 * facts.max_mine_side),
      boulders: () => count(`${capitalised(bouldersOf(rules))} surrounded`, "boulders", facts.max_boulders),
    };
    // A factor is asked for once, at the first track that it multiplies.
    const extraOf = (element) =>
      element.name === "uranium"
        ? count(`${element.label} used`, "uranium_used", element.most)
        : element === shown.find(({ times }) => times === element.times) && extras[element.times]?.();
    const setNumbers = (getterite) => {
      // A count beside the numbers is only for Getterites that have none.
      const { getterite: counted, ...others } = tally.tracks;
      change({ getterite, tracks: counted > getterite.length ? tally.tracks : others });
    };
    const track = (element) => {
      if (element.name === "getterite") return getteriteTrack(element, tally.getterite ?? [], setNumbers);
      const set = (n) => change({ tracks: { ...tally.tracks, [element.name]: n } });
      const extra = extraOf(element);
      return circleTrack(element, tally.tracks[element.name] ?? 0, facts.fuel_circles, set, extra);
    };
    return shown.map(track);
  }

  return drawnFromFacts("galactic", "tally", (facts) => {
    const { choices, chosen } = rulesFor(tally, tableRules, facts.rules);
    const tracks = h("div", { class: "tracks" }, tracksOf(facts, chosen));
    const options = choices.map(({ title }, value) => h("option", { value }, title));
    const picker = h("select", { value: choices.indexOf(chosen) }, options);
    picker.addEventListener("change", () => {
      const rules = choices[picker.value];
      const over = facts.elements.map((each) => underRules(each, rules)).filter((each) => tally.tracks[each.name] > each.most);
      const cut = Object.fromEntries(over.map(({ name, most }) => [name, most]));
      if (over.length) toast(over.map(({ label, most }) => `${label} holds only ${most} here.`).join(" "), "warn");
      change({ scoring: rules.scoring, names: rules.names, tracks: { ...tally.tracks, ...cut } });
      fill(tracks, tracksOf(facts, rules));
    });
    return [
      field("Rules", picker),
      h(
        "p",
        { class: "quiet-text" },
        "Tap the last circle that is outlined on each track. Tap it again to take it back.",
      ),
      tracks,
    ];
  });
}

const isCollected = (tally, name) => Boolean(tally.tracks[name] || (name === "getterite" && tally.getterite?.length));

/** A fuel and Getterite have no points over their circles. */
function underRules(element, rules) {
  const line = rules.scoring[element.line];
  const circles = element.values.length > 0 && { values: line.points, most: line.points.length };
  return { ...element, ...circles, label: nameOf(rules, element), times: line?.times };
}

function frame(element, total, ...children) {
  return h(
    "div",
    { class: "track", role: "group", "aria-label": element.label, style: { "--tint": element.colour } },
    h("div", { class: "track-head", "aria-hidden": "true" }, elementIcon(element.name), element.label, total),
    children,
  );
}

/** Radio buttons, so that a track is one stop for the keyboard. */
function circleTrack(element, count, fuelCircles, onCount, extra) {
  const name = freshId();
  const total = h("b", {});
  const circles = Array.from({ length: element.most + 1 }, (_, n) => {
    const input = h("input", { type: "radio", name, "aria-label": `${n} ${element.label}` });
    input.addEventListener("click", () => {
      count = n === count ? Math.max(0, n - 1) : n;
      show();
      onCount(count);
    });
    const value = element.values[n - 1];
    const text = value === undefined ? n : element.times === "none" ? value : `${value}×`;
    return h("label", { class: n === 0 && "none" }, input, h("span", { "aria-hidden": "true" }, text));
  });
  // Other publishers' fuel tracks may be longer than ours, so a full one grows.
  const shown = () => element.values.length || Math.max(fuelCircles, count + 1);
  function show() {
    total.textContent = count;
    circles.forEach((circle, n) => {
      circle.firstChild.checked = n === count;
      circle.classList.toggle("outlined", n <= count);
      circle.hidden = n > shown();
    });
  }
  show();
  return frame(element, total, h("div", { class: "circles" }, circles), extra);
}

function getteriteTrack(element, numbers, onNumbers) {
  const total = h("b", {});
  const entered = h("div", { class: "circles entered" });
  const set = (next) => {
    numbers = next;
    show();
    announce(`${element.label}: ${numbers.join(", ") || "no numbers"}`);
    onNumbers(numbers);
  };
  const add = (face) =>
    numbers.length < element.most ? set([...numbers, face]) : toast(`${element.label} has only ${element.most} boxes.`, "warn");
  const dice = DIE_FACES.map((face) =>
    h("button", { type: "button", class: "button", "aria-label": `Enter a ${face}`, onclick: () => add(face) }, face),
  );
  const remove = (index) => {
    set(numbers.filter((_, other) => other !== index));
    (entered.querySelector("button:last-child") ?? dice[0]).focus();
  };
  function show() {
    total.textContent = numbers.length;
    const boxes = numbers.map((face, index) =>
      h("button", { type: "button", "aria-label": `Take back the ${face}`, onclick: () => remove(index) }, face),
    );
    fill(entered, boxes.length ? boxes : h("small", {}, "Enter the number in each box."));
  }
  show();
  return frame(element, total, entered, h("div", { class: "faces" }, dice));
}

function pearlChoice(facts, elements, chosen, onChoose) {
  const options = elements
    .filter((element) => facts.pearl_choices.includes(element.name))
    .map((element) => [element.name, [elementIcon(element.name), element.label]]);
  return segmented("Multiplied by", options, chosen, onChoose, { look: "tiles" });
}
