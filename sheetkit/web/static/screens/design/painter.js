// The card with the board, its brushes, undo and the mine's size, or else with the rules.

import { segmented, stepper } from "../../lib/controls.js";
import { fill, h, iconButton, notice } from "../../lib/dom.js";
import { board } from "./board.js";
import { dealtBoulders } from "./boulders.js";
import { brushesOf, palette } from "./brushes.js";
import { rulesEditor } from "./rules.js";
import { resized, widthOf } from "./sketch.js";

const PARTS = [
  ["mine", "Mine"],
  ["rules", "Rules and names"],
];
const KEYS = "Arrow keys move, Space paints, and Shift with an arrow paints a line.";

/** `status` stands between undo and redo, where it is in view while one paints. */
export function painter(draft, facts, status) {
  const brushes = brushesOf(facts);
  let brush = "Au";
  const mine = board(draft, brushes, () => brush);
  const undo = iconButton("undo", "Undo", () => draft.undo());
  const redo = iconButton("redo", "Redo", () => draft.redo());
  const size = h("div", { class: "size" });
  const boulders = dealtBoulders(draft, facts.max_boulders);
  const excuse = h("div", { hidden: true });
  const brushTiles = palette(brushes, brush, (sign) => (brush = sign));
  const tools = h(
    "div",
    { class: "stack tight" },
    h("div", { class: "sky" }, mine.element),
    brushTiles.element,
    size,
    boulders.element,
  );
  const key = h(
    "small",
    { class: "key" },
    h("i", { class: "swatch open" }),
    "On an open side, where digging may start.",
  );
  tools.append(key, h("small", { id: "board-keys" }, KEYS));
  let shownSize = "";
  const rules = rulesEditor(draft, facts);
  const panes = { mine: h("div", {}, excuse, tools), rules: rules.element };
  const pane = h("div", {}, panes.mine);
  const parts = segmented("What to change", PARTS, "mine", (chosen) => fill(pane, panes[chosen]), { hideLegend: true });
  const showMine = () => parts.querySelector("input").click();

  function resize(width, height) {
    const { sketch } = draft.now;
    shownSize = sketch ? `${width ?? widthOf(sketch)} ${height ?? sketch.rows.length}` : "";
    if (sketch) draft.paint(resized(sketch, width ?? widthOf(sketch), height ?? sketch.rows.length));
  }

  function show() {
    const { sketch } = draft.now;
    undo.setAttribute("aria-disabled", !draft.canUndo);
    redo.setAttribute("aria-disabled", !draft.canRedo);
    if (sketch) [tools.hidden, excuse.hidden] = [false, true];
    mine.show();
    // Only when the size was changed from elsewhere, so that a pressed button keeps the focus.
    if (!sketch || shownSize === `${widthOf(sketch)} ${sketch.rows.length}`) return;
    shownSize = `${widthOf(sketch)} ${sketch.rows.length}`;
    const limits = { min: 1, max: facts.max_mine_side };
    fill(
      size,
      stepper("Columns", widthOf(sketch), limits, (width) => resize(width, null)),
      stepper("Rows", sketch.rows.length, limits, (height) => resize(null, height)),
    );
  }

  return {
    element: h(
      "section",
      { class: "card stack tight painter", "aria-label": "Paint" },
      h("div", { class: "row" }, status, undo, redo),
      parts,
      pane,
    ),
    show,
    point(cells) {
      showMine();
      mine.point(cells);
    },
    checked(check) {
      parts.hidden = check.game === "gempacked";
      if (parts.hidden) showMine();
      rules.checked(check);
      if (check.rules) brushTiles.rename(check.rules.names);
      mine.mark(check);
      boulders.show(check.boulders);
      show();
      if (draft.now.sketch) return;
      // A slip in the YAML leaves the last mine on view, so that the page does not jump while one types.
      tools.hidden = check.game === "gempacked" || !shownSize;
      excuse.hidden = !tools.hidden && check.errors.length > 0;
      fill(excuse, notice("info", check.unpaintable));
    },
  };
}
