// Downloads, the clipboard, full screen and the worker, which are simpler to reach from here than from Rust.

const PNG_SCALE = 2;

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function rasterise(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * Downloads a text or bytes. If the name ends in .png, the text is an SVG to be drawn.
 * @param {string} name
 * @param {string | Uint8Array<ArrayBuffer>} contents
 */
async function saveFile(name, contents) {
  const isDrawn = name.endsWith(".png") && typeof contents === "string";
  const blob = isDrawn ? await rasterise(contents) : new Blob([contents], { type: "application/octet-stream" });
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** @param {boolean} isOn */
async function setFullScreen(isOn) {
  if (isOn === Boolean(document.fullscreenElement)) return;
  try {
    await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    // Where full screen is missing or refused, the window is filled instead.
  }
}

/** A tab that is opened from a sandboxed frame inherits its sandbox, in which downloads fail without a sign. */
function isSandboxed() {
  try {
    // Any sandbox forbids setting this, even to what it is.
    Object.assign(document, { domain: document.domain });
    return false;
  } catch {
    return true;
  }
}

/** @type {WeakSet<Worker>} */
const deadWorkers = new WeakSet();

/**
 * A worker cannot make the frame that Python runs in, so it asks through the page.
 * @param {Worker} worker
 * @param {AbortSignal} ended
 */
function passOnQuestions(worker, ended) {
  worker.addEventListener("message", (event) => {
    if (event.ports.length === 0) return;
    event.stopImmediatePropagation();
    import(new URL("api/python/page.js", document.baseURI).href)
      .catch(() => Promise.reject(new Error("Python could not be fetched; check your connection, and reload")))
      .then((python) => python.ask(event.data.question, event.data.lane, ended))
      .then(
        (answers) => event.ports[0].postMessage(answers),
        (error) => event.ports[0].postMessage(String(error.message)),
      );
  });
}

/** If it dies, as for want of memory, it gives an `error` event. That needs HTTPS or localhost. */
function startWorker() {
  const name = `faultline worker ${Math.random()}`;
  const worker = new Worker("api/worker.js", { type: "module", name });
  const [ended, terminate] = [new AbortController(), worker.terminate.bind(worker)];
  worker.terminate = () => {
    ended.abort();
    terminate();
  };
  const onDeath = () => {
    deadWorkers.add(worker);
    // A worker that the page has ended itself has not failed.
    if (!ended.signal.aborted) worker.dispatchEvent(new Event("error"));
  };
  passOnQuestions(worker, ended.signal);
  // By its first message the worker holds the lock of its name, so this gets it only once the worker is gone.
  worker.addEventListener("message", ({ data }) => data === 0 && navigator.locks.request(name, onDeath), {
    once: true,
  });
  return worker;
}

/** @param {Worker} worker */
const isAlive = (worker) => !deadWorkers.has(worker);

/**
 * Gives the function of a wasm module, such as the checker.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
async function fetchModule(name) {
  return (await import(new URL("api/modules.js", document.baseURI).href)).loadModule(name);
}

/**
 * Gives the bytes of a file that the build has put beside the page's module.
 * @param {string} name
 */
async function fetchBesideModule(name) {
  const { href } = /** @type {HTMLLinkElement} */ (document.getElementById("module"));
  const response = await fetch(new URL(name, href));
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
}

Object.assign(window, { fetchModule, fetchBesideModule, saveFile, setFullScreen, isSandboxed, startWorker, isAlive });

// Chromium makes a download without asking the service worker, so one of our own files is fetched first. That way it
// can be saved offline too.
document.addEventListener("click", async (event) => {
  const { target } = event;
  if (!(target instanceof HTMLAnchorElement) || target.dataset.fetched === undefined) return;
  event.preventDefault();
  const response = await fetch(target.href).catch(() => undefined);
  if (response?.ok) saveFile(target.download, await response.text());
  else target.textContent = `${target.download} (could not be fetched; check your connection)`;
});

// A button with data-copies copies the field before it. The text is selected too, for where the clipboard is blocked.
document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || target.dataset.copies === undefined) return;
  const [field, note] = [target.previousElementSibling, target.nextElementSibling];
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || !note) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    note.textContent = "Copied.";
  } catch {
    note.textContent = "Selected: copy it with your keyboard.";
  }
});
