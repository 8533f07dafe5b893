/**
 * Calls `look` whenever another tab may have changed the draft. Gives the function that ends this.
 * @param {() => void} look
 */
export function watchOtherTabs(look) {
  const watching = new AbortController();
  const { signal } = watching;
  const onStorage = (/** @type {StorageEvent} */ { key }) => key === "sheetkit.draft" && look();
  window.addEventListener("storage", onStorage, { signal });
  // A phone puts a hidden tab to sleep, and tells it nothing meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
  return () => watching.abort();
}
