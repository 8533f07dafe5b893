// #/score sends photos, #/score/tally and #/score/cards take taps, and #/score/<table>/<sheet> shows a score.

import { me } from "../lib/api.js";
import { loadStyle } from "../lib/dom.js";
import { editEntry, newEntry } from "./score/entry.js";
import { home } from "./score/home.js";
import { reviewScreen } from "./score/review.js";
import { sheetScreen } from "./score/sheet.js";

export default async function (root, { path }) {
  const [visitor] = await Promise.all([me(), ...["table", "score", "sheet"].map(loadStyle)]);
  const isHost = visitor.role === "host";
  const [table, sheet, action] = path.map(encodeURIComponent);
  if (!sheet) return table === "tally" || table === "cards" ? newEntry(root, table) : home(root);
  const address = `/api/tables/${table}/sheets/${sheet}`;
  if (action === "review") return reviewScreen(root, address, `#/score/${table}/${sheet}`);
  return action === "edit" ? editEntry(root, address) : sheetScreen(root, address, isHost);
}
