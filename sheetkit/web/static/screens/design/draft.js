// The layout that is being designed. Its text is the only truth; a sketch is where the mine lies in that text.

import { api } from "../../lib/api.js";
import { recall, remember } from "../../lib/storage.js";
import { filesOf, keepEarlier } from "./earlier.js";
import { textOf } from "./sketch.js";

const UNDO_STEPS = 200;
// Typing with no longer pause than this is one step to undo.
const TYPING_MS = 1200;

/**
 * {text, files, file, name, game, seed, unsaved, checked}, or null. Until it is `checked`, its name, game and seed may
 * be old. `files` has the upload for each file that the text names. Without it, uploads go by those names.
 */
export function savedDraft() {
  const saved = recall("draft");
  return typeof saved?.text === "string" ? saved : null;
}

const versionOf = ({ text, files }) => JSON.stringify([text, files]);

export class Draft extends EventTarget {
  #past = [];
  #future = [];
  #lastTyped = -Infinity;

  constructor(saved) {
    super();
    this.now = { name: "Untitled", game: "galactic", ...saved, sketch: null };
    this.outlastsReload = true;
    // "followed" or "refused" while the text is another tab's.
    this.elsewhere = null;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** With `amend`, this goes on with the last step, as a stroke does from cell to cell. */
  paint(sketch, amend = false) {
    this.#step({ text: textOf(sketch), sketch, unsaved: true }, amend);
  }

  /** `changes` have the text, and what was known in writing it. */
  write(changes, amend = false) {
    this.#step({ ...changes, sketch: null, unsaved: true }, amend);
  }

  type(text) {
    this.#step({ text, sketch: null, unsaved: true }, performance.now() - this.#lastTyped < TYPING_MS);
    this.#lastTyped = performance.now();
  }

  /** Has the server change one key. If the text has changed meanwhile, the server is asked again. */
  async rewrite(path, change) {
    const old = this.now;
    const answer = await api(path, { json: { text: old.text, files: old.files, ...change }, patient: true });
    if (versionOf(this.now) !== versionOf(old)) await this.rewrite(path, change);
    else this.#step({ ...answer, sketch: null, unsaved: true }, false);
  }

  attach(files) {
    this.#step({ files: { ...this.now.files, ...files } }, false);
  }

  /** Puts another design in this one's place, and keeps this one among the earlier designs. */
  open(design) {
    this.follow();
    const isSame = design.text === this.now.text;
    const files = isSame ? this.now.files : filesOf(design.text);
    if (!isSame) keepEarlier(this.now);
    this.#step({ ...design, files, sketch: null }, false);
  }

  /** Takes up what another tab has stored, as one step to undo. Says whether there was anything. */
  follow(elsewhere = "followed") {
    const newer = this.#newer();
    if (!newer) return false;
    if (!this.elsewhere) this.#past.push(this.now);
    this.#future = [];
    this.#become({ ...newer, sketch: null }, elsewhere);
    return true;
  }

  /** Adds what is known of the same text. That is no step to undo. */
  annotate(facts) {
    this.now = { ...this.now, ...facts };
    if (!this.follow()) this.#store();
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /** Takes back the last step as if it had never been made. */
  retract() {
    this.#move(this.#past, []);
  }

  // The text and its files are their own version: this tab has stored every one of its own.
  #newer() {
    const saved = savedDraft();
    return saved && versionOf(saved) !== versionOf(this.now) ? saved : null;
  }

  #step(changes, amend) {
    const state = { ...this.now, ...changes, checked: false };
    if (this.#newer()) {
      keepEarlier(state);
      this.follow("refused");
      return;
    }
    if (!amend || this.elsewhere) this.#past = [...this.#past.slice(1 - UNDO_STEPS), this.now];
    this.#future = [];
    this.#become(state);
  }

  #move(from, to) {
    if (this.follow() || !from.length) return;
    if (this.elsewhere) keepEarlier(this.now);
    to.push(this.now);
    this.#become({ ...from.pop(), unsaved: true });
  }

  #become(state, elsewhere = null) {
    this.now = state;
    this.elsewhere = elsewhere;
    this.#lastTyped = -Infinity;
    this.#store();
    this.dispatchEvent(new Event("change"));
  }

  #store() {
    // The other tab may be a stroke further by now.
    if (this.elsewhere) return;
    this.outlastsReload = remember("draft", { ...this.now, sketch: undefined });
  }
}
