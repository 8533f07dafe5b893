// The picture of the blank sheet, with zoom, things to move on it, and magnifiers.

import { h, iconButton, svg } from "../../../lib/dom.js";

/**
 * @typedef {import("./setup.js").Point} Point
 * @typedef {import("./setup.js").Box} Box
 * @typedef {import("./work.js").Picture} Picture
 * @typedef {() => (by: Point, amend: boolean) => void} Grab Called when a move starts. `by` is counted from there.
 */

const [ZOOM_STEP, MOST_ZOOM] = [1.6, 6];
// The view's padding and its scroll bar.
const MARGIN_PX = 42;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
// In percent: about a quarter of a millimetre, and with Shift ten times that.
const [KEY_STEP, LONG_STEP] = [0.1, 1];
// A tap wobbles by this many pixels, which must not move anything.
const WOBBLE_PX = 3;

export const ARROW_KEYS = "By keyboard, the arrows move it, and with Shift in long steps.";

/** Within the picture, and no finer than a reader needs. @type {(percent: number, most?: number) => number} */
export const tidy = (percent, most = 100) => Math.round(100 * Math.max(0, Math.min(most, percent))) / 100;

/** @param {Point[]} points */
export const pathThrough = (points) => `M${points.join("L")}Z`;

/** @type {(points: Point[]) => Box} */
export function boundsOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)];
}

/** @param {Picture} picture */
export function stage({ url, width, height }) {
  const drawing = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  /** @type {HTMLElement} */
  const sheet = h(
    "div",
    { class: "blank" },
    h("img", { src: url, alt: "The blank sheet", draggable: "false" }),
    drawing,
  );
  const view = h("div", { class: "view" }, sheet);
  let zoom = 1;

  /** @type {(wanted: number, middle: number[]) => void} */
  function zoomTo(wanted, [x, y]) {
    zoom = Math.max(1, Math.min(MOST_ZOOM, wanted));
    sheet.style.setProperty("--zoom", String(zoom));
    view.scrollTo(
      sheet.offsetLeft + (x * sheet.clientWidth) / 100 - view.clientWidth / 2,
      sheet.offsetTop + (y * sheet.clientHeight) / 100 - view.clientHeight / 2,
    );
    out.setAttribute("aria-disabled", zoom === 1);
    closer.setAttribute("aria-disabled", zoom === MOST_ZOOM);
  }

  /** @type {(at: {clientX: number, clientY: number}) => Point} */
  function pointOf({ clientX, clientY }) {
    const box = sheet.getBoundingClientRect();
    return [(100 * (clientX - box.left)) / box.width, (100 * (clientY - box.top)) / box.height];
  }

  /** Towards what is chosen, or else the middle. @param {number} factor */
  function zoomBy(factor) {
    const box = (sheet.querySelector(".chosen") ?? view).getBoundingClientRect();
    zoomTo(zoom * factor, pointOf({ clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 }));
  }
  const out = iconButton("zoomOut", "Zoom out", () => zoomBy(1 / ZOOM_STEP));
  const closer = iconButton("zoomIn", "Zoom in", () => zoomBy(ZOOM_STEP));
  zoomTo(1, [50, 50]);
  const caption = h("p", { class: "grow", role: "status" });
  return {
    element: h(
      "div",
      { class: "card night viewer", style: { "--shape": width / height } },
      h("div", { class: "row bar" }, caption, out, closer),
      view,
    ),
    sheet,
    drawing,
    /** @param {string} text */
    say(text) {
      if (caption.textContent !== text) caption.textContent = text;
    },
    pointOf,
    /** Fills the view with this part, as soon as it is on the page. @param {Box} box */
    lookAt([x, y, across, down]) {
      queueMicrotask(() => {
        const room = [
          (view.clientWidth - MARGIN_PX) / sheet.clientWidth,
          (Number.parseFloat(getComputedStyle(view).maxHeight) - MARGIN_PX) / sheet.clientHeight,
        ];
        zoomTo(100 * zoom * Math.min(room[0] / across, room[1] / down), [x + across / 2, y + down / 2]);
      });
    },
    /** A button on the sheet that is dragged, or moved by the arrow keys. @type {(element: HTMLElement, grab: Grab) => void} */
    makeMovable(element, grab) {
      dragged(element, grab, () => [100 / sheet.clientWidth, 100 / sheet.clientHeight]);
      element.addEventListener("keydown", (event) => {
        if (!(event.key in ARROWS) || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        const [[x, y], step] = [ARROWS[event.key], event.shiftKey ? LONG_STEP : KEY_STEP];
        grab()([x * step, y * step], event.repeat);
      });
    },
  };
}

/** @type {(element: HTMLElement, grab: Grab, percentsPerPixel: () => Point) => void} */
function dragged(element, grab, percentsPerPixel) {
  /** @type {((event: PointerEvent) => void) | null} */
  let follow = null;
  element.addEventListener("pointerdown", (start) => {
    if (!start.isPrimary || start.button !== 0) return;
    element.setPointerCapture(start.pointerId);
    const [move, [across, down]] = [grab(), percentsPerPixel()];
    let hasMoved = false;
    follow = ({ clientX, clientY }) => {
      const [x, y] = [clientX - start.clientX, clientY - start.clientY];
      if (!hasMoved && Math.hypot(x, y) < WOBBLE_PX) return;
      move([x * across, y * down], hasMoved);
      hasMoved = true;
    };
  });
  element.addEventListener("pointermove", (event) => event.isPrimary && follow?.(event));
  element.addEventListener("lostpointercapture", () => (follow = null));
  // Chrome takes a quick drag for a fling, and swallows the next tap to stop it.
  element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
}

/**
 * A close look at one place. Dragging it slides the picture under its middle, which is the fine way to move a thing.
 * @param {Picture} picture
 * @param {string} label
 * @param {Grab} grab
 */
export function magnifier({ url, width, height }, label, grab) {
  const lines = svg("path", { transform: `scale(${width / 100} ${height / 100})` });
  const glass = svg("svg", { "aria-hidden": "true" }, svg("image", { href: url, width, height }), lines);
  let side = 1;
  dragged(glass, grab, () => {
    const scale = (-100 * side) / glass.getBoundingClientRect().width;
    return [scale / width, scale / height];
  });
  return {
    element: h("figure", { class: "magnifier" }, glass, h("figcaption", {}, label)),
    /** `across` is how much it shows, in percent of the width. @type {(middle: Point, across: number, path: string) => void} */
    show([x, y], across, path) {
      side = (across * width) / 100;
      glass.setAttribute(
        "viewBox",
        [(x * width) / 100 - side / 2, (y * height) / 100 - side / 2, side, side].join(" "),
      );
      lines.setAttribute("d", path);
    },
  };
}

/** @type {(element: HTMLElement, box: number[]) => void} */
export function place(element, box) {
  for (const [index, percent] of box.entries()) {
    element.style.setProperty(["left", "top", "width", "height"][index], `${percent}%`);
  }
}
