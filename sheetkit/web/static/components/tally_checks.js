// What a tally may hold, but probably does not mean.

import { bouldersOf, nameOf, rulesFor } from "../lib/rules.js";

/**
 * @typedef {import("../lib/rules.js").Rules} Rules
 * @typedef {{tracks?: Record<string, number>, lines?: number, boulders?: number, pearl_choice?: string | null}} Counts
 * @typedef {{elements: {name: string, label: string}[], rules: Rules[], usual_lines: number, usual_boulders: number}} Facts
 */

/**
 * @param {Counts & Partial<Rules>} tally
 * @param {Facts} facts
 * @returns {string[]}
 */
export function oddities(tally, { elements, rules: builtIn, usual_lines, usual_boulders }) {
  const { tracks = {}, lines, boulders, pearl_choice } = tally;
  const { chosen: rules } = rulesFor(tally, [], builtIn);
  /** @type {Record<string, string | false>} By factor. */
  const lacks = {
    choice: !pearl_choice && "nothing is chosen to multiply it by",
    lines: lines === undefined && "the full rows and columns are not entered",
    boulders: boulders === undefined && `the surrounded ${bouldersOf(rules)} are not entered`,
  };
  return [
    ...elements.map((element) => {
      const lack = tracks[element.name] && lacks[rules.scoring[element.name]?.times];
      return lack && `${nameOf(rules, element)} scores 0, as ${lack}.`;
    }),
    (lines ?? 0) > usual_lines &&
      `This has ${lines} full rows and columns. A standard mine has ${usual_lines} at most.`,
    (boulders ?? 0) > usual_boulders &&
      `This has ${boulders} ${bouldersOf(rules)}. A standard mine has ${usual_boulders}.`,
  ].filter((text) => typeof text === "string");
}
