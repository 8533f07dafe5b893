// Setting up a sheet that sheetkit did not print, step by step. #/design/own/grid is the step "grid".

import { fill, h, iconButton, loadStyle, notice } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { part } from "../../lib/live.js";
import { capitalised } from "../../lib/rules.js";
import { counted } from "../../lib/words.js";
import { hasBlank } from "../table/own_sheet.js";
import { heading, link } from "../table/shared.js";
import { bonusStep } from "./own/bonus_step.js";
import { boxStep } from "./own/box_step.js";
import { gridStep } from "./own/grid_step.js";
import { mineStep } from "./own/mine_step.js";
import { pictureStep } from "./own/picture_step.js";
import { makeGrid } from "./own/pixels.js";
import { cornersOf, unpainted } from "./own/setup.js";
import { shapeStep } from "./own/shape_step.js";
import { trialStep } from "./own/trial_step.js";
import { Work } from "./own/work.js";

const STEPS = [
  {
    name: "picture",
    draw: pictureStep,
    title: "Show the blank sheet",
    lead: "sheetkit finds the sheet in every photo by comparing it with this picture.",
    keys: ["picture", "page"],
  },
  {
    name: "grid",
    draw: gridStep,
    title: "Lay the grid on the mine",
    lead: "Drag the four corners, and set the columns and rows until the lines match. If the mine is no rectangle, take the smallest one that holds it.",
    keys: ["corners"],
  },
  {
    name: "mine",
    draw: mineStep,
    title: "Paint the mine",
    lead: "Choose a brush and tap one cell. You are then offered all that look the same.",
    keys: ["mine", "open"],
  },
  {
    name: "bonuses",
    draw: bonusStep,
    title: "Say what is paid",
    lead: "Tap the element that each row, column and boulder pays. If the sheet has no bonuses, go on.",
    keys: ["bonuses"],
  },
  {
    name: "boxes",
    draw: boxStep,
    title: "Mark the boxes to read",
    lead: "Choose a row, then tap its first and its last box. What has no box is asked, so you may go on.",
    keys: ["fields"],
  },
  {
    name: "shapes",
    draw: shapeStep,
    title: "Draw the Roll Sheet",
    lead: "Tap the squares of each pattern, with a gap between its pieces. If you go on without, games are scored, but never proved legal.",
    keys: ["roll_sheet"],
  },
  {
    name: "test",
    draw: trialStep,
    title: "Try it, and play",
    lead: "A test photo shows what is read. It is not kept.",
    keys: [],
  },
];

/** @param {{name: string}} step */
const addressOf = ({ name }) => `#/design/own/${name}`;

/**
 * Each with the step that mends it, if there is one. The server's errors wait until the plain ones are gone.
 * @param {Work} work
 * @returns {{message: string, step?: string, isUnfinished?: boolean}[]}
 */
function troublesOf({ setup, picture, trouble, errors }) {
  if (!setup) return [{ message: trouble }];
  if (trouble) return [{ message: trouble, step: "picture" }];
  if (!picture) return [];
  if (!makeGrid(cornersOf(setup))) {
    return [{ message: "These corners make no grid. Put them clockwise round the mine.", step: "grid" }];
  }
  const left = unpainted(setup.sketch).length;
  if (left)
    return [{ message: `The mine has ${counted(left, "cell")} left to paint.`, step: "mine", isUnfinished: true }];
  return (errors ?? []).map(({ message, line }) => {
    const above = setup.text.split("\n").slice(0, line ?? 0);
    const keys = above.map((text) => text.match(/^(\w+):|^\s+(picture|page|corners|fields):/)).filter(Boolean);
    const key = keys.at(-1)?.findLast(Boolean) ?? "";
    return { message, step: STEPS.find((step) => step.keys.some((each) => each === key))?.name };
  });
}

/** The way here from the Design screen. @param {import("./draft.js").Draft} draft */
export function ownSheetCard(draft) {
  const element = part(
    { class: "card stack tight" },
    (/** @type {boolean} */ isOwn) => [
      h("h2", {}, "Your own sheet"),
      h(
        "small",
        {},
        isOwn
          ? "This layout reads photos of a sheet that sheetkit did not print."
          : "Score photos of a sheet that sheetkit did not print.",
      ),
      link("#/design/own", "photos", isOwn ? "Change how it is read" : "Set up a sheet", isOwn ? "primary" : ""),
    ],
    "section",
  );
  return { element, show: () => element.update(hasBlank(draft.now)) };
}

