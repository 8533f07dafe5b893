// Form controls, each with its label.

import { freshId, h, iconButton } from "./dom.js";

export function field(label, control, hint) {
  control.id ||= freshId();
  const note = hint && h("small", { id: freshId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note);
}

/** Radio buttons side by side. Each option is [value, label], and a label may be any children. */
export function segmented(legend, options, value, onChange, { look = "segmented", hideLegend = false } = {}) {
  const name = freshId();
  const labels = options.map(([option, label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value: option, checked: option === value, onchange: () => onChange(option) }),
      h("span", {}, label),
    ),
  );
  const caption = h("legend", { class: hideLegend && "visually-hidden" }, legend);
  return h("fieldset", { class: "field" }, caption, h("div", { class: look }, labels));
}

export function checkbox(label, checked, onChange) {
  const input = h("input", { type: "checkbox", checked, onchange: () => onChange(input.checked) });
  return h("label", { class: "check" }, input, h("span", {}, label));
}

/** A whole number between − and +. It may start as null, for not known. `eager` reports it at each key. */
export function stepper(label, value, { min = 0, max, eager = false }, onChange) {
  const limit = h("small", { class: "limit", role: "status" });
  const allowed = (wanted) => (Number.isFinite(wanted) ? Math.min(max, Math.max(min, Math.round(wanted))) : value);
  let typed = false;
  const set = (wanted, isTyped) => {
    const next = allowed(wanted);
    input.value = next ?? "";
    const isCut = wanted > max || (isTyped && wanted < min);
    limit.textContent = isCut ? `${wanted} is too ${wanted > max ? "many. The most" : "few. The least"} is ${next}.` : "";
    if (next !== value || typed) onChange((value = next));
    typed = false;
  };
  const input = h("input", { type: "number", inputmode: "numeric", id: freshId(), min, max, value, placeholder: "?" });
  input.addEventListener("change", () => set(input.valueAsNumber, true));
  input.addEventListener("input", () => {
    typed = eager;
    if (eager) onChange(allowed(input.valueAsNumber));
  });
  return h(
    "div",
    { class: "field" },
    h("label", { for: input.id }, label),
    h(
      "div",
      { class: "stepper" },
      iconButton("minus", `${label}: one fewer`, () => set(value - 1)),
      input,
      iconButton("plus", `${label}: one more`, () => set(value + 1)),
    ),
    limit,
  );
}
