import { readFileSync } from "node:fs";
import { read, solve, trace } from "../../../dist/api/faultline.js";
import { changed, nothing, sum, told, under } from "./shared.js";

const totals = (scene) => [...told(scene).matchAll(/a total of (\d+)/g)].map((match) => match[1]);
const cost = (scene, name, max_threshold) =>
  sum(solve(changed(scene, { max_threshold })).collections.map((one) => one[name]));
const tooEarly = (scene, maximum) => cost(scene, "died_after_promotion", maximum);
const best = (scene) =>
  [0, 1, 2, 3, 4]
    .filter((one) => !tooEarly(scene, one))
    .sort((a, b) => cost(scene, "copied", a) - cost(scene, "copied", b))[0];
const grouped = (bytes) => bytes.toLocaleString("en");

const LOG = readFileSync(new URL("../../../crates/labs/tenuring/src/lessons/cache.log", import.meta.url), "utf8");
/** The threshold that Java printed for this very table. */
const printed = ({ input }) =>
  read(LOG).scenes.find((scene) => JSON.stringify(scene.input) === JSON.stringify(input)).recorded.threshold;
const tableLines = () => LOG.match(/(?<=GC\(3\) - )age.*/g).map((line) => line.replace(/ +/g, " "));

export default {
  generations: [
    nothing,
    (s) => [`${solve(s).collections[0].died_young} of ${solve(s).collections[0].born} bytes`],
    (s) => [`survivors, ${s.input.objects.find(([, , birth, death]) => birth === 1 && death === 2)[0]}, has died`],
    (s) => [
      `db has age ${
        trace(s)
          .steps.slice(0, s.step)
          .findLast(({ text }) => text.startsWith("With db"))
          .text.match(/age (\d)/)[1]
      },`,
    ],
    (s) => [`Here it is ${solve(s).threshold}.`, `only ${solve(s).promoted} has survived`],
    (s) => [
      `threshold of ${s.input.max_threshold}.`,
      `${solve(s).promoted.slice(1).join(" and ")} died soon after. Their ${tooEarly(s, 0)} bytes`,
    ],
    (s) => [
      `0✕ No. That promotes ${tooEarly(s, 0)} bytes`,
      `${best(s)}✓ Right. It copies ${cost(s, "copied", best(s))} bytes`,
      `${best(s) + 1}✕`,
    ],
  ],
  tenuring: [
    ({ input }) => [`Here are ${input.survivors.length} survivors`],
    (s) => [
      `holds ${s.input.capacity} bytes`,
      `only ${s.input.ratio}%`,
      `reach ${totals(s)[0]} and then ${totals(s)[1]}`,
      "from age 1",
    ],
    nothing,
    (s) => [
      `ages 1 and 2 add up to exactly ${totals(s)[1]} bytes`,
      `${solve(s).threshold}✓ Right. The total first passes 50 at age ${solve(s).threshold}, where it is ${totals(s)[2]}`,
      `${s.input.max_threshold}, the maximum`,
    ],
    (s) => [
      `${sum(s.input.survivors.map((row) => row[2]))} bytes are young enough for a space of ${s.input.capacity}`,
      `to #${solve(s).promoted.join(" and #")}, and ${solve(s).used} bytes`,
    ],
    (s) => [
      `threshold is ${solve(s).threshold}. Object ${told(s).match(/But (#\d) is lost/)[1]} has age ${s.input.survivors[2][1]}`,
      `only ${s.input.survivors[2][2]} bytes`,
    ],
    (s) => [`look at #${solve(s).kept.find((id) => solve(s).promoted.includes(id))}:`, "threshold - 1"],
    nothing,
    (s) => [
      `${solve(s).collections.length} collections`,
      `${sum(solve(s).collections.map((one) => one.died_after_promotion))} dead bytes`,
    ],
    (s) => [`threshold of ${solve(under(s, "correct")).threshold}, and the textbook’s gives ${solve(s).threshold}`],
    (s) => [
      `has set it to ${solve(s).collections[trace(s).steps[s.step].phase.slice(3) - 2].threshold}`,
      `see ${told(s).match(/(\w+) has age \d+, equal to the threshold of \d+, so it is promoted/)[1]}, a database`,
    ],
    (s) => [
      `best value here is ${[0, 1, 2, 3].find((max_threshold) => solve({ ...s, input: { ...s.input, max_threshold } }).collections.every((one) => !one.died_after_promotion))}.`,
    ],
    (s) => [
      solve(s).collections.every((one) => one.threshold === s.input.max_threshold) ? "never lowers" : "lowers it",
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
    (s) => [
      `It is ${s.input.max_threshold} already`,
      solve(changed(s, { ratio: 95 })).promoted.length === 0 && "At 95%",
    ],
    () => ["Java 11", "-Xmx64m"],
  ],
};
