// From the zip that a course system exports to the gradebook that it imports.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mark } from "../../dist/api/faultline.js";
import * as python from "../../dist/api/python.js";
import { address, canvasGradebook, canvasLinkPage, mail, moodleWorksheet, textPage, zip } from "../course-systems.js";
import { handIn } from "../homework.js";
import * as weeks from "../weeks.js";

const sheet = weeks.HEAP_WEEK;
/** The first so many answers are right, which earns 0, 1, 3, 6 or 7 points. */
const workOf = (name, right) => handIn(sheet, name, weeks.HEAP_ANSWERS.slice(0, right));
const columns = (rows, ...keys) => rows.map((row) => keys.map((key) => row[key]));

const CLASS = [1, 2, 3, 4, 5, 6].map((number) => [`Number${number}, Student`, 100 + number]);
const CANVAS = zip([
  ["number1student_101_link.html", canvasLinkPage(workOf("Student Number1", 4))],
  ["number2student_LATE_102_text.html", textPage(workOf("a nickname", 2))],
  ["number3student_103_9001_notes.pdf", "%PDF-1.7"],
  ["number3student_103_9002_hand-in.txt", address(workOf("Student Number3", 3))],
  ["number4student_104_9003_work.txt", address(workOf("Student Number4", 4)), { checksum: 1 }],
  ["visitor_999_9004_work.txt", address(workOf("=1+1", 1))],
  ["__MACOSX/._number1student_101_link.html", "litter"],
]);

