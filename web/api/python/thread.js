// Starts the interpreter in Node. The thread can be ended, but is no sandbox: the code has the rights of the process.

/** @returns {Promise<import("./interpreter.js").Thread>} */
export async function startInThread() {
  // In variables, so that bundlers for the browser leave them alone.
  const [threads, urls, path] = ["node:worker_threads", "node:url", "../pyodide/"];
  const { MessageChannel, Worker } = await import(/* @vite-ignore */ /* webpackIgnore: true */ threads);
  const { fileURLToPath } = await import(/* @vite-ignore */ /* webpackIgnore: true */ urls);
  const [{ port1: port, port2 }, folder] = [new MessageChannel(), fileURLToPath(new URL(path, import.meta.url))];
  // The process's own options, such as --input-type, need not suit this script.
  const worker = new Worker(`${folder}worker.js`, { workerData: { port: port2, folder }, transferList: [port2], execArgv: [] });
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
