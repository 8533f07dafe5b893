// Choosing the PDF or the scan of the blank sheet, and its page.

import { api } from "../../../lib/api.js";
import { field, stepper } from "../../../lib/controls.js";
import { fill, h, notice, toast } from "../../../lib/dom.js";
import { icon } from "../../../lib/icons.js";
import { capitalised } from "../../../lib/rules.js";
import { fileButton } from "../../../lib/uploads.js";
import { stage } from "./stage.js";
import { pageOf } from "./work.js";

const KINDS = ".pdf,.png,.jpg,.jpeg";

/**
 * @param {import("./work.js").Work} work
 * @returns {import("./work.js").Step}
 */
export function pictureStep(work) {
  const news = h("div", { role: "status" });

  /** @param {File[]} files */
  async function take([body]) {
    if (!body) return;
    fill(news, h("p", { class: "row" }, h("span", { class: "spinner" }), `Opening ${body.name}…`));
    try {
      const { upload } = await api("/api/design/uploads", { body });
      const [picture, { blank }] = [body.name.trim(), work.now];
      const page = picture === blank.picture ? blank.page : undefined;
      const { pages, error } = await pageOf(picture, upload, page ?? 1);
      // Another page may do better.
      if (error && pages < 2) throw new Error(error);
      if (work.now.text !== work.layout.text) await work.load();
      const files = { ...work.layout.files, [picture]: upload };
      work.change({ blank: Object.assign({ picture, page }, blank, { picture, page }) }, false, files);
      fill(news);
    } catch (error) {
      fill(news, notice("bad", /** @type {Error} */ (error).message));
    }
  }

  const { picture } = work;
  const [input, choose] = fileButton(picture ? "Choose another picture" : "Choose the blank sheet", KINDS, take);
  choose.className = picture ? "button" : "button primary big";
  const shown = picture && stage(picture);
  const element =
    shown?.element ??
    h("div", { class: "card night viewer drop" }, icon("photos"), choose, h("small", {}, "A PDF, PNG or JPEG"));
  element.addEventListener("dragover", (/** @type {DragEvent} */ event) => event.preventDefault());
  element.addEventListener("drop", (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  });

  const name = h("input", { type: "text", maxlength: 200, autocomplete: "off" });
  name.addEventListener("change", () =>
    work.draft
      .rewrite("/api/design/rename", { name: name.value })
      .catch((error) => toast(capitalised(error.message), "bad")),
  );
  const pages =
    work.pages > 1 &&
    stepper(
      `Page, of ${work.pages}`,
      work.now.blank.page ?? 1,
      { min: 1, max: work.pages },
      (/** @type {number} */ page) => work.changeBlank({ page }),
    );
  return {
    stage: element,
    tools: [
      news,
      pages,
      input,
      picture && choose,
      field("The sheet's name", name),
      h("small", {}, "The maker's PDF is best. A scan or a photo will do if the sheet is unused, flat and whole."),
    ],
    show() {
      shown?.say(work.now.blank.picture ?? "");
      if (document.activeElement !== name) name.value = work.draft.now.name;
    },
  };
}
