// Opens a folder that `sheetkit scan -o` kept as a table, so that its doubts are settled by tapping.

import { api } from "../../lib/api.js";
import { confirmed, dialog, h, notice, toast } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { button, tried } from "./shared.js";

const RECORD = /^[^/]+\/([^/]+)\.ya?ml$/i;

export function scanFolderButton() {
  const input = h("input", { type: "file", webkitdirectory: true, hidden: true });
  input.addEventListener("change", () => open([...input.files]).finally(() => (input.value = "")));
  return [input, button("upload", "Open a scan's folder", () => input.click())];
}

/** @param {File[]} files */
async function open(files) {
  const records = files.filter((file) => RECORD.test(file.webkitRelativePath));
  if (!records.length) return toast("This folder has no records. Choose one that `sheetkit scan -o` wrote.", "bad");
  records.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
  const name = records[0].webkitRelativePath.split("/")[0];
  const text = `${counted(records.length, "record")} will become a new table. The folder and the current table stay as they are.`;
  if (!(await confirmed(`Open ${name}?`, text, "Open", "primary"))) return;
  const table = await tried("/api/tables", "POST", { name, current: false });
  if (!table) return;
  const faults = [];
  for (const [index, file] of records.entries()) {
    toast(`Opening ${index + 1} of ${records.length}…`);
    const picturePath = file.webkitRelativePath.replace(RECORD, `${name.replaceAll("$", "$$$$")}/pictures/$1.jpg`);
    const picture = files.find((other) => other.webkitRelativePath === picturePath);
    try {
      const json = { file: file.name, record: await base64(file), picture: picture && (await base64(picture)) };
      await api(`/api/tables/${table.id}/scanned`, { json, patient: true });
    } catch (error) {
      faults.push(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
  }
  if (faults.length)
    await dialog(
      `${counted(faults.length, "file")} left out`,
      faults.map((fault) => notice("bad", fault)),
    );
  location.hash = `#/table/${table.id}`;
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const base64 = (file) =>
  new Promise((onRead, onerror) => {
    const reader = Object.assign(new FileReader(), {
      onerror,
      onload: () => onRead(String(reader.result).split(",")[1] ?? ""),
    });
    reader.readAsDataURL(file);
  });
