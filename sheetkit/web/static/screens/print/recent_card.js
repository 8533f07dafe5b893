// The list of recent kits, each to be downloaded again or put back into the form.

import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { when } from "../../lib/when.js";
import { choicesIn } from "./form.js";
import { recentKits } from "./recent.js";

/** @typedef {import("./recent.js").RecentKit} RecentKit */

const UNFOLDED = 3;

/** @param {{onDownload: (kit: RecentKit) => void, onChange: (kit: RecentKit) => void}} actions */
export function recentCard({ onDownload, onChange }) {
  const element = h("section", { class: "card recent", hidden: true, "aria-labelledby": "recent-title" });

  /** @param {RecentKit} kit */
  function row(kit) {
    /** @type {(sign: string, label: string, action: (kit: RecentKit) => void) => HTMLElement} */
    const button = (sign, label, action) =>
      h(
        "button",
        {
          class: "button",
          "aria-label": `${label}: ${kit.title}, ${kit.contents}, ${choicesIn(kit.wishes)}`,
          onclick: () => action(kit),
        },
        icon(sign),
        label,
      );
    return h(
      "li",
      { class: "row" },
      h(
        "div",
        { class: "about" },
        h("h3", {}, kit.title),
        h("small", {}, kit.contents),
        h("small", {}, choicesIn(kit.wishes)),
        h("small", {}, `${when(kit.at)} · seed ${kit.wishes.seed}`),
      ),
      button("download", "Again", onDownload),
      button("pencil", "Change", onChange),
    );
  }

  async function show() {
    const rows = (await recentKits()).map(row);
    const older = rows.splice(UNFOLDED);
    element.hidden = rows.length === 0;
    fill(
      element,
      h("h2", { id: "recent-title" }, "Recent kits"),
      h("small", {}, "For a latecomer, change the kit and add a name or a player."),
      h("ul", { class: "list" }, rows),
      older.length > 0 && h("details", {}, h("summary", {}, "Older kits"), h("ul", { class: "list" }, older)),
    );
  }

  return { element, show };
}
