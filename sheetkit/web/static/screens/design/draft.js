// The layout that is being designed. Its text is the only truth; a sketch is where the mine lies in that text.

import { recall, remember } from "../../lib/storage.js";
import { textOf } from "./sketch.js";

const UNDO_STEPS = 200;
// Typing with no longer pause than this is one step to undo.
const TYPING_MS = 1200;

/** {text, file, name, game, seed, unsaved}, or null. */
export function savedDraft() {
  const saved = recall("draft");
  return typeof saved?.text === "string" ? saved : null;
}

export class Draft extends EventTarget {
  #past = [];
  #future = [];
  #lastTyped = -Infinity;

  constructor(saved) {
    super();
    this.now = { name: "Untitled", game: "galactic", ...saved, sketch: null };
    this.outlastsReload = true;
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

  type(text) {
    this.#step({ text, sketch: null, unsaved: true }, performance.now() - this.#lastTyped < TYPING_MS);
    this.#lastTyped = performance.now();
  }

  replace(changes) {
    this.#step({ ...changes, sketch: null }, false);
  }

  /** Adds what is known of the same text. That is no step to undo. */
  annotate(facts) {
    this.now = { ...this.now, ...facts };
    this.#store();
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

  #step(changes, amend) {
    if (!amend) this.#past = [...this.#past.slice(1 - UNDO_STEPS), this.now];
    this.#future = [];
    this.#become({ ...this.now, ...changes });
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.#become({ ...from.pop(), unsaved: true });
  }

  #become(state) {
    this.now = state;
    this.#lastTyped = -Infinity;
    this.#store();
    this.dispatchEvent(new Event("change"));
  }

  #store() {
    this.outlastsReload = remember("draft", { ...this.now, sketch: undefined });
  }
}
