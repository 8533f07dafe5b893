// A Galactic tally, entered by tapping the last circle that is outlined on each track.

import { drawnFromFacts, elementIcon } from "../lib/art.js";
import { segmented, stepper } from "../lib/controls.js";
import { announce, fill, freshId, h, toast } from "../lib/dom.js";

const DIE_FACES = [1, 2, 3, 4, 5, 6];
const MULTIPLIERS = new Set(["space_pearl", "nebulite", "crescentite", "linearite", "boulderite"]);

/** `record` may be empty. `onChange` gets the whole record each time, with the keys that are not edited here. */
export function tallyEditor(record, onChange) {
  let tally = { uranium_used: 0, ...record, game: "galactic" };
  tally.tracks = { ...tally.tracks };
  const change = (changes) => onChange((tally = { ...tally, ...changes }));

  return drawnFromFacts("galactic", "tally", (facts) => {
    const count = (label, key, max) => stepper(label, tally[key] ?? null, { max, eager: true }, (n) => change({ [key]: n ?? undefined }));
    const extras = {
      space_pearl: () => pearlChoice(facts, tally.pearl_choice, (pearl_choice) => change({ pearl_choice })),
      linearite: () => count("Full rows and columns", "lines", 2 * facts.max_mine_side),
      boulderite: () => count("Boulders surrounded", "boulders", facts.max_boulders),
      uranium: (element) => count("Uranium used", "uranium_used", element.most),
    };
    const setNumbers = (getterite) => {
      // A count beside the numbers is only for Getterites that have none.
      const { getterite: counted, ...others } = tally.tracks;
      change({ getterite, tracks: counted > getterite.length ? tally.tracks : others });
    };
    const track = (element) => {
      if (element.name === "getterite") return getteriteTrack(element, tally.getterite ?? [], setNumbers);
      const set = (n) => change({ tracks: { ...tally.tracks, [element.name]: n } });
      const extra = extras[element.name]?.(element);
      return circleTrack(element, tally.tracks[element.name] ?? 0, facts.fuel_circles, set, extra);
    };
    return [
      h(
        "p",
        { class: "quiet-text" },
        "Tap the last circle that is outlined on each track. Tap it again to take it back.",
      ),
      h("div", { class: "tracks" }, facts.elements.map(track)),
    ];
  });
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
    const text = value === undefined ? n : MULTIPLIERS.has(element.name) ? `${value}×` : value;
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
    announce(`Getterite: ${numbers.join(", ") || "no numbers"}`);
    onNumbers(numbers);
  };
  const add = (face) =>
    numbers.length < element.most ? set([...numbers, face]) : toast(`Getterite has only ${element.most} boxes.`, "warn");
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

function pearlChoice(facts, chosen, onChoose) {
  const options = facts.elements
    .filter((element) => facts.pearl_choices.includes(element.name))
    .map((element) => [element.name, [elementIcon(element.name), element.label]]);
  return segmented("Multiplied by", options, chosen, onChoose, { look: "tiles" });
}
