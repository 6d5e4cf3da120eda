// What faultline.js and python.js share: the modules that a call may need, and the defaults of `trace`.
import { loadUnpacker } from "./files.js";
import { loadFrontEnd } from "./front-end.js";

const [checker, unpacker] = await Promise.all([loadFrontEnd(), loadUnpacker()]);

/**
 * Both modules are loaded already, so this host never has to be waited for.
 * @type {import("../types/service.d.ts").Host}
 */
export const readyHost = { module: (name) => (name === "checker" ? checker : unpacker) };

/**
 * Fills in the defaults of `trace`. JSON has no infinity, so the largest exact number stands for it.
 * @param {unknown} scene
 */
export const traceArguments = (scene, from = 0, count = 1000) => [
  scene,
  from,
  count === Infinity ? Number.MAX_SAFE_INTEGER : count,
];
