// The names that are typed into the Print form, one a line.

/** @param {string} text */
const linesOf = (text) => text.split("\n").map((line) => line.trim());

/** @param {string} text */
export const namesIn = (text) => linesOf(text).filter(Boolean);

/**
 * What keeps them from being printed, with the line to put right; or null.
 * @param {string} text
 * @param {{max_players: number, max_name_length: number}} limits
 */
export function faultIn(text, { max_players, max_name_length }) {
  let count = 0;
  for (const [index, name] of linesOf(text).entries()) {
    const letters = [...name];
    const place = `Line ${index + 1} of the names, "${letters.slice(0, 20).join("")}${letters.length > 20 ? "…" : ""}",`;
    if (letters.length > max_name_length)
      return `${place} has ${letters.length} characters, and the limit is ${max_name_length}. Give each name a line of its own.`;
    if (name && ++count > max_players)
      return `${place} is one more than the ${max_players} that a kit holds. Print the rest as another kit.`;
  }
  return null;
}
