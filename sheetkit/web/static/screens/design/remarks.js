// What `check` says: a summary, and each message with the way to its cells and its line.

import { fill, h, notice } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { countsOf } from "../../lib/words.js";

const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function remarks({ onCells, onLine, onRetry }) {
  const list = h("div", { class: "stack tight" });
  const element = h(
    "section",
    { class: "card stack tight remarks", tabindex: -1, "aria-labelledby": "check-title" },
    h("h2", { id: "check-title" }, "Check"),
    list,
  );
  const summary = h("button", { class: "badge", onclick: () => element.focus() }, "Checking…");
  const button = (label, onclick) => h("button", { class: "button", onclick }, label);

  function summarise(tone, sign, text) {
    // A live region speaks at every change, so it changes only when the words do.
    if (summary.textContent !== text) fill(summary, icon(sign), text).className = `badge ${tone}`;
  }

  function message(tone, sign, kind, { message, line, cells }) {
    const ways = [
      cells.length > 0 && button("Show the cells", () => onCells(cells)),
      line > 0 && button(`Line ${line}`, () => onLine(line)),
    ];
    const text = h("p", {}, h("b", {}, `${kind}: `), sentence(message));
    return h(
      "div",
      { class: `notice ${tone}` },
      icon(sign),
      h("div", {}, text, ways.some(Boolean) && h("div", { class: "row" }, ways)),
    );
  }

  return {
    element,
    status: h("div", { class: "grow", role: "status" }, summary),
    checked({ errors, warnings, notes }) {
      const counts = countsOf([
        [errors.length, "error"],
        [warnings.length, "warning"],
      ]).join(", ");
      if (errors.length) summarise("bad", "error", counts);
      else if (warnings.length) summarise("warn", "warning", counts);
      else summarise("good", "check", "Ready to print");
      fill(
        list,
        errors.map((error) => message("bad", "error", "Error", error)),
        warnings.map((warning) => message("warn", "warning", "Warning", warning)),
        !counts && notice("good", "No errors and no warnings."),
        notes.map((note) => message("info", "info", "Note", note)),
      );
    },
    failed(error) {
      summarise("bad", "error", "Not checked");
      fill(list, notice("bad", error.message), button("Try again", onRetry));
    },
  };
}
