// Lanes of Python, which answer questions side by side. Lane 0 does all the work but that of marking a class.
import { createInterpreter } from "./interpreter.js";

/** A further lane gives its memory back once it has been idle for so many milliseconds. */
const IDLE = 3_000;

/** @typedef {{start: import("./interpreter.js").Start, close?: () => void}} Starter */

/** @param {(lane: number) => Starter} createStarter */
export function createLanes(createStarter) {
  /** @type {Map<number, ReturnType<typeof createInterpreter> & {starter: Starter, busy: number, timer?: any}>} */
  const lanes = new Map();

  /** @param {number} index */
  const open = (index) => {
    const starter = createStarter(index);
    const lane = { ...createInterpreter(starter.start), starter, busy: 0, timer: undefined };
    lanes.set(index, lane);
    return lane;
  };

  /** @type {(question: string, index?: number, signal?: AbortSignal) => Promise<string[]>} */
  const ask = async (question, index = 0, signal = undefined) => {
    const lane = lanes.get(index) ?? open(index);
    const close = () => {
      lanes.delete(index);
      lane.close();
      lane.starter.close?.();
    };
    clearTimeout(lane.timer);
    lane.busy += 1;
    try {
      return await lane.ask(question, signal);
    } finally {
      lane.busy -= 1;
      if (index > 0 && lane.busy === 0) lane.timer = setTimeout(close, IDLE);
      // In Node, this timer must not keep the process alive.
      lane.timer?.unref?.();
    }
  };
  return ask;
}
