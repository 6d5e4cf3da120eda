import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { link } from "../../dist/api/faultline.js";
import { GRAPH, Lab, expect, plainExample, test } from "./fixtures.js";
import { largeInput } from "./inputs.js";

const open = (lab, input) =>
  lab.page
    .getByLabel("Open file")
    .setInputFiles({ name: "input.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(input)) });

for (const id of ["tenuring", "heap", "regions"]) {
  test(`${id} at its limit steps, and stays under 4,000 elements`, async ({ lab, page }) => {
    await lab.open(plainExample(id));
    await open(lab, largeInput(id));
    await expect(lab.sentence).toContainText("Done");
    await lab.press("Home");
    for (let presses = 0; presses < 5; presses++) await page.keyboard.press("ArrowRight");
    await expect(lab.slider).toHaveValue("5");
    expect(await page.locator("*").count()).toBeLessThan(4_000);
  });
}

test("in a large heap an element is found by name, a far row is edited, and the link reopens it", async ({
  lab,
  page,
}) => {
  await lab.open("#/heap");
  await open(lab, largeInput("heap", 20_000));
  await lab.field("Find by name").fill("12345");
  await expect(lab.picture.locator('[data-tip^="12345, at index"]').first()).toBeVisible();
  await lab.table();
  await page.locator(".scroller.long").evaluate((list) => (list.scrollTop = list.scrollHeight));
  await lab.field("key of element 19999").fill("1");
  await expect(lab.alert).toContainText("index 19999, key");
  await lab.field("key of element 19999").fill("77777");
  await expect(lab.alert).toHaveCount(0);
  await lab.field("Find by name").fill("19999");
  await lab.button("Share").click();
  await expect(lab.field("Link")).toHaveValue(/z=/);
  const address = await lab.field("Link").inputValue();
  await page.goto("about:blank");
  await page.goto(address);
  await expect(lab.picture.locator('[data-tip^="77777, at index"]').first()).toBeVisible();
});

test("any step of a trace of millions can be reached, and idle steps skipped", async ({ lab, page }) => {
  await lab.open(GRAPH);
  await page.getByLabel("Open file").setInputFiles(fileURLToPath(new URL("../data/mir/deep.mir", import.meta.url)));
  await expect(lab.sentence).toContainText("A conflict is reported for '?2");
  await lab.slider.fill("4000000");
  // After step 1, each pass is its 3,602 printed and 3,604 implied links, and one decision.
  await expect(lab.sentence).toContainText(`Pass ${Math.ceil((4_000_000 - 1) / 7_207)}:`);
  await lab.choose("Options", "Skip steps that change nothing");
  await lab.slider.fill("8665000");
  await expect(page.locator(".count")).toContainText("8,665,000");
  await expect(lab.sentence).toContainText("Nothing changes");
  await lab.button("Next step").click();
  await expect(lab.sentence).toContainText("This is the fixed point");
  expect(await page.locator("*").count()).toBeLessThan(4_000);
});

test("zooming out shows more of a large heap, and a magnified one is panned by dragging", async ({ lab, page }) => {
  await lab.open("#/heap");
  await open(lab, largeInput("heap", 1_000));
  await expect(lab.sentence).toContainText("Done");
  const marks = (await lab.drawing()).length;
  for (const name of ["Zoom out", "Zoom out"]) await lab.button(name).click();
  await expect.poll(async () => (await lab.drawing()).length).toBeGreaterThan(marks);
  for (let presses = 0; presses < 4; presses++) await lab.button("Zoom in").click();
  await expect(lab.picture).toContainText("200%");
  const canvas = page.locator(".canvas");
  await canvas.evaluate((canvas) => canvas.scrollTo(200, 0));
  await lab.drag(canvas, 60, -40);
  expect(await canvas.evaluate((canvas) => [canvas.scrollLeft, canvas.scrollTop])).toEqual([140, 40]);
});

test("a long run shows its progress, can be cancelled, and starts again at the next edit", async ({ lab, page }) => {
  // The worker's frames are held back, so that the test does not race a fast machine.
  await page.route("**/api/worker.js", async (route) => {
    const hold =
      "const post = postMessage; self.postMessage = (reply) => (self.held && typeof reply !== 'number') || post(reply);";
    const note = "addEventListener('message', ({ data }) => (self.held = data[0] === 'frame'));";
    await route.fulfill({ contentType: "text/javascript", body: hold + note + (await (await route.fetch()).text()) });
  });
  await lab.open(GRAPH);
  const chain = largeInput("regions", 600);
  await open(lab, { ...chain, edges: chain.edges.reverse() });
  await expect(page.locator(".busy")).toContainText(/Running…[\d,]+ steps/);
  await lab.button("Cancel").click();
  await expect(lab.alert).toContainText("the run was cancelled");
  await page.unroute("**/api/worker.js");
  await page.setViewportSize({ width: 1400, height: 800 });
  await expect(lab.button("Run it again")).toBeVisible();
  await lab.field("must end before of lifetime 1").fill("1");
  await lab.hasResult(/conflicts\s*r0/);
});

test("a long link is unpacked and judged by the worker, and a bad one leaves the work alone", async ({ lab, page }) => {
  const packed = (query) => `#/heap?z=${deflateSync(query).toString("base64url")}&v=2`;
  const slots = largeInput("heap", 20_000).slots.map((slot) => slot.join(":"));
  await lab.open("#/heap?slots=mine:1&erase=0&v=2");
  await lab.table();
  const refused = { "out of range": `slots=${slots}&erase=20000`, "limit of 64 MB": Buffer.alloc(70 * 2 ** 20, "a") };
  for (const [cause, query] of Object.entries(refused)) {
    await page.evaluate((fragment) => (location.hash = fragment), packed(query));
    await expect(lab.alert).toContainText(cause);
    await expect(lab.field("id of element 0")).toHaveValue("mine");
  }
  await page.evaluate((fragment) => (location.hash = fragment), packed(`slots=${slots}&erase=77`));
  await lab.hasResult("deleted77");
  await lab.choose("More inputs", "Text");
  await expect(lab.input).toContainText("too large to edit here as text");
});

test("a scene too long for the address comes through a reload", async ({ lab, page }) => {
  await lab.open("#/heap");
  await open(lab, largeInput("heap"));
  await expect(lab.sentence).toContainText("Done");
  await expect(page).toHaveURL(/#\/heap$/);
  await page.reload();
  await lab.hasResult("size199999");
});

test("a large scene outlives a worker that could not start, and its last edit a reload", async ({ page, site }) => {
  const [lab, input] = [new Lab(page, site), largeInput("heap", 4_000)];
  await page.route("**/service_bg.wasm", (route) => route.fulfill({ status: 503 }));
  await lab.open(link({ lab: "heap", input }));
  await expect(lab.alert).toBeVisible();
  await page.unroute("**/service_bg.wasm");
  await lab.button("Bug").click();
  await lab.hasResult("size3999");
  await lab.table();
  await lab.field("id of element 0").fill("mine");
  await page.reload();
  await expect(lab.field("id of element 0")).toHaveValue("mine");
});
