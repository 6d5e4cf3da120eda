// The interpreter's side in a browser: module workers. The first is a factory, which compiles Pyodide and takes its
// snapshot once. It hands both to a new worker for each interpreter, and never runs the user's code itself.
import { makeSnapshot, restore } from "./pyodide.js";

/**
 * Whether neither this worker nor its frame has an origin, and the policy holds. Both probes are harmless, and must be refused.
 * @param {string} frameOrigin
 */
async function isIsolated(frameOrigin) {
  const succeeds = (/** @type {() => unknown} */ probe) =>
    Promise.resolve()
      .then(probe)
      .then(
        () => true,
        () => false,
      );
  const hasNoOrigin = self.origin === "null" && frameOrigin === "null";
  return hasNoOrigin && !(await succeeds(() => fetch("data:,"))) && !(await succeeds(() => Function("")));
}

/**
 * @typedef {object} Parts What every interpreter is made from.
 * @property {WebAssembly.Module} module
 * @property {ArrayBuffer} library The archive of Python's standard library.
 */

/**
 * Pyodide fetches its two files, and is given these instead.
 * @param {Parts} parts
 */
function supply({ module, library }) {
  self.fetch = async (address) => {
    if (String(address).endsWith("/pyodide.asm.wasm")) return new Response();
    if (String(address).endsWith("/python_stdlib.zip")) return new Response(library);
    throw new TypeError("there is no network here");
  };
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
}

/**
 * Each later message has two ports: one for a new interpreter, and one on which it is ended.
 * @param {MessagePort} port
 * @param {string} origin
 */
async function serveAsFactory(port, origin) {
  /** @type {{script: string, files: Record<string, ArrayBuffer>}} */
  const { script, files } = await new Promise((resolve) => (port.onmessage = ({ data }) => resolve(data)));
  const parts = { module: await WebAssembly.compile(files["pyodide.asm.wasm"]), library: files["python_stdlib.zip"] };
  supply(parts);
  const snapshot = await makeSnapshot();
  port.onmessage = ({ ports: [own, control] }) => {
    const worker = new Worker(script, { type: "module" });
    worker.onerror = (error) => {
      error.preventDefault();
      control.postMessage(error.message);
    };
    control.onmessage = () => {
      worker.terminate();
      control.close();
    };
    worker.postMessage({ port: own, origin, parts: { ...parts, snapshot } }, [own]);
  };
}

/**
 * @param {MessagePort} port
 * @param {Parts & {snapshot: Uint8Array}} parts
 */
async function serveAsInterpreter(port, parts) {
  supply(parts);
  const answersTo = await restore(parts.snapshot);
  port.onmessage = ({ data }) => {
    try {
      for (const answer of answersTo(data)) port.postMessage(answer);
      port.postMessage({ isReady: true });
    } catch (error) {
      port.postMessage({ failure: String(error) });
    }
  };
}

/** @param {MessageEvent<{port: MessagePort, origin: string, parts?: Parts & {snapshot: Uint8Array}}>} start */
export async function serveInWorker({ data: { port, origin, parts } }) {
  try {
    if (!(await isIsolated(origin)))
      throw new Error("this browser cannot keep the code away from the network and your data");
    await (parts ? serveAsInterpreter(port, parts) : serveAsFactory(port, origin));
    port.postMessage({ isReady: true });
  } catch (error) {
    port.postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
}
