// The page's way to Python, which all its workers share.
import { createFrameStarter } from "./frame.js";
import { createLanes } from "./lanes.js";

/** @param {string} words */
function report(words) {
  for (const gauge of document.querySelectorAll(".so-far")) gauge.textContent = words;
}

let hasStarted = false;

export const ask = createLanes(() => {
  const { start, close } = createFrameStarter();
  const startAndTell = async () => {
    // Later interpreters start in the background, and must not wipe out the count of what has been marked or tried.
    const tell = hasStarted ? () => {} : report;
    const thread = await start(tell).finally(() => tell(""));
    if (!hasStarted) navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep Python"));
    hasStarted = true;
    return thread;
  };
  return { start: startAndTell, close };
});
