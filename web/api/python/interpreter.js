// Puts questions to Python one at a time. Each program has an interpreter of its own, which no other code has run in.

/** Milliseconds that one call may take. A line such as `sum(range(10**12))` cannot be stopped by counting lines. */
const PATIENCE = 10_000;
/** The same, once nobody waits for the answer. */
const GRACE = 1_500;
const MOST_ANSWERS = 1_000;
const MOST_CHARACTERS = 64 * 2 ** 20;
/** So many programs keep their interpreters: the two sides of a comparison, and one more. */
const MOST_KEPT = 3;

/**
 * It gives answers as text, and then `{isReady}` or `{failure}`.
 * @typedef {{onmessage: ((event: any) => void) | null, postMessage: (question: string) => void}} Port
 */

/**
 * @typedef {object} Thread
 * @property {Port} port
 * @property {(wasStuck?: boolean) => void} end
 */

/** @typedef {() => Promise<Thread>} Start It starts an interpreter that no code has run in, and waits until that is ready. */

/** @param {string} kind */
const stopped = (kind) => JSON.stringify({ failure: { kind } });

/**
 * For a promise that several callers share. If it fails, `forget` is called, so that the next caller tries again.
 * @template T
 * @param {Promise<T>} promise
 * @param {() => void} forget
 */
export function retried(promise, forget) {
  promise.catch(forget);
  return promise;
}

/**
 * Gives the message by which the thread says that it is ready.
 * @param {Thread} thread
 * @returns {Promise<Record<string, unknown>>}
 */
export function whenReady(thread) {
  return new Promise((resolve, reject) => {
    thread.port.onmessage = ({ data }) => {
      if (data.isReady) return resolve(data);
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
 * @returns {Promise<{answers: string[], cause?: string}>}
 */
function exchange({ port }, question, signal) {
  return new Promise((resolve) => {
    /** @type {string[]} */
    const answers = [];
    let characters = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const finish = (/** @type {string | undefined} */ cause) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wait);
      port.onmessage = null;
      resolve({ answers: cause ? [...answers, stopped(cause)] : answers, cause });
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
 * Hands out unused interpreters. The next one is always started ahead.
 * @param {Start} start
 */
function createSupply(start) {
  /** @type {Promise<Thread | undefined> | undefined} */
  let spare;
  /** @type {WeakSet<Thread>} */
  const ended = new WeakSet();

  const startWatched = async () => {
    const thread = await start();
    // An interpreter that nobody has asked speaks only to say that it has ended.
    thread.port.onmessage = () => ended.add(thread);
    return thread;
  };
  const discard = () => {
    spare?.then((thread) => thread?.end());
    spare = undefined;
  };
  const take = async (/** @type {AbortSignal | undefined} */ signal) => {
    const ready = await spare;
    const thread =
      ready && !ended.has(ready)
        ? ready
        : await startWatched().catch((cause) => {
            throw Object.assign(new Error(`Python could not be started: ${cause.message}`, { cause }), {
              code: "unreadable",
            });
          });
    // If the code has been edited meanwhile, this interpreter stays unused for the newer text.
    spare = Promise.resolve(thread);
    signal?.throwIfAborted();
    spare = startWatched().catch(() => undefined);
    return thread;
  };
  return { take, discard };
}

/**
 * `ask` answers a question's first few calls, and at least one. `close` ends all the interpreters.
 * @param {Start} start
 */
export function createInterpreter(start) {
  const supply = createSupply(start);
  /**
   * The interpreters by their programs, with the one that was used last at the end.
   * @type {Map<string, Thread>}
   */
  const kept = new Map();
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  const drop = (/** @type {string} */ source) => {
    const thread = kept.get(source);
    if (!thread) return;
    kept.delete(source);
    thread.port.onmessage = null;
    thread.end();
  };

  const dropAll = () => [...kept.keys()].forEach(drop);

  /** @type {(source: string, signal?: AbortSignal) => Promise<Thread>} */
  const threadFor = async (source, signal) => {
    const thread = kept.get(source) ?? (await supply.take(signal));
    kept.delete(source);
    kept.set(source, thread);
    if (kept.size > MOST_KEPT) drop([...kept.keys()][0]);
    return thread;
  };

  /** @type {(question: string, signal?: AbortSignal) => Promise<string[]>} */
  const ask = async (question, signal) => {
    signal?.throwIfAborted();
    const { source, fresh } = JSON.parse(question);
    // An idle interpreter may still have timers running, which must not take time or memory from one that is marked.
    if (fresh) dropAll();
    const thread = await threadFor(source, signal);
    const { answers, cause } = await exchange(thread, question, signal);
    thread.port.onmessage = () => drop(source);
    if (cause === "stuck") {
      // In a browser, silence may mean that the frame has crashed, and all the interpreters with it.
      thread.end(true);
      supply.discard();
      dropAll();
    } else if (cause) {
      drop(source);
    }
    return answers;
  };

  /** @type {typeof ask} */
  const askInTurn = (question, signal) => {
    // In Node no interpreter keeps the process alive, so this timer does while an answer is awaited.
    const waiting = setInterval(() => {}, PATIENCE);
    const answers = queue.then(() => ask(question, signal)).finally(() => clearInterval(waiting));
    queue = answers.catch(() => {});
    return answers;
  };
  const close = () => {
    supply.discard();
    dropAll();
  };
  return { ask: askInTurn, close };
}
