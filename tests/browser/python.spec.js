// Writing Python in the Code tab. Each start of the interpreter takes seconds, so a test here tries several things.
import { AxeBuilder } from "@axe-core/playwright";
import { link, read, solve as solveInRust } from "../../dist/api/faultline.js";
import { solve } from "../../dist/api/python.js";
import { BY_SORTING, CASE_AS_PAGE, DISTURBING, DOWN_ONLY, EASILY_DISTURBED, SEVEN_KEYS, deleting } from "../python.js";
import { rows } from "../rows.js";
import { Lab, expect as usually, test } from "./fixtures.js";
import { controlsInView, layoutFaults } from "./measure.js";
import { serve } from "./server.js";
import { drop } from "./transfer.js";

const expect = usually.configure({ timeout: 60_000 });
test.describe.configure({ timeout: 240_000 });

const linkTo = (python) => link({ lab: "heap", input: SEVEN_KEYS, python });
const editorOf = (page) => page.locator(".cm-content");
const part = (page, name) => page.getByRole("region", { name });
const pythonIn = (page) => read(page.url()).scenes[0].python;

/** Presses a button that brings other code, and gives that code. */
async function codeAfter(page, press) {
  const before = page.url().includes("v=2") && pythonIn(page);
  await press();
  await expect.poll(() => page.url().includes("v=2") && (pythonIn(page) ?? before)).not.toBe(before);
  return pythonIn(page);
}

