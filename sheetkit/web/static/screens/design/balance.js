// Runs `balance` on the draft, and shows its progress and then its report.

import { api } from "../../lib/api.js";
import { segmented } from "../../lib/controls.js";
import { announce, fill, h, notice } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { recall, remember } from "../../lib/storage.js";

const POLL_MS = 400;
const RETRY_MS = 1000;
const ANSWER_MS = 10_000;
const GAMES = [
  [100, "100"],
  [300, "300"],
  [1000, "1,000"],
];

export function balance(draft) {
  // {id, text, finished}. The server plays on through a reload, and while another screen is looked at.
  let run = recall("balance");
  let games = 300;
  let timer;
  let left = false;
  const start = h("button", { class: "button", onclick: begin }, icon("chart"), "Run balance");
  const bar = h("progress", { "aria-label": "Games played" });
  const count = h("p", { class: "quiet-text grow" });
  const stop = h("button", { class: "button", onclick: end }, "Stop");
  const choices = h(
    "div",
    { class: "row start" },
    segmented("Games", GAMES, games, (chosen) => (games = chosen)),
    start,
  );
  const progress = h("div", { class: "stack tight", hidden: true }, bar, h("div", { class: "row" }, count, stop));
  const trouble = h("div", { hidden: true });
  const outdated = notice("warn", "The layout has changed since this report.");
  const report = h("section", {
    class: "card stack tight report",
    hidden: true,
    tabindex: -1,
    "aria-label": "Balance report",
  });
  const address = () => `/api/design/balances/${run.id}`;

  function keep(next) {
    // Another tab may have started a run since.
    if (next || recall("balance")?.id === run.id) remember("balance", next);
    run = next;
  }

  function setRunning(running, error) {
    const hadFocus = element.contains(document.activeElement);
    [choices.hidden, progress.hidden, trouble.hidden] = [running, !running, !error];
    fill(trouble, error && notice("bad", error));
    if (hadFocus) (running ? stop : start).focus();
  }

  async function begin() {
    const { text } = draft.now;
    try {
      const { id } = await api("/api/design/balances", { json: { text, games }, patient: true });
      clearTimeout(timer);
      keep({ id, text });
      report.hidden = true;
      poll(true);
    } catch (error) {
      setRunning(false, error.message);
    }
  }

  function end() {
    clearTimeout(timer);
    api(address(), { method: "DELETE" }).catch(() => {});
    keep(null);
    setRunning(false);
  }

  async function poll(awaited) {
    const polled = run;
    const state = await api(address(), { signal: AbortSignal.timeout(ANSWER_MS) }).catch((error) =>
      // Only the server can say that a run is over.
      error.status >= 400 && error.status < 500 && !error.busy ? { error: error.message } : null,
    );
    if (left || run !== polled) return;
    if (!state) {
      setRunning(!run.finished);
      count.textContent = "sheetkit does not answer. Still trying…";
      timer = setTimeout(poll, RETRY_MS, awaited);
      return;
    }
    // A report that has been seen goes with the server, and that needs no word.
    setRunning(!state.finished && !state.error, !run.finished && state.error);
    if (state.error) keep(null);
    else if (state.finished) {
      keep({ ...run, finished: true });
      showReport(awaited);
    } else {
      if (state.done) Object.assign(bar, { max: state.total, value: state.done });
      else bar.removeAttribute("value");
      count.textContent = state.done ? `${state.done} of ${state.total} games` : "Starting…";
      timer = setTimeout(poll, POLL_MS, true);
    }
  }

  function showReport(awaited) {
    // Without scripts. The same origin only lets this page measure its height.
    const frame = h("iframe", { title: "Balance report", sandbox: "allow-same-origin", src: `${address()}/report` });
    frame.addEventListener("load", () => {
      // A request that was dropped leaves the browser's own page here.
      if (!frame.contentDocument) return (timer = setTimeout(poll, RETRY_MS, awaited));
      const page = frame.contentDocument.documentElement;
      const fit = () => (frame.style.height = `${page.offsetHeight}px`);
      new ResizeObserver(() => requestAnimationFrame(fit)).observe(page);
      fit();
      // Only if the designer is still waiting here, and has not gone back to painting.
      if (awaited && element.contains(document.activeElement)) {
        report.focus({ preventScroll: true });
        report.scrollIntoView();
      }
    });
    const save = h(
      "a",
      { class: "button", href: `${address()}/report`, download: "balance.html" },
      icon("download"),
      "Save the report",
    );
    fill(report, h("div", { class: "row spread" }, h("h2", {}, "Balance report"), save), outdated, frame).hidden =
      false;
    show();
    if (awaited) announce("The balance report is ready.");
  }

  function show() {
    outdated.hidden = !run || run.text === draft.now.text;
  }

  const element = h(
    "section",
    { class: "card stack tight balance", "aria-labelledby": "balance-title" },
    h(
      "div",
      {},
      h("h2", { id: "balance-title" }, "Balance"),
      h("small", {}, "The computer plays this mine, and tells what each line is worth."),
    ),
    choices,
    progress,
    trouble,
  );
  if (run) poll(false);
  return {
    element,
    report,
    show,
    checked({ game, errors }) {
      element.hidden = game === "gempacked";
      start.disabled = errors.length > 0;
    },
    leave() {
      left = true;
      clearTimeout(timer);
    },
  };
}
