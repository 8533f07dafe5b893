// What the steps share: the set-up, its picture, and what the server says of it.

import { api } from "../../../lib/api.js";
import { latest } from "../../../lib/latest.js";
import { unpainted, written } from "./setup.js";

/**
 * @typedef {import("./setup.js").Setup} Setup
 * @typedef {{url: string, width: number, height: number, pixels: ImageData}} Picture
 * @typedef {{message: string, line: number | null, cells: string[]}} Remark
 * @typedef {{stage: HTMLElement, tools: unknown, show?: () => void}} Step
 */

const PAUSE_MS = 350;
const LONGEST_PX = 2400;

/**
 * One page of a file, or why it cannot be a blank.
 * @typedef {{pages: number, picture?: Picture, error?: string}} Page
 */

/** The last one is kept from step to step. @type {{query: string, page: Page} | null} */
let kept = null;

/** @type {(name: string, upload: string, number: number) => Promise<Page>} */
export async function pageOf(name, upload, number) {
  const query = String(new URLSearchParams({ name, upload, page: String(number) }));
  if (kept?.query !== query) {
    const { pages, picture, error } = await api(`/api/design/blank?${query}`, { patient: true });
    const page = { pages, error, picture: picture && (await decoded(picture)) };
    kept = { query, page };
  }
  return kept.page;
}

/** @type {(url: string) => Promise<Picture>} */
async function decoded(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  // A larger one would only be slower to look through.
  const scale = Math.min(1, LONGEST_PX / Math.max(image.naturalWidth, image.naturalHeight));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((px) => Math.round(scale * px));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(image, 0, 0, width, height);
  return { url, width, height, pixels: pen.getImageData(0, 0, width, height) };
}

export class Work {
  /** The last that is known. It is behind the text for a moment after a change from elsewhere. @type {Setup | null} */
  setup = null;
  /** @type {Picture | null} */
  picture = null;
  pages = 0;
  // Why there is no set-up, or no picture.
  trouble = "";
  /** @type {{open_cells: string[], boxes: string[], rules: import("../../../lib/rules.js").Rules} | null} */
  known = null;
  /** Null while the text is being checked. @type {Remark[] | null} */
  errors = null;
  #asked = "";
  #loaded = "";

  /**
   * @param {import("../draft.js").Draft} draft
   * @param {any} facts
   * @param {() => void} onChange
   */
  constructor(draft, facts, onChange) {
    this.draft = draft;
    this.facts = facts;
    this.onChange = onChange;
    this.ask = latest((/** @type {() => boolean} */ outdated) => this.#ask(outdated), PAUSE_MS);
  }

  /** For the steps, which are drawn only once there is a set-up. */
  get now() {
    return /** @type {Setup} */ (this.setup);
  }

  /** The layout, as the routes take it. */
  get layout() {
    return { text: this.draft.now.text, files: this.draft.now.files };
  }

  /** After any change to the draft. */
  follow() {
    const { setup, text } = this.draft.now;
    if (setup?.text === text) this.setup = setup;
    if (this.#asked !== JSON.stringify(this.layout)) {
      [this.errors, this.#asked] = [null, JSON.stringify(this.layout)];
      this.ask();
    }
    this.onChange();
  }

  /**
   * With `amend`, this goes on with the last step to undo.
   * @param {Partial<Setup>} changes
   * @param {Record<string, string>} [files]
   */
  change(changes, amend = false, files = this.draft.now.files) {
    if (this.now.text !== this.draft.now.text) return;
    const setup = written({ ...this.now, ...changes });
    this.draft.write({ text: setup.text, files, setup }, amend);
  }

  /** @type {(changes: import("./setup.js").Blank, amend?: boolean) => void} */
  changeBlank(changes, amend = false) {
    this.change({ blank: { ...this.now.blank, ...changes } }, amend);
  }

  /** The set-up and its picture. */
  async load(outdated = () => false) {
    const [{ text }, version] = [this.layout, JSON.stringify(this.layout)];
    this.#loaded = "";
    try {
      // A set-up in hand is still right, and can mend a mine that the server refuses.
      const answer = await api("/api/design/own", { json: { text }, patient: true }).catch((error) => {
        if (this.draft.now.setup?.text !== text) throw error;
      });
      if (outdated()) return;
      if (this.draft.now.setup?.text !== text) this.draft.annotate({ setup: { ...answer.setup, text } });
      if (answer) this.draft.annotate({ name: answer.rules.title });
      [this.setup, this.known] = [this.draft.now.setup, answer ?? this.known];
      const { picture: name, page = 1 } = this.now.blank;
      const upload = name && (this.layout.files ? this.layout.files[name] : name);
      const lost = name && `The picture ${name} is not here. Choose it again, and all else stays.`;
      const { picture = null, pages, error } = upload ? await pageOf(name, upload, page) : { pages: 0, error: lost };
      [this.picture, this.pages, this.trouble, this.#loaded] = [picture, pages, error ?? "", version];
    } catch (error) {
      const { message, status } = /** @type {import("../../../lib/api.js").ApiError & {status: number}} */ (error);
      if (this.setup?.text !== text) this.setup = null;
      if (status !== 0) this.picture = null;
      this.trouble = message;
    }
  }

  /** @param {() => boolean} outdated */
  async #ask(outdated) {
    if (this.#loaded !== this.#asked) await this.load(outdated);
    if (outdated()) return;
    this.onChange();
    if (!this.setup || !this.picture || unpainted(this.setup.sketch).length) return;
    const { errors } = await api("/api/design/check", { json: this.layout, patient: true }).catch((error) => ({
      errors: [{ message: error.message, line: null, cells: [] }],
    }));
    if (outdated()) return;
    this.errors = errors;
    this.onChange();
  }
}
