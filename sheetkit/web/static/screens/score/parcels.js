// The photos on their way. They go on under any screen and after a reload, and are tried again by themselves.
// One that failed, or that waits for an answer, stays until somebody has dealt with it.

import { ApiError, api } from "../../lib/api.js";
import { toast } from "../../lib/dom.js";
import { undoToast } from "../../lib/undo.js";
import { counted } from "../../lib/words.js";
import { besideEarlier, outcomeOf, placesFor, replaceEarlier, withdrawAdded } from "./receipts.js";
import { forget, keep, kept } from "./unsent.js";

/** @import { Place, Receipt } from "./receipts.js" */
/**
 * @typedef {object} Parcel
 * @property {string} id They sort by age.
 * @property {string} name The file's.
 * @property {number} time
 * @property {Blob} [photo] For as long as sending it again could help.
 * @property {number | "current"} table
 * @property {Record<string, string | number | boolean>} query
 * @property {boolean} alone Not one of a stack.
 * @property {"waiting" | "sending" | "asking" | "done" | "failed"} state
 * @property {string} text
 * @property {keyof typeof QUESTIONS | "earlier"} [question]
 * @property {Receipt} [receipt] Its last one.
 * @property {Receipt} [misplaced] From a table that it is to leave.
 * @property {boolean} [isOld] From before the photos that were sent last.
 *
 * @typedef {{draw: () => void, onReceipt: (receipt: Receipt, parcel: Parcel) => unknown}} Listener
 * @typedef {[label: string, action: (parcel: Parcel) => unknown]} Answer
 */

// One is read while the next travels, and a stack leaves room in the server's queue for everybody else.
const AT_ONCE = 2;
const RECONNECT_MS = 3000;
const RECONNECTS = 20;
const MAX_MEGABYTES = 100;
const MAX_FILE_NAME = 100;
const MESSAGE_HOURS = 12;
const PLACE = ["replaces", "round", "version", "ask"];
const WAITING = /** @type {const} */ ({ state: "waiting", text: "Waiting" });

/** @type {Parcel[]} */
let parcels = [];
/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {Set<string>} */
const stored = new Set();
let count = 0;

/** @param {{state: string}} parcel */
export const isUnderWay = ({ state }) => state === "waiting" || state === "sending";
export const allParcels = () => parcels;

window.addEventListener("beforeunload", (event) => {
  if (parcels.some((parcel) => isUnderWay(parcel) && !stored.has(parcel.id))) event.preventDefault();
});

/** @type {Answer} */
const AS_ANOTHER = ["Add it as another result", (parcel) => sendAgain(parcel, PLACE)];
/** @type {Answer} */
const CANCEL = ["Cancel", (parcel) => discard([parcel])];

/** @type {Record<"question" | "stale" | "table", {title: string, answers: Answer[]}>} */
const QUESTIONS = {
  question: {
    title: "Replace the result with this photo?",
    answers: [AS_ANOTHER, ["Replace it anyway", (parcel) => sendAgain(parcel, ["ask"])], CANCEL],
  },
  stale: {
    title: "Still use this photo?",
    answers: [["Use it anyway", (parcel) => sendAgain(parcel, ["version"])], AS_ANOTHER, CANCEL],
  },
  table: {
    title: "Send it to the current table?",
    answers: [["Send to the current table", () => stranded().forEach(toCurrentTable)]],
  },
};

/** @type {(parcel: Parcel) => {title: string, answers: Answer[]}} */
export function questionOf(parcel) {
  const { question = "earlier" } = parcel;
  if (question !== "earlier") return QUESTIONS[question];
  const receipt = receiptOf(parcel);
  const { title, places } = placesFor(receipt);
  const placed = async (/** @type {Place} */ place) => finish(parcel, await replaceEarlier(receipt, place));
  return { title, answers: places.map((place) => [place.label, () => placed(place)]) };
}

/** A new table strands a whole stack, and one answer serves them all. */
export const stranded = () => parcels.filter(({ state, question }) => state === "asking" && question === "table");

