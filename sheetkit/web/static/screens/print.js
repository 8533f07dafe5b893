// Print: choose a kit, leaf through it, and download it.

import { paperView } from "../components/paper.js";
import { api, blob, me } from "../lib/api.js";
import { announce, fill, h, iconButton, loadStyle, notice, toast } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { latest } from "../lib/latest.js";
import { undoToast } from "../lib/undo.js";
import { countsOf } from "../lib/words.js";
import { watchOtherTabs } from "./design/other_tabs.js";
import { currentDesign } from "./print/design.js";
import { printForm } from "./print/form.js";
import { faultIn } from "./print/names.js";
import { isAnotherClass, keepKit } from "./print/recent.js";
import { recentCard } from "./print/recent_card.js";
import { fitWishes, freshSeed, frozen, orderOf, printsDraft, rememberedWishes, rememberWishes } from "./print/wishes.js";

const PAUSE_MS = 200;

function contentsOf(kit) {
  const parts = countsOf([
    [kit.dig_sheets, "Dig Sheet"],
    [kit.cards, "card"],
    [kit.tokens, "Pip"],
    [kit.pages, "page"],
  ]);
  return [`Kit ${kit.name}`, ...parts, `${kit.leaves} ${kit.leaves === 1 ? "leaf" : "leaves"}`].join(" · ");
}

