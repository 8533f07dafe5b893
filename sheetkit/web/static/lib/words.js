export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** [[2, "card"], [0, "Pip"]] gives ["2 cards"]. */
export const countsOf = (pairs) => pairs.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
