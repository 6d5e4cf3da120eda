// Puts questions to the interpreter one at a time, and ends it when it gets stuck. It is started again when needed.

/** Milliseconds that one call may take. A line such as `sum(range(10**12))` cannot be stopped by counting lines. */
const PATIENCE = 10_000;
/** The same, once nobody waits for the answer. */
const GRACE = 1_500;
const MOST_ANSWERS = 1_000;
const MOST_CHARACTERS = 64 * 2 ** 20;

/**
 * @typedef {object} Thread
 * @property {MessagePort} port It gives answers as text, and then `{isReady}` or `{failure}`.
 * @property {() => void} end
 * @property {(isBusy: boolean) => void} [setBusy]
 */

/** @param {string} kind */
const stopped = (kind) => JSON.stringify({ failure: { kind } });

/**
 * @param {Thread} thread
 * @returns {Promise<Thread>}
 */
function whenReady(thread) {
  return new Promise((resolve, reject) => {
    thread.port.onmessage = ({ data }) => {
      if (data.isReady) return resolve(thread);
      thread.end();
      reject(new Error(data.failure));
    };
  });
}

/**
 * The user's code can write to the port too, so nothing that comes from it is trusted.
 * @param {Thread} thread
 * @param {string} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<{answers: string[], isSound: boolean}>}
 */
function exchange({ port }, question, signal) {
  return new Promise((resolve) => {
    /** @type {string[]} */
    const answers = [];
    let [characters, timer] = [0, 0];
    const finish = (/** @type {string | undefined} */ cause) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wait);
      port.onmessage = null;
      resolve({ answers: cause ? [...answers, stopped(cause)] : answers, isSound: !cause });
    };
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => finish("stuck"), signal?.aborted ? GRACE : PATIENCE);
    };
    port.onmessage = ({ data }) => {
      if (typeof data !== "string") return finish(data?.isReady && answers.length > 0 ? undefined : "crashed");
      characters += data.length;
      if (characters > MOST_CHARACTERS || answers.length === MOST_ANSWERS) return finish("crashed");
      answers.push(data);
      wait();
    };
    signal?.addEventListener("abort", wait);
    wait();
    port.postMessage(question);
  });
}

/**
 * Gives a function that answers a question's first few calls, and at least one.
 * @param {() => Promise<Thread>} start
 */
export function createInterpreter(start) {
  /** @type {Thread | undefined} */
  let running;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @type {(question: string, signal?: AbortSignal) => Promise<string[]>} */
  const ask = async (question, signal) => {
    signal?.throwIfAborted();
    const thread = (running ??= await start().then(whenReady).catch((cause) => {
      throw Object.assign(new Error(`Python could not be started: ${cause.message}`, { cause }), { code: "unreadable" });
    }));
    signal?.throwIfAborted();
    thread.setBusy?.(true);
    const { answers, isSound } = await exchange(thread, question, signal);
    thread.setBusy?.(false);
    if (!isSound) {
      thread.end();
      running = undefined;
    }
    return answers;
  };
  /** @type {typeof ask} */
  const askInTurn = (question, signal) => {
    const answers = queue.then(() => ask(question, signal));
    queue = answers.catch(() => {});
    return answers;
  };
  return askInTurn;
}
