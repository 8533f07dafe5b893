// Tap, shoot, see the score.

import { photoButton } from "../../lib/camera.js";
import { field } from "../../lib/controls.js";
import { h, svg } from "../../lib/dom.js";
import { follow, part } from "../../lib/live.js";
import { identityCard } from "../table/players.js";
import { removedCard } from "../table/removed.js";
import { link, nameInput, playerRow } from "../table/shared.js";
import { outbox, send } from "./outbox.js";
import { howManyAre, likelyName, nameSent, nameTyped } from "./player_name.js";
import { tell } from "./receipts.js";

export async function home(root) {
  let table, photographedAt;
  const name = nameInput();
  name.addEventListener("input", () => nameTyped(name.value));
  const title = h("small", { class: "eyebrow" });
  const advice = h("p", { class: "quiet-text" });
  const mine = part({ class: "card ranking" }, ownSheets, "section");
  const removed = removedCard(() => live.refresh());
  const identity = identityCard(() => live.refresh());
  const live = await follow("/api/tables/current", (state) => {
    if (state.id !== table?.id || state.me.name !== table.me.name) name.value ||= likelyName(state);
    identity.update(state.me);
    table = state;
    title.textContent = state.name;
    advice.textContent = state.own_sheet
      ? `This table plays on ${state.own_sheet}. Lay it flat, and get the whole sheet in the frame.`
      : "Lay it flat, and get all its black squares in the frame. For GemPacked, spread out your cards.";
    mine.update(state.ranking, state.id);
    removed.update(state.removed.filter((row) => row.mine), state.id);
  });
  const parcels = outbox((receipt, parcel) => {
    live.refresh();
    if (!parcel.alone || receipt.sheets.length !== 1) return false;
    tell(receipt);
    location.hash = `#/score/${receipt.table}/${receipt.sheets[0].id}`;
    return true;
  });
  async function shoot(files) {
    const player = name.value.trim();
    const named = await howManyAre(player, files);
    if (named === undefined) return;
    if (named) nameSent(table, player);
    send(files, photographedAt, (index) => (index < named ? { name: player } : {}));
    parcels.element.scrollIntoView({ block: "nearest" });
  }
  const camera = h(
    "section",
    { class: "card night stack shoot" },
    h(
      "div",
      { class: "pitch" },
      h("div", { class: "stack tight" }, title, h("h1", {}, "Score your sheet")),
      viewfinder(),
    ),
    advice,
    field("Player's name (optional)", name),
    photoButton("camera", "Take a photo", shoot, { kind: "primary big" }),
    photoButton("photos", "Choose photos", shoot, { multiple: true }),
  );
  // The host may change tables while the camera is open.
  camera.addEventListener("click", () => (photographedAt = table.id), true);
  const byHand = h(
    "section",
    { class: "card stack tight" },
    h("h2", { class: "eyebrow" }, "Or enter it by tapping"),
    h(
      "div",
      { class: "buttons" },
      link("#/score/tally", "pencil", "Galactic tally"),
      link("#/score/cards", "cards", "GemPacked cards"),
    ),
  );
  root.append(h("div", { class: "stack narrow" }, live.trouble, parcels.element, camera, mine, identity, byHand, removed));
  return () => {
    live.stop();
    parcels.stop();
  };
}

function ownSheets(rows, tableId) {
  const own = rows.filter((row) => row.mine);
  return (
    own.length > 0 && [
      h("h2", { class: "eyebrow" }, "Your results"),
      h(
        "ul",
        { class: "players" },
        own.map((row) => playerRow(row, rows, tableId)),
      ),
    ]
  );
}

/** A sheet between a camera's four corners. */
function viewfinder() {
  const markers = [14, 47, 80].flatMap((x) =>
    [16, 36, 56].map((y) => (x === 47 && y === 36 ? "" : `M${x} ${y}h5v5h-5z`)),
  );
  const shapes = {
    paper: "M11 13h77v51H11z",
    rock: "M23 25h22v27H23z",
    dug: "M23 25h11v7h6v13h-6v-6h-11z",
    markers: `${markers.join("")}M68 24h9v9h-9z`,
    tracks: "M52 28h11M52 37h22M52 43h22M52 49h14",
    corners: "M2 16V4h12M85 4h12v12M97 61v12H85M14 73H2V61",
  };
  const paths = Object.entries(shapes).map(([name, d]) => svg("path", { class: name, d }));
  return svg("svg", { class: "viewfinder", viewBox: "0 0 99 77", "aria-hidden": "true" }, paths);
}
