// What the Print form holds, and the order that it makes.

import { namesIn } from "./names.js";
import { recallForm, rememberForm } from "./recent.js";

// No built-in can have this name.
export const DRAFT = "*draft";
// The design that a recent kit was printed from, which the wishes hold as `printed`.
const PRINTED = "*printed";
// As on the command line: no two of these look alike.
const SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";
const SEED_LENGTH = 8;
export const DEFAULT_PLAYERS = 4;
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO)$/i;

export const freshSeed = () =>
  Array.from(
    crypto.getRandomValues(new Uint8Array(SEED_LENGTH)),
    (byte) => SEED_LETTERS[byte % SEED_LETTERS.length],
  ).join("");

// The seed and the choice of pages last while latecomers may come. The next evening gets new mines.
const EVENING_MS = 12 * 60 * 60 * 1000;

export function rememberedWishes(choices, draft, layout) {
  const kept = recallForm();
  const isOver = !(Date.now() - kept.at < EVENING_MS);
  const afresh = isOver && { only: "", sheets: "" };
  const wishes = {
    paper: LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4",
    ink: "colour",
    ...kept,
    ...(isOver && { seed: freshSeed(), designSeed: null }),
    game: kept.game === "gempacked" ? kept.game : "galactic",
    galactic: { players: DEFAULT_PLAYERS, names: "", matching: false, tables: 1, games: 1, sheets: "", ...kept.galactic, ...afresh },
    gempacked: { players: "", feed: "long", right: 0, down: 0, ...kept.gempacked, ...afresh },
  };
  if (layout === "draft" && draft) {
    wishes[(wishes.game = draft.game)].layout = DRAFT;
    wishes.seed = draft.seed ?? wishes.seed;
  }
  fitWishes(wishes, choices, draft);
  return wishes;
}

export const printsDraft = (wishes) => wishes[wishes.game].layout === DRAFT;

/** After a change of the game, the layout or the design. */
export function fitWishes(wishes, choices, draft) {
  if (draft && printsDraft(wishes)) wishes[(wishes.game = draft.game)].layout = DRAFT;
  for (const game of ["galactic", "gempacked"]) {
    const names = layoutsOf(game, choices, draft, wishes).map(({ name }) => name);
    if (!names.includes(wishes[game].layout)) wishes[game].layout = game;
  }
  // A design may name its own seed. That is taken once, so that another can be typed over it.
  const own = (printsDraft(wishes) && draft.seed) || null;
  if (own && own !== wishes.designSeed) wishes.seed = own;
  else if (!own && printsDraft(wishes) && wishes.seed === wishes.designSeed) wishes.seed = freshSeed();
  wishes.designSeed = own;
  rememberWishes(wishes);
}

export function rememberWishes(wishes) {
  rememberForm({ ...wishes, at: Date.now() });
}

/** A copy that orders the same kit, whatever becomes of the form and of the design. */
export function frozen(wishes, draft) {
  const { game, paper, ink, seed, language, font } = wishes;
  const alone = wishes[game].puzzles && { names: "", matching: false, tables: 1, games: 1, sheets: "" };
  const own = { ...wishes[game], ...alone, ...(printsDraft(wishes) && { layout: PRINTED }) };
  const printed = printsDraft(wishes) ? draft : wishes.printed;
  return { game, paper, ink, seed, language, font, [game]: own, ...(own.layout === PRINTED && { printed }) };
}

export function layoutsOf(game, choices, draft, { printed }) {
  const own = draft && {
    name: DRAFT,
    title: `${draft.name} (your design)`,
    game: draft.game,
    summary: "As it stands on the Design screen.",
  };
  const earlier = printed && {
    name: PRINTED,
    title: `${printed.name} (as printed)`,
    game: printed.game,
    summary: "Your design as it stood when a recent kit was printed.",
  };
  return [...choices.layouts, own, earlier].filter((layout) => layout?.game === game);
}

export const namesOf = (wishes) => namesIn(wishes.galactic.names);

/** `wishes` are frozen ones. */
export function orderOf(wishes) {
  const { layout, players, only, matching, tables, games, puzzles, sheets, twoUp, plain, feed, right, down } = wishes[wishes.game];
  const order = {
    ...(layout === PRINTED ? { text: wishes.printed.text, files: wishes.printed.files } : { layout }),
    seed: wishes.seed,
    paper: wishes.paper,
    ink: wishes.ink,
    only: only || null,
    language: wishes.language || null,
    font: wishes.font || null,
  };
  if (puzzles) return { ...order, puzzles: Number(puzzles), per_page: twoUp ? 2 : null };
  if (wishes.game === "galactic") return { ...order, players, names: namesOf(wishes), matching, tables, games, sheets: sheets?.trim() || null, per_page: twoUp ? 2 : null };
  const oneSide = feed === "fronts" || feed === "backs";
  return {
    ...order,
    players: Number(players) || null,
    markers: !plain,
    duplex: oneSide ? "long" : feed,
    sides: oneSide ? feed : null,
    back_offset: feed === "fold" ? null : [right, down],
  };
}
