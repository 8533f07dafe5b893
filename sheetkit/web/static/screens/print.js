// Print: choose a kit, leaf through it, and download it.

import { paperView } from "../components/paper.js";
import { api, blob, me } from "../lib/api.js";
import { announce, fill, h, iconButton, loadStyle, notice, toast } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { latest } from "../lib/latest.js";
import { countsOf } from "../lib/words.js";
import { savedDraft } from "./design/draft.js";
import { printForm } from "./print/form.js";
import { orderOf, rememberedWishes } from "./print/wishes.js";

const PAUSE_MS = 200;

export default async function print(root, params) {
  const [choices, visitor] = await Promise.all([
    api("/api/print/layouts"),
    me(),
    loadStyle("print"),
    loadStyle("paper"),
  ]);
  const draft = visitor.role === "host" ? savedDraft() : null;
  const wishes = rememberedWishes(choices, draft, params.layout);
  const order = () => api("/api/print/kits", { json: orderOf(wishes, draft), patient: true });

  let kit = null;
  let page = null;
  const paper = paperView();
  const place = h("span", { class: "place" });
  const [back, next] = [
    iconButton("back", "Previous page", () => turn(-1), "quiet"),
    iconButton("next", "Next page", () => turn(1), "quiet"),
  ];
  const title = h("h2", { class: "display" }, "Dealing…");
  const contents = h("p", { class: "quiet-text" });
  const remarks = h("div", { class: "stack tight advice" });
  const button = h("button", { class: "button primary big wide", onclick: save }, icon("download"), "Download the PDF");

  const refresh = latest(async (outdated) => {
    try {
      const ordered = await order();
      if (outdated()) return;
      kit = ordered;
      // A Dig Sheet says most about a kit, and comes after the Roll Sheets.
      page = Math.min(kit.pages, page ?? (kit.dig_sheets && !wishes.galactic.only ? wishes.galactic.tables + 1 : 1));
      describe();
      const picture = await blob(`/api/print/kits/${kit.id}/pages/${page}`, { patient: true });
      if (!outdated()) await paper.show(picture, `Page ${page} of ${kit.title}, kit ${kit.name}`);
    } catch (error) {
      if (outdated()) return;
      kit = null;
      describe();
      paper.excuse("No preview");
      fill(
        remarks,
        notice("bad", error.message),
        h("button", { class: "button", onclick: () => changed() }, "Try again"),
      );
    }
  }, PAUSE_MS);

  function describe() {
    const parts =
      kit &&
      countsOf([
        [kit.dig_sheets, "Dig Sheet"],
        [kit.cards, "card"],
        [kit.tokens, "Pip"],
        [kit.pages, "page"],
      ]);
    title.textContent = kit?.title ?? "Nothing to print";
    contents.textContent = kit ? [`Kit ${kit.name}`, ...parts].join(" · ") : "";
    place.textContent = kit ? `Page ${page} of ${kit.pages}` : "";
    back.setAttribute("aria-disabled", !kit || page === 1);
    next.setAttribute("aria-disabled", !kit || page === kit.pages);
    button.disabled = !kit;
    fill(remarks, kit && [kit.warnings.map((text) => notice("warn", text)), notice("info", kit.advice)]);
  }

  function changed({ otherPages = false } = {}) {
    if (otherPages) page = null;
    paper.wait();
    refresh();
  }

  function turn(step) {
    if (!kit || page === null || page + step < 1 || page + step > kit.pages) return;
    page += step;
    describe();
    announce(place.textContent);
    changed();
  }

  // Ordered anew, as the server keeps only its last few kits. The seed makes it the same one.
  async function save() {
    try {
      const { id, file_name } = await order();
      h("a", { href: `/api/print/kits/${id}/pdf`, download: file_name }).click();
      toast(`Downloading ${file_name}`, "good");
    } catch (error) {
      toast(error.message, "bad");
    }
  }

  const preview = h(
    "section",
    { class: "card night stack tight", "aria-label": "Preview" },
    h("div", {}, title, contents),
    paper.element,
    h("div", { class: "pager" }, back, place, next),
  );
  root.append(
    h("h1", { class: "visually-hidden" }, "Print"),
    h(
      "div",
      { class: "press" },
      preview,
      remarks,
      printForm(choices, draft, wishes, changed),
      h("div", { class: "get" }, button),
    ),
  );
  changed();
  return () => {
    refresh.stop();
    paper.release();
  };
}
