// The Print screen's choices.

import { cardArt, elementIcon } from "../../lib/art.js";
import { checkbox, field, segmented, stepper } from "../../lib/controls.js";
import { fill, h, iconButton } from "../../lib/dom.js";
import { fontField, languageField } from "./lettering.js";
import { classListButton, faultIn, namesIn } from "./names.js";
import { DEFAULT_PLAYERS, fitWishes, freshSeed, layoutsOf, namesOf, rememberWishes } from "./wishes.js";

const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
];
const INKS = [
  ["colour", "Colour"],
  ["low", "Low ink"],
  ["grey", "Grey"],
  ["toner", "Toner"],
];
const PARTS = {
  galactic: [
    ["", "Everything"],
    ["dig", "Dig Sheets"],
    ["roll", "Roll Sheet"],
    ["aid", "Rules aid"],
    ["rules", "Rulebook"],
  ],
  gempacked: [
    ["", "Everything"],
    ["cards", "Cards"],
    ["tokens", "Pips"],
    ["aid", "Player aid"],
    ["rules", "Rulebook"],
    ["calibration", "A leaf that tests the printer"],
  ],
};
const FEEDS = [
  ["long", "Two-sided, flipped on the long edge"],
  ["short", "Two-sided, flipped on the short edge"],
  ["fold", "One-sided, to fold and glue"],
  ["fronts", "Fronts only"],
  ["backs", "Backs only"],
];
const BOOKS = [
  ["", "A kit for a table"],
  ["1", "One puzzle, for one player"],
  ["4", "A book of 4 puzzles"],
  ["12", "A book of 12 puzzles"],
  ["30", "A book of 30 puzzles"],
];
const MAX_OFFSET_MM = 10;
// These change what a page's number means.
const REORDERING = new Set(["game", "only", "tables", "games", "puzzles", "sheets", "twoUp", "feed"]);

// All that tells one kit of a seed from another, in the form's words.
export function choicesIn(wishes) {
  const own = wishes[wishes.game];
  const label = (options, value) => options.find(([option]) => option === value)?.[1];
  const names = namesIn(own.names ?? "");
  return [
    names.length > 3 ? `${names.slice(0, 2).join(", ")} … ${names.at(-1)}` : names.join(", "),
    own.puzzles && label(BOOKS, own.puzzles),
    own.only && label(PARTS[wishes.game], own.only),
    own.sheets && `Only ${own.sheets}`,
    own.games > 1 && `${own.games} games`,
    own.tables > 1 && `${own.tables} tables`,
    own.matching && "The same mine",
    own.twoUp && "Two a leaf",
    own.plain && "Plain cards",
    label(FEEDS, own.feed),
    (own.right || own.down) && `Offset ${own.right}, ${own.down}`,
    label(PAPERS, wishes.paper),
    label(INKS, wishes.ink),
    wishes.language && `Language: ${wishes.language}`,
    wishes.font,
  ].filter(Boolean).join(" · ");
}

function menu(options, value, onChange) {
  const items = options.map(([option, label]) => h("option", { value: option }, label));
  return h("select", { value, onchange: (event) => onChange(event.target.value) }, items);
}

