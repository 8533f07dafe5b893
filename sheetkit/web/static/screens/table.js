// #/table is the current table's ranking and #/table/7 a past one's. The host also has past, players and invite there.
// #/table/seasons lists the seasons, and #/table/season/2 has one's standings.

import { me } from "../lib/api.js";
import { h, loadStyle } from "../lib/dom.js";
import { invitationCard } from "./table/invitation.js";
import { pastTables } from "./table/past.js";
import { whoIsWho } from "./table/players.js";
import { ranking } from "./table/ranking.js";
import { seasonList } from "./table/seasons.js";
import { heading } from "./table/shared.js";
import { standings } from "./table/standings.js";

export default async function (root, { path: [which = "current", season, by = "points"] }) {
  const [visitor] = await Promise.all([me(), loadStyle("table")]);
  if (which === "past") return pastTables(root);
  if (which === "players") return whoIsWho(root);
  if (which === "seasons") return seasonList(root);
  if (which === "season") return standings(root, encodeURIComponent(season), encodeURIComponent(by), visitor.role === "host");
  if (which !== "invite") return ranking(root, encodeURIComponent(which), visitor);
  const invitation = await invitationCard(visitor);
  root.append(h("div", { class: "stack narrow" }, heading("Invite", "#/table", "Back to the table"), invitation.card));
  return invitation.stop;
}
