import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../../tests/browser/server.js";

const site = await serve();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
await page.goto(`${site.url}#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&rules=bug&vs=correct&step=5&v=1`);
await page.getByText("Smallest failing input:").waitFor();
await page.screenshot({ path: "docs/pictures/heap.png" });
await browser.close();
site.close();
