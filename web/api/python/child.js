// The process that one interpreter has in Node. process.js starts it with no permissions and an empty environment.
// Python runs in a bare realm inside it, which has no `process`, no `fetch` and no modules.
import process from "node:process";
import { setFlagsFromString } from "node:v8";
import { createContext, runInContext } from "node:vm";

// Most interpreters live for under a second, and V8 would spend a third of that optimising functions that are never
// called again. With this it optimises only what runs for long. A version that lacks the flag ignores it.
setFlagsFromString("--wasm-tiering-budget=300000000");

const context = createContext(Object.create(null), { codeGeneration: { strings: false } });

/** @param {unknown} message */
const send = (message) => new Promise((resolve) => process.send?.(message, resolve));

/** @param {() => unknown} probe */
function isRefused(probe) {
  try {
    probe();
    return false;
  } catch {
    return true;
  }
}

function isIsolated() {
  const lacks = (/** @type {string} */ right) => process.permission?.has(right) === false;
  return (
    ["fs.read", "fs.write", "child", "worker"].every(lacks) &&
    Object.isFrozen(Object.prototype) &&
    isRefused(() => Function("")) &&
    ["process", "fetch", "require", "Function('')"].every((probe) => isRefused(() => runInContext(probe, context)))
  );
}

/**
 * What the realm gives or throws may be the user's own object, so nothing but a string is looked at.
 * @param {import("../../python/realm.js").Realm} realm
 * @param {string} question
 */
async function answer({ ask, nextAnswer }, question) {
  try {
    ask(question);
    // Each answer has left before the next call starts, since that one may never end.
    for (let text = nextAnswer(); typeof text === "string"; text = nextAnswer()) await send(text);
    send({ isReady: true });
  } catch {
    send({ failure: "the interpreter has stopped" });
  }
}

/** @param {{script: string, files: Record<string, Uint8Array>}} start Without a file `snapshot`, it is to make one. */
async function serve({ script, files }) {
  try {
    if (!isIsolated())
      throw new Error("this version of Node cannot keep the code away from your files and the network");
    runInContext(script, context);
    /** @type {import("../../python/realm.js").Realm} */
    const realm = { ...context.realm };
    for (const [name, bytes] of Object.entries(files)) realm.addFile(name, bytes.length).set(bytes);
    if (!files.snapshot) return send({ isReady: true, snapshot: await realm.makeSnapshot() });
    await realm.restore();
    process.on("message", (question) => answer(realm, String(question)));
    send({ isReady: true });
  } catch (error) {
    send({ failure: /** @type {Error} */ (error).message });
  }
}

// Node would print such an error, and printing hands objects of its own to the error's methods.
process.on("unhandledRejection", () => {});
process.on("uncaughtException", () => process.exit(1));
process.once("message", serve);
