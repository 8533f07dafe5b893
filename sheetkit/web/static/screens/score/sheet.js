// One player's score, with what it rests on and the ways to put it right.

import { api } from "../../lib/api.js";
import { photoButton } from "../../lib/camera.js";
import { announce, confirmed, h, iconButton, notice, toast } from "../../lib/dom.js";
import { follow, part } from "../../lib/live.js";
import { guarded, holdTaps } from "../../lib/taps.js";
import { undoToast } from "../../lib/undo.js";
import { showHistory } from "../table/history.js";
import { askFor, badges, button, counted, link, nameInput, spinner } from "../table/shared.js";
import { doubtCards } from "./doubts.js";
import { findingList } from "./findings.js";
import { saysNothing } from "./other_answers.js";
import { outbox, send } from "./outbox.js";
import { paperCard } from "./paper.js";
import { ADVANCED_ROUNDS, offerUndo, tell } from "./receipts.js";
import { replayCard } from "./replay.js";

export async function sheetScreen(root, address, isHost) {
  // `seen` is the version under the last tap. The sheet may change again behind a dialog or the camera.
  let sheet, seen;
  root.addEventListener("click", () => (seen = sheet.version), true);

  /** Gives the answer, or undefined if nothing was written. */
  async function write(method, json) {
    root.setAttribute("aria-busy", "true");
    try {
      return await api(`${address}?version=${seen}`, { method, json, patient: true });
    } catch (error) {
      if (error.name !== "ApiError") throw error;
      const isStale = error.body.kind === "stale";
      if (!isStale && error.status !== 0) return toast(error.message, "bad");
      if (isStale) await live.refresh();
      const { version } = sheet;
      const [title, verb] = isStale ? ["This has changed meanwhile", "Do it anyway"] : ["This did not get through", "Try again"];
      if (!(await confirmed(title, error.message, verb, "primary"))) return;
      if (isStale) seen = version;
      return await write(method, json);
    } finally {
      root.removeAttribute("aria-busy");
    }
  }
  const screen = h("div", { class: "split" });
  const change = (json) => holdTaps(screen, save(json));
  async function save(json) {
    const before = sheet;
    const state = await write("PATCH", json);
    if (!state) return;
    live.show(state);
    const score =
      state.total === before.total
        ? `The score stays at ${state.total}.`
        : `The score is now ${state.total}, from ${before.total}.`;
    if (json.corrections && state.total !== null && state.version !== before.version) offerUndo(score, state.table, state);
  }
  function correct(corrections) {
    const news = Object.entries(corrections).filter(([name, value]) => !saysNothing(sheet.view, name, value));
    if (news.length) change({ corrections: Object.fromEntries(news) });
  }
  const answer = guarded(screen, (corrections) => save({ corrections }));
  const retake = (round) => (files) => {
    send(files, sheet.table, { replaces: sheet.id, version: seen, ask: true, ...(round && { round }) });
    window.scrollTo(0, 0);
  };
  async function remove() {
    const [title, verb] = isHost ? ["Delete this result?", "Delete"] : ["Withdraw this result?", "Withdraw"];
    if (!(await confirmed(title, `${sheet.label} is taken off the table, and can be restored.`, verb))) return;
    if ((await write("DELETE")) !== null) return;
    const here = location.hash;
    location.replace(isHost ? rankingOf(sheet, isHost) : "#/score");
    undoToast(`${sheet.label} is off the table.`, async () => {
      await api(`${address}/restore`, { method: "POST", patient: true });
      location.hash = here;
    });
  }
  const history = () => showHistory(address, () => live.refresh());

  const top = part(
    { class: "card night stack tight result" },
    (row) => headline(row, change, rankingOf(row, isHost)),
    "header",
  );
  const doubts = part({ class: "stack" }, (items, paper, editable) =>
    doubtCards(items, paper, editable && answer, {
      editLink: (text) => isTapped(sheet) && editLink(sheet, text),
      retake: (round) => retake(sheet.rounds.length > 1 && round),
      showPaper: paperPart.reveal,
    }),
  );
  const accept = isHost && (() => change({ accepted: true }));
  const findings = part({ class: "card stack tight" }, (...data) => findingList(...data, { correct, accept }), "section");
  const lines = part({ class: "card" }, scoreLines, "section");
  const paperPart = paperCard(correct);
  const photos = part({ class: "card stack tight" }, cardPhotos, "section");
  const replay = part({ class: "card stack tight replay" }, replayCard, "section");
  const notes = part({ class: "card stack tight" }, noteList, "section");
  const actions = part({ class: "buttons" }, (row) => actionButtons(row, isHost, { change, retake, remove, history }));

  function draw(state) {
    const { view, result, ...row } = state;
    if (!sheet && row.total !== null) announce(`${row.label}: ${counted(row.total, "point")}.`);
    sheet = state;
    top.update({ ...row, subtitle: view.subtitle, rivals: view.rivals, name: result?.name, error: result?.error });
    // While it is checked again, the rest stays as it was.
    if (!result && lines.hasChildNodes()) return;
    doubts.update(view.doubts ?? [], view.paper, row.editable);
    findings.update(view.findings ?? [], view.paper, { verdict: row.verdict, accepted: row.accepted, editable: row.editable });
    lines.update(view.lines, row.total);
    paperPart.update(view, row.editable);
    photos.update(view.photos ?? []);
    replay.update(view.replay);
    notes.update(view.notes ?? []);
    actions.update({ ...row, checking: null, isTapped: isTapped(state), isFinished: view.is_finished });
  }
  const live = await follow(address, draw, (error) => {
    toast(error.message);
    location.replace("#/score");
  });
  const parcels = outbox((receipt, parcel) => {
    live.refresh();
    if (parcel.query.replaces !== sheet.id || !receipt.sheets.length) return false;
    tell(receipt);
    return true;
  }, (parcel) => parcel.query.replaces === sheet.id);
  const column = (...children) => h("div", { class: "stack" }, children);
  screen.append(column(top, doubts, findings, paperPart.element, photos), column(lines, replay, notes, actions));
  root.append(live.trouble, parcels.element, screen);
  return () => {
    live.stop();
    parcels.stop();
  };
}

