// The list of the photos on their way, with what each one asks or has to say.

import { photoButton } from "../../lib/camera.js";
import { h, iconButton, toast } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { part } from "../../lib/live.js";
import { guarded } from "../../lib/taps.js";
import { button, counted, spinner } from "../table/shared.js";
import { allParcels, discard, dismiss, isUnderWay, listen, questionOf, send, sendAgain, stranded } from "./parcels.js";

export { photoButton, send };

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const SIGNS = { done: "check", failed: "error", asking: "question" };

/**
 * The list of parcels. `onReceipt(receipt, parcel)` says true if it has shown the outcome itself.
 * One that failed before the latest was sent is shown only if it `belongsHere`.
 */
export function outbox(onReceipt, belongsHere = () => true) {
  const isShown = (parcel) => !parcel.isOld || parcel.state !== "failed" || belongsHere(parcel);
  const element = part(
    { class: "card outbox", "aria-label": "Photos being sent", "aria-live": "polite" },
    (parcels) => drawList(parcels, act),
    "section",
  );
  const act = guarded(element, async (action) => {
    try {
      await action();
    } catch (error) {
      toast(error.message, "bad");
    }
  });
  return { element, stop: listen({ draw: () => element.update(allParcels().filter(isShown)), onReceipt }) };
}

function drawList(parcels, act) {
  if (!parcels.length) return null;
  const recent = parcels.filter((parcel) => !parcel.isOld);
  const ended = recent.filter((parcel) => !isUnderWay(parcel)).length;
  const read = recent.filter((parcel) => parcel.state === "done").length;
  const [, ...alsoStranded] = stranded();
  // In a long stack, what went well is on the list of sheets already.
  const isPlain = ({ alone, state, receipt }) =>
    !alone &&
    (state === "waiting" ||
      (state === "done" && !receipt.notes.length && receipt.changes.every(({ action }) => action === "added")));
  const shown = parcels.filter((parcel) => !isPlain(parcel) && !alsoStranded.includes(parcel));
  return [
    recent.length > 1 && [
      h("h2", {}, `${read} of ${counted(recent.length, "photo")} read`),
      ended < recent.length && h("progress", { max: recent.length, value: ended, "aria-label": "Photos done" }),
    ],
    h(
      "ul",
      { class: "list" },
      shown.map((parcel) => drawItem(parcel, parcel === stranded()[0] ? alsoStranded : [], act)),
    ),
  ];
}

function titleOf(parcel, others) {
  const { name, time, state, alone, isOld } = parcel;
  if (others.length) return `Send these ${others.length + 1} photos to the current table?`;
  if (state === "asking") return questionOf(parcel).title;
  if (!alone) return name;
  return state === "failed" && `${isOld ? `The photo of ${CLOCK.format(time)}` : "This photo"} did not work`;
}

function choicesOf(parcel, act) {
  if (parcel.state === "asking") {
    return questionOf(parcel).answers.map(([label, action], index) =>
      h(
        "button",
        { type: "button", class: `button${index ? "" : " primary"}`, onclick: () => act(() => action(parcel)) },
        label,
      ),
    );
  }
  if (parcel.state !== "failed" || parcel.receipt) return [];
  if (parcel.photo) return [button("refresh", "Send again", () => act(() => sendAgain(parcel)))];
  const retake = (files) => {
    dismiss(parcel);
    send(files, parcel.table, parcel.query);
  };
  return [photoButton("camera", "Take it again", retake)];
}

function drawItem(parcel, others, act) {
  const [title, choices] = [titleOf(parcel, others), choicesOf(parcel, act)];
  const close = () => act(() => discard([parcel, ...others]));
  return h(
    "li",
    { class: `parcel ${parcel.state}` },
    SIGNS[parcel.state] ? icon(SIGNS[parcel.state]) : spinner(),
    title && h("b", {}, title),
    h("p", {}, others.length ? (parcel.receipt?.notes.join(" ") ?? parcel.text) : parcel.text),
    choices.length > 0 && h("div", { class: "answers" }, choices),
    !isUnderWay(parcel) && iconButton("close", "Dismiss", close, "quiet"),
  );
}
