// Usage: node visit.js ENGINE SITE. scripts/browsers installs what this needs.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Key, until } from "selenium-webdriver";
import { serve } from "../browser/server.js";
import { linkTo, sheetOf } from "../homework.js";
import { DOWN_ONLY, deleting } from "../python.js";
import { ENGINES } from "./engines.js";
import { Page } from "./page.js";

const EDITS = [
  { lab: "tenuring", plainForm: "Tuning", field: "size of object 1", text: "4000000", result: /threshold\s*1, / },
  { lab: "heap", field: "Keys", text: "1 5 2 7 8 3 9", result: /direction\s*down/ },
  {
    lab: "regions",
    plainForm: "Constraint graph",
    field: "must end before of lifetime 1",
    text: "7",
    result: /conflicts\s*none/,
  },
];
const LAPTOP = [1366, 768];
const PHONE = [360, 844];

/** A copy of the site that loads watch.js first. Being a file of the site, it passes the page's security policy. */
function watched(site, copy) {
  cpSync(site, copy, { recursive: true });
  cpSync(new URL("watch.js", import.meta.url), join(copy, "watch.js"));
  const index = join(copy, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace(/<(link|script)\b/, '<script src="watch.js"></script>$&'));
  return pathToFileURL(`${copy}/`);
}

const [engine, built] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "faultline-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
const screenshots = join("screenshots", engine);
rmSync(screenshots, { recursive: true, force: true });
mkdirSync(screenshots, { recursive: true });

const root = watched(built, join(scratch, "site"));
const browser = await ENGINES[engine](mkdtempSync(join(scratch, "downloads-")));
const { driver } = browser;
console.log(`${engine} ${(await driver.getCapabilities()).getBrowserVersion()}`);
const site = await serve(root);
const page = new Page(browser, site.url, screenshots);
after(() => browser.quit().finally(site.close));

function visit(title, steps, size = LAPTOP) {
  test(title, async (context) => {
    await page.forgetWork();
    await page.resize(...size);
    try {
      await steps(context);
    } catch (failure) {
      await page.photograph(`failed-${title.replace(/\W+/g, "-")}`);
      context.diagnostic(await page.faults());
      throw failure;
    }
    assert.equal(await page.faults(), "");
  });
}

const scene = async () => [await page.text("status"), await page.text("region", "Picture")];

visit("a console error would be noticed", async () => {
  await page.open("");
  await page.photograph("home");
  assert.equal(await page.faults(), "");
  await driver.executeScript("window.console.error('on purpose')");
  assert.equal(await page.faults(), "on purpose\n");
});

for (const { lab, plainForm, field, text, result } of EDITS) {
  visit(`${lab}: open, edit, step and share`, async () => {
    await page.open(`#/${lab}`);
    if (plainForm) await page.click("button", plainForm);
    await page.type(field, text);
    await page.press(Key.END);
    await page.shows(/Done/, "status");
    await page.click("tab", "Tests");
    await page.shows(result, "region", "Result");
    await page.press(Key.HOME);
    await page.press(Key.ARROW_RIGHT);
    for (const button of ["Next step", "Next step", "Next step", "Previous step"]) await page.click("button", button);
    await page.isAtStep(3);
    await page.photograph(lab);

    const shared = await scene();
    await page.click("button", "Share");
    const address = await page.value("Link");
    await page.click("button", "Copy Link");
    await page.photograph(`${lab}-share`);
    await page.closeDialog();
    await page.until(
      async () => (await driver.getCurrentUrl()) === address,
      "the address bar differs from the shared link",
    );
    await page.open(address);
    await page.isAtStep(3);
    assert.equal(await page.value(field), text);
    assert.deepEqual(await scene(), shared);
  });

  visit(`${lab}: export the picture`, async () => {
    await page.open(`#/${lab}`);
    await page.press(Key.END);
    await page.click("button", "Share");
    const svg = (await page.download("Picture as SVG")).toString();
    const labels = await driver.executeScript(
      (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("svg text").length,
      svg,
    );
    assert.ok(labels > 3);
    const png = await page.download("Picture as PNG");
    writeFileSync(join(screenshots, `${lab}-export.png`), png);
    assert.equal(png.toString("latin1", 1, 4), "PNG");
    const colours = await driver.executeScript(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return new Set(new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer)).size;
      },
      [...png],
    );
    assert.ok(colours > 10, "the PNG is blank");
  });
}

visit("the worker finds the smallest failing input", async () => {
  await page.open("#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&rules=bug&vs=correct&step=7&v=2");
  await page.click("tab", "Tests");
  await page.find("button", "Smallest failing input: 6 elements");
  await page.photograph("compare");
  await page.click("button", "Smallest failing input: 6 elements");
  await page.press(Key.END);
  await page.shows(/size\s*5/, "region", "Result");
});

visit("Python is run, searched, and kept from the network", async () => {
  const [other, requests] = [await serve(), []];
  other.handOver((request, response) => response.end(String(requests.push(request.url))));
  const open = (python) => page.open(`#/heap?slots=a:71,b:72&erase=0&python=${encodeURIComponent(python)}&v=2`);
  try {
    await open(DOWN_ONLY);
    await page.click("button", "Smallest failing input: 6 elements");
    await page.shows(/i = 3/, "region", "Variables");
    await page.press(Key.END);
    await page.shows(/That breaks the check/, "status");
    await page.photograph("python");
    // Firefox 115 refuses a request without an exception, so only the server can tell.
    const attempts = [
      "request = js.XMLHttpRequest.new(); request.open('GET', URL, False); request.send()",
      "js.importScripts(URL)",
      "js.Worker.new(f'data:text/javascript,fetch(`{URL}`)')",
      "js.WorkerGlobalScope.prototype.fetch.call(js.self, URL)",
    ];
    // The function is called many times to find out what it does, so it makes its attempts only on the scene's own heap.
    const tries = attempts.flatMap((code) => [`try: ${code}`, "except Exception: pass"]);
    await open(
      `import js\nURL = '${other.url}'\n${deleting("if 71 not in a: return", ...tries, "print('tried', 'all')")}`,
    );
    await page.shows(/Smallest failing input: 1 element/);
    await page.press(Key.END);
    await page.shows(/tried all/, "region", "Output");
    await fetch(`${other.url}control`);
    assert.deepEqual(requests, [new URL("control", other.url).pathname]);
  } finally {
    other.close();
  }
});

