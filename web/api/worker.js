// The page's web worker. A message is [kind, request, text or file]. The request is bytes, so its kind is there for
// whoever watches the messages, in a debugger or a test. The reply is bytes too, or words on why there are none.
// Before it may come numbers: the steps made so far.

// Not imported at the top: a message that came while the module was loading would be lost.
const loading = import("./module.js");

self.onmessage = async (/** @type {MessageEvent<[string, Uint8Array, string | Blob | undefined]>} */ event) => {
  const [, request, source = ""] = event.data;
  try {
    const { bytesOf, checkSize, wasm } = await loading;
    if (source instanceof Blob) checkSize(source.size);
    const bytes = bytesOf(source instanceof Blob ? await source.arrayBuffer() : source);
    self.postMessage(wasm.serve(request, bytes, (steps) => self.postMessage(steps)));
  } catch (error) {
    self.postMessage(error instanceof Error ? error.message : String(error));
  }
};
