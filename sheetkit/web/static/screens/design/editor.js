// The layout's YAML, with numbers on its lines and signs at those that `check` names.

import { fill, h } from "../../lib/dom.js";

// Past this, numbering every line would make typing slow.
const NUMBERED_LINES = 5000;

export function editor(draft) {
  const gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  const area = h("textarea", {
    "aria-labelledby": "yaml-title",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "none",
    autocomplete: "off",
    autocorrect: "off",
    oninput: () => draft.type(area.value),
    onscroll: () => (gutter.scrollTop = area.scrollTop),
  });
  let flags = new Map();

  function show() {
    if (area.value !== draft.now.text) {
      const { selectionStart, scrollTop } = area;
      area.value = draft.now.text;
      area.setSelectionRange(selectionStart, selectionStart);
      area.scrollTop = scrollTop;
    }
    const lines = area.value.split("\n", NUMBERED_LINES);
    fill(gutter, lines.map((_, index) => h("div", { class: flags.get(index + 1) }, index + 1)));
    gutter.scrollTop = area.scrollTop;
  }

  return {
    element: h(
      "section",
      { class: "card stack tight yaml" },
      h("div", {}, h("h2", { id: "yaml-title" }, "YAML"), h("small", {}, "The whole layout, as the command line reads it.")),
      h("div", { class: "code" }, gutter, area),
    ),
    show,
    checked({ errors, warnings }) {
      flags = new Map([...warnings.map(({ line }) => [line, "warn"]), ...errors.map(({ line }) => [line, "bad"])]);
      show();
    },
    select(line) {
      const lines = area.value.split("\n");
      const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      area.focus();
      area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
      area.scrollTo(0, ((line - 1) / lines.length) * area.scrollHeight - area.clientHeight / 3);
    },
  };
}
