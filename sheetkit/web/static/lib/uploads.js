// Hands the server a picture, a translation or a font, which layouts and prints then know by its name.

import { api } from "./api.js";
import { h, toast } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {string} accept
 * @param {(files: File[]) => unknown} onChosen What it throws is shown.
 */
export function fileButton(label, accept, onChosen, multiple = false) {
  const input = h("input", { type: "file", accept, multiple, hidden: true });
  input.addEventListener("change", async () => {
    try {
      if (input.files.length) await onChosen([...input.files]);
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "bad");
    }
    input.value = "";
  });
  return [input, h("button", { type: "button", class: "button", onclick: () => input.click() }, icon("upload"), label)];
}

/**
 * @param {string} label
 * @param {string} accept
 * @param {(names: string[]) => unknown} onUploaded
 */
export const uploadButton = (label, accept, onUploaded) =>
  fileButton(label, accept, async ([body]) => {
    await api(`/api/design/uploads?name=${encodeURIComponent(body.name)}`, { method: "PUT", body });
    await onUploaded([body.name]);
  });

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export const base64 = (file) =>
  new Promise((onRead, onerror) => {
    const reader = Object.assign(new FileReader(), {
      onerror,
      onload: () => onRead(String(reader.result).split(",")[1] ?? ""),
    });
    reader.readAsDataURL(file);
  });
