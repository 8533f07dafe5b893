// Shows a toast where it covers nothing that can be pressed.

const CONTROLS = "main :is(a, button, input, select, textarea, summary, label), nav a";
const MARGIN_PX = 2;
const RECHECK_MS = 200;

/**
 * Replaces the toast that is shown. It moves only when the page comes to rest with a control under it.
 * @param {HTMLElement} toast
 * @param {number} durationMs
 */
export function showToast(toast, durationMs) {
  const area = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  area.replaceChildren(toast);
  let [top, scrolled] = [MARGIN_PX, scrollY];
  const timer = setInterval(place, RECHECK_MS);
  function place() {
    if (!toast.isConnected) return clearInterval(timer);
    if (scrolled === scrollY) top = freestTop(toast.getBoundingClientRect(), top);
    scrolled = scrollY;
    area.style.top = `${top}px`;
  }
  place();
  setTimeout(() => toast.remove(), durationMs);
}

/**
 * Of equally free places: where it is, the top of the screen, or else the lowest.
 * @param {DOMRect} toast
 * @param {number} present
 */
function freestTop({ left, right, height }, present) {
  const controls = [...document.querySelectorAll(CONTROLS)]
    .filter((control) => getComputedStyle(control).visibility === "visible")
    .map((control) => control.getBoundingClientRect())
    .filter((box) => box.left < right && box.right > left && box.bottom > 0 && box.top < innerHeight);
  const edges = [innerHeight, ...controls.map((box) => box.top)].sort((one, other) => other - one);
  const tops = [present, MARGIN_PX, ...edges.map((edge) => edge - height - MARGIN_PX)].filter(
    (top) => top >= 0 && top + height <= innerHeight,
  );
  const covered = tops.map((top) =>
    controls.reduce((sum, box) => sum + Math.max(0, Math.min(box.bottom, top + height) - Math.max(box.top, top)), 0),
  );
  return tops[covered.indexOf(Math.min(...covered))] ?? MARGIN_PX;
}
