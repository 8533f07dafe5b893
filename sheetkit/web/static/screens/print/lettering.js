// The language of the printed words, and a font for other scripts.

import { field } from "../../lib/controls.js";
import { fill, h, iconButton } from "../../lib/dom.js";
import { uploadButton } from "../../lib/uploads.js";

/**
 * @param {Record<string, string>} languages
 * @param {{language?: string}} wishes
 * @param {(language: string) => void} onChange
 * @param {boolean} isHost
 */
export function languageField(languages, wishes, onChange, isHost) {
  const menu = h("select", { onchange: () => onChange(menu.value) });
  function show() {
    const chosen = wishes.language ?? "";
    const options = { [chosen]: chosen, "": "Default", ...languages };
    fill(
      menu,
      Object.entries(options).map(([value, label]) => h("option", { value }, label)),
    ).value = chosen;
  }
  show();
  const upload = uploadButton("Your own .po file", ".po", ([name]) => {
    onChange(name);
    show();
  });
  return h("div", { class: "pair lettering" }, field("Language", menu), isHost && upload);
}

/**
 * @param {{font?: string}} wishes
 * @param {(font: string) => void} onChange
 */
export function fontField(wishes, onChange) {
  const element = h("div", { class: "row" });
  /** @param {string} name */
  function choose(name) {
    onChange(name);
    show();
  }
  const show = () =>
    fill(
      element,
      wishes.font
        ? [
            h("span", { class: "grow" }, `Font: ${wishes.font}`),
            iconButton("close", "Print without this font", () => choose(""), "quiet"),
          ]
        : uploadButton("Font for other scripts", ".ttf,.otf,.ttc", ([name]) => choose(name)),
    );
  show();
  return element;
}