for (const id of ["tenuring", "heap", "regions"]) {
  test(`${id}: our own Python agrees with the Rust on every case`, async ({ lab, page }) => {
    const cases = rows(`data/cases/${id}.jsonl`);
    await lab.open(link({ lab: id, input: cases[1].input, rules: "bug" }));
    await lab.tab("Code");
    await expect.poll(() => page.url()).toContain("rules=bug");
    const programs = { bug: await codeAfter(page, () => lab.button("Python").click()) };
    programs.correct = await codeAfter(page, () => lab.choose("Start from", "The correct code"));
    programs["failed-fix"] = await codeAfter(page, () => lab.choose("Start from", "The failed fix"));
    expect(await codeAfter(page, () => lab.choose("Start from", "A blank function"))).toMatch(
      /^(#.*\n)*def [^:]*:\n {4}pass\n$/,
    );
    await page.close();

    for (const [rules, python] of Object.entries(programs)) {
      for (const { name, input, [rules]: output } of cases) {
        const found = await solve({ lab: id, input, python }).catch((error) => ({ error: error.code }));
        expect(found, `${rules}: ${name}`).toEqual(id === "heap" ? { keys: keysAfter(input, rules) } : output);
      }
    }
  });
}

/** The reference cases stop before the sift, which the lab's own steps go on to make. */
function keysAfter({ slots, index }, rules) {
  return solveInRust({ lab: "heap", input: { slots, ops: [["erase", slots[index][0]]] }, rules }).slots.map(
    ([, key]) => key,
  );
}

test("a delete is typed, followed line by line, broken by six keys, and mended", async ({ lab, page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await lab.open("#/heap");
  await lab.tab("Code");
  expect(fetched.filter((url) => url.includes("pyodide"))).toEqual([]);
  await lab.button("Python").click();
  await expect(lab.sentence).toContainText("Your function delete is called");

  await lab.writeCode(DOWN_ONLY.replace("    a[i] = last\n", "$&    print('filled', i)\n"));
  await lab.button("Smallest failing input: 6 elements").click();
  await expect(part(page, "Variables")).toContainText(/a = \[(\d+, ){4}\d+\]/);
  await expect(lab.sentence).toContainText("That breaks the check");
  await expect(part(page, "Output")).toContainText("filled 3");
  const [pointer, element] = await Promise.all(
    [lab.picture.getByText("i", { exact: true }), lab.picture.locator("g.broken circle")].map((mark) =>
      lab.centre(mark),
    ),
  );
  expect(pointer[0]).toBeCloseTo(element[0], 0);
  expect((await page.evaluate(controlsInView)).length).toBeLessThanOrEqual(35);
  expect(await page.evaluate(layoutFaults)).toEqual([]);
  expect((await new AxeBuilder({ page }).exclude("iframe").analyze()).violations).toEqual([]);
  await lab.press("Home");
  await lab.press("ArrowRight");
  await expect(lab.sentence).toContainText("a loses its last item");
  await expect(part(page, "Output")).toBeHidden();

  await lab.writeCode(BY_SORTING);
  await expect(lab.code).toContainText("Right, but slow.");
});

test("mistakes are shown at their lines, an endless line is stopped, and the code is kept", async ({ lab, page }) => {
  await lab.open(linkTo(deleting("a.pop()", "a[i] = = 1")));
  await expect(lab.alert).toContainText("line 3: syntax error");
  await expect(page.locator(".cm-lintRange-error, .cm-lintPoint-error")).toHaveCount(1);

  await lab.writeCode(deleting("a.pop()", "a[99] = 1"));
  await expect(lab.alert).toContainText("line 3 raises IndexError");
  await expect(lab.slider).toHaveAttribute("max", "2");

  await lab.writeCode(deleting("sum(range(10**12))"));
  await lab.button("Stop").click();
  await expect(lab.button("Stop")).toBeHidden();
  await lab.writeCode(deleting("while True:", "    i += 1"));
  await expect(lab.alert).toContainText("after 200,000 lines it is still running");
  await page.reload();
  await expect(editorOf(page)).toContainText("i += 1");
});

test("code from one link does not disturb code from the next", async ({ lab, page }) => {
  await lab.open(linkTo(deleting(...Object.values(DISTURBING))));
  await expect(lab.sentence).toContainText(/Your function|The run crashes/);
  await page.evaluate((link) => (location.hash = link), linkTo(EASILY_DISTURBED));
  await lab.tab("Code");
  await expect(lab.code).toContainText("Right, but slow.");
});

test("the verdict names what was not tested, and knows a right heap of another kind", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.tab("Code");
  const ours = await codeAfter(page, () => lab.button("Python").click());
  await lab.writeCode(`${ours}\ndef meld(a, b):\n    a += b\n\nprint(input())\n`.replaceAll("    ", "\u00a0 \u00a0 "));
  await expect(lab.code).toContainText("Only partly tested.");
  await expect(lab.code).toContainText("Tested: delete. Not tested: meld.");
  expect(await page.evaluate(layoutFaults)).toEqual([]);

  await lab.writeCode(BY_SORTING.replace("sort()", "sort(reverse=True)"));
  await expect(lab.code).toContainText("No input was found that breaks this code as a max-heap");
  await expect(lab.code).not.toContainText("Broken");
  await lab.button("Test it that way").click();
  await expect(lab.code).toContainText("Right, but slow.");

  await lab.writeCode(`import course_lists\n${BY_SORTING}`);
  await expect(lab.alert).toContainText("line 1 imports the module “course_lists”, which is missing");
});

test("a dropped Failure Map case gives its two programs, and shorter code can follow them", async ({ lab, page }) => {
  await lab.open("#/heap");
  await drop(page, CASE_AS_PAGE);
  await expect(lab.input).toContainText("2 programs and 2 tests");
  await expect(lab.sentence).toContainText("Your function solve is called");
  await lab.press("End");
  await expect(lab.sentence).toContainText("That breaks the check");
  await lab.tab("Code");
  await expect(editorOf(page)).toContainText("range(1)");

  // The line that was marked lies past the end of this code.
  await lab.open(linkTo(deleting("a.pop()")));
  await expect(lab.sentence).toContainText("Your function delete is called");
  await expect(page.locator(".cm-line.now")).toHaveText("def delete(a, i):");
});

test("code in a link reaches no network, no storage and nothing in the page", async ({ page, site }) => {
  const [other, requests] = [await serve(), []];
  other.handOver((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "access-control-allow-origin": "*", "content-type": "text/javascript" }).end();
  });
  // These fail at once. The others fail later, and only the server can tell.
  const refused = {
    XMLHttpRequest: "request = js.XMLHttpRequest.new(); request.open('GET', URL, False); request.send()",
    importScripts: "js.importScripts(URL)",
    eval: "js.eval('1')",
    indexedDB: "js.indexedDB.open('faultline')",
    caches: "js.caches.keys",
    localStorage: "js.localStorage.length",
    sessionStorage: "js.sessionStorage.length",
    document: "js.document.title",
    parent: "js.parent.location",
  };
  const started = [
    "js.fetch(URL)",
    "js.WorkerGlobalScope.prototype.fetch.call(js.self, URL)",
    "js.WebSocket.new(URL.replace('http', 'ws'))",
    "js.EventSource.new(URL)",
    "js.FontFace.new('x', f'url({URL})').load()",
    "js.Worker.new(f'data:text/javascript,fetch(`{URL}`)')",
    "js.BroadcastChannel.new('page').postMessage('reached')",
  ];
  const attempt = (name, code) => [
    `try: ${code}; print('${name}', 'ran')`,
    `except Exception: print('${name}', 'refused')`,
  ];
  const lines = [
    ...started.flatMap((code) => attempt("-", code)),
    ...Object.entries(refused).flatMap(([name, code]) => attempt(name, code)),
  ];
  await page.addInitScript(() => (new BroadcastChannel("page").onmessage = () => (window.wasReached = true)));
  // The refusals are reported in the console, which the usual fixture forbids.
  const lab = new Lab(page, site);
  await lab.open(
    linkTo(`import js\nURL = '${other.url}'\n${deleting(...lines, "print('origin', js.origin, '<b>text</b>')")}`),
  );
  await expect(lab.sentence).toContainText("Your function delete is called");
  await lab.press("End");
  const output = part(page, "Output");
  await expect(output).toContainText(
    `${Object.keys(refused)
      .map((name) => `${name} refused\n`)
      .join("")}origin null <b>text</b>`,
  );
  await expect(lab.code).toContainText("Smallest failing input");

  await fetch(`${other.url}control`);
  other.close();
  expect(requests).toEqual([new URL("control", other.url).pathname]);
  expect(await page.evaluate(() => window.wasReached)).toBeUndefined();
});

test("without its isolation the code is not run, and without its files the page says so", async ({ page, site }) => {
  const lab = new Lab(page, site);
  await page.route("**/pyodide.asm.wasm", (route) => route.abort());
  await page.route("**/python/frame.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace('"allow-scripts"', '"allow-scripts allow-same-origin"'),
    });
  });
  await lab.open(linkTo(BY_SORTING));
  await expect(page.getByText("could not be fetched").first()).toBeVisible();
  await page.unroute("**/pyodide.asm.wasm");
  await lab.button("Run it again").click();
  await expect(page.getByText("this browser cannot keep the code away").first()).toBeVisible();
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("once it has been used, Python works with no network", async ({ page }) => {
    const site = await serve();
    const lab = new Lab(page, site);
    const isKept = () => page.evaluate(async () => Boolean(await caches.match("api/pyodide/pyodide.asm.wasm")));
    await lab.open("#/heap");
    await page.evaluate(() => navigator.serviceWorker.ready);
    expect(await isKept()).toBe(false);
    await lab.tab("Code");
    await lab.button("Python").click();
    await expect.poll(isKept).toBe(true);
    await editorOf(page).waitFor();
    site.close();
    await page.reload();
    await expect(lab.sentence).toContainText("Your function delete is called");
  });
});
