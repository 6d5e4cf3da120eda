// The page says only what is so.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { GRAPH, Lab, expect, test } from "./fixtures.js";
import { serve } from "./server.js";

test("rules that do not run get no score and no verdict", async ({ lab }) => {
  await lab.open(GRAPH);
  await lab.choose("More", "My code");
  await lab.hasResult("You have not changed a condition yet");
  await lab.condition("again", "grew and");
  await lab.tab("Tests");
  for (const panel of [lab.checks, lab.result]) await expect(panel).toContainText("Nothing has run");
  await expect(lab.button(/^Passes/)).toHaveCount(0);
});

test("a fixed number of passes or swaps is never called fixed", async ({ lab }) => {
  await lab.open(GRAPH);
  await lab.condition("again", "grew and pass < 300");
  await expect(lab.button("Smallest failing input: 302 lifetimes")).toBeVisible();
  await lab.open("#/heap");
  await lab.condition("rise", "swaps < 40 and key < parent_key");
  await lab.hasResult(/Not fixed.*works only up to a fixed size/);
});

test("the search shows its count, can be cancelled, and starts again when asked", async ({ lab, page }) => {
  // The worker's replies are held back, so that the test does not race a fast machine.
  await page.route("**/api/worker.js", async (route) => {
    const hold = "const post = postMessage; self.postMessage = (reply) => typeof reply === 'number' && post(reply);";
    await route.fulfill({ contentType: "text/javascript", body: hold + (await (await route.fetch()).text()) });
  });
  await lab.open("#/heap?slots=a:1&erase=0&rules=sink-on-ties&v=2");
  await lab.tab("Tests");
  await lab.hasResult(/Searching…[\d,]+ inputs tried/);
  await lab.button("Cancel").click();
  await lab.hasResult("it was cancelled");
  await page.unroute("**/api/worker.js");
  await lab.button("Search again").click();
  await lab.hasResult("Differs, but is valid");
});

test("a dimmed picture takes no edits", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.table();
  await lab.choose("Options", "Edit picture");
  await lab.field("key of element 1").fill("x");
  await expect(page).toHaveURL(/b:x/);
  const before = await lab.share();
  for (const mark of await lab.picture.locator("[data-gesture=press]").all()) {
    await mark.dispatchEvent("click");
    await mark.press("Enter");
  }
  expect(await lab.picture.locator("[data-gesture=press]").count()).toBeGreaterThan(0);
  expect(await lab.share()).toBe(before);
});

test("marking counts as it goes, and says that it shows only some rows", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.choose("Teach", "Mark hand-ins");
  const links = Array.from(
    { length: 301 },
    (_, student) => `#/heap?slots=a:1&erase=0&task=break&seed=1&name=${student}&done=1&v=2`,
  );
  await lab.field("Hand-in links").fill(links.join("\n"));
  await page.evaluate(() => {
    new MutationObserver(
      () => (window.count = document.querySelector("dialog .so-far")?.textContent || window.count),
    ).observe(document.body, { childList: true, subtree: true });
  });
  await lab.button("Mark").click();
  await expect(page.getByRole("dialog")).toContainText("Marked 301 of 301 hand-ins. Only 300 are shown");
  expect(await page.evaluate(() => window.count)).toBe("301 of 301 hand-ins marked");
});

test("a range past the end gives no embed", async ({ lab, page }) => {
  await lab.open("#/heap");
  await lab.button("Share").click();
  await lab.field("From step").fill("99");
  await expect(page.getByRole("dialog")).toContainText("There is no step 99");
  await expect(lab.field("Embed snippet")).toHaveCount(0);
});

test("a tab that is opened from an embed can save, or under an old snippet says why it may not", async ({
  lab,
  page,
  context,
}) => {
  await lab.open("#/heap");
  await lab.button("Share").click();
  const snippet = await lab.field("Embed snippet").inputValue();
  const old = snippet.replace(/sandbox="[^"]*"/, 'sandbox="allow-scripts allow-same-origin allow-popups"');
  writeFileSync(test.info().outputPath("index.html"), `<link rel="icon" href="data:,">${snippet}${old}`);
  const course = await serve(pathToFileURL(`${test.info().outputPath()}/`));
  await page.goto(course.url);
  for (const index of [0, 1]) {
    const [popup] = await Promise.all([
      context.waitForEvent("page"),
      page.frameLocator("iframe").nth(index).getByRole("link", { name: "Open in Faultline" }).click(),
    ]);
    const tab = new Lab(popup);
    await tab.button("Share").click();
    await expect(tab.field("Link")).toBeVisible();
    await expect(popup.getByText("may not let it save files")).toHaveCount(index);
    if (index === 0) expect(await tab.download("Save as a file")).toMatch(/faultline-heap\.json$/);
    await popup.close();
  }
  course.close();
});

test("on a busy machine, the slider and the title change together with the rest of the page", async ({ lab, page }) => {
  // Yew puts effects off once a drawing has taken 16 ms. By this clock, each one has.
  await page.addInitScript(() => {
    let now = Date.now();
    Date.now = () => (now += 17);
  });
  await lab.open("#/heap");
  await page.evaluate(() => {
    const text = (selector) => document.querySelector(selector).textContent;
    window.seen = [];
    new MutationObserver(() => {
      const beside = [text(".scrubber .count").split(" ")[0], `${text("nav [aria-current]")} · Faultline`];
      window.seen.push({ shown: [document.querySelector("input[aria-label=Step]").value, document.title], beside });
    }).observe(document.querySelector("#app"), { subtree: true, childList: true, characterData: true });
  });
  await lab.press("End");
  await expect(lab.slider).not.toHaveValue("0");
  await page.getByRole("link", { name: "Generational GC" }).click();
  await expect(page).toHaveTitle("Generational GC · Faultline");
  const seen = await page.evaluate(() => window.seen);
  expect(seen.length).toBeGreaterThan(1);
  expect(seen.map(({ shown }) => shown)).toEqual(seen.map(({ beside }) => beside));
});
