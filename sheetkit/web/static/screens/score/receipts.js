// What a table answers to a photo or a typed record: saying it, undoing it, and keeping one result for each player.

import { api } from "../../lib/api.js";
import { toast } from "../../lib/dom.js";
import { undoToast } from "../../lib/undo.js";
import { counted } from "../../lib/words.js";

/**
 * @typedef {{id: number, version: number, label: string, total: number | null, game: string, rounds: number[]}} Row
 * @typedef {{label: string, round?: number, isApart?: boolean}} Place
 * @typedef {{action: string, text: string, earlier?: Row | null}} Change
 * @typedef {{table: number, sheets: Row[], changes: Change[], notes: string[], errors: string[], closed: boolean}} Receipt
 */

export const ADVANCED_ROUNDS = 3;

/** @type {(table: number, sheet: number) => string} */
export const addressOf = (table, sheet) => `/api/tables/${table}/sheets/${sheet}`;

/** @param {Row} row */
const points = ({ total }) => (total === null ? "no score" : counted(total, "point"));

/** @param {Receipt} receipt */
export function outcomeOf({ changes, notes, errors }) {
  const scored = changes.length > 1 ? [`${counted(changes.length, "sheet")}.`] : changes.map(({ text }) => text);
  // The first note then says the same, with less detail.
  const isSaidTwice = changes.length === 1 && ["replaced", "repeated"].includes(changes[0].action);
  return [...scored, ...notes.slice(isSaidTwice ? 1 : 0), ...errors].join(" ");
}

/**
 * Says what a look at the one sheet would not show, with a way back if something was replaced.
 * @param {Receipt} receipt
 */
export function tell(receipt) {
  const [[sheet], [{ action }]] = [receipt.sheets, receipt.changes];
  if (action === "replaced" || action === "round") offerUndo(outcomeOf(receipt), receipt.table, sheet);
  else if (action !== "added" || receipt.notes.length) toast(outcomeOf(receipt));
}

/**
 * Of the write that made this version, and no other: what somebody else did just before it stays.
 * @param {string} text
 * @param {number} table
 * @param {Row} row
 */
export function offerUndo(text, table, { id, version }) {
  undoToast(text, async () => {
    const query = `to=${version - 1}&version=${version}`;
    const sheet = await api(`${addressOf(table, id)}/restore?${query}`, { method: "POST", patient: true });
    toast(`Undone. ${sheet.label} has ${points(sheet)}.`, "good");
  });
}

/**
 * Sets the new result beside an earlier one that may be the same player's. Without such a one, it gives null.
 * @param {Receipt} receipt
 */
export function besideEarlier({ sheets, changes }) {
  const earlier = sheets.length === 1 && changes[0].earlier;
  if (!earlier) return null;
  const rounds = earlier.rounds.length > 1 ? ` in ${earlier.rounds.length} rounds` : "";
  return `This device has already sent ${earlier.label}, with ${points(earlier)}${rounds}. The new one has ${points(sheets[0])}.`;
}

/**
 * Where the new result can go, the likeliest first. One hand never takes the place of several rounds.
 * @param {Receipt} receipt
 * @returns {{title: string, places: Place[]}}
 */
export function placesFor({ sheets: [sheet], changes: [{ earlier }] }) {
  const [whole, apart] = [{ label: "Replace it" }, { label: "Keep both", isApart: true }];
  const title = "Replace your earlier result?";
  if (sheet.game !== "gempacked" || sheet.rounds.length > 1) return { title, places: [whole, apart] };
  const round = earlier?.rounds.length || 1;
  const again = round > 1 ? { label: `Replace round ${round}`, round } : whole;
  if (round === ADVANCED_ROUNDS) return { title: "Replace your last round?", places: [again, apart] };
  const next = { label: `Add as round ${round + 1}`, round: round + 1 };
  return { title: "Is this your next round?", places: [next, again, apart] };
}

/**
 * Puts the new result in that place, and gives the receipt for it.
 * @param {Receipt} receipt
 * @param {Place} place
 * @returns {Promise<Receipt>}
 */
export async function replaceEarlier(receipt, { round, isApart }) {
  if (isApart) return receipt;
  const [earlier, [sheet]] = [/** @type {Row} */ (receipt.changes[0].earlier), receipt.sheets];
  const query = `with=${sheet.id}&version=${earlier.version}${round ? `&round=${round}` : ""}`;
  const row = await api(`${addressOf(receipt.table, earlier.id)}/replace?${query}`, { method: "POST", patient: true });
  const text = round
    ? `Round ${round} gives ${points(sheet)}, for a total of ${row.total}.`
    : `${row.label} now has ${points(row)}, in place of ${points(earlier)}.`;
  return { ...receipt, sheets: [row], notes: [], changes: [{ action: round ? "round" : "replaced", text }] };
}

/**
 * Takes what the receipt added off its table again. That can be restored.
 * @param {Receipt} receipt
 */
export async function withdrawAdded({ table, sheets, changes }) {
  for (const { id, version } of sheets.filter((_, index) => changes[index].action === "added")) {
    await api(`${addressOf(table, id)}?version=${version}`, { method: "DELETE", patient: true });
  }
}
