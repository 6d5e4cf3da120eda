// Tries the site at the address given: a lab, the worker, and a lesson.
import { fileURLToPath } from "node:url";
import { chromium, expect as impatient } from "@playwright/test";
import { Lab } from "../browser/fixtures.js";
import { launchOptions } from "../browser/server.js";

const expect = impatient.configure({ timeout: 30_000 });
const url = process.argv[2];
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page
    .context()
    .on("response", (response) => response.status() >= 400 && faults.push(`${response.status()} ${response.url()}`));
  const lab = new Lab(page, { url });

  await lab.open("#/heap");
  await lab.field("Keys").fill("1 5 2 7 8 3 9");
  await lab.hasResult(/direction\s*down/);
  await page
    .getByLabel("Open file")
    .setInputFiles(fileURLToPath(new URL("../data/gc-logs/jdk17-g1-age.log", import.meta.url)));
  await expect(page.getByRole("main")).toContainText("agrees with the JVM in 26 of 26");

  await lab.open("#/regions?lesson=regions&v=2");
  await expect(page.getByRole("main")).toContainText("A dangling reference");
  await lab.button("Next step").click();
  await expect(page).toHaveURL(/stop=2/);

  expect(faults).toEqual([]);
  console.log(`A lab, a GC log and a lesson work at ${url}`);
} finally {
  await browser.close();
}
