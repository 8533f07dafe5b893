// Who is on this device, and the host's consent when a player turns up on another.

import { api } from "../../lib/api.js";
import { freshId, h, notice } from "../../lib/dom.js";
import { part } from "../../lib/live.js";
import { askFor, button, nameInput, tried } from "./shared.js";

/** @typedef {{name: string | null, asks_for: string | null}} Identity */
/** @typedef {{device: string, name: string}} Request */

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
      "It stays from table to table. If you have played on another device, the host is asked.",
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

/** @param {() => unknown} refresh */
export function nameRequests(refresh) {
  /** @type {(request: Request, agrees: boolean) => () => unknown} */
  const answer = (request, agrees) => () => tried("/api/players/consent", "POST", { ...request, agrees }).then(refresh);
  return part({ class: "stack" }, (/** @type {Request[]} */ requests) =>
    requests.map((request) =>
      notice(
        "warn",
        h(
          "p",
          {},
          "Another device says that it is ",
          h("b", {}, request.name),
          ". If so, it may change that player's sheets.",
        ),
        h(
          "div",
          { class: "buttons" },
          button("check", "It is", answer(request, true)),
          button("close", "It is not", answer(request, false)),
        ),
      ),
    ),
  );
}