/**
 * Gives what ends it.
 * @param {HTMLElement} root
 * @param {import("./draft.js").Draft} draft
 * @param {any} facts
 * @param {string} [name] Of the step.
 */
export async function ownSheet(root, draft, facts, name) {
  const work = new Work(draft, facts, show);
  await Promise.all([work.load(), ...["own", "table", "sheet"].map(loadStyle)]);
  const index = work.picture ? STEPS.findIndex((each) => each.name === name) : 0;
  const [previous, step, next] = [-1, 0, 1].map((by) => STEPS[Math.max(0, index) + by]);

  const [undo, redo] = [iconButton("undo", "Undo", () => draft.undo()), iconButton("redo", "Redo", () => draft.redo())];
  const title = heading("Your own sheet", "#/design", "Back to the design");
  title.append(undo, redo);
  const tabs = STEPS.map((each, at) =>
    h("a", { "aria-current": each === step && "step" }, h("b", {}, at + 1), h("span", {}, capitalised(each.name))),
  );
  const onward = next && h("a", { class: "button primary" }, `Next: ${next.name}`, icon("next"));
  const [stage, tools] = [h("div", { class: "scene" }), h("div", { class: "stack tight tools" })];
  const troubles = part({ class: "stack tight troubles" }, (/** @type {ReturnType<typeof troublesOf>} */ found) =>
    found.map(({ message, step: other }) => {
      const way = other
        ? link(addressOf({ name: other }), "back", capitalised(other))
        : link("#/design", "pencil", "YAML");
      return notice(
        "bad",
        h("p", {}, capitalised(message)),
        other !== step.name && h("div", { class: "buttons" }, way),
      );
    }),
  );
  const lead = h(
    "header",
    { class: "stack tight" },
    h("h2", {}, step.title),
    h("p", { class: "quiet-text" }, step.lead),
  );
  const ways = h("div", { class: "buttons ways" }, previous && link(addressOf(previous), "back", "Back"), onward);
  root.append(
    title,
    h("nav", { class: "steps", "aria-label": "Steps" }, tabs),
    h(
      "div",
      { class: `own own-${step.name}${step.name === "mine" ? " painter" : ""}` },
      lead,
      stage,
      h("div", { class: "card stack panel" }, troubles, tools, ways),
    ),
  );

  /** @type {import("./own/work.js").Step | null} */
  let shown = null;
  /** @type {unknown} */
  let shownWith;
  function show() {
    const { setup, picture } = work;
    undo.setAttribute("aria-disabled", !draft.canUndo);
    redo.setAttribute("aria-disabled", !draft.canRedo);
    // A link with no address leads nowhere.
    for (const [each, to] of [...tabs.map((tab, at) => [tab, STEPS[at]]), ...(next ? [[onward, next]] : [])]) {
      each.setAttribute("aria-disabled", !picture && to !== step);
      if (picture) each.href = addressOf(to);
      else each.removeAttribute("href");
    }
    // While the text is checked again the last word stands, so that the page does not jump.
    const found = troublesOf(work).filter((each) => !next || !setup || (each.step === step.name && !each.isUnfinished));
    if (work.errors || found.length || step.name === "grid") troubles.update(found);
    if (shownWith !== (setup && (picture ?? work.trouble))) {
      shownWith = setup && (picture ?? work.trouble);
      const hadFocus = root.contains(document.activeElement);
      shown = setup && (picture ? step.draw(work, picture) : pictureStep(work));
      fill(stage, shown?.stage);
      fill(tools, shown?.tools);
      if (hadFocus && !root.contains(document.activeElement))
        tools.querySelector("input:not([hidden]), button")?.focus();
    }
    shown?.show?.();
  }

  const follow = () => work.follow();
  draft.addEventListener("change", follow);
  follow();
  return () => {
    draft.removeEventListener("change", follow);
    work.ask.stop();
  };
}
