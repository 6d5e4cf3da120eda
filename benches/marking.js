// Marking a class's homework, in Node. Given the folder of another build, it times Python there too, side by side:
// node benches/marking.js ../older/dist
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { link, mark } from "../dist/api/faultline.js";
import { MENDED, PROGRAM, handIn, inPython, sheetOf } from "../tests/homework.js";
import { address, canvasGradebook, zip } from "../tests/course-systems.js";
import { RIGHT_DELETE } from "../tests/python.js";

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

const links = classOf(300, sheet, answers);
const submissions = zip(links.map((one, number) => [`student_${1000 + number}_1_work.txt`, address(one)]));
const roster = canvasGradebook(
  links.map((_, number) => [`Student, ${number}`, 1000 + number]),
  "11.00",
);
const whole = await seconds(() => mark(submissions, { sheet, roster }));
console.log(`The same from a zip into a roster: ${whole.toFixed(1)} s, ${(whole / times[2]).toFixed(1)} times as long`);

// A sheet and links of version 1 open in every build.
const SAMPLE = 12;
const inVersion1 = (text) => text.replaceAll("&v=2", "&v=1");
const written = inVersion1(sheetOf("write"));
const distinct = (size) =>
  classOf(size, written, (number) => [inVersion1(inPython(`${RIGHT_DELETE}# ${size} ${number}\n`))]).map(inVersion1);
const perProgram = [];
for (const folder of ["dist", ...process.argv.slice(2)]) {
  const python = await import(pathToFileURL(resolve(folder, "api/python.js")));
  await python.mark(distinct(1), { sheet: written });
  const time = await seconds(async () => {
    const { rows } = await python.mark(distinct(SAMPLE), { sheet: written });
    const short = rows.find((row) => row.score !== 4);
    if (short) throw new Error(`${folder}: a right program did not get full marks: ${JSON.stringify(short.marks)}`);
  });
  perProgram.push(time / SAMPLE);
}
const [own, other] = perProgram;
const comparison = other ? `, against ${other.toFixed(2)} s: ${(other / own).toFixed(1)} times as fast` : "";
console.log(`Each distinct right answer in Python: ${own.toFixed(2)} s${comparison}`);
