// A tally or a hand of cards, entered or changed by tapping.

import { handEditor } from "../../components/hand.js";
import { tallyEditor } from "../../components/tally.js";
import { oddities } from "../../components/tally_checks.js";
import { api } from "../../lib/api.js";
import { factsOf } from "../../lib/art.js";
import { field } from "../../lib/controls.js";
import { confirmed, dialog, fill, h, notice, toast } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { button, heading, nameInput } from "../table/shared.js";
import { merged } from "./merge.js";
import { likelyName, nameSent } from "./player_name.js";
import { besideEarlier, offerUndo, placesFor, replaceEarlier, tell } from "./receipts.js";

const KINDS = {
  tally: {
    title: "Galactic tally",
    editor: tallyEditor,
    empty: ({ rules: [played] }) => ({ game: "galactic", tracks: {}, scoring: played?.scoring, names: played?.names }),
    untouched: { lines: 0, boulders: 0 },
    oddities: async (record) => oddities(record, await factsOf("galactic")),
  },
  cards: { title: "GemPacked cards", editor: handEditor, empty: () => ({ game: "gempacked", cards: [] }), oddities: () => [] },
};

export async function newEntry(root, kindName) {
  const kind = KINDS[kindName];
  let table = await api("/api/tables/current");
  // A draft outlasts a reload and a new table. Its key makes a second try count once.
  const draftName = `draft.${kindName}`;
  const saved = recall(draftName);
  const draft = { record: kind.empty(table), name: likelyName(table), key: freshKey(), ...saved };
  const keep = (changes) => remember(draftName, Object.assign(draft, { table: table.id, key: freshKey() }, changes));
  const name = nameInput(draft.name);
  name.addEventListener("input", () => keep({ name: name.value }));

  async function submit() {
    if (!(await isMeant(kind, draft.record, "Score it anyway"))) return;
    const now = await api("/api/tables/current");
    const moved = `The host has changed from ${table.name} to ${now.name} since you began this.`;
    if (now.id !== table.id && !(await confirmed(`Send it to ${now.name}?`, moved, "Send it there", "primary"))) return;
    table = now;
    keep({ key: draft.key });
    const options = {
      json: { ...kind.untouched, ...draft.record, name: draft.name },
      headers: { "Idempotency-Key": draft.key },
      patient: true,
    };
    let receipt = await api(`/api/tables/${table.id}/records`, options);
    const earlier = besideEarlier(receipt);
    if (earlier) {
      const { title, places } = placesFor(receipt);
      const answers = places.map((value, index) => ({ label: value.label, value, kind: index ? "" : "primary" }));
      const place = await dialog(title, h("p", {}, earlier), answers.reverse());
      if (place) receipt = await replaceEarlier(receipt, place);
    }
    remember(draftName, null);
    nameSent(table, draft.name.trim());
    tell(receipt);
    location.hash = `#/score/${receipt.table}/${receipt.sheets[0].id}`;
  }
  const content = [
    saved &&
      saved.table !== table.id &&
      draftNotice(`You began this at an earlier table. It now goes to ${table.name}.`, draftName, () =>
        newEntry(root, kindName),
      ),
    field("Player's name (optional)", name),
    kind.editor(draft.record, (record) => keep({ record }), [...table.rules, ...table.printed_rules]),
  ];
  fill(root, form(heading(kind.title, "#/score", "Back"), content, "Score it", submit));
}

/** `refusal` says why the last try to save did not go through. */
export async function editEntry(root, address, refusal) {
  const sheet = await api(`${address}?wait=true`);
  const kind = KINDS[sheet.game === "gempacked" ? "cards" : "tally"];
  const back = `#/score/${sheet.table}/${sheet.id}`;
  const draftName = `draft.${sheet.table}.${sheet.id}`;
  const base = { ...sheet.result.record, names: sheet.view.names };
  if (base.sheet) {
    toast(`${refusal ?? ""} A Dig Sheet is corrected by tapping what is read wrong.`.trim(), "warn");
    return location.replace(back);
  }
  const saved = recall(draftName);
  const photos = sheet.view.photos ?? [];
  let draft = saved?.base.game === base.game ? saved : null;
  let { record, clash } = draft ? merged(draft.base, draft.record, base) : { record: base };
  // Changes that were left unsaved give way to a later photo or edit. Those that were just refused do not.
  const isOutdated = !refusal && draft && (clash || draft.photos?.some((photo, round) => photo !== photos[round]));
  if (isOutdated) {
    [draft, record] = [null, base];
    remember(draftName, null);
  }
  const keep = (changed) => remember(draftName, { base, photos, version: sheet.version, record: (record = changed) });
  if (refusal && draft) keep(record);

  async function submit() {
    if (!(await isMeant(kind, record, "Save it anyway"))) return;
    let state;
    try {
      const options = { method: "PATCH", json: { record: { ...kind.untouched, ...record } }, patient: true };
      state = await api(`${address}?version=${sheet.version}`, options);
    } catch (error) {
      if (error.body?.kind !== "stale") throw error;
      await editEntry(root, address, error.message);
      return window.scrollTo(0, 0);
    }
    remember(draftName, null);
    if (state.version === sheet.version) toast("Nothing has changed.");
    else offerUndo(`Saved. The score is ${state.total}.`, sheet.table, state);
    location.replace(back);
  }
  const standing =
    draft?.version === sheet.version
      ? "These are your changes from before, which are not saved yet."
      : `Below is the result as it is now, with your changes${clash ? " in place of any to the same thing" : ""}.`;
  const text = [refusal, draft && standing].filter(Boolean).join(" ");
  const content = [
    text !== "" && draftNotice(text, draftName, () => editEntry(root, address)),
    isOutdated && notice("info", "This result has changed since you last edited it, so your unsaved changes are left out."),
    kind.editor(record, keep, sheet.view.rules),
  ];
  fill(root, form(heading(sheet.label, back, "Back, without saving"), content, "Save", submit));
}

const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function isMeant(kind, record, verb) {
  const texts = await kind.oddities(record);
  const answers = [{ label: verb, value: true }, { label: "Go back", kind: "primary" }];
  const list = texts.map((text) => notice("warn", text));
  return !texts.length || dialog("Is this right?", list, answers);
}

function draftNotice(text, draftName, restart) {
  async function discard() {
    if (!(await confirmed("Start again?", "What you have entered here is thrown away.", "Start again"))) return;
    remember(draftName, null);
    await restart().catch((error) => toast(error.message, "bad"));
  }
  return h("div", { class: "stack tight", role: "status" }, notice("warn", text), button("undo", "Start again", discard));
}

function form(title, content, verb, submit) {
  const problem = h("div", { hidden: true });
  const save = button("check", verb, trySubmit, "primary big wide");
  async function trySubmit() {
    save.disabled = problem.hidden = true;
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
