// Starts the interpreter in a browser: in a worker, inside a frame that has no origin and may load nothing.
import { inPackage } from "../start.js";

/** The hash of this is in the policy below and in that of index.html, which the frame inherits. */
const SCRIPT = 'onmessage=({data})=>{onmessage=null;const worker=self.worker=new Worker(URL.createObjectURL(new Blob([data.files["worker.js"]],{type:"text/javascript"})));worker.onerror=(error)=>data.errors.postMessage(error.message);worker.postMessage({files:data.files,port:data.port},[data.port])}';
const POLICY = "default-src 'none'; script-src 'sha256-nU808zk+BHXpCmPtxlkO8NA23DZ0jbTGipjSMqGnVEU=' 'wasm-unsafe-eval'; worker-src blob:";

const ADDRESSES = {
  "worker.js": new URL("../pyodide/worker.txt", import.meta.url),
  "pyodide.asm.wasm": new URL("../pyodide/pyodide.asm.wasm", import.meta.url),
  "python_stdlib.zip": new URL("../pyodide/python_stdlib.zip", import.meta.url),
};
/** Of the three together, once they are unpacked. */
const MEGABYTES = 13;

/** @type {Record<string, ArrayBuffer> | undefined} */
let files;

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
  return Object.fromEntries(await Promise.all(Object.entries(ADDRESSES).map(fetchOne)).catch((cause) => {
    throw new Error("it could not be fetched; check your connection", { cause });
  }));
}

/**
 * @param {(words: string) => void} report
 * @returns {Promise<import("./interpreter.js").Thread>}
 */
export async function startInFrame(report = () => {}) {
  files ??= await fetchFiles(report);
  report("Starting Python");
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, title: "Python" });
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${SCRIPT}</script>`;
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  const [{ port1: port, port2 }, errors] = [new MessageChannel(), new MessageChannel()];
  errors.port1.onmessage = ({ data }) => port.dispatchEvent(new MessageEvent("message", { data: { failure: data ?? "this browser refused it" } }));
  frame.contentWindow?.postMessage({ files, port: port2, errors: errors.port2 }, "*", [port2, errors.port2]);
  return {
    port,
    end() {
      port.close();
      errors.port1.close();
      frame.remove();
    },
  };
}
