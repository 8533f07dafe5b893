// The layout's YAML, with numbers on its lines and signs at those that `check` names.

import { fill, h } from "../../lib/dom.js";
import { caretAfter } from "./caret.js";

// Past this, an element for each line would make typing slow, and the rest share one.
const NUMBERED_LINES = 2000;
const KEY = /^(\s*[\w"' -]+:)(\s.*|)$/s;

function coloured(line) {
  // In a mine, ## is a boulder.
  if (/^\s*#(?!#)/.test(line)) return h("span", { class: "comment" }, line);
  const parts = line.length < 500 && line.match(KEY);
  return parts ? [h("span", { class: "name" }, parts[1]), parts[2]] : line || " ";
}

export function editor(draft) {
  const copy = h("div", { class: "copy", "aria-hidden": "true" });
  const area = h("textarea", {
    "aria-labelledby": "yaml-title",
    spellcheck: "false",
    autocapitalize: "none",
    autocomplete: "off",
    autocorrect: "off",
    oninput: () => draft.type(area.value),
    // It is as large as its text. Only its frame may scroll, or the copy would lie askew.
    onscroll: () => area.scrollTo(0, 0),
  });
  let flags = new Map();

  function show() {
    const { text } = draft.now;
    const caret = area.value !== text && document.activeElement === area && caretAfter(area.value, text, area.selectionEnd);
    if (area.value !== text) area.value = text;
    const lines = area.value.split("\n");
    const rest = lines.splice(NUMBERED_LINES);
    const numbered = lines.map((line, index) => h("div", { class: flags.get(index + 1) }, coloured(line)));
    fill(copy, numbered, rest.length > 0 && h("div", {}, `${rest.join("\n")} `));
    if (caret === false) return;
    area.setSelectionRange(caret, caret);
    if (!draft.elsewhere) copy.children[text.slice(0, caret).split("\n").length - 1]?.scrollIntoView({ block: "nearest" });
  }

  return {
    element: h(
      "section",
      { class: "card stack tight yaml" },
      h(
        "div",
        {},
        h("h2", { id: "yaml-title" }, "YAML"),
        h("small", {}, "The whole layout, as the command line reads it."),
      ),
      h("div", { class: "code" }, h("div", { class: "layers" }, copy, area)),
    ),
    show,
    checked({ errors, warnings }) {
      flags = new Map([...warnings.map(({ line }) => [line, "warn"]), ...errors.map(({ line }) => [line, "bad"])]);
      show();
    },
    select(line) {
      const lines = area.value.split("\n");
      const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
      area.focus({ preventScroll: true });
      copy.children[line - 1]?.scrollIntoView({ block: "center", inline: "start" });
    },
  };
}
