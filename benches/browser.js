// The figures of docs/performance.md that need a browser. Every ratio is taken within this one run.
import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { link } from "../dist/api/faultline.js";
import { launchOptions, serve } from "../tests/browser/server.js";
import { firstDownload } from "../tests/browser/download.js";
import { largeInput, largeWorkload } from "../tests/browser/inputs.js";

const FIELDS = { tenuring: "size of", heap: "id of element 0", regions: "must end before of lifetime 1" };
const ratio = (time, of) => `${(time / of).toFixed(1)} times (${time.toFixed(1)} ms)`;
const site = await serve();
const browser = await chromium.launch(launchOptions);

/** Runs in the page: the median time from an action until its result is in the DOM and laid out. */
async function timeInPage([action, field]) {
  const slider = document.querySelector("[aria-label=Step]");
  const type = (input, value) =>
    Object.assign(input, { value }).dispatchEvent(new InputEvent("input", { bubbles: true }));
  const shown = () => document.querySelector(".count").textContent;
  const times = [];
  for (let round = 0; round < 41; round++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    const [start, before] = [performance.now(), shown()];
    const changed = new Promise((resolve) => {
      const isDone = () =>
        ["type", "slide"].includes(action) ? !document.querySelector(".stale") : shown() !== before;
      const observer = new MutationObserver(() => isDone() && resolve(observer.disconnect()));
      observer.observe(document.querySelector("main"), {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    });
    if (action === "step")
      dispatchEvent(new KeyboardEvent("keydown", { key: round % 8 < 4 ? "ArrowRight" : "ArrowLeft" }));
    if (action === "jump") type(slider, Math.floor(slider.max * ((round * 0.382 + 0.05) % 1)));
    if (action === "type") type(document.querySelector(`[aria-label^="${field}"]`), `${2_000_000 + round}`);
    if (action === "slide") type(document.querySelector('[aria-label="Target survivor ratio"]'), 20 + round);
    await changed;
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[20];
}

async function measure(lab, file, actions) {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    reducedMotion: "reduce",
    serviceWorkers: "block",
  });
  await page.goto(`${site.url}#/${lab}`);
  // This lab opens on a program, and its first constraint graph is the example that others are compared with.
  if (lab === "regions") {
    await page.getByRole("button", { name: "Constraint graph" }).click();
    await page.getByRole("combobox", { name: "Example" }).selectOption("A dangling reference");
  }
  if (lab === "tenuring") await page.getByRole("button", { name: "Tuning" }).click();
  if (file) {
    await page
      .getByLabel("Open file")
      .setInputFiles({ name: "input", mimeType: "text/plain", buffer: Buffer.from(file) });
    await page.getByRole("status").getByText("Done").waitFor({ timeout: 120_000 });
    await page.waitForTimeout(4_000);
  }
  if (lab === "heap" && actions.includes("type")) {
    await page.getByRole("button", { name: "More inputs" }).click();
    await page.getByRole("button", { name: "Table", exact: true }).click();
  }
  const slider = page.getByRole("slider", { name: "Step" });
  await slider.fill(`${Math.floor((await slider.getAttribute("max")) * 0.3)}`);
  await slider.blur();
  await page.waitForTimeout(500);
  const times = {};
  for (const action of actions) times[action] = await page.evaluate(timeInPage, [action, FIELDS[lab]]);
  times.elements = await page.locator("*").count();
  await page.close();
  return times;
}

for (const fragment of [...Object.keys(FIELDS), "heap?lesson=heap&v=2"]) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const files = await firstDownload(page, `${site.url}#/${fragment}`);
  const bytes = files.reduce((sum, [, size]) => sum + size, 0);
  console.log(`${fragment}: ${Math.round(bytes / 1000)} kB until the page is live`);
  await page.close();
}

for (const lab of Object.keys(FIELDS)) {
  const base = await measure(lab, null, ["step", "type"]);
  console.log(
    `${lab}, default example: a step takes ${base.step.toFixed(1)} ms, a keystroke ${base.type.toFixed(1)} ms`,
  );
  console.log(
    `  1,000 items: a keystroke ${ratio((await measure(lab, JSON.stringify(largeInput(lab, 1_000)), ["type"])).type, base.type)}`,
  );
  if (lab === "regions") {
    const { edges, ...rest } = largeInput(lab, 1_000);
    const { type } = await measure(lab, JSON.stringify({ ...rest, edges: edges.reverse() }), ["type"]);
    console.log(`  1,000 items in the worst order, a run of a million steps: a keystroke ${ratio(type, base.type)}`);
  }
  const dumps =
    lab === "regions"
      ? ["deep", "wide"].map((name) => [`${name}.mir`, readFileSync(`tests/data/mir/${name}.mir`)])
      : [];
  for (const [name, file] of [["at the limit", JSON.stringify(largeInput(lab))], ...dumps]) {
    const { step, jump, elements } = await measure(lab, file, ["step", "jump"]);
    console.log(`  ${name}: a step ${ratio(step, base.step)}, a jump ${ratio(jump, base.step)}, ${elements} elements`);
  }
}

