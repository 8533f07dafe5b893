// Who changed a sheet or a table's set-up, and the way back to each earlier version.

import { api } from "../../lib/api.js";
import { dialog, h, toast } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { button } from "./shared.js";

/**
 * @typedef {object} Step
 * @property {number} version
 * @property {string | null} time
 * @property {"host" | "guest" | null} by
 * @property {boolean} mine
 * @property {string} text
 * @property {boolean} removed
 * @property {boolean} restorable
 * @property {number | null} [total]
 * @property {string | null} [picture]
 * @property {([number, number] | null)[]} [rolls]
 */

const WHO = { host: "The host", guest: "Its player" };
const WHEN = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });

/**
 * @param {string} address A sheet's or a table's.
 * @param {() => unknown} onRestored
 */
export async function showHistory(address, onRestored) {
  try {
    /** @type {Step[]} */
    const steps = await api(`${address}/history`, { patient: true });
    /** @param {(step: Step) => void} close */
    const list = (close) =>
      h(
        "ol",
        { class: "list history" },
        steps.map((step, index) => item(step, steps[index + 1], index === 0, () => close(step))),
      );
    const chosen = await dialog("History", list);
    if (!chosen) return;
    await api(`${address}/restore?to=${chosen.version}&version=${steps[0].version}`, { method: "POST", patient: true });
    toast("Restored. What it replaced is in the history too.", "good");
    await onRestored();
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "bad");
  }
}

/**
 * @param {Step} step
 * @param {Step | undefined} before
 * @param {boolean} isPresent
 * @param {() => void} restore
 */
function item({ text, time, by, mine, total, picture, rolls, removed, restorable }, before, isPresent, restore) {
  const facts = [mine ? "You" : by && WHO[by], time && WHEN.format(new Date(time))];
  const score = typeof total === "number" && !removed && counted(total, "point");
  const dice = rolls?.length ? `Dice: ${rolls.map((roll) => roll?.join("-") ?? "?").join(", ")}` : null;
  const lines = [dice, [score, ...facts].filter(Boolean).join(" · ")].map((line) => line && h("small", {}, line));
  return h(
    "li",
    { class: "row" },
    picture && picture !== before?.picture && h("img", { src: picture, alt: "", loading: "lazy" }),
    h("div", { class: "grow" }, h("b", {}, text), lines),
    isPresent ? h("span", { class: "badge plain" }, "Now") : restorable && button("undo", "Restore", restore),
  );
}
