// Keeps a screen in step with the server, without pulling it away under a finger or the keyboard's focus.

import { api } from "./api.js";
import { fill, h, notice } from "./dom.js";

const POLL_MS = 1500;
const CHECKING_POLL_MS = 500;

/**
 * Calls `draw` with what `path` gives, now and whenever that changes. `trouble` is an element that says when the
 * server cannot be reached, and `show` takes a state that came by another way. `onGone` is told when there is
 * no such thing any more, or none for this device.
 */
export async function follow(path, draw, onGone) {
  const trouble = h("div", { class: "trouble", hidden: true });
  let [shown, timer, epoch, stopped] = ["", 0, 0, false];

  function again(delay) {
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(refresh, delay);
  }
  function show(state) {
    epoch += 1;
    trouble.hidden = true;
    const text = JSON.stringify(state);
    if (text !== shown && !stopped) draw(state);
    shown = text;
    again(state.checking ? CHECKING_POLL_MS : POLL_MS);
  }
  async function refresh() {
    if (document.hidden) return again(CHECKING_POLL_MS);
    // A poll that overtook this would let its caller go on with the old state.
    clearTimeout(timer);
    const asked = ++epoch;
    try {
      const state = await api(path);
      if (asked === epoch) show(state);
    } catch (error) {
      if (error.name !== "ApiError") throw error;
      if (stopped) return;
      if (onGone && [403, 404].includes(error.status)) return onGone(error);
      if (trouble.hidden || trouble.textContent !== error.message) fill(trouble, notice("bad", error.message));
      trouble.hidden = false;
      again(2 * POLL_MS);
    }
  }
  function stop() {
    stopped = true;
    clearTimeout(timer);
  }
  show(await api(path));
  return { trouble, show, refresh, stop };
}

/** An element whose `update(...data)` draws it again only if the data differ. Focus stays on the same `data-key`. */
export function part(attributes, draw, tag = "div") {
  const element = h(tag, attributes);
  let shown;
  element.update = (...data) => {
    const text = JSON.stringify(data);
    if (text === shown) return;
    shown = text;
    const focused = element.contains(document.activeElement) && document.activeElement;
    fill(element, draw(...data));
    element.hidden = !element.hasChildNodes();
    if (!focused || focused.isConnected) return;
    const keyed = [...element.querySelectorAll("[data-key]")];
    const heir = keyed.find((other) => other.dataset.key === focused.dataset.key) ?? keyed[0];
    (heir ?? document.querySelector("main")).focus({ preventScroll: true });
  };
  return element;
}