/** Times a step and a jump in the run of a Rust program, starting at this step. */
async function measureRun(program, step) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
  await page.goto(site.url + link({ lab: "regions", input: { program }, view: { run: 1 }, step }));
  await page.locator(".running:not(.stale) svg.drawing").waitFor({ timeout: 120_000 });
  await page.waitForTimeout(2_000);
  const times = { step: await page.evaluate(timeInPage, ["step"]) };
  if (step > 0) times.jump = await page.evaluate(timeInPage, ["jump"]);
  await page.close();
  return times;
}

/** Times a step and a jump in the run of a program that allocates, which is the first example if none is given. */
async function measureScript(input) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
  await page.goto(site.url + (input ? link({ lab: "tenuring", input }) : "#/tenuring"));
  await page.locator(".lab:not(.stale) svg[role=group]").waitFor({ timeout: 120_000 });
  const slider = page.getByRole("slider", { name: "Step" });
  await slider.fill(`${Math.floor((await slider.getAttribute("max")) * 0.4)}`);
  await slider.blur();
  await page.waitForTimeout(2_000);
  const times = { step: await page.evaluate(timeInPage, ["step"]), jump: await page.evaluate(timeInPage, ["jump"]) };
  await page.close();
  return times;
}

const firstScript = await measureScript();
console.log(`a step of the first program that allocates takes ${firstScript.step.toFixed(1)} ms`);
for (const collector of ["generational", "copying", "mark-sweep", "counting"]) {
  const script =
    "head = new; tail = head; repeat 499999 { tail.next = new; tail = tail.next }; gc; head = null; full gc";
  const { step, jump } = await measureScript({
    script,
    eden: 1_000,
    capacity: 600,
    ratio: 50,
    max_threshold: 15,
    collector,
  });
  console.log(
    `  500,000 objects, ${collector}: a step ${ratio(step, firstScript.step)}, a jump ${ratio(jump, firstScript.step)}`,
  );
}

const example = await measureRun(
  'let mut v = vec![1, 2, 3];\nlet first = &v[0];\nlet alias = first;\nv.push(4);\nprintln!("{alias}");',
  0,
);
console.log(`a step of a small program's run takes ${example.step.toFixed(1)} ms`);
for (const [name, program, start] of [
  ["a counter", "let mut n = 0u64;\nloop {\nn += 1;\n}", 1_999_000],
  ["a growing vector", "let mut v = Vec::new();\nloop {\nv.push(v.len());\n}", 1_999_000],
  ["a recursion", "fn down(n: u32) {\nlet v = vec![n];\ndown(n + 1)\n}\nfn main() { down(0) }", 19_000],
]) {
  const { step, jump } = await measureRun(program, start);
  console.log(`  ${name} at its limit: a step ${ratio(step, example.step)}, a jump ${ratio(jump, example.step)}`);
}

/** Runs in the page: the median times from a keystroke until the page is free again, and until the lanes have followed. */
async function timeTyping() {
  const area = document.querySelector("code-editor textarea");
  const [text, free, drawn] = [area.value, [], []];
  for (let round = 0; round < 41; round++) {
    await new Promise((resolve) => setTimeout(resolve, 120));
    const start = performance.now();
    area.value = text.replace("let first =", `let first = ${" ".repeat(round % 5)}`) + ` // ${round}`;
    area.dispatchEvent(new InputEvent("input", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
    document.body.getBoundingClientRect();
    free.push(performance.now() - start);
    while (document.querySelector(".stale")) await new Promise((resolve) => setTimeout(resolve));
    document.body.getBoundingClientRect();
    drawn.push(performance.now() - start);
  }
  return [free, drawn].map((times) => times.sort((a, b) => a - b)[20]);
}

async function measureTyping(fragment) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  await page.goto(site.url + fragment);
  await page.getByRole("heading", { name: /Fixes that compile|What may help/ }).waitFor();
  await page.waitForTimeout(3_000);
  const times = await page.evaluate(timeTyping);
  await page.close();
  return times;
}

const firstProgram = readFileSync("crates/labs/regions/src/examples/push-while-borrowed.txt", "utf8");
const helper = (n) => `fn longest${n}(lines: &[String], least: usize) -> Option<&str> {
    let mut best: Option<&str> = None;
    for line in lines.iter().filter(|line| line.len() > least) {
        let words: Vec<&str> = line.split(' ').collect();
        if best.is_none_or(|known| known.len() < words[0].len()) {
            best = Some(words[0]);
        }
    }
    best
}
`;
const [short] = await measureTyping("#/regions");
console.log(`a keystroke in the first program takes ${short.toFixed(1)} ms`);
for (const count of [10, 20]) {
  const program = firstProgram + "\n" + Array.from({ length: count }, (_, n) => helper(n)).join("");
  const [free, drawn] = await measureTyping(link({ lab: "regions", input: { program }, view: { borrows: 1 } }));
  console.log(`  with ${count * 10} more lines: a keystroke ${ratio(free, short)}, its lanes ${ratio(drawn, short)}`);
}

const story = await measure("tenuring", null, ["step", "slide"]);
const [long, some] = [
  await measure("tenuring", JSON.stringify(largeWorkload()), ["step"]),
  await measure("tenuring", JSON.stringify(largeWorkload(1_000, 50)), ["slide"]),
];
console.log(
  `a workload of 200,000 objects and 1,000 collections: a step ${ratio(long.step, story.step)}, ${long.elements} elements`,
);
console.log(`a workload of 1,000 objects and 50 collections: a slider's move ${ratio(some.slide, story.slide)}`);
await browser.close();
site.close();
