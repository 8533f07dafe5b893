// Hands the server a picture, a translation or a font, which layouts and prints then know by its name.

import { api } from "./api.js";
import { h, toast } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {string} accept
 * @param {(names: string[]) => unknown} onUploaded
 */
export function uploadButton(label, accept, onUploaded, multiple = false) {
  const input = h("input", { type: "file", accept, multiple, hidden: true });
  input.addEventListener("change", async () => {
    /** @type {File[]} */
    const files = [...input.files];
    try {
      for (const body of files)
        await api(`/api/design/uploads?name=${encodeURIComponent(body.name)}`, { method: "PUT", body });
      await onUploaded(files.map((file) => file.name));
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "bad");
    }
    input.value = "";
  });
  return [input, h("button", { type: "button", class: "button", onclick: () => input.click() }, icon("upload"), label)];
}
