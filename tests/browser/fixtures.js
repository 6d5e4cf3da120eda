import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

/** The first example of a constraint graph. Its lab opens on a program. */
export const GRAPH =
  "#/regions?regions=~x,~r,~s,~t&edges=~x:~r,~r:~s&equalities=~s:~t&demands=~x:1,~r:2,~t:3:4&forbidden=~x:3" +
  "&source=let+t%3B,%7B+let+x+%3D+5%3B,++let+r+%3D+%26~x+x%3B:1,++let+s+%3D+r%3B+t+%3D+s%3B:2,%7D+//+x+is+dropped:3,print%28%2At%29%3B:4&v=2";

/** The first example of a workload. Its lab opens on a program too. */
export const WORKLOAD =
  "#/tenuring?objects=db:1800000:1,r1:4400000:1:1,r2:2200000:1:2,r3:3600000:1:1,r4:5400000:2:2,c1:1800000:2:6," +
  "r5:4800000:2:2,c2:1800000:3:7,r6:4200000:3:3,r7:6000000:3:3,r8:5600000:4:4,r9:4600000:4:4,c3:1800000:4:8," +
  "r10:4000000:5:5,c4:1800000:5:9,r11:6200000:5:5,c5:1800000:6:10,r12:5000000:6:6,r13:5200000:6:6," +
  "r14:4400000:7:7,r15:5800000:7:7,c6:1800000:7:11,r16:6400000:8:8,r17:5600000:8:8" +
  "&capacity=10000000&ratio=50&max_threshold=15&collections=8&timing=hotspot&v=2";

/** Gives the address of a lab's first example that has the plain form of input. */
export const plainExample = (lab) => ({ regions: GRAPH, tenuring: WORKLOAD })[lab] ?? `#/${lab}`;

/** The page as its users know it: by roles and names. */
export class Lab {
  constructor(page, site) {
    Object.assign(this, { page, site });
    this.sentence = page.getByRole("status");
    this.alert = page.getByRole("alert");
    this.slider = page.getByRole("slider", { name: "Step" });
    for (const name of ["Input", "Picture", "Code", "Checks", "Result"]) {
      this[name.toLowerCase()] = page.getByRole("region", { name });
    }
  }

  async open(fragment) {
    await this.page.goto(this.site.url + fragment);
    await this.page.locator("#app > main:not(.loading)").waitFor();
    await this.page.getByText("Opening the lab…").waitFor({ state: "detached" });
  }

  /** Brings up a tab of the side panel. On a phone, pressing the open one would close it. */
  async tab(name) {
    const tab = this.page.getByRole("tab", { name });
    if ((await tab.getAttribute("aria-selected")) === "false") await tab.click();
  }

  /** Goes from the heap's text box to its table. */
  async table() {
    await this.choose("More inputs", "Table");
  }

  /** Makes a question of the open scene, and leaves the sheet's dialog open. */
  async addToSheet() {
    await this.choose("Teach", "Homework sheet");
    const questions = this.page.locator(".question-card");
    const before = await questions.count();
    await this.button("Add the open scene").click();
    await expect(questions).toHaveCount(before + 1);
  }

  /** Presses a button in a menu. */
  async choose(menu, name) {
    await this.button(menu).click();
    await this.page.locator(".menu-list").getByRole("button", { name, exact: true }).click();
  }

  /** Looks at the result in the Tests tab, whatever the step, and goes back to the tab that was open. */
  async hasResult(text) {
    const before = await this.page.getByRole("tab", { selected: true }).textContent();
    // A file that is still being read will bring up the Input tab.
    await expect(async () => {
      await this.tab("Tests");
      if (await this.button("Show it now").isVisible()) await this.button("Show it now").click({ timeout: 1_000 });
      await expect(this.result).toContainText(text, { timeout: 500 });
    }).toPass({ timeout: 20_000 });
    await this.tab(before);
  }

  async condition(name, source) {
    await this.tab("Code");
    await this.field(`Condition ${name}`).fill(source);
  }

  /** Replaces the text in CodeMirror. `fill` selects behind its back, and loses the selection if it redraws just then. */
  async writeCode(text) {
    await this.page.locator(".cm-content").press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  /** Presses a key with no field in the way. */
  async press(key) {
    await this.page.evaluate(() => document.activeElement.blur());
    await this.page.keyboard.press(key);
  }

  async share() {
    await this.button("Share").click();
    const address = await this.field("Link").inputValue();
    await this.closeDialog();
    return address;
  }

  async closeDialog() {
    await this.page.getByRole("dialog").getByRole("button", { name: "Close", exact: true }).click();
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  /** The path of the file that a button of the Share dialog gives. */
  async download(label) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.button("Share").click();
    if (/^(Input|Result) as/.test(label)) await this.page.getByText("Export the data").click();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(label).click()]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    await this.closeDialog();
    return path;
  }

  /** Reaches a control by Tab alone. */
  async tabTo(control) {
    await control.waitFor();
    for (let presses = 0; !(await control.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(300);
      await this.page.keyboard.press("Tab");
    }
  }

  /** Each mark's place, tone and words. */
  drawing() {
    return this.picture
      .locator("svg g[style]")
      .evaluateAll((marks) => marks.map((mark) => [mark.style.transform, mark.classList.value, mark.textContent]));
  }

  async centre(locator) {
    const box = await locator.boundingBox();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  async drag(locator, dx, dy) {
    const [x, y] = await this.centre(locator);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + dx, y + dy, { steps: 5 });
    await this.page.mouse.up();
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  lab: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(new Lab(page, site));
    expect(errors).toEqual([]);
  },
});

export { expect };
