// The service worker. It keeps one whole release and serves only from that, so old and new files never mix.
// scripts/lib/offline.rs fills in the two constants.
const RELEASE = "__RELEASE__";
const FILES = "__FILES__".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several sites may share an origin, and with it the caches.
const PREFIX = `faultline ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;

async function install() {
  const cache = await caches.open(CACHE);
  // The page is asked for as its folder, since some hosts redirect index.html there.
  await cache.addAll(FILES.map((file) => new Request(file === "./index.html" ? "./" : file, { cache: "no-cache" })));
  const script = await fetch(worker.location.href, { cache: "no-cache" });
  if (!(await script.text()).includes(RELEASE)) {
    await caches.delete(CACHE);
    throw new Error("another release was published while this one was being fetched");
  }
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Taking over reloads every open page, so unless the user asks for it, that waits until only one is left.
 * @param {boolean} isAskedFor
 */
async function takeOver(isAskedFor) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (isAskedFor || pages.filter((page) => page.url.startsWith(worker.registration.scope)).length <= 1) await worker.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver(event.data === "now")));
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
