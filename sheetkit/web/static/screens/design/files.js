// Where a draft comes from and where it goes: a built-in, a file, a new name.

import { api, blob } from "../../lib/api.js";
import { field } from "../../lib/controls.js";
import { confirmed, dialog, download, h, toast } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { hasBlank } from "../table/own_sheet.js";
import { earlierList, hasEarlier } from "./earlier.js";
import { askForArt } from "./own_art.js";

// One byte past a layout's limit, so that the server names the limit without being sent a whole video.
const MOST_BYTES = 1_000_001;
const FRESH_MINE = { title: "A fresh mine", summary: "The standard rules, with every setting explained." };
const FRESH_BOX = { title: "A GemPacked box", summary: "Its cards, Rockets and colours, in YAML." };
const OWN_SHEET = { title: "A sheet that sheetkit did not print", summary: "Show it the blank once, and score photos of it." };
export const OWN_STARTER = {
  text: `game: galactic\nname: My Sheet\nmine: |\n${`  ${"?? ".repeat(7)}??\n`.repeat(8)}`,
  name: "My Sheet",
  game: "galactic",
  file: null,
  unsaved: false,
};

// A game's own name gives a fresh starter. This inherits the standard mine, which the first stroke writes out.
const standardMine = ({ title }) => ({ text: `game: galactic\nname: ${title}\n`, file: null, unsaved: false });

export async function starterOf(origin) {
  const { text } = await api("/api/design/starter", { json: { origin }, patient: true });
  return { text, file: null, unsaved: false };
}

function fileNameOf({ file, name }) {
  return (
    file ??
    `${
      name
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "layout"
    }.yaml`
  );
}

/** A layout that has a blank is of no use without its picture, so the two go into one archive. */
export async function save(draft) {
  const { text, files } = draft.now;
  let [name, content] = [fileNameOf(draft.now), new Blob([text], { type: "application/yaml" })];
  if (hasBlank(draft.now)) {
    content = await blob("/api/design/archive", { json: { text, files, name }, patient: true });
    name = name.replace(/(\.\w+)?$/, ".zip");
  }
  download(content, name);
  draft.annotate({ unsaved: false });
  toast(`Downloading ${name}`, "good");
}

function askFor(label, hint, verb, input, onAnswer) {
  const onsubmit = (event) => {
    event.preventDefault();
    onAnswer(input.value);
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    field(label, input, hint),
    h("button", { class: "button primary" }, verb),
  );
}

function origins(layouts, choose) {
  const mines = layouts.filter(({ game }) => game === "galactic");
  const choice = (fetchStarter, { title, summary }) =>
    h("button", { class: "button", onclick: () => choose(fetchStarter) }, title, h("small", {}, summary));
  const buttons = [
    choice(() => starterOf("galactic"), FRESH_MINE),
    choice(() => OWN_STARTER, OWN_SHEET),
    mines.map((mine) => choice(() => (mine.name === "galactic" ? standardMine(mine) : starterOf(mine.name)), mine)),
    choice(() => starterOf("gempacked"), FRESH_BOX),
  ];
  const code = h("input", { type: "text", required: true, autocomplete: "off", spellcheck: "false" });
  const form = askFor(
    "The sheet's code",
    "It is in the sheet's record, and sheetkit inspect shows it.",
    "Start from this sheet",
    code,
    (text) => choose(() => starterOf(text)),
  );
  return [
    h("div", { class: "stack tight starters" }, buttons),
    h("details", {}, h("summary", {}, "A sheet that was printed"), form),
  ];
}

export function fileBar(draft) {
  const mayReplace = () =>
    !draft.now.unsaved ||
    confirmed(
      "Replace this design?",
      `${draft.now.name} has changes that are not saved to a file. This browser keeps it under Open.`,
      "Replace",
    );
  const reporting = (action) => (event) =>
    action(event).catch((error) => dialog("That did not work", h("p", {}, error.message), [{ label: "OK" }]));

  async function startAnew() {
    const { layouts } = await api("/api/print/layouts");
    const fetchStarter = await dialog("Start from", (close) => origins(layouts, close));
    const starter = await fetchStarter?.();
    if (!starter || !(await mayReplace())) return;
    draft.open(starter);
    if (starter === OWN_STARTER) location.hash = "#/design/own/picture";
  }

  function chooseFile() {
    const choices = (close) => {
      const pick = () => {
        close();
        picker.click();
      };
      const bringBack = (design) => {
        close();
        draft.open(design);
      };
      return [
        h("button", { class: "button primary", onclick: pick }, icon("folder"), "Choose a file"),
        h("div", { class: "stack tight" }, h("h3", {}, "Earlier designs"), earlierList(draft.now.text, bringBack)),
      ];
    };
    if (hasEarlier(draft.now.text)) dialog("Open", choices);
    else picker.click();
  }

  async function open() {
    const [file] = picker.files;
    if (!file) return;
    const body = await file
      .slice(0, MOST_BYTES)
      .arrayBuffer()
      .finally(() => (picker.value = ""));
    const { text } = await api(`/api/design/decode?name=${encodeURIComponent(file.name)}`, {
      body,
      headers: { "Content-Type": "application/octet-stream" },
    });
    if (await mayReplace()) draft.open({ text, file: file.name, unsaved: false });
  }

  async function rename() {
    const input = h("input", { type: "text", value: draft.now.name, maxlength: 200, required: true, autofocus: true });
    const asking = dialog("Rename", (close) => askFor("Name", "It is printed on every sheet.", "Rename", input, close));
    input.select();
    const name = await asking;
    if (!name) return;
    await draft.rewrite("/api/design/rename", { name });
  }

  const picker = h("input", { type: "file", hidden: true, onchange: reporting(open) });
  const button = (sign, label, onclick) => h("button", { class: "button", onclick }, icon(sign), label);
  const title = h("span", {});
  const element = h(
    "div",
    { class: "row spread file-bar" },
    h(
      "h1",
      {},
      h(
        "button",
        { title: "Rename", onclick: reporting(rename) },
        h("span", { class: "visually-hidden" }, "Rename "),
        title,
        icon("pencil"),
      ),
    ),
    h(
      "div",
      { class: "actions" },
      button("plus", "New", reporting(startAnew)),
      button("folder", "Open", chooseFile),
      button("photos", "Art", reporting(() => askForArt(draft))),
      button("download", "Save", reporting(() => save(draft))),
      h("a", { class: "button primary", href: "#/print?layout=draft" }, icon("printer"), "Print"),
      picker,
    ),
  );
  return { element, show: () => (title.textContent = draft.now.name) };
}
