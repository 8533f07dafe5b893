// Who is who: this device's player, the host's consent and list of devices, and names that two results share.

import { api } from "../../lib/api.js";
import { confirmed, freshId, h, iconButton, notice, toast } from "../../lib/dom.js";
import { follow, part } from "../../lib/live.js";
import { guarded, holdTaps } from "../../lib/taps.js";
import { undoToast } from "../../lib/undo.js";
import { when } from "../../lib/when.js";
import { askFor, badge, button, counted, heading, nameInput, tried } from "./shared.js";

/** @typedef {{name: string | null, asks_for: string | null}} Identity */
/** @typedef {{device: string, name: string}} Request */
/** @typedef {Request & {role: string, agreed: boolean, mine: boolean, since: string | null, sent: string[]}} Device */
/** @typedef {{id: number, version: number, label: string, name: string, total: number, editable: boolean}} Row */

const LIST = new Intl.ListFormat("en");

/**
 * Suggestions for an input. Put them into the page beside it.
 * @param {HTMLInputElement} input
 * @param {string[]} names
 */
export function nameList(input, names) {
  const id = freshId();
  input.setAttribute("list", id);
  return h(
    "datalist",
    { id },
    [...new Set(names)].map((value) => h("option", { value })),
  );
}

/** @param {() => unknown} refresh */
export function identityCard(refresh) {
  /** @param {string} name */
  async function pick(name) {
    const input = nameInput(name);
    const known = nameList(input, await api("/api/players").catch(() => []));
    const hint = h(
      "small",
      {},
      "It stays from table to table. Once the host agrees, you also get your sheets that others sent.",
    );
    const picked = await askFor("Who are you?", "Your name", input, "That's me", known, hint);
    if (picked !== undefined && (await tried("/api/players/me", "PUT", { name: picked }))) refresh();
  }
  return part({ class: "card row spread" }, (/** @type {Identity} */ { name, asks_for }) => [
    h(
      "span",
      { class: "grow" },
      asks_for
        ? ["Waiting for the host to agree that you are ", h("b", {}, asks_for), "."]
        : name
          ? ["You are ", h("b", {}, name), "."]
          : "Playing again? Keep your name for every table.",
    ),
    button("pencil", name || asks_for ? "Change" : "Pick your name", () => pick(asks_for ?? name ?? "")),
  ]);
}

/** @type {(request: Request, agrees: boolean) => Promise<unknown>} */
const answer = ({ device, name }, agrees) => tried("/api/players/consent", "POST", { device, name, agrees });

/** @param {() => unknown} refresh */
export function nameRequests(refresh) {
  /** @param {Request} request */
  const question = (request) => [
    h("p", {}, "A device says that it is ", h("b", {}, request.name), ". If so, it may change that player's sheets."),
    h(
      "div",
      { class: "buttons" },
      button("check", "It is", () => decide(request, true)),
      button("close", "It is not", () => decide(request, false)),
    ),
  ];
  // One at a time, so that a whole class does not push the ranking off the screen.
  const card = part({}, (/** @type {Request[]} */ [first, ...others]) => {
    const more = others.length > 0 && h("small", {}, `Next: ${LIST.format(others.map((each) => each.name))}.`);
    return first && notice("warn", question(first), more);
  });
  // A double tap must not answer the next one too.
  const decide = guarded(card, (/** @type {Request} */ request, /** @type {boolean} */ agrees) =>
    answer(request, agrees).then(refresh),
  );
  return card;
}

/**
 * The host's list of the devices that have a name.
 * @param {HTMLElement} root
 */
