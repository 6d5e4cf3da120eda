import { readFileSync } from "node:fs";
import { read, solve, trace } from "../../dist/api/faultline.js";
import { changed, nothing, sum, told, under } from "./shared.js";

const totals = (scene) => [...told(scene).matchAll(/a total of (\d+)/g)].map((match) => match[1]);
const cost = (scene, name, max_threshold) =>
  sum(solve(changed(scene, { max_threshold })).collections.map((one) => one[name]));
const tooEarly = (scene, maximum) => cost(scene, "died_after_promotion", maximum);
const best = (scene) =>
  [0, 1, 2, 3, 4]
    .filter((one) => !tooEarly(scene, one))
    .sort((a, b) => cost(scene, "copied", a) - cost(scene, "copied", b))[0];
const freed = (scene, collection = 0) => solve(scene).collections[collection].freed;
const grouped = (bytes) => bytes.toLocaleString("en");

const LOG = readFileSync(new URL("../../crates/labs/tenuring/src/lessons/cache.log", import.meta.url), "utf8");
/** The threshold that Java printed for this very table. */
const printed = ({ input }) =>
  read(LOG).scenes.find((scene) => JSON.stringify(scene.input) === JSON.stringify(input)).recorded.threshold;
const tableLines = () => LOG.match(/(?<=GC\(3\) - )age.*/g).map((line) => line.replace(/ +/g, " "));

export default {
  garbage: [
    nothing,
    (_, solved) => [`Make Node ${freed(solved)} garbage`],
    (_, solved) => [`Node ${freed(solved)} is the only garbage`],
    (s) => [`Node ${freed(s)}✓`],
    nothing,
    (_, solved) => [freed(solved).length === 2 && "both freed"],
    (s) => [solve(s).spaces.heap.length === 2 ? "Nothing✓" : "Both objects✓"],
    nothing,
  ],
  generations: [
    (s) => [`Db ${solve(s).spaces.old}✓`],
    (s) => [`Job ${solve(s).collections[0].freed}✓`],
    (s) => [`Job ${solve(s).collections[1].freed} survived once`, `Db ${solve(s).collections[1].reached[0]}✓`],
    (s) => [`has age ${told(s, s.step).match(/Db 1. Its age, (\d)/)[1]},`],
    (s) => [`Here it is ${solve(s).collections[1].threshold}.`, solve(s).spaces.old.includes(1) && "old generation✓"],
    (s) => [`threshold of ${s.input.max_threshold}.`, /Job 3 and Job 4 are garbage/.test(told(s)) && "The jobs✓"],
    (s, solved) => [
      `threshold of ${best(s)} copies ${cost(s, "copied", best(s))} bytes`,
      `threshold of ${solved.input.max_threshold} copies`,
    ],
  ],
  "write-barrier": [
    nothing,
    (s) => [`${told(s).match(/where (Item \d) lay/)[1]}✓`],
    (s) => [told(s).includes("The run crashes") && "The program crashes"],
    (s) => [`${told(s).match(/(List \d) is old and now points/)[1]}✓`],
    (s) => [`it finds ${told(s).match(/remembered List 1 points at (Item \d)/)[1]}`],
    (_, solved) => [freed(solved, 2).length === 0 && freed(solved, 3).length === 2 && "keeps its item"],
    nothing,
  ],
  tenuring: [
    ({ input }) => [`These ${input.survivors.length} objects`],
    (s) => [
      `holds ${s.input.capacity} bytes`,
      `only ${s.input.ratio}%`,
      `reach ${totals(s)[0]} and then ${totals(s)[1]}`,
    ],
    nothing,
    (s, solved) => [
      `Ages 1 and 2 add up to exactly ${totals(s)[1]} bytes`,
      `threshold is ${solve(s).threshold}.`,
      `#${solve(solved).promoted[0]} is promoted and #${solve(solved).kept} is not`,
      `total at age ${solve(solved).threshold} is now above`,
    ],
    (s) => [
      `need ${sum(s.input.survivors.map((row) => row[2]))} bytes, but the survivor space holds only ${s.input.capacity}`,
      `to #${solve(s).promoted.join(" and #")}.`,
    ],
    (s) => [
      `threshold is ${solve(s).threshold}. ${told(s).match(/But (#\d) is lost/)[1]} is in neither`,
      `only ${s.input.survivors[2][2]} bytes`,
    ],
    (s) => [`But #${solve(s).kept.find((id) => solve(s).promoted.includes(id))} is now in both`, "threshold - 1"],
    nothing,
    (s) => [`${solve(s).collections.length} collections`, `waste ${tooEarly(s, 15) / 1e6} MB`],
    (s) => [`threshold of ${solve(under(s, "correct")).threshold}, and the textbook’s finds ${solve(s).threshold}`],
    (s) => [
      `has set it to ${solve(s).collections[trace(s).steps[s.step].phase.slice(3) - 2].threshold}`,
      `see ${told(s).match(/(\w+) has age \d+, equal to the threshold of \d+, so it is promoted/)[1]}, a database`,
    ],
    (s, solved) => [
      `a maximum of ${[0, 1, 2, 3].find((maximum) => !tooEarly(s, maximum))},`,
      `a maximum of ${solved.input.max_threshold},`,
    ],
    (s) => [
      solve(s).collections.every((one) => one.threshold === s.input.max_threshold) ? "never falls" : "falls",
      "Java 11",
      "-Xmx64m",
    ],
  ],
  "gc-log": [
    (s) => tableLines().map((line, index) => line.replace(/: \d+/, `: ${s.input.survivors[index][2]}`)),
    (s) => [
      `of ${grouped(Number(LOG.match(/size (\d+)/)[1]))} bytes`,
      `${s.input.survivors.length}, the oldest age`,
      `${printed(s)}, the maximum✓`,
    ],
    nothing,
    (s) => [printed(s) === solve(s).threshold && printed(s) === s.recorded.threshold && "that Java printed here"],
    (s) => [`age 1 alone holds ${grouped(s.input.survivors[0][2])} bytes, and the threshold drops to ${printed(s)}.`],
    (s, solved) => [
      `it is ${s.input.max_threshold} already`,
      solve(solved).promoted.length === 0 && `At ${solved.input.ratio}%`,
    ],
    () => ["Java 11", "-Xmx64m"],
  ],
};
