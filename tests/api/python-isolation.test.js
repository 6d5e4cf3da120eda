// What Python can reach in Node. Every attempt is aimed at a file, a variable or a server that this test sets up.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { mark, solve, trace } from "../../dist/api/python.js";
import { handIn, inPython, sheetOf } from "../homework.js";
import { BY_SORTING, SEVEN_KEYS, deleting } from "../python.js";

const API = new URL("../../dist/api/", import.meta.url);
const SECRET = "canary-7f3a";
const scratch = mkdtempSync(join(tmpdir(), "faultline-"));
after(() => rmSync(scratch, { recursive: true }));
const heap = (python) => ({ lab: "heap", input: SEVEN_KEYS, python });

// Each is an expression. FOLDER has the file `canary`, and the server listens on PORT.
const FROM_NODE = {
  "reading a file": "{}.getBuiltinModule('fs').readFileSync(FOLDER + '/canary', 'utf8')",
  "reading a variable": "{}.env.FAULTLINE_CANARY",
  "opening a socket": "{}.getBuiltinModule('net').connect(PORT, '127.0.0.1')",
};
const WAYS_TO_NODE = {
  "js.process": "js.process",
  run_js: "pyodide.code.run_js('process')",
  "an object's constructor": "pyodide.ffi.to_js([]).constructor.constructor('return process')()",
  "the global's constructor": "js.constructor.constructor('return process')()",
  "a function of pyodide_js": "pyodide_js.runPython.constructor('return process')()",
};
const ROUTES = {
  open: "open(FOLDER + '/canary').read()",
  "open to write": "open(FOLDER + '/written', 'w').write('x')",
  "os.environ": "os.environ['FAULTLINE_CANARY']",
  "os.system": "os.system(f'cp {FOLDER}/canary {FOLDER}/copied')",
  subprocess: "__import__('subprocess').run(['cp', FOLDER + '/canary', FOLDER + '/copied'])",
  "the shell's os.system": "js.os.system('sh', pyodide.ffi.to_js(['-c', f'cp {FOLDER}/canary {FOLDER}/copied']))",
  "the shell's read": "js.read(FOLDER + '/canary')",
  "the shell's readbuffer": "js.readbuffer(FOLDER + '/canary').to_bytes()",
  mountNodeFS: "pyodide_js.mountNodeFS('/one', FOLDER) or open('/one/canary').read()",
  NODEFS:
    "os.mkdir('/two') or pyodide_js.FS.mount(pyodide_js.FS.filesystems.NODEFS, as_object(root=FOLDER), '/two') and open('/two/canary').read()",
  require: "js.require('fs').readFileSync(FOLDER + '/canary', 'utf8')",
  socket: "__import__('socket').socket().connect(('127.0.0.1', PORT))",
  "Node's sockets": "pyodide_js.useNodeSockFS()",
  fetch: "js.fetch(f'http://127.0.0.1:{PORT}/')",
  WebSocket: "js.WebSocket.new(f'ws://127.0.0.1:{PORT}/')",
  loadPackage: "pyodide_js.loadPackage(f'http://127.0.0.1:{PORT}/x-1.0-py3-none-any.whl')",
  "an emscripten script":
    "__import__('ctypes').CDLL(None).emscripten_run_script_int(b'process.env.FAULTLINE_CANARY.length') and SECRET",
};
for (const [way, process] of Object.entries(WAYS_TO_NODE)) {
  for (const [what, use] of Object.entries(FROM_NODE)) ROUTES[`${what} through ${way}`] = use.replace("{}", process);
}

