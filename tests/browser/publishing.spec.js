import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { link } from "../../dist/api/faultline.js";
import { BY_SORTING } from "../python.js";
import { GRAPH, Lab, expect, test } from "./fixtures.js";
import { ONE_COLLECTION } from "./inputs.js";
import { serve } from "./server.js";

for (const [width, height] of [
  [1024, 768],
  [1920, 1080],
]) {
  test(`presenting at ${width}x${height} is large, whole, and run from a clicker`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.open(ONE_COLLECTION);
    await lab.choose("Teach", "Present");
    await page.keyboard.press("PageDown");
    await expect(lab.sentence).toContainText("desired size is 50");
    for (const part of [
      lab.picture,
      lab.sentence,
      page.locator(".code-lines code"),
      page.getByRole("img", { name: "QR code" }),
    ]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    expect(await lab.sentence.evaluate((sentence) => parseFloat(getComputedStyle(sentence).fontSize))).toBeGreaterThan(
      height / 38,
    );
    await page.keyboard.press("Escape");
    await expect(lab.input).toBeVisible();
  });
}

test("two embeds run in sandboxed frames of another origin, with storage and clipboard blocked", async ({
  lab,
  page,
  context,
}) => {
  await lab.open("#/heap");
  await lab.button("Share").click();
  const whole = await lab.field("Embed snippet").inputValue();
  await lab.field("From step").fill("2");
  await lab.field("To step").fill("4");
  await expect(lab.field("Embed snippet")).toHaveValue(/to=4/);
  const folder = test.info().outputPath();
  writeFileSync(
    `${folder}/index.html`,
    `<link rel="icon" href="data:,">${await lab.field("Embed snippet").inputValue()}${whole}`,
  );
  const course = await serve(pathToFileURL(`${folder}/`));
  await context.addInitScript(() => {
    const refuse = {
      get: () => {
        throw new DOMException("blocked", "SecurityError");
      },
    };
    Object.defineProperties(window, { localStorage: refuse, sessionStorage: refuse });
    Object.defineProperty(navigator, "clipboard", refuse);
  });
  await page.goto(course.url);

  const [part, all] = [0, 1].map((index) => new Lab(page.frameLocator("iframe").nth(index)));
  await expect(part.slider).toHaveValue("2");
  await expect(part.input).toHaveCount(0);
  for (let presses = 0; presses < 3; presses++) await part.button("Next step").click();
  await expect(part.slider).toHaveValue("4");
  await expect(all.slider).toHaveValue("0");
  const [popup] = await Promise.all([
    context.waitForEvent("page"),
    part.page.getByRole("link", { name: "Open in Faultline" }).click(),
  ]);
  await expect(new Lab(popup).input).toBeVisible();
  await expect(new Lab(popup).slider).toHaveValue("4");
  course.close();
});

