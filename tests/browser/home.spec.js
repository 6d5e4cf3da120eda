import { expect, test } from "./fixtures.js";

test("the example moves before any wasm, shows the bug, and can be paused", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.clock.install();
  await page.route("**/*.wasm", () => {});
  await page.goto(site.url, { waitUntil: "domcontentloaded" });
  const sentence = page.locator(".example p");
  await expect(sentence).toContainText("so it sifts up");
  await page.locator(".example template").first().waitFor({ state: "attached" });
  for (let seconds = 0; !(await sentence.textContent()).includes("no longer a heap"); seconds++) {
    expect(seconds).toBeLessThan(60);
    await page.clock.runFor(1_000);
  }
  await expect(page.locator(".example svg")).toContainText("5 above 4");
  await page.getByRole("button", { name: "Pause" }).click();
  await page.clock.runFor(20_000);
  await expect(sentence).toContainText("no longer a heap");
});

test("under reduced motion the example is still, and on a phone the lessons are on the first screen", async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.setViewportSize({ width: 375, height: 553 });
  await lab.open("");
  await expect(lab.button("Play")).toBeVisible();
  await lab.button("Start a lesson").click();
  await expect(page.locator("#topics a")).toHaveCount(3);
  for (const topic of await page.locator("#topics a").all()) await expect(topic).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(page.locator("#topics")).toBeHidden();
});

test("each lab has three doors, and Back returns from each", async ({ lab, page }) => {
  const title = (text) => page.locator(".prose .title", { hasText: text });
  await lab.open("");
  for (const [card, door, found] of [
    [0, "Start from zero", title("Objects and pointers")],
    [0, "Edit a survivor list", lab.button("+ Add survivor")],
    [0, "Explore a real GC log", lab.button("Whole log")],
    [1, "Start from zero", title("Who is next?")],
    [1, "Edit a heap from your textbook", lab.field("Keys")],
    [1, "Test your own Python", page.locator(".cm-content", { hasText: "def " })],
    [2, "Start from zero", title("A value and its owner")],
    [2, "Edit a constraint graph", lab.button("+ Add constraint")],
    [2, "Paste a program that does not compile", page.getByRole("heading", { name: "This does not compile" })],
  ]) {
    await page.locator(".card").nth(card).getByRole("link", { name: door }).click();
    await expect(found, door).toBeVisible({ timeout: 20_000 });
    await page.goBack();
    await expect(lab.button("Start a lesson"), door).toBeVisible();
  }
});
