// The wasm module cannot wait for the interpreter. So a call notes what it needs, and is made again once that is there.
import { wasm } from "../module.js";

/**
 * Only one may be under way at a time.
 * @template T
 * @param {() => T} call
 * @param {(question: string) => Promise<string[]>} ask
 * @param {(done: number) => void} report It is told how many inputs a search has tried so far.
 * @returns {Promise<T>}
 */
export async function withPython(call, ask, report = () => {}) {
  let done = 0;
  const next = (/** @type {string[]} */ answers) => {
    const before = done;
    return wasm.nextQuestion(answers, (more) => report((done = before + more)));
  };
  try {
    for (;;) {
      wasm.allowPython(true);
      try {
        const result = call();
        if (!wasm.wantsPython()) return result;
      } catch (error) {
        if (!wasm.wantsPython()) throw error;
      } finally {
        wasm.allowPython(false);
      }
      for (let question = next([]); question;) question = next(await ask(question));
    }
  } finally {
    wasm.forgetPython();
  }
}
