// The page's web worker. A message is [name, arguments as JSON, text or file]; the reply is {answer} or {error}.

// Not imported at the top: a message that came while the module was loading would be lost.
const loading = import("./module.js");

self.onmessage = async (/** @type {MessageEvent<[string, string, string | Blob | undefined]>} */ event) => {
  const [name, args, source = ""] = event.data;
  try {
    const { bytesOf, call, checkSize } = await loading;
    if (source instanceof Blob) checkSize(source.size);
    const bytes = bytesOf(source instanceof Blob ? await source.arrayBuffer() : source);
    self.postMessage({ answer: call(name, JSON.parse(args), bytes) });
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
