// Starts a thread for each core, so that hand-ins are marked side by side.
//
// A thread is sent `{request}`, and gives `{reply}` or `{failure}`. Before that it may ask `{question}` of Python, and
// is then sent `{answers}` or `{failure}`. Each thread's questions go to the lane of Python that has its index.
import { importFromNode, isInNode } from "../start.js";

const FAILED = "a helper that marks hand-ins could not be started, or has stopped";

/** @typedef {{postMessage: (message: object) => void, terminate: () => unknown}} Thread */

/**
 * @param {(message: any) => void} onMessage
 * @returns {Promise<Thread>}
 */
async function startThread(onMessage) {
  const script = new URL("./helper.js", import.meta.url);
  const onError = () => onMessage({ failure: FAILED });
  if (isInNode) {
    const { Worker } = await importFromNode("node:worker_threads");
    // The flags of the caller's process, such as --eval, are not meant for this script.
    return new Worker(script, { execArgv: [] }).on("message", onMessage).on("error", onError);
  }
  const worker = new Worker(script, { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = onError;
  return worker;
}

/** @param {(question: string) => Promise<string[]>} runPython */
function startHelper(runPython) {
  /** @type {{resolve: (reply: Uint8Array) => void, reject: (cause: Error) => void} | undefined} */
  let awaited;
  const thread = startThread(async ({ reply, question, failure }) => {
    if (reply) return awaited?.resolve(reply);
    if (failure) return awaited?.reject(new Error(failure));
    const outcome = await runPython(question).then(
      (answers) => ({ answers }),
      (error) => ({ failure: String(error.message) }),
    );
    (await thread).postMessage(outcome);
  });
  /** @type {(request: Uint8Array) => Promise<Uint8Array>} */
  const ask = (request) =>
    new Promise((resolve, reject) => {
      awaited = { resolve, reject };
      thread.then((started) => started.postMessage({ request }), reject);
    });
  return { ask, end: () => thread.then((started) => started.terminate()).catch(() => {}) };
}

/**
 * Gives a host's `askHelper`, and the function that ends the threads which it has started.
 * @param {(question: string, lane: number) => Promise<string[]>} runPython
 */
export function createHelpers(runPython) {
  /** @type {ReturnType<typeof startHelper>[]} */
  const helpers = [];
  return {
    /** @type {(index: number, request: Uint8Array) => Promise<Uint8Array>} */
    askHelper: (index, request) =>
      (helpers[index] ??= startHelper((question) => runPython(question, index))).ask(request),
    end: () => helpers.splice(0).forEach((helper) => helper.end()),
  };
}
