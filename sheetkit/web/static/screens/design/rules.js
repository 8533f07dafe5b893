// The rounds, and for each element its points, their factor and its name.

import { elementIcon } from "../../lib/art.js";
import { checkbox, field, segmented, stepper } from "../../lib/controls.js";
import { fill, h, iconButton, notice, toast } from "../../lib/dom.js";
import { latest } from "../../lib/latest.js";
import { bouldersOf, capitalised, isSameLine, nameOf } from "../../lib/rules.js";

/**
 * @typedef {import("../../lib/rules.js").Rules} Rules
 * @typedef {import("../../lib/rules.js").Line} Line
 * @typedef {{name: string, label: string}} Thing
 * @typedef {{name: string, things: Thing[]}} Topic A score line, or a thing that has only a name.
 */

// Long enough to type a number of two digits.
const PAUSE_MS = 350;
const BOULDER = { name: "boulder", label: "Boulder", line: null };
/** @type {Record<string, string>} */
const CAPTIONS = {
  metals: "Points for this many sets of all three",
  getterite: "Points for this many different numbers",
  uranium: "Points for each one unused",
};

/**
 * @param {import("./draft.js").Draft} draft
 * @param {any} facts
 */
export function rulesEditor(draft, facts) {
  /** @type {Rules} */
  const standard = facts.rules[0];
  const topics = topicsOf([...facts.elements, BOULDER]);
  const [rounds, tiles, trouble] = [
    h("div", { class: "rounds-count" }),
    h("div", {}),
    h("div", { class: "stack tight" }),
  ];
  const panel = h("div", { class: "topic stack tight", role: "group" });
  const controls = h("div", { class: "stack tight", hidden: true }, rounds, tiles, panel);
  const excuse = notice("info", "Fix the errors, and the rules can be changed here.");
  let [rules, topic, writing] = [standard, topics[1], false];
  // What the server has yet to put into the text, and the text that it gave last.
  let unsent = noChanges();
  /** @type {string | null} */
  let written = null;

  const write = latest(async (/** @type {() => boolean} */ outdated) => {
    const changes = unsent;
    unsent = noChanges();
    try {
      await draft.rewrite("/api/design/rules", changes);
      written = draft.now.text;
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "bad");
      // The next check puts the controls back.
      written = null;
      draft.dispatchEvent(new Event("change"));
    }
    writing = outdated();
  }, PAUSE_MS);

  function changed() {
    writing = true;
    write();
    drawTiles();
  }

  /** @param {Partial<Line>} change */
  function setLine(change) {
    const { name } = topic;
    rules.scoring[name] = { ...rules.scoring[name], ...change };
    unsent.scoring[name] = { ...unsent.scoring[name], ...change, points: rules.scoring[name].points };
    changed();
  }

  /** @type {(thing: Thing, one: string, many: string) => void} */
  function setName({ name }, one, many) {
    if (one) rules.names[name] = [one, many || one];
    else delete rules.names[name];
    unsent.names[name] = one ? [one, many].filter(Boolean) : [];
    changed();
  }

  /** @param {Topic} each */
  const titleOf = ({ name, things }) => (things.length > 1 ? capitalised(name) : nameOf(rules, things[0]));
  /** @param {Topic} each */
  const isChanged = ({ name, things }) =>
    things.some((thing) => thing.name in rules.names) ||
    (name in standard.scoring && !isSameLine(rules.scoring[name], standard.scoring[name]));

  function drawTiles() {
    const options = topics.map((each) => [
      each.name,
      [
        h(
          "i",
          {},
          each.things.map((thing) => elementIcon(thing.name)),
        ),
        h("span", { class: "title" }, titleOf(each)),
        isChanged(each) && h("b", { class: "changed" }, h("span", { class: "visually-hidden" }, " (changed)")),
      ],
    ]);
    const choose = (/** @type {string} */ name) => {
      topic = topics.find((each) => each.name === name) ?? topic;
      drawPanel();
    };
    fill(tiles, segmented("Points and names", options, topic.name, choose, { look: "tiles topics" }));
    drawHeading();
  }

  const heading = h("h3", { class: "grow" });
  const reset = h("button", { type: "button", class: "button", onclick: toStandard }, "Back to standard");
  function drawHeading() {
    reset.hidden = !isChanged(topic);
    heading.textContent = titleOf(topic);
    panel.setAttribute("aria-label", `The rules of ${titleOf(topic)}`);
  }

  function toStandard() {
    if (topic.name in standard.scoring) setLine(structuredClone(standard.scoring[topic.name]));
    for (const thing of topic.things) if (thing.name in rules.names) setName(thing, "", "");
    drawPanel();
    panel.querySelector("input")?.focus();
  }

  function drawPanel() {
    const { name, things } = topic;
    const line = rules.scoring[name];
    const isAbsent = !things.some((thing) => thing === BOULDER || rules.elements.includes(thing.name));
    fill(
      panel,
      h("div", { class: "row" }, heading, reset),
      isAbsent && h("small", {}, "This mine has none."),
      line && pointsField(name, line.points, facts, (points) => setLine({ points })),
      facts.multiplied_lines.includes(name) && factorField(line.times, rules, facts, (times) => setLine({ times })),
      name === "space_pearl" && h("small", {}, "They are multiplied by the element that the player chooses."),
      things.map((thing) => nameFields(thing, rules, things.length > 1, setName)),
    );
    drawHeading();
  }

  /** @param {Rules} found */
  function draw(found) {
    const all = () => [...controls.querySelectorAll("input, select, button")];
    const focused = all().indexOf(document.activeElement);
    [rules, written] = [structuredClone(found), null];
    const setRounds = (/** @type {number} */ count) => {
      rules.rounds = unsent.rounds = count;
      changed();
    };
    fill(rounds, stepper("Rounds", rules.rounds, { min: facts.min_rounds, max: facts.max_rounds }, setRounds));
    drawTiles();
    drawPanel();
    all()[focused]?.focus({ preventScroll: true });
  }

  return {
    element: h("div", { class: "stack tight house-rules" }, excuse, controls, trouble),
    /** @param {{rules: Rules | null, errors: {message: string, line: number | null}[]}} check */
    checked({ rules: found, errors }) {
      // What is being typed stays as it is.
      const isOwn = writing || draft.now.text === written;
      if (found && !isOwn && JSON.stringify(found) !== JSON.stringify(controls.hidden || rules)) draw(found);
      if (found) controls.hidden = false;
      excuse.hidden = !controls.hidden;
      const told = errors.map(({ message, line }) => notice("bad", line && `Line ${line}: `, capitalised(message)));
      fill(trouble, isOwn && told);
    },
  };
}

