// Where a round's roll comes from: this device, or real dice.

import { segmented } from "../../lib/controls.js";
import { dialog, h } from "../../lib/dom.js";
import { button } from "../table/shared.js";
import { die } from "./drawing.js";

const FACES = [1, 2, 3, 4, 5, 6];

export const rollDice = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((number) => FACES[number % FACES.length]);

/** Gives [blue, white], null for a round that is not known, or undefined if the question is dismissed. */
export function askForRoll(round, known) {
  const roll = [...(known ?? [null, null])];
  return dialog(`The dice of round ${round}`, (close) => {
    const save = Object.assign(
      button("check", "Save", () => close(roll), "primary"),
      { disabled: !known },
    );
    const row = (colour, title, index) => {
      const pick = (face) => {
        roll[index] = face;
        save.disabled = roll.includes(null);
      };
      return segmented(
        title,
        FACES.map((face) => [face, die(colour, face)]),
        roll[index],
        pick,
        { look: "tiles six-faces" },
      );
    };
    const forget = known && button("question", "Not known", () => close(null));
    return [row("blue", "Blue die", 0), row("white", "White die", 1), h("div", { class: "buttons" }, forget, save)];
  });
}
