// The art and the facts of the two games.

import { api } from "./api.js";
import { fill, h, loadStyle, notice } from "./dom.js";

/** `name` is an element, or "boulder". */
export const elementIcon = (name) =>
  h("img", {
    class: "element",
    src: `/api/art/elements/${name}.svg`,
    alt: "",
    width: 28,
    height: 28,
    draggable: "false",
  });

export const cardArt = (name) =>
  h("img", { src: `/api/art/cards/${name}.svg`, alt: "", width: 64, height: 64, draggable: "false" });

const known = new Map();

/** `game` is "galactic" or "gempacked". */
export async function factsOf(game) {
  if (!known.has(game)) known.set(game, await api(`/api/facts/${game}`));
  return known.get(game);
}

/** An element that fills with `draw(facts)` once those and its style have come. */
export function drawnFromFacts(game, style, draw) {
  const root = h("div", { class: `stack ${style}-editor`, "aria-busy": "true" });
  Promise.all([factsOf(game), loadStyle(style)])
    .then(
      ([facts]) => fill(root, draw(facts)),
      (error) => fill(root, notice("bad", error.message)),
    )
    .finally(() => root.removeAttribute("aria-busy"));
  return root;
}
