// The navigation, and the router: #/print?layout=x shows screens/print.js with {layout: "x", path: []}.

import { me } from "./lib/api.js";
import { h, notice } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { resume } from "./screens/score/parcels.js";

// `tab` is for a screen that has no tab of its own.
const SCREENS = new Map([
  ["score", { label: "Score", icon: "camera" }],
  ["table", { label: "Table", icon: "trophy" }],
  ["dice", { label: "Dice", tab: "table" }],
  ["print", { label: "Print", icon: "printer" }],
  ["design", { label: "Design", icon: "brush", hostOnly: true }],
]);
const HOME = "score";

const main = document.querySelector("main");
const nav = document.querySelector(".masthead nav");
let current = null;

function route() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const [name, ...rest] = path.split("/").filter(Boolean);
  const params = { ...Object.fromEntries(new URLSearchParams(query)), path: rest };
  return SCREENS.has(name) ? { name, params } : { name: HOME, params: { ...params, path: [] } };
}

function drawNavigation(isHost, active) {
  const tabs = [...SCREENS].filter(([, screen]) => !screen.tab && (isHost || !screen.hostOnly));
  nav.replaceChildren(
    ...tabs.map(([name, screen]) =>
      h("a", { href: `#/${name}`, "aria-current": name === active && "page" }, icon(screen.icon), screen.label),
    ),
  );
  document.querySelector(".role").textContent = isHost ? "Host" : "Guest";
}

function refusal(title, message, action) {
  return h("div", { class: "stack narrow" }, h("h1", {}, title), notice("bad", message), action);
}

async function show() {
  const { name, params } = route();
  const screen = SCREENS.get(name);
  const previous = current;
  // Each visit has a root of its own, so a slow screen cannot draw over the next one.
  const visit = (current = { root: h("div", { class: `screen screen-${name}` }) });
  previous?.cleanup?.();
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
  document.title = `${screen.label} · sheetkit`;
  main.replaceChildren(visit.root);
  main.setAttribute("aria-busy", "true");
  if (previous) {
    window.scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  try {
    const isHost = (await me()).role === "host";
    if (current !== visit) return;
    drawNavigation(isHost, screen.tab ?? name);
    if (screen.hostOnly && !isHost) {
      visit.root.append(refusal(screen.label, "Only the host can do this, on the computer that runs sheetkit."));
      return;
    }
    const module = await import(`./screens/${name}.js`);
    if (current !== visit) return;
    const cleanup = await module.default(visit.root, params);
    if (current === visit) visit.cleanup = cleanup;
    else cleanup?.();
  } catch (error) {
    if (error.name !== "ApiError") console.error(error);
    // A module that failed to load stays failed until the page is loaded again.
    const retry = h("button", { class: "button primary", onclick: () => location.reload() }, "Try again");
    visit.root.replaceChildren(refusal("This did not load", error.message, retry));
  } finally {
    if (current === visit) main.removeAttribute("aria-busy");
  }
}

window.addEventListener("hashchange", show);
show();
resume();
