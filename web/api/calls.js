// What faultline.js and python.js share: the modules that a call may need, and the defaults of `trace`.
import { loadModule } from "./modules.js";

const [checker, interpreter, unpacker] = await Promise.all([
  loadModule("checker"),
  loadModule("interpreter"),
  loadModule("unpacker"),
]);

/**
 * The modules are loaded already, so this host never has to be waited for.
 * @type {import("../types/service.d.ts").Host}
 */
export const readyHost = { module: (name) => ({ checker, interpreter, unpacker })[name] };

/**
 * Fills in the defaults of `trace`. JSON has no infinity, so the largest exact number stands for it.
 * @param {unknown} scene
 */
export const traceArguments = (scene, from = 0, count = 1000) => [
  scene,
  from,
  count === Infinity ? Number.MAX_SAFE_INTEGER : count,
];
