// A tally or a hand of cards, entered or changed by tapping.

import { handEditor } from "../../components/hand.js";
import { tallyEditor } from "../../components/tally.js";
import { api } from "../../lib/api.js";
import { field } from "../../lib/controls.js";
import { fill, h, notice } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { button, heading, nameInput } from "../table/shared.js";
import { likelyName, rememberName } from "./home.js";

const KINDS = {
  tally: {
    title: "Galactic tally",
    editor: tallyEditor,
    empty: { game: "galactic", tracks: {}, lines: 0, boulders: 0 },
  },
  cards: { title: "GemPacked cards", editor: handEditor, empty: { game: "gempacked", cards: [] } },
};

export async function newEntry(root, kind) {
  const table = await api("/api/tables/current");
  // A draft outlasts a look at another screen. Its key makes a second try count once.
  const draftName = `draft.${kind}`;
  const saved = recall(draftName);
  const draft = saved?.table === table.id ? saved : { table: table.id, record: KINDS[kind].empty };
  const keep = (record) => {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    remember(draftName, Object.assign(draft, { record, key }));
  };
  if (!draft.key) keep(draft.record);
  const name = nameInput(likelyName(table));
  async function submit() {
    const options = {
      json: { ...draft.record, name: name.value },
      headers: { "Idempotency-Key": draft.key },
      patient: true,
    };
    const receipt = await api(`/api/tables/${table.id}/records`, options);
    remember(draftName, null);
    rememberName(table, name.value.trim());
    location.hash = `#/score/${receipt.table}/${receipt.sheets[0].id}`;
  }
  const content = [field("Player's name (optional)", name), KINDS[kind].editor(draft.record, keep)];
  root.append(form(heading(KINDS[kind].title, "#/score", "Back"), content, "Score it", submit));
}

export async function editEntry(root, address) {
  const sheet = await api(`${address}?wait=true`);
  const back = `#/score/${sheet.table}/${sheet.id}`;
  let { record } = sheet.result;
  async function submit() {
    await api(address, { method: "PATCH", json: { record }, patient: true });
    location.replace(back);
  }
  const editor = KINDS[sheet.game === "gempacked" ? "cards" : "tally"].editor(record, (changed) => (record = changed));
  root.append(form(heading(sheet.label, back, "Back, without saving"), editor, "Save", submit));
}

function form(title, content, verb, submit) {
  const problem = h("div", { hidden: true });
  const save = button("check", verb, trySubmit, "primary big wide");
  async function trySubmit() {
    save.disabled = true;
    try {
      await submit();
    } catch (error) {
      fill(problem, notice("bad", error.message)).hidden = false;
    }
    save.disabled = false;
  }
  return h(
    "div",
    { class: "stack narrow" },
    title,
    h("div", { class: "card stack" }, content),
    h("div", { class: "submit stack tight" }, problem, save),
  );
}
