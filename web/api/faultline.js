// Faultline's JavaScript API. The types and their documentation are in faultline.d.ts.
import { readyHost, traceArguments } from "./calls.js";
import { markArguments, marksFrom } from "./marking/arguments.js";
import { bytesOf, wasm } from "./module.js";

/** @import * as Api from "./faultline.d.ts" */

/** @type {(name: string, ...given: unknown[]) => string} */
const text = (name, ...given) => wasm.callAtOnce(name, given, readyHost);

/** @type {(name: string, ...given: unknown[]) => any} */
const object = (name, ...given) => JSON.parse(text(name, ...given));

/** @type {typeof Api.solve} */
export const solve = (scene) => object("solve", scene);

/** @type {typeof Api.trace} */
export const trace = (scene, from, count) => object("trace", ...traceArguments(scene, from, count));

/** @type {typeof Api.execute} */
export const execute = (scene, options) => object("execute", scene, options);

/** @type {typeof Api.fixes} */
export const fixes = (scene) => object("fixes", scene);

/** @type {typeof Api.counterexample} */
export const counterexample = (scene) => object("counterexample", scene);

/** @type {typeof Api.shrink} */
export const shrink = (scene) => object("shrink", scene);

/** @type {typeof Api.link} */
export const link = (scene) => text("link", scene);

/** @type {typeof Api.exportScene} */
export const exportScene = (scene, kind) => text("exportScene", scene, kind);

/** @type {typeof Api.exercise} */
export const exercise = (order) => object("exercise", order);

/** @type {typeof Api.mark} */
export const mark = (handIns, options) => marksFrom(text("mark", ...markArguments(handIns, options)));

/** @type {typeof Api.read} */
export const read = (source, options) => object("read", bytesOf(source), options);
