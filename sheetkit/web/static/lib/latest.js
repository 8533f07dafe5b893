/**
 * Gives a function that asks for `work` to be done. One run goes at a time, and all that is asked meanwhile becomes
 * one more run, so a burst of changes cannot flood the server. `work` gets a function that tells if it is outdated.
 */
export function latest(work, pauseMs = 0) {
  let asked = 0;
  let running = false;
  let stopped = false;
  let timer;
  async function run() {
    if (running || stopped) return;
    running = true;
    const turn = asked;
    try {
      await work(() => stopped || turn !== asked);
    } finally {
      running = false;
      if (turn !== asked && !timer) run();
    }
  }
  function ask() {
    asked += 1;
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      run();
    }, pauseMs);
  }
  ask.stop = () => (stopped = true);
  return ask;
}
