import { existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Key, error } from "selenium-webdriver";

const PATIENCE = 30_000;
const GLIDE = 600;

const ROLES = {
  button: "button, [role=button]",
  field: "input, select, textarea",
  link: "a[href]",
  main: "main",
  region: "section, [role=region]",
  status: "output, [role=status]",
  tab: "[role=tab]",
};

/** Runs in the page. Asking the browser for each element's name is slow, so this narrows the choice first. */
function candidates(selector, name) {
  const namers = (element) => [element, ...(element.labels ?? [])];
  const words = (element) => `${element.getAttribute("aria-label")} ${element.textContent}`;
  return [...document.querySelectorAll(selector)].filter(
    (element) =>
      element.checkVisibility() &&
      (element.hasAttribute("aria-labelledby") || namers(element).some((namer) => words(namer).includes(name))),
  );
}

/** The page as its users know it, by roles and by the names that the browser itself works out. */
export class Page {
  constructor({ driver, downloads }, url, screenshots) {
    Object.assign(this, { driver, downloads, url, screenshots });
  }

  /** Retries until `attempt` gives something, also if the page replaced an element meanwhile. */
  until(attempt, complaint) {
    const retry = (failure) => (failure instanceof error.StaleElementReferenceError ? null : Promise.reject(failure));
    return this.driver.wait(() => attempt().catch(retry), PATIENCE, complaint, 50);
  }

  /** With `name` ending in "…", any name that starts so. */
  find(role, name = "…") {
    const start = name.replace(/…$/, "");
    return this.until(async () => {
      for (const element of await this.driver.executeScript(candidates, ROLES[role], start)) {
        const found = (await element.getAccessibleName())?.trim() ?? "";
        if (start === name ? found === name : found.startsWith(start)) return element;
      }
    }, `found no ${role} named "${name}"`);
  }

  async open(address) {
    await this.driver.get("about:blank");
    await this.driver.get(new URL(address, this.url).href);
    await this.until(
      () => this.driver.executeScript(() => document.querySelector("#app > header")),
      "the page does not start",
    );
  }

  /** A lab opens as the tab last left it. The storage is emptied from a file of the site that saves nothing itself. */
  async forgetWork() {
    await this.driver.get(new URL("watch.js", this.url).href);
    await this.driver.executeScript(() => [sessionStorage, localStorage].forEach((storage) => storage.clear()));
  }

  async click(role, name) {
    await (await this.find(role, name)).click();
  }

  /** WebDriver's own click refuses a group of an SVG, so this moves the pointer there. */
  async clickMark(name) {
    const centre = (mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    };
    // A mark that has just appeared may still be gliding to its place.
    await this.find("button", name);
    await this.driver.sleep(2 * GLIDE);
    await this.driver
      .actions()
      .move(await this.driver.executeScript(centre, await this.find("button", name)))
      .click()
      .perform();
  }

  async type(name, text) {
    const field = await this.find("field", name);
    await field.click();
    await this.driver.executeScript((field) => field.select(), field);
    await field.sendKeys(text);
  }

  /** Presses a key with no field in the way. */
  async press(key) {
    await this.driver.executeScript(() => document.activeElement.blur());
    await this.driver.actions().sendKeys(key).perform();
  }

  async value(name) {
    return (await this.find("field", name)).getProperty("value");
  }

  async text(role, name) {
    return (await this.find(role, name)).getProperty("textContent");
  }

  shows(pattern, role = "main", name) {
    return this.until(
      async () => pattern.test(await this.text(role, name)),
      `${name ?? role} does not show ${pattern}`,
    );
  }

  isAtStep(step) {
    return this.until(async () => (await this.value("Step")) === `${step}`, `not at step ${step}`);
  }

  async closeDialog() {
    await this.driver.actions().sendKeys(Key.ESCAPE).perform();
    await this.until(
      () => this.driver.executeScript(() => !document.querySelector("dialog[open]")),
      "Escape leaves the dialog open",
    );
  }

  /** The bytes of the file that a button gives. */
  async download(label) {
    await this.click("button", label);
    if (!this.downloads) return this.offered();
    const isWhole = (path) => /\.(png|svg)$/.test(path) && existsSync(path) && statSync(path).size > 0;
    const path = await this.until(
      async () =>
        readdirSync(this.downloads)
          .map((name) => join(this.downloads, name))
          .find(isWhole),
      `"${label}" saved no file`,
    );
    const bytes = readFileSync(path);
    rmSync(path);
    return bytes;
  }

  /** What the page handed to a browser that does not save it. */
  async offered() {
    const take = async () => {
      const blob = window.lastBlob;
      delete window.lastBlob;
      return blob && [...new Uint8Array(await blob.arrayBuffer())];
    };
    return Buffer.from(await this.until(() => this.driver.executeScript(take), "no file was offered"));
  }

  /** Sizes the viewport, as nearly as the browser allows. */
  async resize(width, height) {
    const frame = this.driver.manage().window();
    const [outer, inner] = [await frame.getRect(), await this.driver.executeScript(() => [innerWidth, innerHeight])];
    await frame.setRect({ width: width + outer.width - inner[0], height: height + outer.height - inner[1] });
  }

  async photograph(name) {
    await this.driver.sleep(GLIDE);
    writeFileSync(join(this.screenshots, `${name}.png`), await this.driver.takeScreenshot(), "base64");
  }

  /** What watch.js has noted since the last call. */
  faults() {
    return this.driver.executeScript(() => {
      const { faults } = sessionStorage;
      delete sessionStorage.faults;
      return faults ?? "";
    });
  }
}
