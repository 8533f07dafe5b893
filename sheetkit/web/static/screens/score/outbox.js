// The photos on their way. They go on while another screen shows, and are tried again by themselves.

import { api } from "../../lib/api.js";
import { h, iconButton, toast } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { part } from "../../lib/live.js";
import { button, counted, spinner } from "../table/shared.js";

// One is read while the next travels, and a stack leaves room in the server's queue for everybody else.
const AT_ONCE = 2;
const RECONNECT_MS = 3000;
const RECONNECTS = 20;
const MAX_MEGABYTES = 100;
const MAX_FILE_NAME = 100;
const SENDING = "Reading the photo…";

let parcels = [];
let lastId = 0;
const listeners = new Set();
const isUnderWay = (parcel) => parcel.state === "waiting" || parcel.state === "sending";

window.addEventListener("beforeunload", (event) => parcels.some(isUnderWay) && event.preventDefault());

/** `query` may have name, replaces and round. */
export function send(files, table, query = {}) {
  if (!parcels.some(isUnderWay)) parcels = [];
  for (const file of files) {
    parcels.push({ id: ++lastId, file, table, query, alone: files.length === 1, state: "waiting", text: "Waiting" });
  }
  pump();
}

function pump() {
  const room = AT_ONCE - parcels.filter((parcel) => parcel.state === "sending").length;
  parcels
    .filter((parcel) => parcel.state === "waiting")
    .slice(0, room)
    .forEach(deliver);
  for (const listener of listeners) listener.draw();
}

async function deliver(parcel) {
  const say = (text) => {
    parcel.text = text;
    for (const listener of listeners) listener.draw();
  };
  Object.assign(parcel, { state: "sending", text: SENDING });
  try {
    const receipt = await posted(parcel, say);
    Object.assign(parcel, { state: receipt.errors.length ? "failed" : "done", text: outcome(receipt) });
    if (!receipt.errors.length) for (const listener of listeners) listener.onReceipt(receipt, parcel);
  } catch (error) {
    Object.assign(parcel, {
      state: "failed",
      text: error.message,
      canRepeat: error.status === 0 || error.status >= 500,
    });
  }
  if (!listeners.size) toast(`${parcel.file.name}: ${parcel.text}`, parcel.state === "done" ? "good" : "bad");
  pump();
}

/** The server counts the same photo once, so it is safe to send again when no answer came. */
async function posted({ file, table, query }, say) {
  if (file.size > MAX_MEGABYTES * 1e6)
    throw new Error(`This is over ${MAX_MEGABYTES} MB, which is the limit. Send it smaller.`);
  const address = `/api/tables/${table}/photos?${new URLSearchParams({ ...query, file: file.name.slice(-MAX_FILE_NAME) })}`;
  const patient = () => say("sheetkit is busy. Trying again…");
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await api(address, { body: file, headers: { "Content-Type": "application/octet-stream" }, patient });
    } catch (error) {
      if (![0, 408].includes(error.status) || attempt > RECONNECTS) throw error;
      say("No connection. Trying again…");
      await new Promise((wake) => setTimeout(wake, RECONNECT_MS));
    }
  }
}

function outcome({ sheets, notes, errors }) {
  const [first] = sheets;
  const single = sheets.length === 1 && first.total !== null;
  const scored = single
    ? `${first.label}: ${counted(first.total, "point")}.`
    : sheets.length > 0 && `${counted(sheets.length, "sheet")}.`;
  return [scored, ...notes, ...errors].filter(Boolean).join(" ");
}

/** The list of parcels. `onReceipt(receipt, parcel)` says true if it has shown the outcome itself. */
export function outbox(onReceipt) {
  const element = part(
    { class: "card outbox", "aria-label": "Photos being sent", "aria-live": "polite" },
    drawList,
    "section",
  );
  const listener = {
    draw: () =>
      element.update(
        parcels.map(({ id, file, state, text, alone, canRepeat }) => ({
          id,
          name: file.name,
          state,
          text,
          alone,
          canRepeat,
        })),
      ),
    onReceipt: (receipt, parcel) => onReceipt(receipt, parcel) && drop(parcel.id),
  };
  listeners.add(listener);
  listener.draw();
  function stop() {
    listeners.delete(listener);
    if (!parcels.some(isUnderWay)) parcels = [];
  }
  return { element, stop };
}

function drop(id) {
  parcels = parcels.filter((parcel) => parcel.id !== id);
  pump();
}

function repeat(id) {
  Object.assign(
    parcels.find((parcel) => parcel.id === id),
    { state: "waiting", text: "Waiting", canRepeat: false },
  );
  pump();
}

function drawList(items) {
  if (!items.length) return null;
  const ended = items.filter((item) => !isUnderWay(item)).length;
  const failed = items.filter((item) => item.state === "failed");
  // In a long stack, what went well is on the list of sheets already.
  const shown = items.length > 1 ? [...failed, ...items.filter((item) => item.state === "sending")] : items;
  return [
    items.length > 1 && [
      h("h2", {}, `${ended - failed.length} of ${counted(items.length, "photo")} read`),
      ended < items.length && h("progress", { max: items.length, value: ended, "aria-label": "Photos done" }),
    ],
    h("ul", { class: "list" }, shown.map(drawItem)),
  ];
}

function drawItem({ id, name, state, text, alone, canRepeat }) {
  const sign = { done: icon("check"), failed: icon("error") }[state] ?? spinner();
  const title = alone ? state === "failed" && "This photo did not work" : name;
  return h(
    "li",
    { class: `parcel ${state}` },
    sign,
    h(
      "div",
      { class: "grow stack tight" },
      title && h("b", {}, title),
      h("p", {}, text),
      canRepeat && button("refresh", "Send again", () => repeat(id)),
    ),
    !isUnderWay({ state }) && iconButton("close", "Dismiss", () => drop(id), "quiet"),
  );
}

/** A button that opens the camera, or with `multiple` the gallery. */
export function photoButton(name, text, onFiles, { kind = "", multiple = false } = {}) {
  const input = h("input", {
    type: "file",
    class: "visually-hidden",
    "data-key": text,
    accept: multiple ? "image/*,.heic,.heif,.tif,.tiff,application/pdf" : "image/*",
    capture: !multiple && "environment",
    multiple,
    onchange() {
      if (input.files.length) onFiles([...input.files]);
      input.value = "";
    },
  });
  return h("label", { class: `button ${kind}` }, input, icon(name), text);
}
