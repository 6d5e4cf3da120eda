// A bare realm has JavaScript's own objects and nothing else. This makes it look like the shell of a JavaScript engine,
// which Pyodide can run in. All of it is written here, since any object of Node's would lead back to Node.

/**
 * Pyodide's two files, by name.
 * @type {Record<string, Uint8Array>}
 */
export const files = {};

const BASE_64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/**
 * In a shell, Pyodide gets random bytes by a command that prints them in Base64. No command is run here.
 * @param {string} _shell
 * @param {string[]} options
 */
function randomBytes(_shell, options) {
  const bytes = Number(/^head -c(\d+) /.exec(options[1])?.[1]);
  const digits = Array.from({ length: Math.ceil((bytes * 4) / 3) }, () => BASE_64[Math.floor(Math.random() * 64)]);
  return digits.join("").padEnd(Math.ceil(bytes / 3) * 4, "=");
}

class Utf8Decoder {
  decode(bytes = new Uint8Array()) {
    const characters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    try {
      return decodeURIComponent(escape(characters));
    } catch {
      return characters.replace(/[\x80-\xff]/g, "\ufffd");
    }
  }
}

class Utf8Encoder {
  encode(text = "") {
    return Uint8Array.from(unescape(encodeURIComponent(text)), (character) => character.charCodeAt(0));
  }

  /**
   * @param {string} text
   * @param {Uint8Array} target
   */
  encodeInto(text, target) {
    const bytes = this.encode(text);
    target.set(bytes);
    return { read: text.length, written: bytes.length };
  }
}

if (!("WorkerGlobalScope" in globalThis)) {
  const refuse = () => {
    throw new Error("there are no files here");
  };
  const start = Date.now();
  Object.assign(globalThis, {
    read: refuse,
    load: refuse,
    readbuffer: (/** @type {string} */ path) => files[path.replace("/pyodide/", "")] ?? refuse(),
    os: { system: randomBytes },
    performance: { now: () => Date.now() - start },
    // Nothing runs between two calls, so a timer never fires.
    setTimeout: () => 0,
    TextDecoder: Utf8Decoder,
    TextEncoder: Utf8Encoder,
  });
}
