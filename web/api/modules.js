// The wasm modules that are fetched only when they are needed. Each is one function from bytes to bytes.
import { start } from "./start.js";

// The addresses are written out, so that a bundler can find the files.
const LOADERS = {
  checker: async () => {
    const { default: init, compile } = await import("./checker.js");
    await start(init, new URL("./checker_bg.wasm", import.meta.url));
    return compile;
  },
  interpreter: async () => {
    const { default: init, answer } = await import("./interpreter.js");
    await start(init, new URL("./interpreter_bg.wasm", import.meta.url));
    return answer;
  },
  unpacker: async () => {
    const { default: init, unpack } = await import("./unpacker.js");
    await start(init, new URL("./unpacker_bg.wasm", import.meta.url));
    return unpack;
  },
};

/**
 * Gives the function of a module. After a failure it can be tried again.
 * @param {keyof typeof LOADERS} name
 */
export const loadModule = (name) => LOADERS[name]();
