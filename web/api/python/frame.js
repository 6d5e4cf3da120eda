// Starts an interpreter in a browser: in a module worker, inside a frame that has no origin and may load nothing.
// The frame's first worker is a factory, which runs none of the user's code and starts a worker for each interpreter.
import { inPackage } from "../start.js";
import { retried, whenReady } from "./interpreter.js";

/** @import { Thread } from "./interpreter.js" */

/** The hash of this is in the policy below and in that of index.html, which the frame inherits. */
const SCRIPT =
  'onmessage=({data:{script,errors,...start}})=>{onmessage=null;const worker=self.worker=new Worker(script,{type:"module"});worker.onerror=(error)=>errors.postMessage(error.message);worker.postMessage({...start,origin},[start.port])}';
const POLICY =
  "default-src 'none'; script-src 'sha256-Zrqu76woxGAde9uzdy4ZzTGtsnYOVNTOB1DWQQuYS5s=' 'wasm-unsafe-eval'; worker-src data:";

const ADDRESSES = {
  script: new URL("../pyodide/worker.txt", import.meta.url),
  "pyodide.asm.wasm": new URL("../pyodide/pyodide.asm.wasm", import.meta.url),
  "python_stdlib.zip": new URL("../pyodide/python_stdlib.zip", import.meta.url),
};
/** Of the three together, once they are unpacked. */
const MEGABYTES = 13;

/** @type {ReturnType<typeof prepare> | undefined} */
let prepared;

/** @param {(words: string) => void} report */
async function fetchFiles(report) {
  let bytes = 0;
  const fetchOne = async (/** @type {[string, URL]} */ [name, address]) => {
    const response = await fetch(inPackage(address));
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const counter = new TransformStream({
      transform(chunk, controller) {
        bytes += chunk.length;
        report(`Fetching Python: ${Math.min(MEGABYTES, Math.floor(bytes / 1e6))} of ${MEGABYTES} MB`);
        controller.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body.pipeThrough(counter)).arrayBuffer()];
  };
  return Object.fromEntries(
    await Promise.all(Object.entries(ADDRESSES).map(fetchOne)).catch((cause) => {
      throw new Error("it could not be fetched; check your connection", { cause });
    }),
  );
}

/**
 * In a frame with no origin, Chromium starts a module worker from a data: address, but not from a blob: one.
 * @param {(words: string) => void} report
 * @returns {Promise<{script: string, files: Record<string, ArrayBuffer>}>}
 */
async function prepare(report) {
  const { script, ...files } = await fetchFiles(report);
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(new Blob([script], { type: "text/javascript" }));
  });
  return { script: String(reader.result), files };
}

/**
 * A worker that fails to load cannot say so itself. Whoever started it does, on another port.
 * @param {MessagePort} errors
 * @param {MessagePort} port
 */
function passOnErrors(errors, port) {
  errors.onmessage = ({ data }) =>
    port.dispatchEvent(new MessageEvent("message", { data: { failure: data ?? "this browser refused it" } }));
}

/** @param {(words: string) => void} report */
async function startFactory(report) {
  const { script, files } = await (prepared ??= retried(prepare(report), () => (prepared = undefined)));
  report("Starting Python");
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, title: "Python" });
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${SCRIPT}</script>`;
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  const [{ port1: port, port2 }, errors] = [new MessageChannel(), new MessageChannel()];
  passOnErrors(errors.port1, port);
  frame.contentWindow?.postMessage({ script, port: port2, errors: errors.port2 }, "*", [port2, errors.port2]);
  // The files go as bytes, since WebKit cannot read a Blob there.
  port.postMessage({ script, files });
  const end = () => {
    port.close();
    errors.port1.close();
    frame.remove();
  };
  await whenReady({ port, end });
  return { port, end };
}

/** Each starter has a frame of its own, so that code which is stuck in one does not end the interpreters of another. */
export function createFrameStarter() {
  /** @type {Awaited<ReturnType<typeof startFactory>> | undefined} */
  let factory;
  const close = () => {
    factory?.end();
    factory = undefined;
  };

  /** @type {(report?: (words: string) => void) => Promise<Thread>} */
  const start = async (report = () => {}) => {
    factory ??= await startFactory(report);
    const [{ port1: port, port2 }, control] = [new MessageChannel(), new MessageChannel()];
    passOnErrors(control.port1, port);
    factory.port.postMessage("start", [port2, control.port2]);
    const end = (wasStuck = false) => {
      port.close();
      control.port1.postMessage("end");
      control.port1.onmessage = null;
      if (wasStuck) close();
    };
    await whenReady({ port, end });
    return { port, end };
  };
  return { start, close };
}
