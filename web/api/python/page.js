// The page's one interpreter, which all its workers share.
import { startInFrame } from "./frame.js";
import { createInterpreter } from "./interpreter.js";

/** @param {string} words */
function report(words) {
  for (const gauge of document.querySelectorAll(".so-far")) gauge.textContent = words;
}

export const ask = createInterpreter(async () => {
  const thread = await startInFrame(report);
  thread.port.addEventListener("message", () => report(""), { once: true });
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep Python"));
  return thread;
});
