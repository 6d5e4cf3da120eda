// The questions that courses set, and what their answers earn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { link, mark } from "../../dist/api/faultline.js";
import * as python from "../../dist/api/python.js";
import { handIn, inPython } from "../homework.js";
import * as weeks from "../weeks.js";
import { QUEUE, TESTED, TESTED_AND_MENDED, inRust, question, typed } from "../weeks.js";

const marksOf = (sheet, answers) => mark(handIn(sheet, "Student 1", answers), { sheet }).rows[0].marks;
const scoresOf = (sheet, answers) => marksOf(sheet, answers).map(({ score }) => score);

/** Each row has an answer, its score, and perhaps what its remark must say. */
function assertMarks(sheet, rows) {
  for (const [answer, score, remark = /./] of rows) {
    const [given] = marksOf(sheet, [answer]);
    const place = `${decodeURIComponent(answer.replaceAll("+", " "))}\n${given.remark}`;
    assert.equal(given.score, score, place);
    assert.match(given.remark, remark, place);
  }
}

test("right answers earn all in each of three weeks, and no answers earn nothing", () => {
  for (const [sheet, answers, points] of [
    [weeks.HEAP_WEEK, weeks.HEAP_ANSWERS, [1, 2, 3, 1]],
    [weeks.GC_WEEK, weeks.GC_ANSWERS, [2, 1]],
    [weeks.RUST_WEEK, weeks.RUST_ANSWERS, [3, 2, 1]],
  ]) {
    assert.deepEqual(scoresOf(sheet, answers), points, JSON.stringify(marksOf(sheet, answers)));
    assert.deepEqual(
      scoresOf(sheet, []),
      points.map(() => 0),
    );
  }
});

test("a result counts in any reasonable spelling, and only if it is right", () => {
  const ask = (name, scene) => question("Q", "Task: result", `Ask: ${name}`, `Scene: ${scene}`);
  const right = (...texts) => texts.map((text) => [typed(text), 1]);
  const wrong = (...texts) => texts.map((text) => [typed(text), 0]);
  assertMarks(ask("extracted", weeks.LETTERS), [
    ...right("VRRS", "v, r, r, s", "['V', 'R', 'R', 'S']", "V -> R -> R -> S."),
    ...wrong("VRSR", "V R R", "V R R S S"),
  ]);
  assertMarks(ask("final array", weeks.INSERTS), [
    ...right("[2, 6, 3]", "a = 2;6;3", "[None, 2, 6, 3]", "2.0 6 3"),
    ...wrong("263", "2 3 6"),
  ]);
  assertMarks(ask("swaps", weeks.BUILD), [...right("4", "four", "4 swaps", "1 + 1 + 2 = 4"), ...wrong("3", "3 or 4")]);
});

test("either child may be taken on a tie", () => {
  const sheet = question("Q", "Task: result", "Ask: final array", "Scene: #/heap?slots=a:1,b:2,c:2,d:9&ops=pop&v=2");
  assertMarks(sheet, [
    [typed("2 9 2"), 1],
    [typed("2 2 9"), 1],
    [typed("9 2 2"), 0],
  ]);
});

test("one slip in a trace table costs only its own row", () => {
  const sheet = question("Q", "Task: result", "Ask: table", "Points: 3", `Scene: ${weeks.BUILD}`);
  assertMarks(sheet, [
    [typed("7|9|1|8|2|4", "7|2|1|8|9|4", "1|2|4|8|9|7"), 3],
    [typed("||1|||4", "|8||9", "1|2|4|8|9|7"), 2],
    [typed("||1|||4"), 1],
  ]);
});

test("garbage is a set, and the order in to-space is an order", () => {
  const moves = (text) => `#/tenuring?moves=${text}&v=2`;
  const scores = ["3-2_0-1-4_", "2_0-1-4_", "2-3_0-4-1_", "_4_"].map(
    (text) => scoresOf(weeks.GC_WEEK, [moves(text)])[0],
  );
  assert.deepEqual(scores, [2, 1, 1, 0]);
});

