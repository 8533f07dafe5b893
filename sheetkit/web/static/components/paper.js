// A printed page on the screen. The last picture stays, dimmed, while the next one is drawn.

import { dialog, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

export function paperView() {
  const picture = h("img", { alt: "" });
  const page = h(
    "button",
    { class: "page", hidden: true, onclick: enlarge },
    picture,
    h("span", { class: "visually-hidden" }, "Enlarge"),
  );
  const caption = h("p", { class: "caption", hidden: true });
  const element = h("div", { class: "paper", "aria-busy": "true" }, page, h("span", { class: "spinner" }), caption);

  function enlarge() {
    const large = h("img", { src: picture.src, alt: picture.alt });
    dialog(picture.alt, h("div", { class: "enlarged", tabindex: 0, role: "group", "aria-label": "The page" }, large));
  }

  return {
    element,
    wait: () => element.setAttribute("aria-busy", "true"),
    async show(blob, alt) {
      const old = picture.src;
      Object.assign(picture, { src: URL.createObjectURL(blob), alt });
      await picture.decode().catch(() => {});
      URL.revokeObjectURL(old);
      page.hidden = false;
      caption.hidden = true;
      element.setAttribute("aria-busy", "false");
    },
    /** Says why there is no picture, or why it is an old one. */
    excuse(text) {
      fill(caption, icon("warning"), text).hidden = false;
      element.setAttribute("aria-busy", "false");
    },
    release: () => URL.revokeObjectURL(picture.src),
  };
}
