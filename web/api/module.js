// Loads the wasm module, in a page, a worker or Node.
import init from "./service.js";

export * as wasm from "./service.js";

const TEXT_LIMIT = 64 * 2 ** 20;
const location = new URL("./service_bg.wasm", import.meta.url);
// Vite 7's dev server runs a copy of this script from its cache, and leaves the wasm module in the package.
location.pathname = location.pathname.replace("/node_modules/.vite/deps/", "/node_modules/faultline/");

if (location.protocol === "file:") {
  // In a variable, so that bundlers for the browser leave it alone.
  const files = "node:fs/promises";
  await init({ module_or_path: await (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(location) });
} else {
  await init({ module_or_path: location }).catch((cause) => {
    const isBundled = !new URL(import.meta.url).pathname.endsWith("/module.js");
    const advice = `Have your bundler serve that file; in Vite, set optimizeDeps: { exclude: ["faultline"] }.`;
    throw isBundled ? new Error(`Faultline could not load ${location}. ${advice}`, { cause }) : cause;
  });
}

/**
 * @param {string} code
 * @param {string} message
 */
function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

/**
 * Refuses what is past the limit before it is copied anywhere.
 * @param {number} size
 */
export function checkSize(size) {
  if (size > TEXT_LIMIT) throw failure("too-large", "the text is past the limit of 64 MB");
}

/**
 * @param {unknown} source
 * @returns {Uint8Array}
 */
export function bytesOf(source) {
  if (typeof source === "string") {
    checkSize(source.length);
    // With a byte order mark, the encoding need not be guessed.
    return new TextEncoder().encode(`\ufeff${source}`);
  }
  if (source instanceof ArrayBuffer) return bytesOf(new Uint8Array(source));
  if (!ArrayBuffer.isView(source)) throw failure("invalid", "read takes a string or bytes");
  checkSize(source.byteLength);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}