export default async function print(root, params) {
  const [choices, visitor] = await Promise.all([
    api("/api/print/layouts"),
    me(),
    loadStyle("print"),
    loadStyle("paper"),
  ]);
  const isHost = visitor.role === "host";
  const design = async () => (isHost ? currentDesign() : null);
  let draft = await design();
  let wishes = rememberedWishes(choices, draft, params.layout);
  // Or a reload would choose the design again, whatever was chosen since.
  if (params.layout && root.isConnected) history.replaceState(null, "", "#/print");
  let form = printForm(choices, draft, wishes, changed, isHost);
  const recent = recentCard({ onDownload: (kept) => save(kept.wishes), onChange: takeUp });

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
  const toDice = h("a", { class: "button", hidden: true }, icon("dice"), "Use its Roll Sheet at the table");
  const rulebook = h("button", { class: "button", onclick: saveRulebook }, icon("download"), "New to the game? Get the rulebook");
  const remarks = h("div", { class: "stack tight advice" });
  const reason = h("div", { class: "stack tight reason" });
  const button = h("button", { class: "button primary big wide", onclick: () => save() }, icon("download"), "Download the PDF");

  const refresh = latest(async (outdated) => {
    try {
      const ordered = await order(await wishesNow());
      if (outdated()) return;
      kit = ordered;
      // A Dig Sheet says most about a kit, and comes after the Roll Sheets.
      const before = wishes.galactic.puzzles ? 1 : wishes.galactic.tables;
      page = Math.min(kit.pages, page ?? (kit.dig_sheets && !wishes.galactic.only ? before + 1 : 1));
      describe();
      const picture = await blob(`/api/print/kits/${kit.id}/pages/${page}`, { patient: true });
      if (!outdated()) await paper.show(picture, `Page ${page} of ${kit.title}, kit ${kit.name}`);
    } catch (error) {
      if (outdated()) return;
      kit = null;
      describe();
      paper.excuse("No preview");
      fill(
        reason,
        notice("bad", error.message),
        error.name === "ApiError" && error.status !== 422 && h("button", { class: "button", onclick: () => changed() }, "Try again"),
      );
    }
  }, PAUSE_MS);

  async function order(fixed) {
    const fault = fixed.game === "galactic" && faultIn(fixed.galactic.names, choices);
    if (fault) throw new Error(fault);
    return api("/api/print/kits", { json: orderOf(fixed), patient: true });
  }

  // Every order looks at the design again, as another tab may have changed it.
  async function wishesNow() {
    const now = await design();
    if (now && now !== draft) {
      draft = now;
      if (printsDraft(wishes)) toast("Another tab has changed the design. This kit has the change.");
      showWishes(wishes);
    }
    const mayChange = wishes.game === "galactic" && !wishes.galactic.puzzles && ![wishes.keptSeed, wishes.designSeed].includes(wishes.seed);
    if (mayChange && (await isAnotherClass(wishes))) {
      const { seed } = wishes;
      setSeed(freshSeed());
      undoToast("These are other players, so they get a new kit.", () => {
        setSeed((wishes.keptSeed = seed));
        changed();
      }, "Keep the kit");
    }
    return frozen(wishes, draft);
  }

  // Without a new form, as somebody may be typing in it.
  function setSeed(seed) {
    form.querySelector(".seed input").value = wishes.seed = seed;
    rememberWishes(wishes);
  }

  function showWishes(next) {
    fitWishes((wishes = next), choices, draft);
    form.replaceWith((form = printForm(choices, draft, wishes, changed, isHost)));
    changed({ otherPages: true });
  }

  function takeUp(kept) {
    const before = wishes;
    showWishes(structuredClone({ ...wishes, language: "", font: "", ...kept.wishes, keptSeed: null }));
    form.scrollIntoView();
    undoToast(`The form now holds ${kept.title}.`, () => showWishes(before));
  }

  function describe() {
    title.textContent = kit?.title ?? "Nothing to print";
    contents.textContent = kit ? contentsOf(kit) : "";
    place.textContent = kit ? `Page ${page} of ${kit.pages}` : "";
    back.setAttribute("aria-disabled", !kit || page === 1);
    next.setAttribute("aria-disabled", !kit || page === kit.pages);
    button.disabled = !kit;
    rulebook.hidden = !kit || wishes[wishes.game].only === "rules";
    fill(reason);
    toDice.hidden = !(isHost && kit?.roll_sheet_code);
    if (!toDice.hidden) toDice.href = `#/dice?${new URLSearchParams({ roll_sheet: kit.roll_sheet_code })}`;
    fill(remarks, kit && [kit.warnings.map((text) => notice("warn", text)), notice("info", kit.advice)]);
  }

  function changed({ otherPages = false } = {}) {
    if (otherPages) page = null;
    // Until the new kit has come, the link would lead to the old one's Roll Sheet.
    toDice.removeAttribute("href");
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
  async function save(kept) {
    try {
      const fixed = kept ?? (await wishesNow());
      const printed = await order(fixed);
      const { id, file_name } = printed;
      h("a", { href: `/api/print/kits/${id}/pdf`, download: file_name }).click();
      toast(`Downloading ${file_name}`, "good");
      if (kept) return;
      await keepKit({ id, title: printed.title, contents: contentsOf(printed), at: Date.now(), wishes: fixed });
      await recent.show();
    } catch (error) {
      toast(error.message, "bad");
    }
  }

  function saveRulebook() {
    const fixed = frozen(wishes, draft);
    const { layout, players, puzzles, feed, right, down } = fixed[fixed.game];
    save({ ...fixed, [fixed.game]: { layout, players, puzzles, feed: ["fronts", "backs"].includes(feed) ? "long" : feed, right, down, names: "", only: "rules" } });
  }

  const preview = h(
    "section",
    { class: "card night stack tight", "aria-label": "Preview" },
    h("div", {}, title, contents),
    paper.element,
    h("div", { class: "pager" }, back, place, next),
    toDice,
    rulebook,
  );
  root.append(
    h("h1", { class: "visually-hidden" }, "Print"),
    h(
      "div",
      { class: "press" },
      preview,
      remarks,
      form,
      recent.element,
      h("div", { class: "get" }, reason, button),
    ),
  );
  const stopWatching = watchOtherTabs(() => wishesNow().catch(() => changed()));
  changed();
  await recent.show();
  return () => {
    stopWatching();
    refresh.stop();
    paper.release();
  };
}
