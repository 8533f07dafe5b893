// What could not be read: each with its crop, and a button for each answer.

import { elementIcon } from "../../lib/art.js";
import { photoButton } from "../../lib/camera.js";
import { stepper } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { button } from "../table/shared.js";
import { closeUp, crop } from "./crop.js";
import { fieldsOf, pickValues } from "./other_answers.js";

const MOST_PIPS = 100;
// A photo of cards has no millimetres, so it is given a size.
const PHOTO_WIDTH = 300;

/** `correct` is false for a sheet that is somebody else's. */
export function doubtCards(doubts, paper, correct, { editLink, retake, showPaper }) {
  return doubts.map((doubt, index) => {
    const answer = (value) => correct({ [doubt.field]: value });
    // With no guess to lead, the rare answer goes last.
    const answers = doubt.has_no_field ? [...doubt.answers].sort((a, b) => !a.value - !b.value) : doubt.answers;
    const choices = answers.map(({ value, label }) =>
      h(
        "button",
        { type: "button", class: `button${value === doubt.guess ? " guess" : ""}`, "data-key": `${doubt.field}=${value}`, onclick: () => answer(value) },
        doubt.has_no_field && /^[a-z]/.test(value) && elementIcon(value),
        label,
        value === doubt.guess && [" ", h("small", {}, "Best guess")],
      ),
    );
    const fields = paper ? fieldsOf(doubt, paper) : [];
    const asked = doubt.has_no_field ? fields.find(({ name }) => name === doubt.field) : undefined;
    const pick = () => (fields.length ? pickValues(paper, fields, correct) : showPaper(doubt.field));
    const somethingElse = paper ? button("pencil", "Something else", pick) : editLink("Something else");
    // The answers are for the first of several fields.
    const subject = !asked && fields.length > 1 && choices.length > 0 && h("small", { class: "subject" }, `${fields[0].label}:`);
    const camera = doubt.retake && photoButton("camera", "Take the photo again", retake(doubt.round), { kind: "primary wide" });
    const isWide = doubt.photo || (doubt.box && doubt.box[2] > 2 * doubt.box[3]);
    return h(
      "section",
      { class: "card stack doubt", "aria-label": `Doubt ${index + 1}` },
      h(
        "div",
        { class: `question${isWide ? " stacked" : ""}` },
        doubt.photo ? photoCrop(doubt) : doubt.box && closeUp(paper, doubt.box, "The place in the photo"),
        h(
          "div",
          { class: "stack tight grow" },
          h("h2", { class: "remark" }, h("span", { class: "tag warn" }, `?${index + 1}`), asked?.label ?? "Please check"),
          h("p", {}, asked ? "What does your sheet say?" : doubt.message),
        ),
      ),
      correct &&
        (doubt.is_count
          ? pipCounter(answer, doubt.field.startsWith("points.") ? "Points on the card" : "Pips left")
          : h("div", { class: "answers" }, camera, subject, choices, !asked && somethingElse)),
    );
  });
}

function pipCounter(answer, label) {
  let count = 0;
  const counter = stepper(label, count, { max: MOST_PIPS, eager: true }, (value) => (count = value));
  return h(
    "div",
    { class: "row counter" },
    counter,
    button("check", "Save", () => answer(String(count)), "primary grow"),
  );
}

/** Its box is in shares of the picture, whose shape is known only once it has loaded. */
function photoCrop({ photo, box: [x, y, width, height] }) {
  const holder = h("div", {});
  const picture = h("img", { src: photo });
  picture.addEventListener("load", () => {
    const size = [PHOTO_WIDTH, (PHOTO_WIDTH * picture.naturalHeight) / picture.naturalWidth];
    const box = [x * size[0], y * size[1], width * size[0], height * size[1]];
    holder.append(crop({ picture: photo, size }, box, "The place in the photo"));
  });
  return holder;
}