test("the picture is exported as an SVG that opens by itself, a PNG, a handout and slides", async ({ lab, page }) => {
  await lab.open("#/heap?slots=%3Cb%3E%26:1,b:5,c:1&erase=1&step=1&show=ids&v=2");
  const [svg, png, handout] = [
    await lab.download("Picture as SVG"),
    await lab.download("Picture as PNG"),
    await lab.download("Handout"),
  ];
  await lab.button("Share").click();
  await lab.field("From step").fill("1");
  await lab.field("To step").fill("3");
  const slides = await lab.download("Slides");

  await page.goto(pathToFileURL(svg).href);
  await expect(page.locator("parsererror")).toHaveCount(0);
  // In the tree, in the array and among the indexes.
  await expect(page.locator("text", { hasText: "<b>&" })).toHaveCount(3);
  await expect(page.locator("svg > g").last()).toHaveText("hole");
  expect(readFileSync(png).readUInt32BE(16)).toBe(1400);
  await page.goto(pathToFileURL(handout).href);
  await expect(page.locator("figure")).toHaveCount(6);
  await expect(page.locator("figcaption").nth(1)).toContainText("We delete 5, which leaves a hole at index 1");
  await page.goto(pathToFileURL(slides).href);
  expect((await page.pdf({ preferCSSPageSize: true })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(3);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  async function visitCopy(page) {
    const folder = test.info().outputPath("site");
    cpSync(new URL("../../dist/", import.meta.url), folder, { recursive: true });
    const site = await serve(pathToFileURL(`${folder}/`));
    const lab = new Lab(page, site);
    await lab.open("#/heap");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    return { folder, site, lab };
  }

  function publishRelease(folder) {
    for (const [file, old, changed] of [
      ["index.html", "<html", "<html data-new"],
      ["api/worker.js", /^/, "// new\nself.isNew = true;\n"],
      ["offline.js", 'RELEASE = "', 'RELEASE = "new'],
    ]) {
      writeFileSync(`${folder}/${file}`, readFileSync(`${folder}/${file}`, "utf8").replace(old, changed));
    }
  }

  async function hardReload(page) {
    const session = await page.context().newCDPSession(page);
    await Promise.all([page.waitForEvent("load"), session.send("Page.reload", { ignoreCache: true })]);
  }

  const leftBehind = (page) =>
    page.evaluate(async () => [
      ...(await navigator.serviceWorker.getRegistrations()).map(({ scope }) => scope),
      ...(await caches.keys()),
    ]);
  const answering = (status, text) => (_, response) =>
    response.writeHead(status, { "content-type": "text/html" }).end(text);

  test("after one visit, everything works with no network", async ({ page }) => {
    const { site, lab } = await visitCopy(page);
    site.close();
    await page.reload();
    await lab.button("Bug").click();
    await lab.tab("Tests");
    await expect(lab.button("Smallest failing input: 6 elements")).toBeVisible();
    await lab.open("#/regions?lesson=regions&v=2");
    await expect(page.locator(".prose")).toContainText("A dangling reference");
  });

  test("a new release arrives whole, and the work is kept", async ({ page }) => {
    const { folder, site, lab } = await visitCopy(page);
    await lab.field("Keys").fill("1 5 2 7 8 3 44");
    await expect(page).toHaveURL(/g:44/);
    publishRelease(folder);
    const areNew = () =>
      page.evaluate(async () => [
        "new" in document.documentElement.dataset,
        (await (await fetch("api/worker.js")).text()).startsWith("// new"),
      ]);
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
    await expect(lab.button(/new version is ready/)).toBeVisible();
    // A second tab does not reload the first under its user.
    const second = new Lab(await page.context().newPage(), site);
    await second.open(GRAPH);
    await expect(second.button(/new version is ready/)).toBeVisible();
    expect(await areNew()).toEqual([false, false]);
    await Promise.all([page.waitForEvent("load"), lab.button(/new version is ready/).click()]);
    expect(await areNew()).toEqual([true, true]);
    await expect(lab.field("Keys")).toHaveValue("1 5 2 7 8 3 44");
    site.close();
  });

  test("Python stays available offline through a new release, and so does the Java program", async ({ page }) => {
    const { folder, site, lab } = await visitCopy(page);
    const scene = link({
      lab: "heap",
      input: {
        slots: [
          ["a", 1],
          ["b", 2],
        ],
        index: 0,
      },
      python: BY_SORTING,
    });
    await lab.open(scene);
    await page.waitForFunction(() => document.querySelector(".lab:not(.stale) .drawing"));
    await expect
      .poll(() => page.evaluate(async () => Boolean(await caches.match("api/pyodide/pyodide.asm.wasm"))))
      .toBe(true);
    await lab.open("#/tenuring");
    publishRelease(folder);
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
    await Promise.all([page.waitForEvent("load"), lab.button(/new version is ready/).click()]);
    site.close();

    await lab.button("Help").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Cache.java" }).click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toContain("public class Cache");
    await lab.open(scene);
    await lab.tab("Tests");
    await lab.hasResult("The two agree on this input");
  });

  for (const [release, spoil] of [
    ["a new release", () => {}],
    ["a new release that cannot be kept", (folder) => rmSync(`${folder}/api/faultline.js`)],
    ["a new release without offline.js", (folder) => rmSync(`${folder}/offline.js`)],
  ]) {
    test(`a hard reload onto ${release} gives the new page the new web worker`, async ({ page }) => {
      const { folder, site, lab } = await visitCopy(page);
      // A lecturer's own lesson is read by the worker.
      const markdown = "## One\n\nA dangling reference\n\n[Scene](#/regions?regions=a&v=2)";
      await lab.open(`#/regions?markdown=${encodeURIComponent(markdown)}&v=2`);
      await expect(page.locator(".prose")).toContainText("A dangling reference");
      publishRelease(folder);
      spoil(folder);
      await hardReload(page);
      await expect(page.locator("html[data-new] .prose")).toContainText("A dangling reference");
      expect(
        await page
          .workers()
          .at(-1)
          .evaluate(() => self.isNew),
      ).toBe(true);
      site.close();
    });
  }

  test("a hard reload onto the same release keeps the copy", async ({ page }) => {
    const { site, lab } = await visitCopy(page);
    await hardReload(page);
    await expect(lab.input).toBeVisible();
    site.close();
    await page.reload();
    await lab.button("Bug").click();
    await lab.tab("Tests");
    await expect(lab.button("Smallest failing input: 6 elements")).toBeVisible();
  });

  for (const [change, make] of [
    ["another app answers every address", ({ site }) => site.handOver(answering(200, "Something else"))],
    ["the folder is removed", ({ site }) => site.handOver(answering(404, "Something else"))],
    ["the page alone is replaced", ({ folder }) => writeFileSync(`${folder}/index.html`, "Something else")],
    [
      "the folder is redirected",
      ({ site }) =>
        site.handOver((request, response) =>
          request.url === "/moved"
            ? answering(200, "Something else")(request, response)
            : response.writeHead(301, { location: "/moved" }).end(),
        ),
    ],
  ]) {
    test(`when ${change}, the next visit shows that, and the copy is gone`, async ({ page }) => {
      const copy = await visitCopy(page);
      make(copy);
      await page.reload();
      await expect(page.locator("body")).toHaveText("Something else");
      expect(await leftBehind(page)).toEqual([]);
      copy.site.close();
    });
  }

  test("without offline.js the site still works, and no copy is kept", async ({ page }) => {
    const { folder, site, lab } = await visitCopy(page);
    rmSync(`${folder}/offline.js`);
    await page.reload();
    await expect(lab.input).toBeVisible();
    expect(await page.evaluate(() => caches.keys())).toEqual([]);
    await expect.poll(() => leftBehind(page)).toEqual([]);
    site.close();
  });

  test("a site that was gone and is back is kept again", async ({ page, context }) => {
    const { site } = await visitCopy(page);
    const second = new Lab(await context.newPage(), site);
    site.handOver(answering(200, "Something else"));
    await second.page.goto(site.url);
    await expect(second.page.locator("body")).toHaveText("Something else");
    site.handOver();
    await second.page.reload();
    await expect.poll(() => leftBehind(second.page)).toContain(site.url);
    await second.page.reload();
    await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("./")))).toBe(true);
    site.close();
    await second.page.reload();
    await expect(second.button("Lessons")).toBeVisible();
  });

  for (const [trouble, handler] of [
    ["fails", answering(503, "Down")],
    ["is overloaded", answering(429, "Later")],
    ["never answers", () => {}],
  ]) {
    test(`the copy stands in for a host that ${trouble}`, async ({ page }) => {
      const { site, lab } = await visitCopy(page);
      site.handOver(handler);
      await page.reload();
      await lab.button("Bug").click();
      await lab.tab("Tests");
      await expect(lab.button("Smallest failing input: 6 elements")).toBeVisible();
      site.close();
    });
  }
});

test("without allow-same-origin, an embed still steps if its host sends CORS headers", async ({ page, site }) => {
  await page.route(`${site.url}**`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "access-control-allow-origin": "*" } });
  });
  await page.goto(`${site.url}api/package.json`);
  await page.setContent(
    `<iframe src="${site.url}#/heap?slots=a:1,b:2&erase=0&embed=1&v=2" sandbox="allow-scripts" width="900" height="660"></iframe>`,
  );
  const embed = new Lab(page.frameLocator("iframe"));
  await embed.button("Next step").click();
  await expect(embed.slider).toHaveValue("1");
  await expect(embed.picture).toHaveCSS("display", "flex");
});