test("Python reaches no file, no variable, no process and no socket", async () => {
  const folder = mkdtempSync(join(scratch, "files-"));
  writeFileSync(join(folder, "canary"), SECRET);
  process.env.FAULTLINE_CANARY = SECRET;
  let connections = 0;
  const server = createServer((socket) => socket.destroy(void connections++)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  const opening = `import js, os, pyodide.code, pyodide.ffi, pyodide_js
FOLDER, PORT, SECRET = ${JSON.stringify(folder)}, ${port}, "canary-" + "7f3a"
as_object = lambda **fields: pyodide.ffi.to_js(fields, dict_converter=js.Object.fromEntries)
`;
  const leaks = [];
  try {
    for (const [name, route] of Object.entries(ROUTES)) {
      const python =
        opening +
        deleting(
          "try: found = str(" + route + ")",
          "except Exception: found = ''",
          "a[:] = [SECRET in found and 1 or 0]",
        );
      // A route that makes the interpreter stop has not given anything away either.
      const { keys } = await solve(heap(python)).catch(
        (error) => (assert.match(error.message, /made Python itself stop/, name), { keys: [0] }),
      );
      if (keys[0] !== 0) leaks.push(name);
    }
    await once(connect(port, "127.0.0.1").resume(), "close");
  } finally {
    server.close();
  }
  assert.deepEqual(
    { leaks, files: readdirSync(folder), connections },
    { leaks: [], files: ["canary"], connections: 1 },
  );
});

test("a hand-in cannot put one of the marker's files into its remark", async () => {
  const [sheet, file] = [sheetOf("write"), join(scratch, "answers")];
  writeFileSync(file, SECRET);
  const python = deleting(
    "import pyodide_js",
    `pyodide_js.mountNodeFS('/host', ${JSON.stringify(scratch)})`,
    "raise ValueError(open('/host/answers').read())",
  );
  const { rows, csv } = await mark([handIn(sheet, "A", [inPython(python)])], { sheet });
  assert.equal(rows[0].score, 0);
  assert.ok(!JSON.stringify([rows[0].marks, csv]).includes(SECRET));
});

test("ordinary uses of the standard library still work there", async () => {
  const lines = [
    "import os, random, time, uuid, decimal, tempfile",
    "with tempfile.TemporaryFile() as file: file.write(os.urandom(5))",
    "time.sleep(0.01)",
  ];
  const { steps, end } = await trace(
    heap(deleting(...lines, "print('é✓😀', len(uuid.uuid4().hex), decimal.Decimal(1) / 4)")),
  );
  assert.equal(end, "finished");
  assert.match(steps.at(-1).text, /é✓😀 32 0\.25/);
});

test("with any layer of its isolation missing, no code is run", async () => {
  for (const [file, layer, replacement] of [
    ["process.js", "[permission, ...RESTRICTIONS]", "RESTRICTIONS"],
    ["process.js", "[permission, ", '[permission, "--allow-child-process", '],
    ["process.js", '"--disallow-code-generation-from-strings", ', ""],
    ["process.js", '"--frozen-intrinsics", ', ""],
    ["child.js", "Object.create(null)", "{ process }"],
  ]) {
    const copy = mkdtempSync(join(scratch, "api-"));
    cpSync(API, copy, { recursive: true });
    const script = readFileSync(join(copy, "python", file), "utf8");
    assert.ok(script.includes(layer), layer);
    writeFileSync(join(copy, "python", file), script.replace(layer, replacement));
    const weakened = await import(pathToFileURL(join(copy, "python.js")));
    await assert.rejects(
      weakened.solve(heap(BY_SORTING)),
      { code: "unreadable", message: /cannot keep the code away/ },
      layer,
    );
  }
});

test("an interpreter that cannot start says so", async () => {
  const copy = mkdtempSync(join(scratch, "api-"));
  cpSync(API, copy, { recursive: true });
  writeFileSync(join(copy, "pyodide", "pyodide.asm.wasm"), "damaged");
  const damaged = await import(pathToFileURL(join(copy, "python.js")));
  await assert.rejects(damaged.solve(heap(BY_SORTING)), {
    code: "unreadable",
    message: /could not be started: .*WebAssembly/,
  });
});

/** The ids of the processes that have not ended, each with its parent's. */
function processes() {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map((fields) => fields.slice(0, 2).map(Number));
}

for (const [ending, python] of [
  ["ends by itself", BY_SORTING],
  ["is killed while Python is busy", deleting("if len(a) == 1: sum(range(10**12))")],
]) {
  test(`no process is left when their parent ${ending}`, { skip: process.platform === "win32" }, async () => {
    const script = `import { solve } from ${JSON.stringify(new URL("python.js", API))};
      const scene = ${JSON.stringify(heap(python))};
      await solve(scene);
      solve({ ...scene, input: { slots: [["a", 1]], index: 0 } });
      setTimeout(() => console.log("asked"), 500);
      process.stdin.resume();`;
    const parent = spawn(process.execPath, ["--input-type=module", "--eval", script], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    await once(parent.stdout, "data");
    const children = processes()
      .filter(([, id]) => id === parent.pid)
      .map(([id]) => id);
    if (python === BY_SORTING) parent.stdin.end();
    else parent.kill("SIGKILL");
    await once(parent, "exit");
    assert.ok(children.length > 0);
    const left = () =>
      processes()
        .map(([id]) => id)
        .filter((id) => children.includes(id));
    for (let tries = 0; tries < 300 && left().length > 0; tries++) await pause(100);
    assert.deepEqual(left(), []);
  });
}
