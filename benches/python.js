// The search on Python, in Node. Given the folder of another build, it times that one too, side by side:
// node benches/python.js ../older/dist
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { BY_SORTING, DOWN_ONLY, RIGHT_DELETE, SEVEN_KEYS, SIFT_UP, TASKS } from "../tests/python.js";

const ROUNDS = 3;
const INSERT = `def insert(a, key):\n    a.append(key)\n    i = len(a) - 1\n${SIFT_UP}`;
const EXTRACT = "def extract(a):\n    top = a[0]\n    delete(a, 0)\n    return top\n";
const DRIVER = "h = []\nfor key in range(200, 0, -1):\n    insert(h, key)\nprint(h)\n";
const PROGRAMS = [
  ["A delete that only sifts down", DOWN_ONLY],
  ["A right delete", RIGHT_DELETE],
  ["A right delete that sorts", BY_SORTING],
  ["A right insert", INSERT],
  ["The same with a driver", INSERT + DRIVER],
  ["A right insert, extract and delete", INSERT + EXTRACT + RIGHT_DELETE],
  ["A right class", TASKS],
];

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const median = (times) => times.sort((one, other) => one - other)[times.length >> 1];
const builds = await Promise.all(
  ["dist", ...process.argv.slice(2)].map((folder) => import(pathToFileURL(resolve(folder, "api/python.js")))),
);

for (const { solve } of builds) {
  const start = await seconds(() => solve({ lab: "heap", input: SEVEN_KEYS, python: BY_SORTING }));
  console.log(`Starting the interpreter: ${start.toFixed(1)} s`);
}

for (const [name, program] of PROGRAMS) {
  const times = builds.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { counterexample }] of builds.entries()) {
      // Each round has a program of its own, so nothing is remembered. The pause lets the next interpreter start.
      const search = () => counterexample({ lab: "heap", python: `${program}# ${round}\n` });
      await new Promise((done) => setTimeout(done, 1_000));
      times[index].push(await seconds(search).catch(() => NaN));
    }
  }
  const [own, other] = times.map(median);
  const comparison = other ? `, against ${other.toFixed(2)} s: ${(other / own).toFixed(1)} times as fast` : "";
  console.log(`${name}: ${own.toFixed(2)} s${comparison}`);
}
