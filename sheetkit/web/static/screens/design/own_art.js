// Puts a designer's own pictures into the draft.

import { api } from "../../lib/api.js";
import { field } from "../../lib/controls.js";
import { dialog, h } from "../../lib/dom.js";
import { uploadButton } from "../../lib/uploads.js";

const PICTURES = ".png,.jpg,.jpeg,.svg";

/** @param {string} place Such as "icons.space_pearl". */
function labelOf(place) {
  const [group, thing] = place.replaceAll("_", " ").split(".");
  const text = thing ? `${group}: ${thing}` : group;
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {import("./draft.js").Draft} draft */
export async function askForArt(draft) {
  /** @type {string[]} */
  const places = (await api("/api/design/art"))[draft.now.game];
  const menu = h(
    "select",
    {},
    places.map((value) => h("option", { value }, labelOf(value))),
  );
  /** @param {() => void} close */
  const content = (close) => [
    field("Picture for", menu, "PNG, JPEG or SVG. sheetkit pales and places it, so that the print still scans."),
    uploadButton("Choose a picture", PICTURES, ([name]) =>
      draft.rewrite("/api/design/art", { place: menu.value.split("."), name }).then(close),
    ),
    h("small", {}, "Have you opened a layout that names its pictures or a .po file already? Add them all here."),
    uploadButton(
      "Upload its files",
      `${PICTURES},.po`,
      () => {
        draft.dispatchEvent(new Event("change"));
        close();
      },
      true,
    ),
  ];
  await dialog("Your own art", content);
}
