// A thread that marks hand-ins, in a browser or in Node. `helpers.js` starts it, and describes its messages.
import { importFromNode, isInNode } from "../start.js";

// Not imported at the top: a message that came while the module was loading would be lost.
const loading = import("../module.js");
/** @type {MessagePort} */
const parent = isInNode ? (await importFromNode("node:worker_threads")).parentPort : self;

/** @type {{resolve: (answers: string[]) => void, reject: (cause: Error) => void} | undefined} */
let awaited;

/** @type {import("../../types/service.d.ts").Host} */
const host = {
  module: async (name) => (await import("../modules.js")).loadModule(name),
  runPython: (question) =>
    new Promise((resolve, reject) => {
      awaited = { resolve, reject };
      parent.postMessage({ question });
    }),
};

parent.onmessage = async ({ data: { request, answers, failure } }) => {
  if (answers) return awaited?.resolve(answers);
  if (failure) return awaited?.reject(new Error(failure));
  try {
    parent.postMessage({ reply: await (await loading).wasm.help(0, request, host) });
  } catch (error) {
    parent.postMessage({ failure: String(/** @type {Error} */ (error).message) });
  }
};
