// A sheet's rules, as the server gives them, in words.

/**
 * @typedef {{points: number[], times: string}} Line
 * @typedef {object} Rules
 * @property {string} title
 * @property {number} rounds
 * @property {Record<string, Line>} scoring
 * @property {Record<string, string[]>} names For one and for several, where they are not the standard ones.
 * @property {string[]} elements Those that can be collected.
 */

/**
 * @param {Pick<Rules, "names">} rules
 * @param {{name: string, label: string}} thing
 */
export const nameOf = (rules, thing) => rules.names[thing.name]?.[0] ?? thing.label;

/** @param {Pick<Rules, "names">} rules */
export const bouldersOf = (rules) => rules.names.boulder?.[1] ?? "boulders";

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(one: Line, other: Line) => boolean} */
export const isSameLine = (one, other) => one.times === other.times && `${one.points}` === `${other.points}`;

/** @type {(one: Rules["scoring"], other: Rules["scoring"]) => boolean} */
const isSameScoring = (one, other) => Object.keys(one).every((name) => isSameLine(one[name], other[name]));

/**
 * What a tally may be scored by, and which of those it is. It may list only the lines that are not standard.
 * @param {{scoring?: Rules["scoring"], names?: Rules["names"]}} tally
 * @param {Rules[]} ofTable
 * @param {Rules[]} builtIn The standard ones come first.
 */
export function rulesFor(tally, ofTable, builtIn) {
  const [standard] = builtIn;
  const own = {
    ...standard,
    title: "As it was entered",
    scoring: { ...standard.scoring, ...tally.scoring },
    names: tally.names ?? {},
  };
  /** @type {(one: Rules) => (other: Rules) => boolean} */
  const isLike = (one) => (other) =>
    isSameScoring(one.scoring, other.scoring) && JSON.stringify(one.names) === JSON.stringify(other.names);
  const all = [standard, ...ofTable, ...builtIn, own];
  const choices = all.filter((rules, index) => all.findIndex(isLike(rules)) === index);
  return { choices, chosen: choices.find(isLike(own)) ?? standard };
}
