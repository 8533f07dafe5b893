// Opens a folder that `sheetkit scan -o` kept, or a table's export, as a table.

import { confirmed, h, toast } from "../../lib/dom.js";
import { base64 } from "../../lib/uploads.js";
import { button, tried } from "./shared.js";

const RECORD = /^[^/.][^/]*\.(ya?ml|json|unread\.txt)$/i;
const KEPT_BESIDE = /^(saved\/|pictures\/)/;
// Of any other file, its start tells whether it may be meant as a sheet.
const HEAD_BYTES = 4096;

export function scanFolderButton() {
  const input = h("input", { type: "file", webkitdirectory: true, hidden: true });
  input.addEventListener("change", () => open([...input.files]).finally(() => (input.value = "")));
  return [input, button("upload", "Open a scan's folder", () => input.click())];
}

/** @param {File[]} chosen */
async function open(chosen) {
  const found = chosen.map((file) => ({ file, path: file.webkitRelativePath.replace(/^[^/]*\//, "") }));
  if (!found.some(({ path }) => RECORD.test(path))) {
    return toast("This folder has no records. Choose one that a scan wrote, or a table's unpacked Records.", "bad");
  }
  const name = chosen[0].webkitRelativePath.split("/")[0];
  const dice = found.some(({ path }) => path === "saved/game.json")
    ? "Its dice and Roll Sheet come with it."
    : "It does not say which dice and Roll Sheet it was judged by. If you gave any then, set them again under Dice.";
  const text = `It will become a new table. ${dice} The folder and the current table stay as they are.`;
  if (!(await confirmed(`Open ${name}?`, text, "Open", "primary"))) return;
  toast(`Opening ${name}…`);
  /** @type {Record<string, string>} */
  const files = {};
  for (const { file, path } of found) {
    const isWhole = RECORD.test(path) || KEPT_BESIDE.test(path);
    try {
      if (isWhole || !path.includes("/")) files[path] = await base64(isWhole ? file : file.slice(0, HEAD_BYTES));
    } catch {
      return toast(`${path} cannot be read. Choose the folder again.`, "bad");
    }
  }
  const table = await tried("/api/folders", "POST", { name, files });
  if (!table) return;
  toast(`${table.name} is open.`, "good");
  location.hash = `#/table/${table.id}`;
}
