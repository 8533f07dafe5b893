// The page's one file input. Safari drops the photo of an input that is rebuilt while the camera is open.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {(files: File[]) => unknown} Taker */

const FILES = "image/*,.heic,.heif,.tif,.tiff,application/pdf";

/** @type {Taker | undefined} */
let taker;
/** @type {HTMLInputElement} */
const input = h("input", { type: "file", class: "visually-hidden", tabindex: -1, "aria-hidden": "true" });
input.addEventListener("change", () => {
  const files = [...(input.files ?? [])];
  input.value = "";
  if (files.length) taker?.(files);
});
document.body.append(input);

/**
 * A button that opens the camera, or with `multiple` the gallery.
 * @param {string} name Of its icon.
 * @param {string} text
 * @param {Taker} onFiles
 */
export function photoButton(name, text, onFiles, { kind = "", multiple = false } = {}) {
  function open() {
    taker = onFiles;
    Object.assign(input, { multiple, accept: multiple ? FILES : "image/*" });
    if (multiple) input.removeAttribute("capture");
    else input.setAttribute("capture", "environment");
    input.click();
  }
  return h("button", { type: "button", class: `button ${kind}`, "data-key": text, onclick: open }, icon(name), text);
}
