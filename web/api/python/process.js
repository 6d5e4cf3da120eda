// Starts an interpreter in Node, in a process that may open no file and start no other, and has no environment.
import { importFromNode } from "../start.js";
import { retried, whenReady } from "./interpreter.js";

/** @import { ChildProcess } from "node:child_process" */

const FILES = ["pyodide.asm.wasm", "python_stdlib.zip"];
const RESTRICTIONS = ["--disallow-code-generation-from-strings", "--frozen-intrinsics", "--max-old-space-size=512"];

/** @param {string} path */
const read = async (path) => (await importFromNode("node:fs/promises")).readFile(new URL(path, import.meta.url));

/**
 * The script is passed as text, so that the process needs no file. It does not keep its parent alive.
 * @param {string} path
 * @param {string[]} flags
 * @param {import("node:child_process").StdioOptions} stdio
 */
async function run(path, flags, stdio) {
  const [{ spawn }, { execPath }, script] = await Promise.all([
    importFromNode("node:child_process"),
    importFromNode("node:process"),
    read(path),
  ]);
  /** @type {ChildProcess} */
  const child = spawn(execPath, [...flags, "--input-type=module", "--eval", String(script)], {
    env: {},
    stdio,
    serialization: "advanced",
    windowsHide: true,
  });
  await new Promise((resolve, reject) => child.once("spawn", resolve).on("error", reject));
  child.unref();
  return child;
}

async function prepare() {
  const { allowedNodeEnvironmentFlags } = await importFromNode("node:process");
  const script = String(await read("../pyodide/worker.txt"));
  const files = Object.fromEntries(
    await Promise.all(FILES.map(async (name) => [name, await read(`../pyodide/${name}`)])),
  );
  const reaper = await run("./reaper.js", [], ["pipe", "ignore", "ignore"]);
  reaper.stdin?.on("error", () => {});
  // Node 20 has only the second name.
  const permission = allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission";
  return { script, files, reaper, permission };
}

/** @type {ReturnType<typeof prepare> | undefined} */
let prepared;
/** @type {Set<ChildProcess>} */
const running = new Set();
/** @type {Promise<unknown> | undefined} */
let firstSnapshot;

/** @param {unknown} [snapshot] Without a snapshot, the process only makes one. */
async function launch(snapshot) {
  const { script, files, reaper, permission } = await (prepared ??= retried(prepare(), () => (prepared = undefined)));
  const child = await run("./child.js", [permission, ...RESTRICTIONS], ["ignore", "ignore", "ignore", "ipc"]);
  const tellReaper = () => reaper.stdin?.write(`${JSON.stringify([...running].map(({ pid }) => pid))}\n`);
  running.add(child);
  tellReaper();

  /** @type {import("./interpreter.js").Port} */
  const port = { onmessage: null, postMessage: (question) => child.send(question) };
  child.on("message", (data) => port.onmessage?.({ data }));
  child.on("exit", () => {
    running.delete(child);
    tellReaper();
    port.onmessage?.({ data: { failure: "its process has ended" } });
  });
  child.send({ script, files: snapshot ? { ...files, snapshot } : files });
  child.channel?.unref();
  return { port, end: () => child.kill("SIGKILL") };
}

async function makeSnapshot() {
  const first = await launch();
  const { snapshot } = await whenReady(first);
  first.end();
  return snapshot;
}

/** @type {import("./interpreter.js").Start} */
export async function startInProcess() {
  const thread = await launch(await (firstSnapshot ??= retried(makeSnapshot(), () => (firstSnapshot = undefined))));
  await whenReady(thread);
  return thread;
}
