// #/table is the current table's ranking and #/table/7 a past one's. The host also has #/table/past and #/table/invite.

import { me } from "../lib/api.js";
import { h, loadStyle } from "../lib/dom.js";
import { invitationCard } from "./table/invitation.js";
import { pastTables } from "./table/past.js";
import { ranking } from "./table/ranking.js";
import { heading } from "./table/shared.js";

export default async function (root, { path: [which = "current"] }) {
  const [visitor] = await Promise.all([me(), loadStyle("table")]);
  if (which === "past") return pastTables(root);
  if (which !== "invite") return ranking(root, encodeURIComponent(which), visitor);
  const invitation = await invitationCard(visitor);
  root.append(h("div", { class: "stack narrow" }, heading("Invite", "#/table", "Back to the table"), invitation.card));
  return invitation.stop;
}
