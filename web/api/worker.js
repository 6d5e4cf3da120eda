// The page's web worker. A message is [kind, request, text or file]. The request is bytes, so its kind is there for
// whoever watches the messages, in a debugger or a test. The reply is bytes too, or words on why there are none.
// Before it may come how much of the work is done, as a number or as [done, total]. A message with a port is a
// question for Python.

// No event tells a page that its worker has died, but the worker's locks are released then: see `startWorker`.
const alive = new Promise((resolve) => {
  const hold = () => new Promise(() => resolve(self.postMessage(0)));
  if (navigator.locks) navigator.locks.request(self.name, hold).catch(resolve);
  else resolve(undefined);
});
/**
 * Of a script that it cannot load, a browser says no more than “Failed to fetch”.
 * @param {unknown} cause
 * @returns {never}
 */
function notLoaded(cause) {
  if (!(cause instanceof TypeError)) throw cause;
  throw new Error("a part of Faultline could not be loaded; check your connection, and try again");
}
// Not imported at the top: a message that came while the module was loading would be lost.
const loading = import("./module.js").catch(notLoaded);
/** @type {Promise<ReturnType<typeof import("./marking/helpers.js").createHelpers>> | undefined} */
let helpers;

/** @type {import("../types/service.d.ts").Host} */
const host = {
  module: (name) => import("./modules.js").then(({ loadModule }) => loadModule(name)).catch(notLoaded),
  runPython: askThroughPage,
  report: (done, total) => self.postMessage(total === undefined ? done : [done, total]),
  helpers: navigator.hardwareConcurrency,
  askHelper: async (index, request) => {
    helpers ??= import("./marking/helpers.js").then(({ createHelpers }) => createHelpers(askThroughPage), notLoaded);
    return (await helpers).askHelper(index, request);
  },
};

/**
 * @param {string} question
 * @returns {Promise<string[]>}
 */
function askThroughPage(question, lane = 0) {
  const { port1, port2 } = new MessageChannel();
  self.postMessage({ question, lane }, { transfer: [port2] });
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      return Array.isArray(data) ? resolve(data) : reject(new Error(data));
    };
  });
}

self.onmessage = async (/** @type {MessageEvent<[string, Uint8Array, string | Blob | undefined]>} */ event) => {
  const [, request, source = new Blob()] = event.data;
  try {
    const [{ bytesOf, checkSize, wasm }] = await Promise.all([loading, alive]);
    if (source instanceof Blob) checkSize(source.size);
    const bytes = bytesOf(source instanceof Blob ? await source.arrayBuffer() : source);
    self.postMessage(await wasm.serve(request, bytes, host));
  } catch (error) {
    self.postMessage(error instanceof Error ? error.message : String(error));
  } finally {
    helpers?.then(({ end }) => end()).catch(() => {});
    helpers = undefined;
  }
};
