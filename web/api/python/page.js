// The page's way to Python, which all its workers share.
import { startInFrame } from "./frame.js";
import { createInterpreter } from "./interpreter.js";

/** @param {string} words */
function report(words) {
  for (const gauge of document.querySelectorAll(".so-far")) gauge.textContent = words;
}

let hasStarted = false;

export const ask = createInterpreter(async () => {
  // Later interpreters start in the background, and must not wipe out the count of what has been marked or tried.
  const tell = hasStarted ? () => {} : report;
  const thread = await startInFrame(tell).finally(() => tell(""));
  if (!hasStarted) navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep Python"));
  hasStarted = true;
  return thread;
});
