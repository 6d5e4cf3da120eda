// The interpreter's thread. The build bundles it with Pyodide's scripts into one classic script, since a sandboxed
// frame can start no other kind of worker. Its first message has Pyodide's files, and the port that it then answers on.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import calls from "./runner/calls.py";
import isolation from "./runner/isolation.py";
import source from "./runner/source.py";
import tracing from "./runner/tracing.py";
import values from "./runner/values.py";

const MOST_MEMORY = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const RUNNER = "/faultline/faultline_runner";

/** Past the limit Python gets a MemoryError, where the browser might otherwise end the whole tab. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/** Whether this worker has its frame's origin and policy. Both probes are harmless, and must be refused. */
async function isIsolated() {
  const succeeds = (/** @type {() => unknown} */ probe) => Promise.resolve().then(probe).then(() => true, () => false);
  return self.origin === "null" && !(await succeeds(() => fetch("data:,"))) && !(await succeeds(() => Function("")));
}

/**
 * @param {Record<string, ArrayBuffer>} files
 */
async function fetchOnlyFrom(files) {
  if (!(await isIsolated())) throw new Error("this browser cannot keep the code away from the network and your data");
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1) ?? "";
    if (!Object.hasOwn(files, name)) throw new TypeError("there is no network here");
    return new Response(files[name], { headers: { "content-type": "application/wasm" } });
  };
}

/** @param {{port: MessagePort, files?: Record<string, ArrayBuffer>, folder?: string}} start In Node it has a folder. */
async function serve({ port, files = {}, folder }) {
  try {
    if (!folder) await fetchOnlyFrom(files);
    limitMemory();
    const quiet = () => {};
    // The seed keeps the order of a set the same on every visit.
    const env = { PYTHONHASHSEED: "0", PYTHONPATH: "/faultline" };
    const lockFileContents = JSON.stringify({ info: lock.info, packages: {} });
    const indexURL = folder ?? "https://python.invalid/";
    const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents, env, stdin: () => null, stdout: quiet, stderr: quiet });
    python.FS.mkdirTree(RUNNER);
    for (const [name, text] of Object.entries({ calls, isolation, source, tracing, values })) python.FS.writeFile(`${RUNNER}/${name}.py`, text);
    python.runPython("import importlib; importlib.invalidate_caches()");
    const answer = python.pyimport("faultline_runner.calls").answer_question;
    const send = (/** @type {string} */ text) => port.postMessage(text);
    port.onmessage = ({ data }) => {
      try {
        answer(data, send);
        port.postMessage({ isReady: true });
      } catch (error) {
        port.postMessage({ failure: String(error) });
      }
    };
    port.postMessage({ isReady: true });
  } catch (error) {
    port.postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
}

if (typeof self === "undefined") {
  // In a variable, so that the bundler leaves it alone.
  const threads = "node:worker_threads";
  import(threads).then(({ workerData }) => serve(workerData));
} else {
  self.onmessage = ({ data }) => serve(data);
}
