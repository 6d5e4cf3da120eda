// The wasm module that finds the texts in a file. The API and the worker call it through the function that this gives.
import { start } from "./start.js";
import init, { unpack } from "./unpacker.js";

/** After a failure it can be tried again. */
export const loadUnpacker = () => start(init, new URL("./unpacker_bg.wasm", import.meta.url)).then(() => unpack);
