// Puts a designer's own pictures into the draft.

import { api } from "../../lib/api.js";
import { field } from "../../lib/controls.js";
import { dialog, fill, h, notice } from "../../lib/dom.js";
import { fileButton } from "../../lib/uploads.js";

const PICTURES = ".png,.jpg,.jpeg,.svg";
const NAMED = `${PICTURES},.pdf,.po`;

/** @param {string} place Such as "icons.space_pearl". */
function labelOf(place) {
  const [group, thing] = place.replaceAll("_", " ").split(".");
  const text = thing ? `${group}: ${thing}` : group;
  return text[0].toUpperCase() + text.slice(1);
}

/**
 * @param {File} body
 * @returns {Promise<string>}
 */
const uploaded = async (body) => (await api("/api/design/uploads", { body })).upload;

/** @param {string} path */
const lastPart = (path) =>
  path
    .replace(/.*[/\\]/, "")
    .normalize()
    .toLowerCase();

/**
 * The files that the draft names, each with a button to add or replace it.
 * @param {import("./draft.js").Draft} draft
 */
async function namedFiles(draft) {
  /** @returns {Promise<Record<string, string | null>>} */
  const named = () => api("/api/design/files", { json: { text: draft.now.text, files: draft.now.files } });
  const element = h("div", { class: "stack tight named-files" });

  /** @param {[string, File][]} chosen */
  async function attach(chosen) {
    const entries = Object.entries(await named()).filter(([, upload]) => upload);
    for (const [name, file] of chosen) entries.push([name, await uploaded(file)]);
    if (chosen.length) draft.attach(Object.fromEntries(entries));
  }

  /** @param {File[]} files */
  async function attachByName(files) {
    const names = Object.keys(await named());
    /** @type {[string, File][]} */
    const chosen = [];
    const doubts = [];
    for (const file of files) {
      // A browser does not tell which folder a file is from.
      const fitting = names.filter((name) => lastPart(name) === lastPart(file.name));
      if (fitting.length > 1) doubts.push(`${file.name} could be ${fitting.join(" or ")}. Add each by its own button.`);
      else chosen.push([fitting[0] ?? file.name, file]);
      if (!fitting.length) doubts.push(`To use ${file.name}, name it in the YAML, under art or as the language.`);
    }
    await attach(chosen);
    await show(doubts);
  }

  /** @param {string[]} doubts */
  async function show(doubts = []) {
    const buttons = Object.entries(await named()).map(([name, upload]) =>
      fileButton(`${upload ? "Replace" : "Add"} ${name}`, NAMED, ([file]) => attach([[name, file]]).then(() => show())),
    );
    fill(element, [
      h("h3", {}, "Pictures and .po files that the YAML names"),
      doubts.map((text) => notice("warn", text)),
      fileButton("Upload its files", NAMED, attachByName, true),
      buttons,
    ]);
  }

  await show();
  return element;
}

/** @param {import("./draft.js").Draft} draft */
export async function askForArt(draft) {
  /** @type {string[]} */
  const places = (await api("/api/design/art"))[draft.now.game];
  const files = await namedFiles(draft);
  const menu = h(
    "select",
    {},
    places.map((value) => h("option", { value }, labelOf(value))),
  );
  /** @param {() => void} close */
  const content = (close) => [
    field("Picture for", menu, "PNG, JPEG or SVG. sheetkit pales and places it, so that the print still scans."),
    fileButton("Choose a picture", PICTURES, async ([file]) => {
      const upload = await uploaded(file);
      await draft.rewrite("/api/design/art", { place: menu.value.split("."), name: file.name, upload });
      close();
    }),
    files,
  ];
  await dialog("Your own art", content);
}
