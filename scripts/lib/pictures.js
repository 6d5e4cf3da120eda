import { chromium } from "@playwright/test";
import { link } from "../../dist/api/faultline.js";
import { launchOptions, serve } from "../../tests/browser/server.js";
import { PROGRAM, linkTo, sheetOf } from "../../tests/homework.js";
import { recordTour } from "./tour.js";

async function moveSurvivors(page) {
  await page.getByLabel("Your name").fill("Student 1");
  for (const name of ["Start", "#1", "Move to: Survivor", "#3", "#4"]) await page.getByRole("button", { name }).click();
  await page.getByRole("button", { name: /^#4.*chosen/ }).waitFor();
}

const site = await serve();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
const PICTURES = {
  heap: ["heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&rules=bug&vs=correct&step=7&v=2", "no longer a heap"],
  lesson: [
    "tenuring?lesson=garbage&stop=3&v=2",
    null,
    (page) => page.getByRole("button", { name: "Cut list.next", exact: true }).press("Enter"),
  ],
  tenuring: [
    "tenuring",
    "is copied to",
    (page) =>
      page
        .getByRole("slider", { name: "Step" })
        .fill("15")
        .then(() => page.locator(":focus").blur()),
  ],
  regions: [
    link({ lab: "regions", input: { program: PROGRAM }, view: { borrows: 1 } }).slice(2),
    "E0502",
    (page) => page.getByRole("region", { name: "Fix 1" }).waitFor(),
  ],
  running: [
    link({ lab: "regions", input: { program: PROGRAM }, view: { run: 1 }, step: 1000 }).slice(2),
    "use after free",
    (page) => page.locator(".cm-lintRange-error").waitFor(),
  ],
  homework: [linkTo(sheetOf("objects", "swaps", "compile")).slice(2), "Press some survivors", moveSurvivors],
};
for (const [name, [address, sentence, act]] of Object.entries(PICTURES)) {
  await page.goto(`${site.url}#/${address}`);
  await act?.(page);
  await (sentence ? page.getByRole("status").getByText(sentence) : page.locator(".solution.holds")).waitFor();
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: `docs/pictures/${name}.png` });
}
await recordTour(browser, site.url, "docs/pictures/tour.gif");
await browser.close();
site.close();