/** @returns {{rounds?: number, scoring: Record<string, Partial<Line>>, names: Record<string, string[]>}} */
const noChanges = () => ({ scoring: {}, names: {} });

/**
 * @param {(Thing & {line: string | null})[]} things
 * @returns {Topic[]}
 */
function topicsOf(things) {
  const names = new Set(things.map(({ name, line }) => line ?? name));
  return [...names].map((name) => ({ name, things: things.filter((each) => (each.line ?? each.name) === name) }));
}

/**
 * A circle for each value, as on the sheet.
 * @type {(name: string, points: number[], facts: any, onChange: (points: number[]) => void) => HTMLElement}
 */
function pointsField(name, points, facts, onChange) {
  const [most, limit] = [facts.most_values[name], facts.most_points];
  const circles = h("div", { class: "values" });
  const advice = h("small", { class: "limit", role: "status" });
  const hazard = checkbox("A hazard: it costs these points", false, (/** @type {boolean} */ costs) =>
    set(points.map((value) => (costs ? -Math.abs(value) : Math.abs(value)) || 0)),
  );
  // A new circle goes on by the last step.
  const next = () => {
    const [last, before = 0] = [...points].reverse();
    return Math.max(-limit, Math.min(limit, 2 * last - before));
  };
  const fewer = iconButton("minus", "One value fewer", () => points.length > 1 && set(points.slice(0, -1)));
  const more = iconButton("plus", "One value more", () => points.length < most && set([...points, next()]));

  /** @type {(value: number, index: number) => HTMLElement} */
  function circle(value, index) {
    const input = h("input", { type: "number", min: -limit, max: limit, required: true, value });
    input.setAttribute("aria-label", most > 1 ? `Points for ${index + 1}` : "Points for each");
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () => {
      const isRight = input.checkValidity();
      advice.textContent = isRight || !input.value ? "" : `Points are whole numbers from ${-limit} to ${limit}.`;
      if (isRight)
        set(
          points.map((old, at) => (at === index ? input.valueAsNumber : old)),
          false,
        );
    });
    input.addEventListener("blur", () => {
      [input.value, advice.textContent] = [points[index] ?? "", ""];
    });
    return h("label", {}, most > 1 && h("small", {}, index + 1), input);
  }

  /** @param {number[]} changed */
  function set(changed, redraws = true) {
    points = changed;
    show(redraws);
    onChange(points);
  }

  /** @param {boolean} redraws */
  function show(redraws) {
    if (redraws) fill(circles, points.map(circle));
    hazard.firstChild.checked = Math.min(...points) < 0 && Math.max(...points) <= 0;
    fewer.setAttribute("aria-disabled", String(points.length === 1));
    more.setAttribute("aria-disabled", String(points.length === most));
  }

  show(true);
  const caption = h("b", { class: "grow" }, CAPTIONS[name] ?? "Points for this many");
  return h(
    "div",
    { class: "points" },
    h("div", { class: "row" }, caption, most > 1 && [fewer, more]),
    circles,
    advice,
    hazard,
  );
}

