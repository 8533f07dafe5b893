// Design: paint a mine, set its rules or type its YAML, and see the sheet and what `check` says as it changes.

import { api } from "../lib/api.js";
import { factsOf } from "../lib/art.js";
import { fill, h, iconButton, loadStyle, notice, toast } from "../lib/dom.js";
import { latest } from "../lib/latest.js";
import { balance } from "./design/balance.js";
import { Draft, savedDraft } from "./design/draft.js";
import { editor } from "./design/editor.js";
import { OWN_STARTER, fileBar, starterOf } from "./design/files.js";
import { watchOtherTabs } from "./design/other_tabs.js";
import { ownSheet, ownSheetCard } from "./design/own_sheet.js";
import { painter } from "./design/painter.js";
import { remarks } from "./design/remarks.js";
import { sheetCard } from "./design/sheet.js";
import { hasBlank } from "./table/own_sheet.js";

const PAUSE_MS = 150;
const ELSEWHERE = {
  followed: "Another tab has changed this design, and this one has followed. Undo goes back.",
  refused: "Another tab had changed this design, so your change was put aside. It is under Open.",
};

// Kept here, so that undo outlasts a visit to Print.
let draft = null;

async function currentDraft() {
  draft ??= new Draft(savedDraft() ?? { ...(await starterOf("galactic")), files: {} });
  draft.follow();
  return draft;
}

function onKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || event.target.closest("dialog"))
    return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) draft.redo();
  else draft.undo();
}

export default async function design(root, { path: [flow, step] }) {
  const [facts] = await Promise.all([
    factsOf("galactic"),
    currentDraft(),
    ...["design", "painter", "paper", "rules"].map(loadStyle),
  ]);
  if (flow === "own" && !step) {
    // A mine that was typed in from paper lacks only its picture.
    const isPinned = /^mine:/m.test(draft.now.text) && !/^[^#\n]*\?\?/m.test(draft.now.text);
    if (!hasBlank(draft.now) && !isPinned) {
      if (draft.now.unsaved) toast(`${draft.now.name} is put aside. You find it under Open.`);
      draft.open(OWN_STARTER);
    }
    history.replaceState(null, "", "#/design/own/picture");
  }
  const leave = flow === "own" ? await ownSheet(root, draft, facts, step) : workshop(root, facts);
  document.addEventListener("keydown", onKey);
  const stopWatching = watchOtherTabs(() => draft.follow());
  return () => {
    stopWatching();
    document.removeEventListener("keydown", onKey);
    leave();
  };
}

function workshop(root, facts) {
  const check = latest(async (outdated) => {
    try {
      const json = { text: draft.now.text, files: draft.now.files };
      const answer = await api("/api/design/check", { json, patient: true });
      if (draft.follow() || outdated()) return;
      // A sketch in hand is still right, and can paint a mine back that the server can no longer cut up.
      const { sketch, name, game } = draft.now;
      draft.annotate({
        sketch: answer.sketch ?? sketch,
        name: answer.name ?? name,
        game: answer.game ?? game,
        seed: answer.seed,
        checked: true,
      });
      for (const part of parts) (part.checked ?? part.show)({ ...answer, game: draft.now.game });
    } catch (error) {
      if (!outdated()) messages.failed(error);
    }
  }, PAUSE_MS);

  const [files, yaml, sheet, games] = [fileBar(draft), editor(draft), sheetCard(draft), balance(draft)];
  const messages = remarks({ onCells: (cells) => paint.point(cells), onLine: yaml.select, onRetry: check });
  const paint = painter(draft, facts, messages.status);
  const own = ownSheetCard(draft);
  const parts = [files, yaml, sheet, games, messages, paint, own];
  const fleeting = notice("warn", "This browser cannot keep the draft. Save it before you close the page.");
  // It stays until it is closed. If a stroke took it away, the board would move under the finger.
  const news = h("div", { class: "news", role: "status" });
  const dismiss = iconButton("close", "Close", () => fill(news), "quiet");

  function changed() {
    const text = ELSEWHERE[draft.elsewhere];
    if (text && news.textContent !== text) fill(news, notice("warn", text)).firstChild.append(dismiss);
    fleeting.hidden = draft.outlastsReload;
    for (const part of parts) part.show?.();
    check();
  }

  const side = h("div", { class: "stack side" }, own.element, messages.element, sheet.element, games.element);
  root.append(
    files.element,
    fleeting,
    news,
    h("div", { class: "workshop" }, paint.element, side, yaml.element),
    games.report,
  );
  const shown = draft;
  shown.addEventListener("change", changed);
  changed();
  return () => {
    shown.removeEventListener("change", changed);
    check.stop();
    for (const part of parts) part.leave?.();
  };
}