/** @param {Parcel} parcel */
const receiptOf = (parcel) => /** @type {Receipt} */ (parcel.receipt);

/** @param {Parcel} parcel */
function toCurrentTable(parcel) {
  sendAgain(Object.assign(parcel, { table: "current", misplaced: parcel.receipt }), PLACE);
}

/**
 * @param {File[]} files
 * @param {Parcel["table"]} table
 * @param {Parcel["query"] | ((index: number) => Parcel["query"])} query Of the route, for all files or for each.
 */
export function send(files, table, query = {}) {
  if (!parcels.some(isUnderWay)) {
    parcels = parcels.filter(({ state }) => state !== "done").map((parcel) => Object.assign(parcel, { isOld: true }));
  }
  files.forEach((photo, index) => {
    const time = Date.now();
    const id = `${time}-${String(++count).padStart(6, "0")}`;
    const own = typeof query === "function" ? query(index) : query;
    const alone = files.length === 1;
    const mended = alone ? parcels.filter((other) => isMendedBy(other, own)) : [];
    mended.forEach(dismiss);
    // Only a name tells the table that this is the sheet which it could not read.
    const attempt = mended.find((other) => other.query.name)?.query.attempt ?? id;
    const parcel = { id, name: photo.name, time, photo, table, query: { attempt, ...own }, alone, ...WAITING };
    parcels.push(parcel);
    update(parcel, {});
  });
}

/**
 * Whether a photo with this query is another try at one that could not be read.
 * @param {Parcel} parcel
 * @param {Parcel["query"]} query
 */
function isMendedBy({ state, alone, photo, receipt, query: old }, query) {
  const isUnread = state === "failed" && alone && !photo && !receipt;
  return isUnread && old.replaces === query.replaces && (!old.name || old.name === query.name);
}

/** Takes up what an earlier visit left. What only lacked a connection is tried again. */
export async function resume() {
  const left = (await kept()).filter(({ id }) => !parcels.some((parcel) => parcel.id === id));
  for (const parcel of left) {
    stored.add(parcel.id);
    if (parcel.photo && parcel.state !== "asking") Object.assign(parcel, WAITING);
  }
  parcels = [...left, ...parcels];
  const isStale = (/** @type {Parcel} */ { photo, time }) => !photo && Date.now() - time > MESSAGE_HOURS * 3.6e6;
  left.filter(isStale).forEach(dismiss);
  pump();
}

/**
 * @param {Parcel} parcel
 * @param {string[]} without Keys of its query.
 */
export function sendAgain(parcel, without = []) {
  const query = Object.fromEntries(Object.entries(parcel.query).filter(([key]) => !without.includes(key)));
  update(parcel, { ...WAITING, query, receipt: undefined, isOld: false });
}

/** @param {Parcel} parcel */
export function dismiss(parcel) {
  parcels = parcels.filter((other) => other !== parcel);
  forget(parcel.id);
  pump();
}

/**
 * A photo from the camera is in no gallery, so one that no table has is offered back.
 * @param {Parcel[]} some
 */
export function discard(some) {
  some.forEach(dismiss);
  const unsent = some.filter(({ photo, receipt }) => photo && !receipt);
  if (!unsent.length) return;
  undoToast(`${counted(unsent.length, "photo")} not sent.`, () => {
    parcels.push(...unsent);
    for (const parcel of unsent) update(parcel, {});
  });
}

/**
 * Gives the function that ends it. `onReceipt` says true if it has shown the outcome itself.
 * @param {Listener} listener
 */
export function listen(listener) {
  listeners.add(listener);
  listener.draw();
  return () => {
    listeners.delete(listener);
    if (!parcels.some(isUnderWay)) parcels = parcels.filter(({ state }) => state !== "done");
  };
}

/**
 * @param {Parcel} parcel
 * @param {Partial<Parcel>} changes
 */
