// What the Print form holds, and the order that it makes.

import { recall, remember } from "../../lib/storage.js";

// No built-in can have this name.
export const DRAFT = "*draft";
// As on the command line: no two of these look alike.
const SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";
const SEED_LENGTH = 8;
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO)$/i;

export const freshSeed = () =>
  Array.from(
    crypto.getRandomValues(new Uint8Array(SEED_LENGTH)),
    (byte) => SEED_LETTERS[byte % SEED_LETTERS.length],
  ).join("");

// A seed outlasts a look at another screen, for a latecomer's sheet, but the next evening gets a new one.
let seed = freshSeed();

export function rememberedWishes(choices, draft, layout) {
  const kept = recall("print", {});
  const wishes = {
    game: kept.game === "gempacked" ? kept.game : "galactic",
    paper: kept.paper ?? (LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4"),
    ink: kept.ink ?? "colour",
    seed,
    // What hides under "More options" starts afresh, save for what describes the printer.
    galactic: {
      layout: kept.galactic?.layout,
      players: kept.galactic?.players ?? 4,
      names: "",
      matching: false,
      tables: 1,
      only: "",
    },
    gempacked: { players: "", feed: "long", right: 0, down: 0, ...kept.gempacked, only: "" },
  };
  if (layout === "draft" && draft) wishes[(wishes.game = draft.game)].layout = DRAFT;
  for (const game of ["galactic", "gempacked"]) {
    const names = layoutsOf(game, choices, draft).map(({ name }) => name);
    if (!names.includes(wishes[game].layout)) wishes[game].layout = game;
  }
  wishes.seed = seedOf(wishes, draft);
  return wishes;
}

/** A design may name its own. */
export const seedOf = (wishes, draft) => (wishes[wishes.game].layout === DRAFT && draft.seed) || wishes.seed;

export function rememberWishes(wishes) {
  seed = wishes.seed;
  const { layout, players } = wishes.galactic;
  remember("print", { ...wishes, seed: undefined, galactic: { layout, players } });
}

export function layoutsOf(game, choices, draft) {
  const own = draft && {
    name: DRAFT,
    title: `${draft.name} (your design)`,
    game: draft.game,
    summary: "As it stands on the Design screen.",
  };
  return [...choices.layouts, own].filter((layout) => layout?.game === game);
}

export const namesOf = (wishes) => wishes.galactic.names.split("\n").filter((name) => name.trim());

export function orderOf(wishes, draft) {
  const { layout, players, only, matching, tables, feed, right, down } = wishes[wishes.game];
  const order = {
    ...(layout === DRAFT ? { text: draft.text } : { layout }),
    seed: wishes.seed,
    paper: wishes.paper,
    ink: wishes.ink,
    only: only || null,
  };
  if (wishes.game === "galactic") return { ...order, players, names: namesOf(wishes), matching, tables };
  const oneSide = feed === "fronts" || feed === "backs";
  return {
    ...order,
    players: Number(players) || null,
    duplex: oneSide ? "long" : feed,
    sides: oneSide ? feed : null,
    back_offset: feed === "fold" ? null : [right, down],
  };
}
