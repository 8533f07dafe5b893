// What a GemPacked player holds, entered by tapping cards: one hand, or one for each round of Advanced Play.

import { cardArt, drawnFromFacts } from "../lib/art.js";
import { checkbox, segmented, stepper } from "../lib/controls.js";
import { announce, confirmed, fill, h, toast } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { counted } from "../lib/words.js";

const GROUPS = [
  ["Squares", "square"],
  ["Diamonds", "diamond"],
  ["Stars and Rockets", null],
];

/** `record` may be empty. `onChange` gets the whole record each time, with the keys that are not edited here. */
export function handEditor(record, onChange) {
  const { cards, pips, rounds, ...others } = record ?? {};
  let advanced = rounds?.length > 0;
  const hands = (advanced ? rounds : [{ cards, pips }]).map((hand) => ({
    cards: [...(hand.cards ?? [])],
    pips: hand.pips ?? null,
  }));
  let round = hands.length - 1;

  // Rounds that were only looked at have not been played.
  const played = () =>
    hands.reduce((count, hand, index) => (hand.cards.length || hand.pips !== null ? index + 1 : count), 1);

  function report() {
    const copies = hands.slice(0, played()).map((hand) => ({ ...hand, cards: [...hand.cards] }));
    onChange({ ...others, game: "gempacked", ...(advanced ? { rounds: copies } : copies[0]) });
  }

  return drawnFromFacts("gempacked", "hand", (standard) => {
    // A box may have its own points. Those that nobody has given count as 0.
    const withPoints = (card) => ({
      ...card,
      scores: card.points > 0,
      points: Number(record?.points?.[card.name] ?? card.points) || 0,
    });
    const facts = { ...standard, cards: standard.cards.map(withPoints) };
    while (hands.length < facts.rounds) hands.push({ cards: [], pips: null });
    const picker = h("div", {});
    const table = h("div", { class: "stack" });
    const showRound = (index) => fill(table, handTable(facts, hands[(round = index)], report));
    const showPicker = () => {
      const options = hands.map((_, index) => [index, `Round ${index + 1}`]);
      fill(picker, advanced && segmented("Round", options, round, showRound, { hideLegend: true }));
      picker.hidden = !advanced;
    };
    const setAdvanced = async (on) => {
      const later = played() > 2 ? "rounds 2 and 3" : "round 2";
      const warning = "Without Advanced Play, only round 1 counts.";
      if (!on && played() > 1 && !(await confirmed(`Drop ${later}?`, warning, `Drop ${later}`))) {
        choice.querySelector("input").checked = true;
        return;
      }
      advanced = on;
      showRound(0);
      showPicker();
      report();
    };
    showRound(round);
    showPicker();
    const choice = checkbox("Advanced Play: add up the rounds", advanced, setAdvanced);
    return [choice, picker, table];
  });
}

function handTable(facts, hand, onChange) {
  const summary = h("p", { class: "hand-summary" });
  const showSummary = () => {
    const points = hand.cards.reduce(
      (sum, name) => sum + (facts.cards.find((card) => card.name === name)?.points ?? 0),
      0,
    );
    const text = `${counted(hand.cards.length, "card")}, ${counted(points, "point")}`;
    summary.textContent = hand.cards.length ? text : "Tap a card once for each copy.";
  };
  const changed = () => {
    showSummary();
    onChange();
  };
  // A card that scores nothing is shown only so that it can be taken out.
  const shown = facts.cards.filter((card) => card.scores || hand.cards.includes(card.name));
  const groups = GROUPS.map(([title, shape]) =>
    h(
      "div",
      { class: "stack tight", role: "group", "aria-label": title },
      h("b", { "aria-hidden": "true" }, title),
      h(
        "div",
        { class: "cards" },
        shown.filter((card) => card.shape === shape).map((card) => tile(card, hand, changed)),
      ),
    ),
  );
  const pips = stepper("Pips left, to break a tie", hand.pips, { max: facts.pips, eager: true }, (count) => {
    hand.pips = count;
    onChange();
  });
  showSummary();
  return [summary, groups, pips];
}

function tile(card, hand, onChange) {
  const held = () => hand.cards.filter((name) => name === card.name).length;
  const badge = h("b", { class: "held" });
  const add = h(
    "button",
    { type: "button", class: "face", "aria-label": `Add ${card.label}, ${counted(card.points, "point")}` },
    h("span", { class: "points", "data-text": card.points }),
    cardArt(card.name),
    h("span", { class: "title", "data-text": card.label.replace(/ (Square|Diamond)$/, "") }),
  );
  const remove = h(
    "button",
    { type: "button", class: "remove", "aria-label": `Take back ${card.label}` },
    icon("minus"),
  );
  const root = h("div", { class: `tile ${card.shape ?? "sky"}`, style: { "--tint": card.colour } }, add, badge, remove);
  const show = () => {
    badge.textContent = `×${held()}`;
    badge.hidden = remove.hidden = !held();
    root.classList.toggle("in-hand", held() > 0);
  };
  const changed = () => {
    show();
    announce(`${card.label}: ${held()}`);
    onChange();
  };
  add.addEventListener("click", () => {
    if (held() >= card.copies) return toast(`The box has only ${card.copies} of ${card.label}.`, "warn");
    hand.cards.push(card.name);
    changed();
  });
  remove.addEventListener("click", () => {
    hand.cards.splice(hand.cards.lastIndexOf(card.name), 1);
    changed();
    if (!held()) add.focus();
  });
  show();
  return root;
}
