// The sheet that the draft would print.

import { paperView } from "../../components/paper.js";
import { blob } from "../../lib/api.js";
import { segmented } from "../../lib/controls.js";
import { h, iconButton } from "../../lib/dom.js";
import { latest } from "../../lib/latest.js";

const PARTS = [
  ["dig", "Dig Sheet"],
  ["roll", "Roll Sheet"],
];

export function sheetCard(draft) {
  const paper = paperView();
  let part = "dig";
  let deal = 1;
  // The draft as `check` last saw it, or null if it had errors.
  let playable = null;
  const refresh = latest(async (outdated) => {
    if (!playable) return;
    const { text, files, name, game, seed } = playable;
    try {
      const picture = await blob("/api/design/preview", {
        json: { text, files, seed: deal === 1 && seed ? seed : String(deal), part: game === "galactic" ? part : null },
        patient: true,
      });
      if (!outdated() && playable) await paper.show(picture, `A sheet of ${name}`);
    } catch (error) {
      if (!outdated()) paper.excuse(error.message);
    }
  });
  const redraw = () => {
    if (!playable) return paper.excuse("Fix the errors to see the sheet.");
    paper.wait();
    refresh();
  };
  const parts = segmented(
    "Page",
    PARTS,
    part,
    (chosen) => {
      part = chosen;
      redraw();
    },
    { hideLegend: true },
  );
  const again = iconButton("dice", "Deal another sheet", () => {
    deal += 1;
    redraw();
  });
  return {
    element: h(
      "section",
      { class: "card night stack tight sheet", "aria-label": "Preview" },
      paper.element,
      h("div", { class: "row spread" }, parts, again),
    ),
    checked({ game, errors }) {
      parts.hidden = game !== "galactic";
      playable = errors.length ? null : draft.now;
      redraw();
    },
    leave() {
      refresh.stop();
      paper.release();
    },
  };
}
