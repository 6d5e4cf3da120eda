import { readFileSync } from "node:fs";
import { Lab, expect, test } from "./fixtures.js";

const SCENE = "#/heap?slots=mine:1,b:5&erase=0&v=2";

for (const [what, files] of [
  ["the wasm", "**/*.wasm"],
  ["its bindings", "**/page-*/page.js"],
  ["the loader of its parts", "**/page-*/parts.js"],
]) {
  test(`if ${what} cannot be fetched, the page says so and gives the link back`, async ({ page, site }) => {
    await page.route(files, (route) => route.fulfill({ status: 503 }));
    await page.goto(site.url + SCENE);
    await expect(page.getByRole("dialog", { name: "Faultline could not start" })).toContainText("connection");
    await expect(page.getByLabel("Your work")).toHaveValue(site.url + SCENE);
    await page.unroute(files);
    await page.getByRole("button", { name: "Reload" }).click();
    await page.getByRole("button", { name: "More inputs" }).click();
    await page.getByRole("button", { name: "Table", exact: true }).click();
    await expect(page.getByLabel("id of element 0")).toHaveValue("mine");
  });
}

for (const files of ["**/service_bg.wasm", "**/api/module.js"]) {
  test(`if the worker cannot fetch ${files}, the page says what to do`, async ({ page, context, site }) => {
    await context.route(files, (route) => route.abort());
    await page.goto(`${site.url}#/heap?task=break&seed=1&v=2`);
    await expect(page.getByRole("alert")).toContainText(
      /a part of Faultline.* could not be loaded; check your connection/,
    );
  });
}

test("a click on the home page that begins before the app starts, and ends after, is not lost", async ({
  page,
  site,
}) => {
  let load;
  const mayLoad = new Promise((resolve) => (load = resolve));
  await page.route("**/*.wasm", (route) => mayLoad.then(() => route.continue()));
  await page.addInitScript(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) =>
      instantiateStreaming(...given).finally(() => setTimeout(() => (window.hasLoaded = true), 50));
  });
  await page.goto(site.url, { waitUntil: "domcontentloaded" });
  await page.getByRole("navigation").getByRole("link", { name: "Binary heaps" }).hover();
  await page.mouse.down();
  load();
  await page.waitForFunction(() => window.hasLoaded);
  await page.mouse.up();
  await expect(page.getByRole("button", { name: "Next step" })).toBeVisible();
});

test("a link that is followed just as the app has drawn its first page is not lost", async ({ page, site }) => {
  await page.addInitScript(() => {
    const { addEventListener: listen } = EventTarget.prototype;
    EventTarget.prototype.addEventListener = function (kind, ...rest) {
      if (kind === "popstate" && !location.hash) location.hash = "#/heap";
      listen.call(this, kind, ...rest);
    };
  });
  await page.goto(site.url, { waitUntil: "commit" });
  await expect(page.getByRole("button", { name: "Next step" })).toBeVisible();
});

test("Back from a presentation leads to the home page", async ({ lab, page }) => {
  await lab.open("");
  await page.getByRole("navigation").getByRole("link", { name: "Binary heaps" }).click();
  await lab.choose("Teach", "Present");
  await page.locator(".lab.present").waitFor();
  await page.goBack();
  await expect(page.getByRole("button", { name: "Start a lesson" })).toBeVisible();
  await expect(lab.button("Lessons")).toBeVisible();
});

test("a browser without WebAssembly is told what it lacks", async ({ page, site }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(site.url + SCENE);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
});

test("if the app fails, what was typed can be copied and saved", async ({ page, site }) => {
  const lab = new Lab(page, site);
  await lab.open(SCENE);
  await lab.table();
  await lab.choose("More inputs", "Text");
  await page.evaluate(() => {
    Element.prototype.setAttribute = () => {
      throw new Error("the document is out of order");
    };
  });
  await lab.field("Keys").fill("half a thought :");
  await expect(page.getByRole("dialog", { name: "Faultline has stopped" })).toBeVisible();
  await expect(page.getByLabel("Your work")).toHaveValue(/slots=mine:1[^]*half a thought :/);
  const [download] = await Promise.all([page.waitForEvent("download"), lab.button("Save it as a file").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("half a thought :");
});

test("a reload keeps the very last edit, and text that does not read as an input", async ({ lab, page }) => {
  await lab.open(SCENE);
  await lab.table();
  await lab.field("key of element 1").fill("6");
  await lab.field("key of element 1").fill("67");
  await page.reload();
  await expect(lab.field("key of element 1")).toHaveValue("67");
  await lab.choose("More inputs", "Text");
  await lab.field("Keys").fill('{"slots": [["x", 1], ');
  await page.reload();
  await expect(lab.field("Keys")).toHaveValue('{"slots": [["x", 1], ');
  await expect(lab.alert).toContainText("JSON, line 1");
});

test("the page may run no inline script, and reach no other origin", async ({ page, site }) => {
  await new Lab(page, site).open(SCENE);
  await expect(page.locator("script:not([src])")).toHaveCount(0);
  const refused = await page.evaluate(async () => {
    const refused = [];
    document.addEventListener("securitypolicyviolation", (event) => refused.push(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }));
    // The same server under another name is another origin.
    await fetch(location.href.replace("127.0.0.1", "localhost"), { mode: "no-cors" }).catch(() => {});
    await new Promise((resolve) =>
      (function wait() {
        refused.length >= 2 ? resolve() : setTimeout(wait, 10);
      })(),
    );
    return refused.sort();
  });
  expect(refused).toEqual(["connect-src", "script-src-elem"]);
  await expect(page).not.toHaveTitle("ran");
});

test("markup in a name stays text in the page, the files and the embed snippet", async ({ lab, page }) => {
  const name = `=1+1"><img src=x onerror=alert(1)>`;
  await lab.open(SCENE);
  await lab.table();
  await lab.field("id of element 0").fill(name);
  await lab.hasResult(name);
  await expect(page.locator("img")).toHaveCount(0);
  const [svg, csv, handout] = [
    await lab.download("Picture as SVG"),
    await lab.download("Input as CSV"),
    await lab.download("Handout"),
  ];
  await lab.button("Share").click();
  const texts = [
    readFileSync(svg, "utf8"),
    readFileSync(handout, "utf8"),
    await lab.field("Embed snippet").inputValue(),
  ];
  for (const text of texts) expect(text).not.toContain("<img");
  expect(readFileSync(csv, "utf8")).toContain("onerror");
  expect(readFileSync(csv, "utf8")).not.toMatch(/(^|,)"?=/m);
});

test("Back returns to work that was not valid, and the picture keeps its size", async ({ lab, page }) => {
  await lab.open("#/regions?regions=a&rules.again=oops&v=2");
  await lab.field("name of lifetime 1").fill("b");
  await expect(page).toHaveURL(/regions=b/);
  await page.getByRole("link", { name: "Binary heaps" }).click();
  await expect(lab.sentence).toContainText("min-heap");
  const drawn = await lab.drawing();
  await page.goBack();
  await expect(lab.field("name of lifetime 1")).toHaveValue("b");
  await page.goForward();
  await expect.poll(() => lab.drawing()).toEqual(drawn);
});