export function printForm(choices, draft, wishes, onChange, isHost) {
  const setter = (target, key) => (value) => {
    target[key] = value;
    rememberWishes(wishes);
    onChange({ otherPages: REORDERING.has(key) });
  };
  const [main, more] = [h("div", { class: "stack" }), h("div", { class: "stack" })];

  const seed = seedField(wishes.seed, setter(wishes, "seed"));
  const showSeed = () => {
    fitWishes(wishes, choices, draft);
    seed.querySelector("input").value = wishes.seed;
  };
  const details = h("details", {}, h("summary", {}, "More options"), more);

  function showGame() {
    const own = wishes[wishes.game];
    const set = (key) => setter(own, key);
    const chooseLayout = (name) => {
      set("layout")(name);
      showSeed();
    };
    const chooseBook = (puzzles) => {
      set("puzzles")(puzzles);
      showGame();
      main.querySelector(".book select").focus();
    };
    const chooseToday = () => {
      const now = new Date();
      setter(wishes, "seed")([now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-"));
      showSeed();
    };
    const fields = own.puzzles ? puzzleFields(own, set, chooseToday) : (wishes.game === "galactic" ? sheetFields : boxFields)(choices, wishes, set);
    const book = wishes.game === "galactic" && h("div", { class: "book" }, field("Kit or puzzles", menu(BOOKS, own.puzzles ?? "", chooseBook)));
    fill(main, layoutField(layoutsOf(wishes.game, choices, draft, wishes), own.layout, chooseLayout), book, fields.main);
    fill(more, field("Pages", menu(PARTS[wishes.game], own.only, set("only"))), fields.more, isHost && fontField(wishes, setter(wishes, "font")));
    // What was kept must not change the kit unseen.
    details.open ||= Boolean(own.only || own.names || own.matching || own.tables > 1 || own.games > 1 || own.sheets || own.twoUp || own.plain || wishes.font || own.right || own.down);
  }
  const games = [
    ["galactic", [elementIcon("diamond"), "Gem Getter Galactic"]],
    ["gempacked", [cardArt("red_square"), "GemPacked Cards"]],
  ];
  const chooseGame = (game) => {
    setter(wishes, "game")(game);
    showGame();
    showSeed();
  };
  showGame();
  return h(
    "section",
    { class: "card stack order", "aria-label": "Choices" },
    segmented("Game", games, wishes.game, chooseGame, { look: "tiles games", hideLegend: true }),
    main,
    h(
      "div",
      { class: "pair" },
      segmented("Paper", PAPERS, wishes.paper, setter(wishes, "paper")),
      segmented("Ink", INKS, wishes.ink, setter(wishes, "ink")),
    ),
    languageField(choices.languages, wishes, setter(wishes, "language"), isHost),
    seed,
    details,
  );
}

function layoutField(layouts, chosen, onChange) {
  if (layouts.length < 2) return null;
  const summaryOf = (name) => layouts.find((layout) => layout.name === name).summary || " ";
  const choose = (name) => {
    element.querySelector("small").textContent = summaryOf(name);
    onChange(name);
  };
  const element = field(
    "Layout",
    menu(
      layouts.map(({ name, title }) => [name, title]),
      chosen,
      choose,
    ),
    summaryOf(chosen),
  );
  return element;
}

function seedField(seed, onChange) {
  const input = h("input", {
    type: "text",
    value: seed,
    maxlength: 200,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
  });
  const redeal = () => onChange((input.value = freshSeed()));
  input.addEventListener("input", () => input.value.trim() && onChange(input.value.trim()));
  input.addEventListener("change", () => input.value.trim() || redeal());
  const element = field("Seed", input, "The same seed gives the same kit, with more sheets for latecomers.");
  const row = h("div", { class: "seed" });
  input.replaceWith(row);
  row.append(input, iconButton("dice", "Deal again", redeal));
  return element;
}

function sheetFields(choices, wishes, set) {
  const own = wishes.galactic;
  const players = h("div", {});
  // Every name gets a sheet.
  const showPlayers = () => {
    const min = Math.min(choices.max_players, Math.max(1, namesOf(wishes).length));
    own.players = Math.max(own.players, min);
    fill(players, stepper("Players", own.players, { min, max: choices.max_players }, set("players")));
  };
  const names = h("textarea", { rows: 3, value: own.names, spellcheck: "false" });
  const namesField = field("Names", names, "One a line, each printed on a sheet.");
  const hint = namesField.querySelector("small");
  const usualHint = hint.textContent;
  const showFault = () => {
    const fault = faultIn(own.names, choices);
    names.setAttribute("aria-invalid", Boolean(fault));
    hint.textContent = fault ?? usualHint;
  };
  const show = () => {
    names.rows = Math.min(choices.max_players, Math.max(3, own.names.split("\n").length + 1));
    showPlayers();
    showFault();
  };
  const setNames = (text, players) => {
    Object.assign(own, { names: text, players });
    show();
    set("names")(text);
  };
  names.addEventListener("input", () => {
    const count = namesIn(names.value).length;
    const gone = Math.max(0, namesOf(wishes).length - count);
    setNames(names.value, gone && !count ? DEFAULT_PLAYERS : own.players - gone);
  });
  const takeList = (list) => {
    const before = { ...own };
    setNames((names.value = list.join("\n")), 1);
    return () => setNames((names.value = before.names), before.players);
  };
  show();
  return {
    main: players,
    more: [
      namesField,
      classListButton(takeList),
      stepper("Games, for a whole evening", own.games ?? 1, { min: 1, max: choices.max_games }, set("games")),
      field(
        "Only these Dig Sheets",
        h("input", { type: "text", value: own.sheets ?? "", maxlength: 100, onchange: (event) => set("sheets")(event.target.value) }),
        "For a latecomer or a spoiled sheet: 5, or 5-6.",
      ),
      stepper(
        "Tables, each with a Roll Sheet and an aid",
        own.tables,
        { min: 1, max: choices.max_tables },
        set("tables"),
      ),
      checkbox("The same mine for everyone", own.matching, set("matching")),
      checkbox("Two Dig Sheets a leaf", own.twoUp, set("twoUp")),
    ],
  };
}

function puzzleFields(own, set, onToday) {
  return {
    main: [
      h("small", {}, "No dice: each sheet has its rolls and three medals. Solving a book of 30 takes about half a minute."),
      h("button", { type: "button", class: "button", onclick: onToday }, "Use today's date as the seed"),
    ],
    more: checkbox("Two Dig Sheets a leaf", own.twoUp, set("twoUp")),
  };
}

function boxFields(choices, wishes, set) {
  const own = wishes.gempacked;
  const tables = [...choices.gempacked_players.map((count) => [String(count), count]), ["", "Whole box"]];
  const offset = (label, key) => {
    const input = h("input", { type: "number", step: 0.1, min: -MAX_OFFSET_MM, max: MAX_OFFSET_MM, value: own[key] });
    input.addEventListener("change", () =>
      set(key)((input.value = Math.max(-MAX_OFFSET_MM, Math.min(MAX_OFFSET_MM, input.valueAsNumber || 0)))),
    );
    return field(label, input);
  };
  return {
    main: [
      segmented("Players", tables, own.players, set("players")),
      field("Printing", menu(FEEDS, own.feed, set("feed"))),
    ],
    more: [
      h(
        "fieldset",
        { class: "field offset" },
        h("legend", {}, "Offset of the backs"),
        h("div", { class: "pair" }, offset("X: mm to the right", "right"), offset("Y: mm down", "down")),
      ),
      h(
        "small",
        {},
        "If fronts and backs do not line up, print the leaf that tests the printer. It gives these two numbers.",
      ),
      checkbox("Plain cards, which cannot be scanned", own.plain, set("plain")),
    ],
  };
}
