// A sheet with each kind of task, and hand-ins for it.
import { link } from "../dist/api/faultline.js";

export const PROGRAM = `fn main() {
    let mut names = vec![1, 2];
    let first = &names[0];
    names.push(3);
    println!("{}", first);
    println!("{}", names.len());
}
`;
export const MENDED = PROGRAM.replace("&names[0]", "names[0]");

const HEAP = {
  slots: [
    ["a", 1],
    ["b", 4],
    ["c", 2],
    ["d", 5],
    ["e", 6],
    ["f", 3],
  ],
  index: 3,
};
const SURVIVORS = {
  survivors: [
    [1, 1, 30],
    [2, 2, 25],
    [3, 3, 10],
    [4, 4, 5],
  ],
  capacity: 100,
  ratio: 50,
  max_threshold: 15,
};
const WORKLOAD = {
  objects: [1, 2, 3, 4, 5].map((birth) => [birth, 20, birth, birth + 3]),
  capacity: 100,
  ratio: 10,
  max_threshold: 15,
  collections: 8,
  timing: "hotspot",
};

const question = (title, task, scene, ...settings) =>
  [`## ${title}`, "", `- Task: ${task}`, ...settings.map((line) => `- ${line}`), `- Scene: ${link(scene)}`, ""].join(
    "\n",
  );

export const QUESTIONS = {
  swaps: question("Delete 5", "Do it yourself", { lab: "heap", input: HEAP }, "Points: 2"),
  objects: question("One collection", "Do it yourself", { lab: "tenuring", input: SURVIVORS }, "Points: 2"),
  lines: question(
    "How long is the borrow?",
    "Do it yourself",
    { lab: "regions", input: { program: PROGRAM } },
    "Points: 1",
  ),
  tune: question(
    "A cache",
    "Tune it",
    { lab: "tenuring", input: WORKLOAD },
    "Points: 3",
    "Limit (promoted too early): 0",
    "Limit (survivor space): 100",
  ),
  compile: question(
    "Mend it",
    "Make it compile",
    { lab: "regions", input: { program: PROGRAM } },
    "Points: 2",
    "Keep lines: 4, 5",
  ),
  predict: question("Up or down?", "Predict a run", { lab: "heap", input: HEAP }, "Points: 1", "Varies: yes"),
  break: question("Find the input", "Break this code", { lab: "heap", input: { ...HEAP, index: 0 } }, "Points: 1"),
  repair: question("Find the fault", "Fix this code", { lab: "heap", input: HEAP }, "Points: 1"),
  write: question("Write delete", "Write it", { lab: "heap", input: HEAP }, "Points: 4"),
};

export const sheetOf = (...kinds) =>
  ["# Week 3", "", "Work **alone**.", "", ...kinds.map((kind) => QUESTIONS[kind])].join("\n");
export const linkTo = (sheet) => link({ lab: "heap", input: {}, activity: { sheet } });

/** `answers` has a link, or nothing, for each question. */
export function handIn(sheet, name, answers) {
  const work = answers.flatMap((answer, index) => (answer ? [[index + 1, answer]] : []));
  return link({ lab: "heap", input: {}, activity: { sheet, name, done: 1, work } });
}

export const inPython = (source) =>
  `#/heap?python=${encodeURIComponent(source).replaceAll("~", "%7E").replaceAll("(", "%28").replaceAll(")", "%29")}&v=2`;