visit("a picture has the colours of each theme", async () => {
  await page.open("#/heap");
  for (const [theme, ink] of [
    ["dark", "rgb(232, 236, 243)"],
    ["light", "rgb(28, 35, 48)"],
  ]) {
    await driver.executeScript((theme) => (document.documentElement.dataset.theme = theme), theme);
    assert.equal(
      await driver.executeScript(
        () => getComputedStyle(document.querySelector(".drawing text:not(.muted, .tint)")).fill,
      ),
      ink,
    );
  }
});

for (const [shown, address] of [
  ["a lesson", "#/regions?lesson=regions&v=2"],
  ["an embedded lesson", "#/regions?lesson=regions&embed=1&v=2"],
]) {
  visit(`${shown} has its text and its player in the window`, async () => {
    await driver.get(page.url + address);
    for (const name of ["page 1 of 10", "Next step"]) {
      assert.ok(
        await driver.executeScript(
          (button) => button.getBoundingClientRect().bottom <= innerHeight,
          await page.find("button", name),
        ),
        name,
      );
    }
  });
}

for (const [name, file, finding] of [
  ["log", "gc-logs/jdk17-g1-age.log", /agrees with the JVM in 26 of 26/],
  ["dump", "mir/dangling.mir", /line 6 borrows x, which does not live long enough/],
]) {
  visit(`the worker reads a ${name}`, async () => {
    await page.open("#/heap");
    // The field is hidden behind a menu, so it has no name to be found by.
    const chooser = await driver.wait(until.elementLocated({ css: ".panel-foot [type=file]" }));
    await chooser.sendKeys(fileURLToPath(new URL(`../data/${file}`, import.meta.url)));
    await page.shows(finding);
    await page.photograph(name);
  });
}

visit("a lesson goes from page to page", async () => {
  await page.open("#/heap?lesson=heap&v=2");
  await page.click("button", "4");
  await page.shows(/Right/);
  await page.click("button", "Next step");
  await page.shows(/The next timer fires/);
  await page.photograph("lesson");
});

visit("a pointer is cut in a lesson", async () => {
  await page.open("#/tenuring?lesson=garbage&stop=2&v=2");
  await page.clickMark("Cut list.next.next");
  await page.shows(/setting it to null/);
  await page.photograph("lesson-task");
});

visit("homework is done by hand, kept through a reload, and handed in", async () => {
  await page.open(linkTo(sheetOf("swaps", "objects")));
  await page.type("Your name", "Student 1");
  await page.click("button", "Start");
  for (const name of ["3, at index 3", "4, at index 1"]) await page.clickMark(name);
  await page.find("button", "3, at index 1");
  await page.click("button", "Done");
  await page.shows(/Right/, "status");
  await page.click("button", "Next question");
  await page.clickMark("#1…");
  await page.photograph("homework");
  await driver.navigate().refresh();
  for (const name of ["Review and hand in", "Hand in unfinished"]) await page.click("button", name);
  await page.shows(/Student 1: 2 of 4 points/);
  // Only the store can bring it back in a page that knows nothing else.
  await driver.executeScript(() =>
    Object.keys(sessionStorage)
      .filter((key) => key.startsWith("faultline"))
      .forEach((key) => sessionStorage.removeItem(key)),
  );
  await page.open(linkTo(sheetOf("swaps", "objects")));
  await page.type("Your name", "student 1");
  await page.click("button", "Start");
  await page.shows(/Student 1: 2 of 4 points/);
});

visit("other code is chosen from a menu, in light and in dark", async () => {
  await page.open("#/tenuring");
  await page.click("button", "More");
  await page.click("button", "One age alone");
  await page.until(async () => (await driver.getCurrentUrl()).includes("rules="), "the rule is not in the address");
  await page.photograph("list");
  await driver.executeScript(() => (document.documentElement.dataset.theme = "dark"));
  await page.photograph("list-dark");
});

visit("the window is narrowed and widened again", async () => {
  await page.open("#/tenuring");
  await page.photograph("before-narrowing");
  await page.resize(...PHONE);
  await page.photograph("after-narrowing");
  await page.resize(...LAPTOP);
  await page.press(Key.END);
  await page.shows(/The program ends/, "status");
});

for (const { lab } of EDITS) {
  visit(
    `${lab}: a narrow window steps, and does not scroll sideways`,
    async (context) => {
      await page.open(`#/${lab}`);
      if (lab === "regions") await page.click("button", "Constraint graph");
      for (let presses = 0; presses < 3; presses++) await page.click("button", "Next step");
      await page.isAtStep(3);
      await page.photograph(`${lab}-narrow`);
      await page.click("tab", "Input");
      await page.photograph(`${lab}-narrow-input`);
      const [content, room] = await driver.executeScript(() => [
        document.documentElement.scrollWidth,
        document.documentElement.clientWidth,
      ]);
      context.diagnostic(`${room} pixels wide`);
      assert.equal(content, room);
    },
    PHONE,
  );
}
