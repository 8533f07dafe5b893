// Says what was just replaced or removed, and offers it back.

import { announce, h, toast } from "./dom.js";
import { icon } from "./icons.js";
import { holdTaps } from "./taps.js";
import { showToast } from "./toast_place.js";

const OFFER_MS = 12_000;

/**
 * A toast with an Undo button. If `undo` fails, its message takes the toast's place.
 * @param {string} text
 * @param {() => unknown} undo
 * @param {string} [label]
 */
export function undoToast(text, undo, label = "Undo") {
  async function take() {
    element.remove();
    try {
      await undo();
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "bad");
    }
  }
  const button = h("button", { type: "button", class: "button", onclick: take }, icon("undo"), label);
  const element = h("div", { class: "notice info undoable" }, h("div", {}, text), button);
  showToast(element, OFFER_MS);
  holdTaps(element);
  announce(text);
}
