// The QR code by which phones join, the choice of address, and what to try when none gets through.

import { field } from "../../lib/controls.js";
import { confirmed, dialog, h, notice, svg } from "../../lib/dom.js";
import { follow, part } from "../../lib/live.js";
import { recall, remember } from "../../lib/storage.js";
import { button, counted, tried } from "./shared.js";

// Long enough for somebody to fetch a phone and scan.
const ADVICE_AFTER_MS = 45_000;

export async function invitationCard(visitor) {
  const card = h("section", { class: "card stack invitation" }, h("h2", {}, "Scan to join"));
  if (!visitor.lan) {
    card.append(
      notice(
        "info",
        "Only this computer can reach sheetkit now. To let phones join, stop it and start it again with ",
        h("code", {}, "sheetkit serve --lan"),
        ".",
      ),
    );
    return { card };
  }
  let latest;
  const pick = (address) => {
    remember("address", address);
    code.update(latest.links, address);
  };
  const code = part({ class: "stack" }, (links, address) => codeFor(links, address, pick));
  const guests = h("p", { class: "quiet-text", role: "status" });
  const advice = part({}, (lines) => lines.map((line) => h("li", {}, line)), "ul");
  const live = await follow("/api/invitation", (invitation) => {
    latest = invitation;
    code.update(invitation.links, recall("address"));
    advice.update(invitation.advice);
    guests.textContent = invitation.guests
      ? `${counted(invitation.guests, "device")} joined.`
      : "No phone has joined yet.";
  });
  async function renew() {
    const loss = "The old code stops working, and every guest must scan the new one. Their sheets stay theirs.";
    const invitation =
      (await confirmed("Make a new code?", loss, "New code")) && (await tried("/api/invitation", "POST"));
    if (invitation) live.show(invitation);
  }
  async function joinAsHost() {
    const invitation = await tried("/api/invitation?role=host", "GET");
    const warning = notice(
      "warn",
      "Whoever scans this can change and delete everything. Keep it out of the guests' sight.",
    );
    const links = invitation?.links.filter((link) => link.address === linkAt(latest.links, recall("address"))?.address);
    if (links) dialog("Be the host on your phone", h("div", { class: "stack invitation" }, warning, codeFor(links)));
  }
  const help = h("details", {}, h("summary", {}, "No phone gets through?"), advice);
  const timer = setTimeout(() => (help.open ||= !latest.guests), ADVICE_AFTER_MS);
  card.append(
    code,
    guests,
    help,
    h("div", { class: "buttons" }, button("refresh", "New code", renew), button("qr", "Host's code", joinAsHost)),
  );
  return {
    card,
    stop() {
      live.stop();
      clearTimeout(timer);
    },
  };
}

const linkAt = (links, address) => links.find((link) => link.address === address) ?? links[0];

function codeFor(links, address, pick) {
  const link = linkAt(links, address);
  if (!link)
    return notice("warn", "This computer is on no network. Join a Wi-Fi or a phone's hotspot, and the code appears.");
  const size = link.qr.length;
  const dark = link.qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const options = links.map((other) => h("option", { value: other.address }, `${other.address} (${other.interface})`));
  const choice = h(
    "select",
    { value: link.address, "data-key": "address", onchange: () => pick(choice.value) },
    options,
  );
  return [
    svg(
      "svg",
      { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code of the link below" },
      svg("path", { d: dark.join("") }),
    ),
    h("code", { class: "url" }, link.url),
    links.length > 1 && field("This computer's address", choice, "If phones cannot connect, try another."),
  ];
}
