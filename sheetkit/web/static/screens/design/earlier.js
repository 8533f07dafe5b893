// The designs that were replaced. This browser keeps them, so that they can be brought back.

import { h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { when } from "../../lib/when.js";

/**
 * @typedef {object} Design
 * @property {string} text
 * @property {Record<string, string>} [files]
 * @property {string} name
 * @property {string} game
 * @property {string | null} file
 * @property {boolean} unsaved
 */

const KEY = "earlier-designs";
const MOST = 20;

/** @returns {{design: Design, at: number}[]} The newest first. */
const earlier = () => recall(KEY) ?? [];

export const earlierDesigns = () => earlier().map(({ design }) => design);

/** @param {Design} design */
export function keepEarlier({ text, files, name, game, file, unsaved }) {
  const others = earlier().filter(({ design }) => design.text !== text);
  // One that is also in a file, or is a starter, is the first to go.
  const spare = others.findLastIndex(({ design }) => !design.unsaved);
  if (others.length >= MOST) others.splice(spare, 1);
  remember(KEY, [{ design: { text, files, name, game, file, unsaved }, at: Date.now() }, ...others]);
}

/**
 * Those that it had when it was put aside. A design that is new to this browser has none yet.
 * @param {string} text
 */
export function filesOf(text) {
  const known = earlier().find(({ design }) => design.text === text);
  return known ? known.design.files : {};
}

/** @param {string} currentText */
export const hasEarlier = (currentText) => earlier().some(({ design }) => design.text !== currentText);

/**
 * A button for each but the current one.
 * @param {string} currentText
 * @param {(design: Design) => void} choose
 */
export function earlierList(currentText, choose) {
  const buttons = earlier()
    .filter(({ design }) => design.text !== currentText)
    .map(({ design, at }) => {
      const facts = [`Put aside ${when(at)}`, design.file, design.unsaved && "not saved"].filter(Boolean);
      return h(
        "button",
        { class: "button", onclick: () => choose(design) },
        design.name,
        h("small", {}, facts.join(" · ")),
      );
    });
  return h("div", { class: "stack tight starters" }, buttons);
}