export async function whoIsWho(root) {
  /** @param {Device} device */
  async function forget(device) {
    const loss = `It loses the name, and ${device.name}'s sheets that other devices sent. No sheet changes.`;
    if (await confirmed(`This device is not ${device.name}?`, loss, "Take the name away")) await answer(device, false);
    live.refresh();
  }
  /** @param {Device} device */
  function item(device) {
    const isGuest = device.role === "guest";
    const kind = device.mine ? "This device" : isGuest ? "A guest's device" : "A host's device";
    const sent =
      device.sent.length > 0 ? `Sent to this table: ${device.sent.join(", ")}` : "Sent nothing to this table";
    return h(
      "li",
      { class: "row" },
      h(
        "span",
        { class: "past grow" },
        h("span", { class: "row" }, h("b", {}, device.name), device.agreed && badge("good", "check", "Agreed")),
        h("small", {}, kind, device.since && `, since ${when(Date.parse(device.since))}`),
        h("small", {}, sent),
      ),
      isGuest &&
        !device.agreed &&
        iconButton("check", `It is ${device.name}`, () => answer(device, true).then(live.refresh)),
      iconButton("close", `It is not ${device.name}`, () => forget(device)),
    );
  }
  const list = part({ class: "card" }, (/** @type {Device[]} */ devices) =>
    devices.length > 0 ? h("ul", { class: "list" }, devices.map(item)) : h("p", {}, "Nobody has picked a name yet."),
  );
  const live = await follow("/api/players/devices", list.update);
  const rule =
    "A guest may change the sheets that they sent. Once you agree who they are, all the sheets with their name are " +
    "theirs, and no other guest's.";
  const title = heading("Who is who", "#/table", "Back to the table");
  root.append(h("div", { class: "stack narrow" }, title, live.trouble, h("p", { class: "quiet-text" }, rule), list));
  return live.stop;
}

/**
 * Asks first if that would merge two who have met.
 * @param {string} name
 * @param {string} to
 */
export async function renamePlayer(name, to) {
  const path = "/api/players/renamings";
  try {
    await api(path, { json: { name, to }, patient: true });
  } catch (error) {
    const { body, message } = /** @type {Error & {body?: {kind: string}}} */ (error);
    if (body?.kind !== "question") toast(message, "bad");
    else if (await confirmed("Merge two who have met?", message, "Merge anyway"))
      await tried(path, "POST", { name, to, ask: false });
  }
}

/**
 * Questions about the results that share a name, with `update(groups, tableId)`.
 * @param {() => unknown} refresh
 */
export function namesakeQuestions(refresh) {
  /** @type {(row: Row, table: number) => HTMLElement} */
  function item(row, table) {
    const path = `/api/tables/${table}/sheets/${row.id}`;
    const what = `${row.name}, ${counted(row.total, "point")}`;
    async function rename() {
      const name = await askFor("Whose is this?", "Name", nameInput(row.name), "Save");
      if (name !== undefined) await tried(`${path}?version=${row.version}`, "PATCH", { name });
      refresh();
    }
    async function remove() {
      // The next row moves under the finger.
      holdTaps(questions);
      if ((await tried(`${path}?version=${row.version}`, "DELETE")) === null)
        undoToast(`${what}, is taken off the table.`, () => api(`${path}/restore`, { method: "POST" }).then(refresh));
      refresh();
    }
    return h(
      "li",
      { class: "row" },
      h("a", { class: "grow", href: `#/score/${table}/${row.id}` }, what),
      row.editable && [iconButton("pencil", `Rename ${what}`, rename), iconButton("trash", `Take off ${what}`, remove)],
    );
  }
  const questions = part({ class: "stack" }, (/** @type {Row[][]} */ groups, /** @type {number} */ table) =>
    groups.map((rows) =>
      notice(
        "warn",
        h(
          "p",
          {},
          h("b", {}, `${rows.length} results count as ${rows[0].label}'s, `),
          "so a season counts none of them.",
        ),
        h("p", {}, "Different players? Rename one. An old result? Take it off."),
        h(
          "ul",
          { class: "list" },
          rows.map((row) => item(row, table)),
        ),
        rows.some((row) => row.name.toLowerCase() !== row.label.toLowerCase()) &&
          h("small", {}, "If they were merged by mistake, the host can take that back under Standings."),
      ),
    ),
  );
  return questions;
}
