import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../../tests/browser/server.js";

const site = await serve();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
const PICTURES = {
  heap: ["heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&rules=bug&vs=correct&step=7&v=1", "no longer a heap"],
  lesson: ["regions?lesson=regions&stop=5&v=1", "A conflict is reported"],
};
for (const [name, [address, sentence]] of Object.entries(PICTURES)) {
  await page.goto(`${site.url}#/${address}`);
  await page.getByRole("status").getByText(sentence).waitFor();
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: `docs/pictures/${name}.png` });
}
await browser.close();
site.close();
