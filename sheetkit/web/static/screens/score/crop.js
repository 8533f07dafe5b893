// Part of a flattened sheet. A box is [x, y, width, height] in millimetres.

import { svg } from "../../lib/dom.js";

export const grown = ([x, y, width, height], margin) => [
  x - margin,
  y - margin,
  width + 2 * margin,
  height + 2 * margin,
];

export const rectangle = ([x, y, width, height], kind) => svg("rect", { class: kind, x, y, width, height, rx: 0.6 });

/** `paper` has the picture and its size. Without a `label`, a screen reader passes it over. */
export function crop(paper, box, label, ...overlay) {
  const [width, height] = paper.size;
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg(
    "svg",
    { class: "crop", viewBox: box.join(" "), style: { "--shape": box[2] / box[3] }, ...meaning },
    svg("image", { href: paper.picture, width, height, preserveAspectRatio: "none" }),
    overlay,
  );
}

/** One field, with enough around it to see where it lies. */
export const closeUp = (paper, box, label) => crop(paper, grown(box, 4.5), label, rectangle(grown(box, 0.7), "focus"));
