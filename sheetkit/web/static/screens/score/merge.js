// Carries one person's changes to a tally or a hand over to what somebody else has made of it meanwhile.

/** @typedef {Record<string, any>} Mapping */

/**
 * @param {unknown} value
 * @returns {value is Mapping}
 */
const isMapping = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Cards and Getterite numbers count in any order. @type {(one: unknown, other: unknown) => boolean} */
function same(one, other) {
  if (isMapping(one) && isMapping(other)) {
    return Object.keys({ ...one, ...other }).every((key) => same(one[key], other[key]));
  }
  /** @param {unknown} value */
  const plain = (value) => JSON.stringify(Array.isArray(value) ? [...value].sort() : value);
  return plain(one ?? null) === plain(other ?? null);
}

/** One hand becomes round 1, so that it still lines up once a round 2 has come. @param {Mapping} record */
function byRound({ cards, pips, rounds, ...others }) {
  return cards || rounds ? { ...others, advanced: !!rounds, rounds: { ...(rounds ?? [{ cards, pips }]) } } : others;
}

/** @param {Mapping} record */
function asRecord({ advanced, rounds, ...others }) {
  if (!rounds) return others;
  const hands = Object.values(rounds).map((hand) => hand ?? { cards: [] });
  hands.length = Object.values(rounds).findLastIndex(Boolean) + 1;
  return { ...others, ...(advanced || hands.length > 1 ? { rounds: hands } : hands[0]) };
}

/**
 * Where both have changed the same thing, `mine` is taken, and `clash` is true.
 * @param {Mapping} base What both began with.
 * @param {Mapping} mine
 * @param {Mapping} theirs
 */
export function merged(base, mine, theirs) {
  let clash = false;
  /** @type {(before: any, own: any, other: any) => any} */
  function merge(before, own, other) {
    if (same(own, before) || same(own, other)) return other;
    if (same(other, before)) return own;
    if (isMapping(own) && isMapping(other)) {
      const keys = Object.keys({ ...own, ...other });
      return Object.fromEntries(keys.map((key) => [key, merge(before?.[key], own[key], other[key])]));
    }
    clash = true;
    return own;
  }
  const record = asRecord(merge(byRound(base), byRound(mine), byRound(theirs)));
  return { record, clash };
}
