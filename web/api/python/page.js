// The page's way to Python, which all its workers share.
import { startInFrame } from "./frame.js";
import { createInterpreter } from "./interpreter.js";

/** @param {string} words */
function report(words) {
  for (const gauge of document.querySelectorAll(".so-far")) gauge.textContent = words;
}

let hasStarted = false;

export const ask = createInterpreter(async () => {
  const thread = await startInFrame(report).finally(() => report(""));
  if (!hasStarted) navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep Python"));
  hasStarted = true;
  return thread;
});
