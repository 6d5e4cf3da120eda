// Starts the page. A release comes as a main module and parts (scripts/lib/split.sh); only what the address needs is
// waited for. A call into a part that is still missing fetches it on the spot, so the split never changes behaviour.

/* global showFailure, workOffline */

/**
 * @typedef {object} Bindings
 * @property {(options: {module_or_path: WebAssembly.Module}) => Promise<unknown>} default
 * @property {(options: {module: WebAssembly.Module}) => WebAssembly.Exports} initSync
 * @property {string[]} [parts] Only in a build that was split, as is the next.
 * @property {(imports: object) => void} [addImports]
 */

/** Links with these use the extras for their first picture. */
const NEEDS_EXTRAS = /[?&](z|recorded|lesson|markdown|task|predict|show)=/;
const IDLE_MS = 2_000;

/** @param {string} id */
const preloaded = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;
/** @param {string} part */
const addressOf = (part) => preloaded("module").replace(/wasm$/, `${part}.wasm`);

/** @type {WebAssembly.Exports} */
let primary;
/** @type {Map<string, WebAssembly.Table>} The table through which the main module calls each part that has come. */
const attached = new Map();

/** None in a sandboxed frame, where even asking throws, or without HTTPS. */
function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** A blocking request goes past the offline copy, so once there is one, all parts are taken from it at once. */
const hasOfflineCopy = () => Boolean(serviceWorkers()?.controller);

/** @param {string} address */
async function compile(address) {
  const response = (hasOfflineCopy() && (await caches.match(address))) || (await fetch(address));
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * Wasm cannot wait for a promise. A blocking request cannot give bytes either, only text with a byte to a character.
 * @param {string} address
 */
function compileNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${request.status} for ${address}`);
  return new WebAssembly.Module(Uint8Array.from(request.responseText, (character) => character.charCodeAt(0)));
}

/**
 * @param {string} part
 * @param {() => WebAssembly.Module} load
 */
function attach(part, load) {
  if (!attached.has(part)) {
    const module = load();
    // This puts the part's functions into its table, which is the first that it imports.
    new WebAssembly.Instance(module, { primary });
    const table = WebAssembly.Module.imports(module).find(({ kind }) => kind === "table");
    attached.set(part, /** @type {WebAssembly.Table} */ (primary[table?.name ?? ""]));
  }
  return attached.get(part);
}

/**
 * Stand-ins for a part's functions, which are known by their places in its table.
 * @param {string} part
 */
function placeholders(part) {
  const load = () => {
    try {
      return compileNow(addressOf(part));
    } catch (error) {
      showFailure("Faultline could not go on", `A part of it could not be loaded. Check your connection (${error}).`);
      throw error;
    }
  };
  return new Proxy({}, { get: (_, place) => (/** @type {unknown[]} */ ...given) => attach(part, load)?.get(Number(place))(...given) });
}

/** @param {string[]} parts */
function fetchRest(parts) {
  const started = new AbortController();
  const start = () => {
    if (started.signal.aborted) return;
    started.abort();
    for (const part of parts.filter((part) => !attached.has(part))) {
      // If this fails, the part is asked for again when it is needed.
      compile(addressOf(part)).then((module) => attach(part, () => module), () => {});
    }
  };
  for (const sign of ["pointermove", "pointerdown", "keydown", "focusin", "dragenter"]) {
    addEventListener(sign, start, { capture: true, signal: started.signal });
  }
  serviceWorkers()?.addEventListener("controllerchange", start);
  setTimeout(start, IDLE_MS);
}

/**
 * A lab's own part or, for the home page, which shows them all, every part but the extras.
 * @param {string[]} parts
 */
function neededFirst(parts) {
  const lab = parts.find((part) => location.hash.split("?")[0] === `#/${part}`);
  return parts.filter((part) => (part === "extras" ? NEEDS_EXTRAS.test(location.hash) : !lab || part === lab));
}

async function boot() {
  const main = compile(preloaded("module"));
  main.catch(() => {});
  /** @type {Bindings} */
  const { default: init, initSync, parts, addImports } = await import(preloaded("bindings"));
  if (!parts || !addImports) {
    // Browsers refuse to start a module as large as a debug build's in one go.
    await init({ module_or_path: await main });
    return;
  }
  const first = hasOfflineCopy() ? parts : neededFirst(parts);
  const [module, ...modules] = await Promise.all([main, ...first.map(addressOf).map(compile)]);
  addImports(Object.fromEntries(parts.map((part) => [part, placeholders(part)])));
  // The app's first render is only scheduled here, so the parts are in place before it.
  primary = initSync({ module });
  first.forEach((part, index) => attach(part, () => modules[index]));
  fetchRest(parts);
}

if (typeof WebAssembly === "undefined") {
  showFailure("Faultline could not start", "It needs WebAssembly, which this browser lacks or has turned off.");
} else {
  boot().then(
    // An embed leaves this to the full page. Where service workers are blocked, the site just needs its network.
    () => (window === top ? workOffline().catch(() => {}) : undefined),
    (error) => showFailure("Faultline could not start", `Check your connection, and that the browser is recent (${error}).`),
  );
}
