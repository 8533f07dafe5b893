/**
 * Where the caret belongs when undo or redo turns `old` into `text`: at the end of what has changed.
 * @param {string} old
 * @param {string} text
 * @param {number} caret Where it was. This decides where the text repeats itself, as a mine's rows do.
 */
export function caretAfter(old, text, caret) {
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  while (head < shorter && old[head] === text[head]) head += 1;
  let tail = 0;
  while (tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  return text.length - Math.min(tail, Math.max(old.length - caret, shorter - head));
}
