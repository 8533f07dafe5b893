// One player's score, with what it rests on and the ways to put it right.

import { announce, confirmed, h, iconButton, notice, toast } from "../../lib/dom.js";
import { follow, part } from "../../lib/live.js";
import { askFor, badges, button, counted, link, nameInput, spinner, tried } from "../table/shared.js";
import { doubtCards } from "./doubts.js";
import { outbox, photoButton, send } from "./outbox.js";
import { paperCard } from "./paper.js";
import { replayCard } from "./replay.js";

const ADVANCED_ROUNDS = 3;

export async function sheetScreen(root, address, isHost) {
  let sheet;
  async function change(json) {
    const before = sheet.total;
    root.setAttribute("aria-busy", "true");
    const state = await tried(address, "PATCH", json);
    root.removeAttribute("aria-busy");
    if (!state) return;
    live.show(state);
    const score =
      state.total === before ? `The score stays at ${before}.` : `The score is now ${state.total}, from ${before}.`;
    if (json.corrections && state.total !== null) toast(score, "good");
  }
  const correct = (corrections) => change({ corrections });

  const top = part(
    { class: "card night stack tight result" },
    (row) => headline(row, change, rankingOf(row, isHost)),
    "header",
  );
  const doubts = part({ class: "stack" }, (items, paper, editable) =>
    doubtCards(items, paper, editable && correct, () => editLink(sheet)),
  );
  const findings = part({ class: "card stack tight" }, findingList, "section");
  const lines = part({ class: "card" }, scoreLines, "section");
  const paper = paperCard(correct);
  const photos = part({ class: "card stack tight" }, cardPhotos, "section");
  const replay = part({ class: "card stack tight replay" }, replayCard, "section");
  const notes = part({ class: "card stack tight" }, noteList, "section");
  const actions = part({ class: "buttons" }, (row) => actionButtons(row, address, isHost, change));

  function draw(state) {
    const { view, result, ...row } = state;
    if (!sheet && row.total !== null) announce(`${row.label}: ${counted(row.total, "point")}.`);
    sheet = state;
    top.update({ ...row, subtitle: view.subtitle, rivals: view.rivals, name: result?.name, error: result?.error });
    // While it is checked again, the rest stays as it was.
    if (!result && lines.hasChildNodes()) return;
    doubts.update(
      view.doubts ?? [],
      view.paper && { picture: view.paper.picture, size: view.paper.size },
      row.editable,
    );
    findings.update(view.findings ?? []);
    lines.update(view.lines, row.total);
    paper.update(view, row.editable);
    photos.update(view.photos ?? []);
    replay.update(view.replay);
    notes.update(view.notes ?? []);
    actions.update({ ...row, checking: null, isTapped: Boolean(result?.record) && !result.record.sheet });
  }
  const live = await follow(address, draw, (error) => {
    toast(error.message);
    location.replace("#/score");
  });
  const parcels = outbox((receipt, parcel) => {
    live.refresh();
    if (parcel.query.replaces !== sheet.id || !receipt.sheets.length) return false;
    toast(`The new photo gives ${counted(receipt.sheets[0].total, "point")}.`, "good");
    return true;
  });
  const column = (...children) => h("div", { class: "stack" }, children);
  root.append(
    live.trouble,
    parcels.element,
    h(
      "div",
      { class: "split" },
      column(top, doubts, findings, paper.element, photos),
      column(lines, replay, notes, actions),
    ),
  );
  return () => {
    live.stop();
    parcels.stop();
  };
}

/** Only the host can be looking at a past table. */
const rankingOf = (row, isHost) => (isHost ? `#/table/${row.table}` : "#/table");
const editLink = (row) => link(`#/score/${row.table}/${row.id}/edit`, "pencil", "Edit");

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

function findingList(findings) {
  const item = ({ message }, index) =>
    h("li", { class: "remark" }, h("span", { class: "tag bad" }, `!${index + 1}`), h("p", {}, message));
  return findings.length > 0 && [h("h2", {}, "What the referee found"), h("ul", { class: "list" }, findings.map(item))];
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

function actionButtons(row, address, isHost, change) {
  const shoot = (round) => (files) => {
    send(files, row.table, { replaces: row.id, ...(round && { round }) });
    window.scrollTo(0, 0);
  };
  async function remove() {
    if (!(await confirmed("Delete this result?", `${row.label} will be taken off the table for good.`, "Delete")))
      return;
    if ((await tried(address, "DELETE")) === null) location.replace("#/table");
  }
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
      row.isTapped && editLink(row),
      retakes.map(([text, round]) => photoButton("camera", text, shoot(round))),
      row.game === "gempacked" &&
        played < ADVANCED_ROUNDS &&
        photoButton("plus", `Add round ${played + 1}`, shoot(played + 1)),
      Object.keys(row.corrections).length > 0 && button("undo", "Undo corrections", undo),
    ],
    isHost && [
      needsAccepting && button("check", "Accept", () => change({ accepted: true })),
      row.accepted && button("close", "Withdraw acceptance", () => change({ accepted: false })),
      button("trash", "Delete", remove, "danger"),
    ],
    link(rankingOf(row, isHost), "trophy", "See the ranking", "primary whole"),
  ];
}