test("each student of a Canvas zip gets one row, and a file of no use says why", () => {
  const { rows, csv } = mark(CANVAS, { sheet });
  assert.deepEqual(columns(rows, "file", "late", "score"), [
    ["number1student_101_link.html", false, 7],
    ["number2student_LATE_102_text.html", true, 3],
    ["number3student_103_9002_hand-in.txt", false, 6],
    ["number4student_104_9003_work.txt", false, null],
    ["visitor_999_9004_work.txt", false, 1],
  ]);
  assert.match(rows[3].remark, /damaged in the archive/);
  assert.match(csv, /^"?'=1\+1/m);
});

test("the gradebook comes back with the marks, and with nothing else changed", () => {
  const roster = canvasGradebook(CLASS, "7.00");
  const marks = mark(CANVAS, { sheet, roster });
  const filled = (text, id, score) => text.replace(`login${id},Group A,7.50,`, `$&${score}`);
  const expected = filled(filled(filled(roster, 101, 7), 102, 3), 103, 6);
  assert.equal(marks.roster, expected);
  assert.deepEqual([marks.column, marks.warnings], ["Week 3 (78)", []]);
  assert.deepEqual(columns(marks.unmatched, "file"), [["visitor_999_9004_work.txt"]]);

  const settled = mark(CANVAS, { sheet, roster, matches: { "visitor_999_9004_work.txt": "s00106" } });
  assert.deepEqual([settled.roster, settled.unmatched], [filled(expected, 106, 1), []]);
  assert.equal(mark(CANVAS, { sheet, roster: roster.replace(",102,", ",102.0,") }).unmatched.length, 1);
  assert.match(mark(CANVAS, { sheet, roster: canvasGradebook(CLASS, "10.00") }).warnings[0], /out of 10, but/);
  assert.throws(() => mark(CANVAS, { sheet, roster: 'Name,Mark\nOne,\n"Two,\nThree,\n' }), {
    message: /line 3: a quotation/,
  });
  const strayQuotes = 'Name,ID,Mark\n"Sam" 6" Lee,101,\n';
  assert.equal(mark(CANVAS, { sheet, roster: strayQuotes }).roster, strayQuotes.replace("101,", "$&7"));
  assert.throws(() => mark(CANVAS, { sheet, roster, column: "Week 8" }), { message: /roster: .*Week 8/ });
  assert.throws(() => mark(CANVAS, { sheet, roster: "a,b\n1,2\n" }), { message: /roster: its first line/ });
});

test("a Moodle zip is matched by the participant's number, whatever name was typed", () => {
  const names = ["Zoë Number1", "Student Number2", "Student Number2"];
  const handIns = zip([
    ["Zoë Number1_11_assignsubmission_onlinetext/onlinetext.html", textPage(workOf("Zoe", 4))],
    ["Student Number2_13_assignsubmission_file/hand-in.txt", address(workOf("Student Number2", 1))],
  ]);
  const roster = moodleWorksheet(
    names.map((name, at) => [name, 11 + at]),
    "7.00",
  );
  const marks = mark(handIns, { sheet, roster });
  assert.equal(
    marks.roster,
    roster.replace("p11@example.org,Submitted,", "$&7").replace("p13@example.org,Submitted,", "$&1"),
  );
});

test("a name that fits two students is asked about, and a mail goes by its sender", () => {
  const roster = "Name,Email,Mark\nSam Lee,a@example.org,\nSam Lee,b@example.org,\n";
  const pasted = mark(workOf("Sam Lee", 4), { sheet, roster });
  assert.deepEqual([pasted.roster, columns(pasted.unmatched, "name")], [roster, [["Sam Lee"]]]);
  const mailed = mark(zip([["1.eml", mail("Sam <B@example.org>", workOf("Sam Lee", 4))]]), { sheet, roster });
  assert.equal(mailed.roster, roster.replace("b@example.org,", "$&7"));
});

test("a roster that a spreadsheet has saved again keeps its separator, its decimal comma and its encoding", () => {
  const halves = sheet.replace("Points: 2", "Points: 2.5");
  const handIns = handIn(halves, "zoe muller", weeks.HEAP_ANSWERS);
  const text = (score) => `Nachname;Vorname;Matrikelnummer;Week 3\r\nMüller;Zoë;007;${score}\r\nGröße;Jürgen;008;\r\n`;
  for (const encode of [
    (roster) => Buffer.from(roster, "latin1"),
    (roster) => Buffer.from(`\ufeff${roster}`, "utf16le"),
    (roster) => Buffer.from(`\ufeff${roster}`),
  ]) {
    const marks = mark(handIns, { sheet: halves, roster: encode(text("")) });
    assert.deepEqual(Buffer.from(marks.roster_bytes), encode(text("7,5")));
  }
  const titled = { sheet: halves.replace("# Week 3", "# Week → 4"), roster: Buffer.from(text("1"), "latin1") };
  assert.match(Buffer.from(mark(handIns, titled).roster_bytes).toString("latin1"), /;Week 3;Week \? 4\r\nMüller/);
});

test("a link is found behind a mail filter", () => {
  const own = address(workOf("Student 1", 4));
  const safeLink = `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(own)}&data=05&reserved=0`;
  const proofpoint = `https://urldefense.com/v3/__${own.replace("#", "*")}__;Iw!!abc$`;
  assert.deepEqual(columns(mark([safeLink, proofpoint], { sheet }).rows, "score"), [[7], [7]]);
});

test("plain files of code are marked against the question that takes them", async () => {
  const programs = zip([
    ["s1/main.rs", weeks.TESTED_AND_MENDED],
    ["s2/main.rs", weeks.TESTED],
    ["s3/readme.txt", "Sorry."],
  ]);
  const { rows } = mark(programs, { sheet: weeks.RUST_WEEK, question: 2 });
  assert.deepEqual(columns(rows, "score", "out_of"), [
    [2, 2],
    [0, 2],
    [null, 2],
  ]);
  assert.deepEqual(columns(rows.slice(0, 2), "name"), [["s1"], ["s2"]]);

  const codes = [weeks.REAL_HEAP, weeks.LINEAR_HEAP, "while True: pass", weeks.REAL_HEAP.replace("c += 1", "pass")];
  const seen = [];
  const marks = await python.mark(zip(codes.map((code, at) => [`s100${at}.py`, code])), {
    sheet: weeks.WRITING,
    roster: "ID,Mark\ns1003,\ns1002,\ns1001,\ns1000,\ns0999,\n",
    onProgress: (done, total) => seen.push(`${done}/${total}`),
  });
  assert.equal(marks.roster, "ID,Mark\ns1003,0\ns1002,0\ns1001,0\ns1000,4\ns0999,\n");
  assert.deepEqual(seen, ["0/4", "1/4", "2/4", "3/4", "4/4"]);
});

test("marking side by side gives the rows of marking in turn, and can be cancelled", async () => {
  const links = Array.from({ length: 40 }, (_, at) =>
    handIn(weeks.RUST_WEEK, `S${at}`, weeks.RUST_ANSWERS.slice(0, at % 4)),
  );
  const options = { sheet: weeks.RUST_WEEK };
  assert.deepEqual(await python.mark(links, options), mark(links, options));
  const stop = new AbortController();
  let most = 0;
  const onProgress = (done) => (most = done) === 3 && stop.abort();
  await assert.rejects(python.mark(links, { ...options, onProgress, signal: stop.signal }), { name: "AbortError" });
  assert.equal(most, 3);
});

test("a zip that is cut off or past a limit is refused, and one file that is too large costs only its row", () => {
  const many = zip(Array.from({ length: 10_001 }, (_, at) => [`${at}.txt`, ""]));
  assert.throws(() => mark(many, { sheet }), { code: "too-large", message: /10,000/ });
  assert.throws(() => mark(zip([["a.txt", "", { size: 2 ** 30 }]]), { sheet }), { code: "too-large" });
  assert.throws(() => mark(CANVAS.subarray(0, 500), { sheet }), { message: /damaged or cut off/ });
  const understated = zip([
    ["a.txt", Buffer.alloc(5 << 20, " "), { size: 10 }],
    ["b.txt", address(workOf("B", 1))],
  ]);
  assert.deepEqual(columns(mark(understated, { sheet }).rows, "score"), [[null], [1]]);
});
