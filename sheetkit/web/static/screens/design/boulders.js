// The number of boulders that each sheet is dealt, besides those that are painted.

import { stepper } from "../../lib/controls.js";
import { fill, h, toast } from "../../lib/dom.js";
import { latest } from "../../lib/latest.js";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {number} max
 */
export function dealtBoulders(draft, max) {
  const element = h("div", { class: "dealt-boulders" });
  /** @type {number | null} */
  let shown = null;
  /** @type {number | null} */
  let checked = null;
  let writing = false;

  const write = latest(async (/** @type {() => boolean} */ outdated) => {
    try {
      await draft.rewrite("/api/design/boulders", { count: shown });
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "bad");
      if (!outdated()) draw(checked);
    }
    writing = outdated();
  });

  /** @param {number | null} count */
  function draw(count) {
    shown = count;
    const set = (/** @type {number} */ wanted) => {
      [shown, writing] = [wanted, true];
      write();
    };
    fill(element, stepper("Dealt boulders", count, { max }, set));
  }

  draw(null);
  return {
    element,
    /** @param {number | null} count What `check` has found. */
    show(count) {
      checked = count;
      // Only when it was changed from elsewhere, so that a pressed button keeps the focus.
      if (!writing && count !== null && count !== shown) draw(count);
    },
  };
}