function update(parcel, changes) {
  Object.assign(parcel, changes);
  if (parcel.state === "done") forget(parcel.id);
  else if (!isTooLarge(parcel)) keep(parcel).then((isKept) => isKept && stored.add(parcel.id));
  if (!listeners.size && !isUnderWay(parcel)) {
    const where = parcel.state === "asking" ? " Go to Score to settle it." : "";
    toast(`${parcel.name}: ${parcel.text}${where}`, parcel.state === "done" ? "good" : "bad");
  }
  pump();
}

/** @param {Parcel} parcel */
const isTooLarge = ({ photo }) => (photo?.size ?? 0) > MAX_MEGABYTES * 1e6;

function pump() {
  const room = AT_ONCE - parcels.filter(({ state }) => state === "sending").length;
  for (const parcel of parcels.filter(({ state }) => state === "waiting").slice(0, room)) deliver(parcel);
  for (const listener of listeners) listener.draw();
}

/** @param {Parcel} parcel */
async function deliver(parcel) {
  Object.assign(parcel, { state: "sending", text: "Reading the photo…" });
  let receipt;
  try {
    receipt = await posted(parcel);
  } catch (error) {
    return refused(parcel, /** @type {ApiError} */ (error));
  }
  if (parcel.misplaced && parcel.misplaced.table !== receipt.table) {
    await withdrawAdded(parcel.misplaced).catch(() => receipt.notes.push("It is also still at the earlier table."));
  }
  const earlier = parcel.alone && besideEarlier(receipt);
  if (receipt.closed && receipt.sheets.length && !parcel.query.replaces) {
    update(parcel, { state: "asking", question: "table", text: outcomeOf(receipt), receipt });
  } else if (earlier && !receipt.errors.length) {
    update(parcel, { state: "asking", question: "earlier", text: earlier, receipt, photo: undefined });
  } else finish(parcel, receipt);
}

/**
 * @param {Parcel} parcel
 * @param {Receipt} receipt
 */
function finish(parcel, receipt) {
  const state = receipt.errors.length ? "failed" : "done";
  update(parcel, { state, text: outcomeOf(receipt), receipt, photo: undefined });
  for (const listener of listeners) if (state === "done" && listener.onReceipt(receipt, parcel)) dismiss(parcel);
}

/**
 * @param {Parcel} parcel
 * @param {ApiError & {status?: number, body?: {kind?: string}}} error
 */
function refused(parcel, { message: text, status = 0, body }) {
  const hasNoPlace = [403, 404].includes(status) && parcel.table !== "current";
  const question = hasNoPlace ? "table" : body?.kind;
  if (question === "table" || question === "question" || question === "stale") {
    return update(parcel, { state: "asking", question, text });
  }
  const isThePhotosFault = [400, 413, 422].includes(status);
  update(parcel, { state: "failed", text, photo: isThePhotosFault ? undefined : parcel.photo });
}

/**
 * The server counts the same photo once, so it is safe to send again when no answer came.
 * @param {Parcel} parcel
 * @returns {Promise<Receipt>}
 */
async function posted(parcel) {
  if (isTooLarge(parcel))
    throw new ApiError(`This is over ${MAX_MEGABYTES} MB, which is the limit. Send it smaller.`, 413);
  /** @param {string} text */
  const say = (text) => {
    parcel.text = text;
    for (const listener of listeners) listener.draw();
  };
  const query = new URLSearchParams({ ...parcel.query, file: parcel.name.slice(-MAX_FILE_NAME) });
  const options = {
    body: parcel.photo,
    headers: { "Content-Type": "application/octet-stream" },
    patient: () => say("sheetkit is busy. Trying again…"),
  };
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await api(`/api/tables/${parcel.table}/photos?${query}`, options);
    } catch (error) {
      if (![0, 408].includes(/** @type {{status: number}} */ (error).status) || attempt > RECONNECTS) throw error;
      say("No connection. Trying again…");
      await new Promise((wake) => setTimeout(wake, RECONNECT_MS));
    }
  }
}
