// Tries the package in a page, under the Vite of the project in the current folder.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, expect as impatient } from "@playwright/test";
import { launchOptions } from "../browser/server.js";

const expect = impatient.configure({ timeout: 30_000 });
const vite = await import(pathToFileURL(createRequire(resolve("package.json")).resolve("vite")).href);
const quiet = { logLevel: "error" };
const loopback = { host: "127.0.0.1" };

writeFileSync("index.html", '<!doctype html><body><script type="module" src="main.js"></script>');
writeFileSync(
  "main.js",
  `import { solve } from "faultline";
document.body.textContent = solve({ lab: "heap", input: { slots: [["a", 1], ["b", 2]], index: 0 } }).removed;`,
);

const PYTHON_USER = `import { solve } from "faultline/python";
document.body.textContent = (await solve({ lab: "heap", input: { slots: [["a", 1], ["b", 2]], index: 0 }, python: "def delete(a, i): del a[i]" })).keys;`;

const serveSource = async (settings) => (await vite.createServer({ ...quiet, ...settings, server: loopback })).listen();
const browser = await chromium.launch(launchOptions);

/** The page must show the result, or the error that stopped it, as `expected` has it. */
async function visit(server, expected) {
  try {
    const page = await browser.newPage();
    let failure;
    page.on("pageerror", (error) => (failure = error.message));
    await page.goto(server.resolvedUrls.local[0]);
    await expect.poll(async () => failure ?? (await page.textContent("body"))).toMatch(expected);
    await page.close();
  } finally {
    await server.close();
  }
}

try {
  await visit(await serveSource(), /^a$/);
  await visit(await serveSource({ cacheDir: "cache" }), parseInt(vite.version) === 7 ? /set optimizeDeps/ : /^a$/);
  await visit(await serveSource({ cacheDir: "cache", optimizeDeps: { exclude: ["faultline"] } }), /^a$/);
  await vite.build(quiet);
  await visit(await vite.preview({ ...quiet, preview: loopback }), /^a$/);

  writeFileSync("main.js", PYTHON_USER);
  await visit(await serveSource(), /^2$/);
  await vite.build(quiet);
  await visit(await vite.preview({ ...quiet, preview: loopback }), /^2$/);
  console.log(`The package works under Vite ${vite.version}`);
} finally {
  await browser.close();
}
