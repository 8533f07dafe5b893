// Builds elements. Text only ever becomes text nodes, so no name or title can turn into markup.

import { icon } from "./icons.js";
import { holdTaps } from "./taps.js";
import { showToast } from "./toast_place.js";

const PROPERTIES = new Set(["value", "checked", "selected"]);
const NOTICE_ICONS = { info: "info", good: "check", warn: "warning", bad: "error" };
const TOAST_MS = 5000;

let lastId = 0;
export const freshId = () => `id${++lastId}`;

/**
 * h("button", {class: "button", onclick, disabled: false, style: {"--n": 3}}, "Text", child, [more]).
 * Attributes and children that are null, undefined or false are left out. Give ARIA states as strings.
 */
export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces an element's children, which are given as for h(). */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return element;
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;

function build(element, attributes, children) {
  // Children first: a <select> takes a value only once it has options.
  fill(element, children);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (!isGiven(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const [key, text] of Object.entries(value)) element.style.setProperty(key, text);
    else if (PROPERTIES.has(name)) element[name] = value;
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  return element;
}

const styles = new Map();

/** Loads style/<name>.css once. Await it before drawing. */
export function loadStyle(name) {
  if (!styles.has(name)) {
    const href = new URL(`../style/${name}.css`, import.meta.url).href;
    const load = (done) => document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    styles.set(name, new Promise(load));
  }
  return styles.get(name);
}

/** Says something to a screen reader, and shows nothing. */
export function announce(text) {
  document.getElementById("announcer").replaceChildren(h("p", {}, text));
}

/** A boxed message. `kind` is info, good, warn or bad, and each has its own icon. */
export function notice(kind, ...children) {
  const attributes = { class: `notice ${kind}`, role: kind === "bad" && "alert" };
  return h("div", attributes, icon(NOTICE_ICONS[kind]), h("div", {}, children));
}

/** A message that goes away by itself, and is announced. */
export function toast(text, kind = "info") {
  const element = h("div", { class: `notice ${kind}` }, icon(NOTICE_ICONS[kind]), h("div", {}, text));
  showToast(element, kind === "bad" ? 2 * TOAST_MS : TOAST_MS);
  announce(text);
}

/**
 * A modal dialog, which is a bottom sheet on a phone. `content` is children, or a function of `close(value)`.
 * Each action is {label, value, kind}. Gives the chosen value, or undefined if it was dismissed.
 */
export function dialog(title, content, actions = []) {
  return new Promise((resolve) => {
    let answer;
    const close = (value) => {
      answer = value;
      element.close();
    };
    const id = freshId();
    const buttons = actions.map(({ label, value, kind = "" }) =>
      h("button", { class: `button ${kind}`, onclick: () => close(value) }, label),
    );
    const element = h(
      "dialog",
      { "aria-labelledby": id },
      h(
        "header",
        {},
        h("h2", { id }, title),
        iconButton("close", "Close", () => close(), "quiet"),
      ),
      h("div", { class: "body stack" }, typeof content === "function" ? content(close) : content),
      buttons.length > 0 && h("footer", {}, buttons),
    );
    // The dialog's children cover it, so only a press on the backdrop lands on the dialog itself.
    element.addEventListener("mousedown", (event) => event.target === element && !("held" in element.dataset) && close());
    element.addEventListener("close", () => {
      element.remove();
      resolve(answer);
    });
    document.body.append(element);
    element.showModal();
    holdTaps(element);
  });
}

export async function confirmed(title, text, verb, kind = "danger") {
  const actions = [{ label: "Cancel" }, { label: verb, value: true, kind }];
  return (await dialog(title, h("p", {}, text), actions)) === true;
}

export function iconButton(name, label, onclick, kind = "") {
  const attributes = { type: "button", class: `button square ${kind}`, "aria-label": label, title: label, onclick };
  return h("button", attributes, icon(name));
}

/** Hands the user a Blob as a file. */
export function download(blob, name) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  // Safari reads the address only after the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