test("the verdict on a program, its line and its harm each earn a share", () => {
  const ask = (program) => question("Q", "Task: verdict", "Points: 3", `Scene: ${inRust(program)}`);
  assertMarks(ask(QUEUE), [
    [typed("no", "5", "freed"), 2, /line 4/],
    [typed("no", "3", "nothing"), 1],
    [typed("yes", "4", "freed"), 0],
  ]);
  assertMarks(ask(QUEUE.replace("&queue", "queue")), [
    [typed("yes"), 3],
    [typed("no", "4", "nothing"), 0],
  ]);
});

test("multiple choice with several right options needs just those", () => {
  const sheet = "## Q\n\n- [x] Red\n- [ ] Loud\n  - That is a sound.\n- [x] Blue\n\n- Task: choice\n";
  assertMarks(sheet, [
    [typed("3 Blue\n1 Red"), 1],
    [typed("1 Red"), 0],
    [typed("1 Red\n2 Loud\n3 Blue"), 0, /That is a sound/],
  ]);
});

test("a program that compiles earns its points only if it still does its job", () => {
  const [push, print] = ["    queue.push(30);\n", '    println!("{front}");\n'];
  const sheetWith = (...more) =>
    question("Q", "Task: compile", `Scene: ${inRust(QUEUE)}`, "Keep lines: 4, 5, 6", ...more);
  const cloned = inRust(QUEUE.replace("&queue[0]", "queue[0].clone()"));
  assertMarks(sheetWith(), [
    [inRust(QUEUE.replace(push + print, print + push)), 1],
    [inRust(QUEUE.replace(push + print, `${print}    queue\n        .push( 30 );\n`)), 1],
    [inRust(QUEUE.replace(push + print, `${print}    let mut add = || {\n${push}    };\n    add();\n`)), 1],
    [cloned, 1],
    [inRust(QUEUE.replace("&queue", "queue").replace(push, `    if false {\n${push}    }\n`)), 0, /never does/],
    [inRust(QUEUE.replace("&queue[0]", "99")), 0, /prints “99” in place of “10”/],
    [inRust(QUEUE.replace(push, `    {\n    let mut queue = queue.clone();\n${push}    }\n`)), 0, /prints “2”/],
  ]);
  assertMarks(sheetWith("Forbid: clone"), [[cloned, 0, /without a further clone/]]);
  assertMarks(sheetWith('Output: "99\\n3"'), [
    [inRust(QUEUE.replace("&queue[0]", "99")), 1],
    [cloned, 0],
  ]);
});

test("an answer has to pass the program's tests as they are, and to suit the callers", () => {
  const sheetWith = (...more) => question("Q", "Task: compile", `Scene: ${inRust(TESTED)}`, ...more);
  assertMarks(sheetWith(), [
    [inRust(TESTED_AND_MENDED), 1],
    [inRust(TESTED_AND_MENDED.replace(".max()", ".min()")), 0, /the test “.*keeps_the_words” panics/],
    [inRust(TESTED.replace("assert_eq!(words.len(), 2);", "")), 0, /had to stay/],
    [inRust(TESTED.slice(0, TESTED.indexOf("#[cfg"))), 0, /had to stay/],
  ]);
  assertMarks(sheetWith('Callers: "fn of_a_part(all: &[String]) -> usize { longest(all) }"'), [
    [inRust(TESTED_AND_MENDED), 1],
    [inRust(TESTED.replace("(words);", "(words.clone());")), 0, /the callers do not/],
  ]);
});

test("a sorted list passes “Write it” only if the sheet does not ask for logarithmic time", async () => {
  const scores = async (sheet) => {
    const links = [weeks.REAL_HEAP, weeks.LINEAR_HEAP].map((code, at) => handIn(sheet, `S${at}`, [inPython(code)]));
    return (await python.mark(links, { sheet })).rows.map(({ score }) => score);
  };
  assert.deepEqual(await scores(weeks.WRITING), [4, 0]);
  assert.deepEqual(await scores(weeks.WRITING.replace("- Time: logarithmic\n", "")), [4, 4]);
});

test("doing nothing is not taken for a known mistake", () => {
  const slots = [1, 4, 2, 5, 6, 3].map((key) => [`k${key}`, key]);
  const sheet = question("Q", "Task: do", `Scene: ${link({ lab: "heap", input: { slots, index: 3 } })}`);
  const [{ score, remark }] = marksOf(sheet, ["#/heap?moves=_&v=2"]);
  assert.equal(score, 0);
  assert.doesNotMatch(remark, /known mistake/);
});
