// Loads the wasm module, in a page, a worker or Node.
import init from "./service.js";

export * as wasm from "./service.js";

const TEXT_LIMIT = 64 * 2 ** 20;
const location = new URL("./service_bg.wasm", import.meta.url);

if (location.protocol === "file:") {
  // In a variable, so that bundlers for the browser leave it alone.
  const files = "node:fs/promises";
  await init({ module_or_path: await (await import(files)).readFile(location) });
} else {
  await init({ module_or_path: location });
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
    return new TextEncoder().encode(source);
  }
  if (source instanceof ArrayBuffer) return bytesOf(new Uint8Array(source));
  if (!ArrayBuffer.isView(source)) throw failure("invalid", "read takes a string or bytes");
  checkSize(source.byteLength);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}
