// One tap does one thing. The second of a double tap would land on whatever the first one has put under the finger.

const DOUBLE_TAP_MS = 400;

// A held Enter presses a button again and again.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) event.preventDefault();
});

/**
 * Nothing inside `area` takes a tap until `work` is done, and for a moment more.
 * @param {HTMLElement} area
 * @param {Promise<unknown>} [work]
 */
export async function holdTaps(area, work) {
  area.toggleAttribute("data-held", true);
  try {
    await work;
  } finally {
    setTimeout(() => area.removeAttribute("data-held"), DOUBLE_TAP_MS);
  }
}

/**
 * Gives `action` as a function that does nothing while any guarded action of the same `area` is under way.
 * @template {unknown[]} Arguments
 * @param {HTMLElement} area
 * @param {(...given: Arguments) => unknown} action
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function guarded(area, action) {
  return async (...given) => {
    if (!area.hasAttribute("data-held")) await holdTaps(area, Promise.resolve(action(...given)));
  };
}