/** @type {(times: string, rules: Rules, facts: any, onChange: (times: string) => void) => HTMLElement} */
function factorField(times, rules, facts, onChange) {
  const factors = {
    none: "Nothing",
    lines: "Full rows and columns",
    boulders: `${capitalised(bouldersOf(rules))} surrounded`,
    gem_types: "Gem types with two or more",
    fuel_sets: "Sets of all three fuels",
    metal_sets: "Sets of all three metals",
  };
  const option = (/** @type {string[]} */ [value, text]) => h("option", { value }, text);
  const elements = facts.elements.map((/** @type {Thing} */ each) => [each.name, `${nameOf(rules, each)} collected`]);
  const select = h(
    "select",
    { value: times, onchange: () => onChange(select.value) },
    Object.entries(factors).map(option),
    h("optgroup", { label: "An element" }, elements.map(option)),
  );
  return field("Multiplied by", select);
}

/**
 * @param {Thing} thing
 * @param {Rules} rules
 * @param {boolean} isOneOfSeveral
 * @param {(thing: Thing, one: string, many: string) => void} onChange
 */
function nameFields(thing, rules, isOneOfSeveral, onChange) {
  const [one = "", many = ""] = rules.names[thing.name] ?? [];
  const inputs = [one, many === one ? "" : many].map((value) =>
    h("input", { type: "text", value, autocomplete: "off", oninput: report }),
  );
  function show() {
    inputs[0].placeholder = thing.label;
    inputs[1].placeholder = inputs[0].value.trim();
    inputs[1].disabled = !inputs[0].value.trim();
  }
  function report() {
    show();
    onChange(thing, inputs[0].value.trim(), inputs[1].value.trim());
  }
  show();
  const label = isOneOfSeveral ? `${thing.label}'s name` : "Name";
  return h("div", { class: "names" }, field(label, inputs[0]), field("Plural", inputs[1]));
}
