// Starts the interpreter in Node. The thread can be ended, but is no sandbox: the code has the rights of the process.

/** @returns {Promise<import("./interpreter.js").Thread>} */
export async function startInThread() {
  // In variables, so that bundlers for the browser leave them alone.
  const [threads, urls, files, path] = ["node:worker_threads", "node:url", "node:fs/promises", "../pyodide/"];
  const { MessageChannel, Worker } = await import(/* @vite-ignore */ /* webpackIgnore: true */ threads);
  const { fileURLToPath } = await import(/* @vite-ignore */ /* webpackIgnore: true */ urls);
  const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
  const [{ port1: port, port2 }, folder] = [new MessageChannel(), fileURLToPath(new URL(path, import.meta.url))];
  const script = await readFile(`${folder}worker.txt`, "utf8");
  // The process's own options, such as --input-type, need not suit this script.
  const worker = new Worker(script, { eval: true, workerData: { port: port2, folder }, transferList: [port2], execArgv: [] });
  const fail = (/** @type {unknown} */ cause) => port.onmessage?.({ data: { failure: String(cause) } });
  worker.on("error", fail).on("exit", fail);
  return {
    port,
    end() {
      port.close();
      worker.terminate();
    },
    // An idle interpreter does not keep the process from ending.
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
  };
}
