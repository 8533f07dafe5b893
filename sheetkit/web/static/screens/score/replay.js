// A slider through one legal game that gives the sheet's marks.

import { fill, h, iconButton, svg } from "../../lib/dom.js";
import { die } from "../dice/drawing.js";
import { shortValue } from "./picker.js";

export function replayCard(replay) {
  if (!replay) return null;
  const { rounds } = replay;
  const [title, pieces, steps] = [h("div", { class: "row" }), svg("g", {}), h("ul", { class: "steps" })];
  const slider = h("input", {
    type: "range",
    min: 0,
    max: rounds.length - 1,
    "aria-label": "Round of the replay",
    "data-key": "round",
    oninput: show,
  });
  function show() {
    const round = rounds[slider.valueAsNumber];
    slider.setAttribute("aria-valuetext", `Round ${round.number}. ${round.steps.map(told).join(" ")}`);
    fill(
      title,
      h("b", {}, `Round ${round.number}`),
      round.roll && [die("blue", round.roll[0]), die("white", round.roll[1])],
    );
    fill(pieces, svg("path", { class: "before", d: round.before }), round.steps.map(piece));
    fill(
      steps,
      round.steps.map((step) =>
        h("li", {}, h("b", {}, step.source), " ", Object.keys(step.cells).join(" "), h("small", {}, step.outcome)),
      ),
    );
  }
  const stepBy = (count) => () => {
    slider.value = slider.valueAsNumber + count;
    show();
  };
  slider.value = 0;
  show();
  return [
    h("div", { class: "row spread" }, h("h2", {}, "Replay"), title),
    h("small", {}, "One legal game that gives these marks."),
    mine(replay, pieces),
    h(
      "div",
      { class: "slider" },
      iconButton("back", "Previous round", stepBy(-1)),
      slider,
      iconButton("next", "Next round", stepBy(1)),
    ),
    steps,
  ];
}

const told = (step) => `${step.source}: ${Object.keys(step.cells).join(" ")}. ${step.outcome}`;

export function mine({ columns, rows, rock, things }, pieces) {
  const art = things.map(([y, x, name]) =>
    svg("image", {
      class: name === "boulder" ? name : "element",
      href: `/api/art/elements/${name}.svg`,
      x: x + 0.1,
      y: y + 0.1,
      width: 0.8,
      height: 0.8,
    }),
  );
  return svg(
    "svg",
    { class: "ground", viewBox: `-.7 -.7 ${columns.length + 0.8} ${rows + 0.8}`, "aria-hidden": "true" },
    svg("path", { class: "rock", d: rock }),
    art,
    columns.map((name, x) => svg("text", { class: "axis", x: x + 0.5, y: -0.22 }, name)),
    Array.from({ length: rows }, (_, y) => svg("text", { class: "axis", x: -0.38, y: y + 0.64 }, y + 1)),
    pieces,
  );
}

export function piece(step) {
  const marks = Object.values(step.cells).map(([y, x]) =>
    svg("text", { x: x + 0.5, y: y + 0.71 }, shortValue(step.mark)),
  );
  return svg(
    "g",
    { class: `piece ${step.kind}` },
    svg("path", { d: step.squares }),
    svg("path", { class: "edge", d: step.outline }),
    marks,
  );
}
