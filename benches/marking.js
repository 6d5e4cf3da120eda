// Marking a class's homework, in Node.
import { link, mark } from "../dist/api/faultline.js";
import * as python from "../dist/api/python.js";
import { MENDED, PROGRAM, handIn, inPython, sheetOf } from "../tests/homework.js";
import { BY_SORTING } from "../tests/python.js";

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const classOf = (size, sheet, answers) =>
  Array.from({ length: size }, (_, number) => handIn(sheet, `Student ${number}`, answers(number)));

const sheet = sheetOf("swaps", "objects", "tune", "compile", "predict", "break");
const answers = (number) => [
  `#/heap?moves=5-${number % 3}_&v=2`,
  "#/tenuring?moves=2-3-0-4-5-1_&v=2",
  `#/tenuring?capacity=100&ratio=${number % 100}&max_threshold=15&v=2`,
  link({ lab: "regions", input: { program: number % 2 ? MENDED : PROGRAM } }),
  "#/heap?answers=2:2&v=2",
  `#/heap?slots=a:1,b:4,c:2,d:5,e:6,f:3&erase=${number % 6}&v=2`,
];
const times = [];
for (const links of [30, 30, 300].map((size) => classOf(size, sheet, answers)))
  times.push(await seconds(() => mark(links, { sheet })));
console.log(
  `300 hand-ins of six questions: ${times[2].toFixed(1)} s, ${(times[2] / times[1]).toFixed(1)} times the time of 30`,
);

const written = sheetOf("write");
const distinct = (size) => classOf(size, written, (number) => [inPython(`${BY_SORTING}# ${size} ${number}\n`)]);
await python.mark(distinct(1), { sheet: written });
const each = (await seconds(() => python.mark(distinct(5), { sheet: written }))) / 5;
console.log(
  `Each distinct right answer in Python: ${each.toFixed(1)} s, ${Math.round(each / (times[2] / 300))} times one of those hand-ins`,
);
