// The wasm module that reads source code. The page, the API and the worker call it through the function that this gives.
import init, { compile } from "./checker.js";
import { start } from "./start.js";

/** After a failure it can be tried again. */
export const loadFrontEnd = () => start(init, new URL("./checker_bg.wasm", import.meta.url)).then(() => compile);
