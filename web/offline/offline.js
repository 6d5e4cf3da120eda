// The service worker. It keeps one whole release and serves only from that, so old and new files never mix.
// src/site/service_worker.rs fills in these three constants.
const RELEASE = "__RELEASE__";
const FILES = "__FILES__".split(" ");
/** These are large, and are kept only once the user has run Python. */
const PYTHON = "__PYTHON__".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several sites may share an origin, and with it the caches.
const PREFIX = `faultline ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;
/** Milliseconds that a visit waits for the host, before the copy is shown. */
const PATIENCE = 3000;

/** @param {string} file The page is asked for as its folder, since some hosts redirect index.html there. */
const fromTheHost = (file) => new Request(file === "./index.html" ? "./" : file, { cache: "no-cache" });

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map(fromTheHost));
  if (await isPythonKept()) await keepPython();
  const script = await fetch(worker.location.href, { cache: "no-cache" });
  if (!(await script.text()).includes(RELEASE)) {
    await caches.delete(CACHE);
    throw new Error("another release was published while this one was being fetched");
  }
}

async function keepPython() {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(PYTHON[0], { ignoreVary: true }))) await cache.addAll(PYTHON.map(fromTheHost));
}

/** Whether any release of this site has kept Python. Whoever has used it offline still needs it after an update. */
async function isPythonKept() {
  for (const name of (await caches.keys()).filter((name) => name.startsWith(PREFIX))) {
    const files = await (await caches.open(name)).keys();
    if (files.some((file) => file.url.includes("/api/pyodide/"))) return true;
  }
  return false;
}

/** @param {string} [spared] */
async function dropCaches(spared) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== spared);
  await Promise.all(names.map((name) => caches.delete(name)));
}

async function activate() {
  // Python may first have been run while this release was waiting.
  if (await isPythonKept()) await keepPython().catch(() => {});
  await dropCaches(CACHE);
  await worker.clients.claim();
}

/**
 * Taking over reloads every open page, so unless the user asks for it, that waits until only one is left.
 * @param {boolean} isAskedFor
 */
async function takeOver(isAskedFor) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (isAskedFor || pages.filter((page) => page.url.startsWith(worker.registration.scope)).length <= 1)
    await worker.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/**
 * Whether the host says that a file of the site is no longer there. A host that is silent or in trouble says nothing.
 * @param {string} address
 * @param {string} mark What the file holds in every release.
 */
async function isGone(address, mark) {
  try {
    const response = await fetch(address, {
      cache: "no-cache",
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (response.status >= 500 || [408, 429].includes(response.status)) return false;
    return !(await response.text()).includes(mark);
  } catch {
    return false;
  }
}

/**
 * Browsers keep a service worker whose script has gone, so it has to end itself when the site is removed or replaced.
 * @param {FetchEvent} event
 */
async function visit(event) {
  const gone = await Promise.all([isGone("./", 'id="release"'), isGone(worker.location.href, "`faultline ")]);
  if (gone.includes(true)) await Promise.all([worker.registration.unregister(), dropCaches()]);
  // If the site comes back while a tab still has this worker, Chromium revives it, and does not install it again.
  else if (!(await caches.match("./", { cacheName: CACHE, ignoreVary: true }))) event.waitUntil(install());
  return answer(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "keep Python" ? keepPython() : takeOver(event.data === "now")),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET") event.respondWith(request.mode === "navigate" ? visit(event) : answer(request));
});
