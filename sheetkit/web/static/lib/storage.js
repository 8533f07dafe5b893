// What this browser remembers. Storage may be full or forbidden, and the page must work all the same.

const unsaved = new Map();

export function recall(key, fallback = null) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`sheetkit.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Says whether the value will outlast a reload. */
export function remember(key, value) {
  try {
    localStorage.setItem(`sheetkit.${key}`, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}