/** Only the host can be looking at a past table. */
const rankingOf = (row, isHost) => (isHost ? `#/table/${row.table}` : "#/table");
const isTapped = ({ result }) => Boolean(result?.record) && !result.record.sheet;
const editLink = (row, text = "Edit") => link(`#/score/${row.table}/${row.id}/edit`, "pencil", text);

function headline(row, change, ranking) {
  async function rename() {
    const name = await askFor("Whose is this?", "Player's name", nameInput(row.name ?? ""), "Save");
    if (name !== undefined) change({ name });
  }
  const renaming = iconButton("pencil", "Change the name", rename, "quiet");
  renaming.dataset.key = "rename";
  const place = row.rank ? `Rank ${row.rank} of ${row.rivals}` : row.total !== null && "Not ranked";
  return [
    h(
      "div",
      { class: "summary" },
      h(
        "div",
        { class: "grow" },
        h("div", { class: "named" }, h("h1", {}, row.label), row.editable && renaming),
        h("p", { class: "quiet-text" }, place && [h("a", { href: ranking }, place), " · "], row.subtitle),
      ),
      h(
        "p",
        { class: "total" },
        h("b", { class: "display" }, row.total ?? (row.status ? "–" : spinner())),
        " ",
        h("small", {}, "points"),
      ),
    ),
    h("div", { class: "badges" }, badges(row)),
    row.error && notice("bad", row.error),
  ];
}

function noteList(notes) {
  return (
    notes.length > 0 && [
      h("h2", {}, "Notes"),
      h(
        "ul",
        { class: "list quiet-text" },
        notes.map((note) => h("li", {}, note)),
      ),
    ]
  );
}

function scoreLines(lines, total) {
  const row = ({ label, arithmetic, points }) =>
    h(
      "tr",
      { class: !points && "nothing" },
      h("th", { scope: "row" }, label, h("small", {}, arithmetic)),
      h("td", { class: "number" }, points),
    );
  return (
    lines && [
      h("h2", {}, "The score"),
      h(
        "table",
        { class: "lines" },
        h("tbody", {}, lines.map(row)),
        h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, "Total"), h("td", { class: "number display" }, total))),
      ),
    ]
  );
}

function cardPhotos(photos) {
  const figure = (src, index) =>
    src &&
    h(
      "figure",
      {},
      h("img", { class: "photo", src, alt: "The cards, with a label on each that was counted" }),
      photos.length > 1 && h("figcaption", {}, `Round ${index + 1}`),
    );
  return photos.some(Boolean) && [h("h2", {}, "What the photo showed"), photos.map(figure)];
}

function actionButtons(row, isHost, { change, retake, remove, history }) {
  async function undo() {
    if (!(await confirmed("Undo all corrections?", "The sheet goes back to what was read from the photo.", "Undo all")))
      return;
    change({ corrections: Object.fromEntries(Object.keys(row.corrections).map((name) => [name, null])) });
  }
  const played = row.rounds.length || 1;
  const retakes =
    played > 1
      ? row.rounds.map((_, index) => [`Retake round ${index + 1}`, index + 1])
      : [[row.typed ? "Use a photo" : "Retake", null]];
  const needsAccepting = row.game === "galactic" && row.verdict !== "legal" && !row.accepted;
  return [
    row.editable && [
      row.isFinished !== undefined &&
        link(`#/score/${row.table}/${row.id}/review`, "chart", row.isFinished ? "Review my game" : "Ask the coach", "whole"),
      row.isTapped && editLink(row),
      retakes.map(([text, round]) => photoButton("camera", text, retake(round))),
      row.game === "gempacked" &&
        played < ADVANCED_ROUNDS &&
        photoButton("plus", `Add round ${played + 1}`, retake(played + 1)),
      Object.keys(row.corrections).length > 0 && button("undo", "Undo corrections", undo),
      button("clock", "History", history),
    ],
    isHost && [
      needsAccepting && button("check", "Accept", () => change({ accepted: true })),
      row.accepted && button("close", "Withdraw acceptance", () => change({ accepted: false })),
    ],
    row.editable && button("trash", isHost ? "Delete" : "Withdraw", remove, "danger"),
    link(rankingOf(row, isHost), "trophy", "See the ranking", "primary whole"),
  ];
}
