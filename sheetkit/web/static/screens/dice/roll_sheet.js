// The table's Roll Sheet, which the host may change: by its photo, by its code, or back to the printed one.

import { confirmed, h } from "../../lib/dom.js";
import { photoButton, send } from "../score/outbox.js";
import { askFor, button } from "../table/shared.js";

/** `save` is false for a guest. */
export function rollSheetCard(choices, tableId, save) {
  const [first] = choices;
  const isMixed = choices.length > 1 && !first.chosen;
  async function byCode() {
    const input = h("input", {
      type: "text",
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      required: true,
    });
    const hint = h(
      "small",
      {},
      h("code", {}, "sheetkit inspect"),
      " shows the code of each page in a PDF. A Dig Sheet's will do.",
    );
    const code = await askFor("Use another Roll Sheet", "Its code", input, "Use it", hint);
    if (code) save({ roll_sheet: code });
  }
  return [
    h(
      "div",
      { class: "stack tight" },
      h("h2", {}, "Roll Sheet", first && ` ${first.name}`),
      h("p", { class: "quiet-text" }, standing(first, isMixed, save)),
    ),
    save &&
      h(
        "div",
        { class: "buttons" },
        photoButton("camera", "From a photo", (files) => send(files, tableId, { only: "roll_sheet" })),
        button("pencil", "From a code", byCode),
        (isMixed ? choices : choices.slice(1)).map(({ name, code }) =>
          button("check", `Use ${name}`, () => save({ roll_sheet: code })),
        ),
        first?.chosen && button("undo", "As printed", () => save({ roll_sheet: null })),
      ),
  ];
}

function standing(first, isMixed, isHost) {
  if (!first)
    return `To see each round's patterns here, ${isHost ? "photograph" : "the host photographs"} the Roll Sheet.`;
  if (first.chosen) return "Chosen by the host. Every sheet is judged by it.";
  return isMixed
    ? "The sheets were printed with different ones, and each is judged by its own."
    : "The one that the sheets were printed with.";
}

/** For the Print screen's link, which brings the code of the kit that was just printed. */
export async function offerRollSheet(code, table, save) {
  history.replaceState(null, "", "#/dice");
  const question = `${table.name} is under way. Its sheets and dice would be judged by the new kit's Roll Sheet.`;
  const isFresh = !table.sheets && !table.rolls.length;
  if (isFresh || (await confirmed("Change the Roll Sheet?", question, "Change it", "primary")))
    save({ roll_sheet: code });
}
