// What a tally may hold, but probably does not mean.

/**
 * @typedef {{tracks?: Record<string, number>, lines?: number, boulders?: number, pearl_choice?: string | null}} Tally
 * @typedef {{usual_lines: number, usual_boulders: number}} Facts
 */

/**
 * @param {Tally} tally
 * @param {Facts} facts
 * @returns {string[]}
 */
export function oddities({ tracks = {}, lines, boulders, pearl_choice }, { usual_lines, usual_boulders }) {
  return [
    tracks.space_pearl && !pearl_choice && "Space Pearl scores 0, as nothing is chosen to multiply it by.",
    tracks.linearite && lines === undefined && "Linearite scores 0, as the full rows and columns are not entered.",
    tracks.boulderite && boulders === undefined && "Boulderite scores 0, as the surrounded boulders are not entered.",
    (lines ?? 0) > usual_lines &&
      `This has ${lines} full rows and columns. A standard mine has ${usual_lines} at most.`,
    (boulders ?? 0) > usual_boulders && `This has ${boulders} boulders. A standard mine has ${usual_boulders}.`,
  ].filter((text) => typeof text === "string");
}
