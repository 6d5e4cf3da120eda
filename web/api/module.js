// The wasm module of the API and the worker, and what both hand to it.
import init from "./service.js";
import { start } from "./start.js";

export * as wasm from "./service.js";

const TEXT_LIMIT = 64 * 2 ** 20;
await start(init, new URL("./service_bg.wasm", import.meta.url));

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
