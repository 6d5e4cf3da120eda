// A seeded user who does anything. For a longer run: RANDOM_SEEDS=20 RANDOM_ACTIONS=300 npx playwright test random-user
import { QUESTIONS, linkTo, sheetOf } from "../homework.js";
import { Lab, expect, test } from "./fixtures.js";

const SEEDS = Number(process.env.RANDOM_SEEDS ?? 2);
const ACTIONS = Number(process.env.RANDOM_ACTIONS ?? 45);
const CELLS = ["0", "1", "2", "3", "7", "40", "007", "-2", "1.50", "", "'a", '"1"', "<b>&", "é 😀", "1e99"];
const CONDITIONS = ["true", "false", "1 // 0 > 0", "0", "i", "age >= 2", "key <", "grew and pass < 3"];
const LINES = ["", "# a note", "capacity = 7", "'a: 'q", "z 99", "{", "<img src=x>"];
const KEYS = [
  "ArrowRight",
  "ArrowRight",
  "ArrowLeft",
  "Shift+ArrowRight",
  "Home",
  "End",
  "Control+z",
  "Control+Shift+z",
];

function diceOf(seed) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

/** All that a link has to bring back. An invalid scene has no picture of its own. */
const shown = (page) =>
  page.evaluate(() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const scene = {
      title: document.title,
      code: all(".code-choice :is([aria-pressed=true], .on > button), .code-lines", (part) => part.textContent),
    };
    if (document.querySelector(".stale")) return { title: scene.title, isStale: true };
    const step = all("input[aria-label=Step]", (slider) => slider.value);
    const pictures = all(".canvas svg", (picture) => picture.ariaLabel);
    return { ...scene, step, pictures, words: all("[role=status]", (part) => part.textContent) };
  });

/** On a busy machine Yew goes on drawing in a later task, by a timer of no delay. This counts those timers. */
function countPutOffWork() {
  const { setTimeout: start, clearTimeout: stop } = window;
  window.putOff = new Set();
  window.setTimeout = (work, delay, ...rest) => {
    const timer = start(() => (window.putOff.delete(timer), work(...rest)), delay);
    if (!delay) window.putOff.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (window.putOff.delete(timer), stop(timer));
}

const typedText = (page) => page.evaluate(() => document.querySelector(".input textarea[aria-invalid]")?.value);

class User {
  constructor(lab, other, dice) {
    Object.assign(this, { lab, page: lab.page, other, dice, typed: new Set() });
  }

  async withAny(selector, act) {
    const found = await this.page.locator(selector).filter({ visible: true }).elementHandles();
    if (found.length > 0) await act(this.dice.pick(found));
  }

  type(selector, texts) {
    return this.withAny(selector, async (field) => {
      const text = this.dice.pick(texts);
      await field.fill(text);
      this.typed.add(text);
      expect(await field.inputValue()).toBe(text);
    });
  }

  editCell = () => this.type(".input input[type=text]:not([aria-label='Next seed'], [readonly], :disabled)", CELLS);
  editCondition = () => this.type(".condition input:not([readonly])", CONDITIONS);
  editText = () =>
    this.withAny(".input textarea", async (area) => {
      const text = await area.inputValue();
      await this.type(
        ".input textarea",
        LINES.map((line) => `${text}\n${line}`),
      );
    });
  pressKey = () => this.lab.press(this.dice.pick(KEYS));
  // The search's buttons come when it answers, which a seed cannot decide.
  pressButton = () =>
    this.withAny(
      ":is(.input, .panel-foot, .problem, .stage-head, .picture-tools, .item-menu) button:not([aria-disabled])",
      (button) => button.dispatchEvent("click"),
    );
  pressMark = () => this.withAny("[data-gesture=press]", (mark) => mark.dispatchEvent("click"));
  choose = () =>
    this.withAny(":is(.input, .code, .side-names) select", async (list) => {
      const values = await list.evaluate((list) =>
        [...list.options].filter((option) => !option.hidden).map((option) => option.value),
      );
      await list.selectOption(this.dice.pick(values));
    });
  switchTab = () => this.withAny("[role=tab]", (tab) => tab.click());
  switchEditor = () => this.withAny(".input .segmented button:not([aria-disabled])", (button) => button.click());
  switchLab = () =>
    this.withAny("nav a", async (link) => {
      await link.click();
      await expect(this.page.locator("nav [aria-current]")).toHaveText(await link.textContent());
    });

  async goBack() {
    // A write to the address in the same instant makes the browser drop the press.
    await this.page.evaluate(async () => {
      if (navigation.canGoBack) await navigation.back().finished.catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, 50));
    });
    await this.checkAddress();
  }

  /** At once, with no time for the address to follow. */
  async reload() {
    const [before, text] = [await shown(this.page), await typedText(this.page)];
    await this.page.reload();
    await expect.poll(() => shown(this.page)).toEqual(before);
    // A text that the page wrote itself may come back with its fields in another order.
    const isPagesOwn = text !== undefined && !this.typed.has(text);
    const form = (text) => (isPagesOwn ? text?.split(/,?\n/).sort() : text);
    await expect.poll(async () => form(await typedText(this.page))).toEqual(form(text));
  }

  async checkAddress() {
    // Text that does not read as an input is in no link, and the last good input stays in the address.
    if ((await typedText(this.page)) !== undefined) return;
    await expect(async () => {
      await this.other.page.goto("about:blank");
      await this.other.open(new URL(this.page.url()).hash);
      await expect(this.other.page.locator(".busy")).toHaveCount(0);
      expect(await shown(this.other.page)).toEqual(await shown(this.page));
    }).toPass({ timeout: 20_000 });
  }
}

const HABITS = {
  editCell: 5,
  editCondition: 1,
  editText: 2,
  pressKey: 7,
  pressButton: 6,
  pressMark: 1,
  choose: 4,
  switchTab: 2,
  switchEditor: 1,
  switchLab: 1,
  goBack: 1,
  reload: 1,
  checkAddress: 1,
};

async function wander(user, weights) {
  const habits = Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
  for (let action = 1; action <= ACTIONS; action++) {
    const habit = user.dice.pick(habits);
    await test.step(`${action}: ${habit}`, () => user[habit]());
    await user.page.waitForFunction(
      () => window.putOff.size === 0 && !document.querySelector(".busy, dialog .progress"),
    );
  }
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`random user ${seed} meets no error, loses no input, and can always reopen the address`, async ({
    lab,
    context,
    site,
  }) => {
    test.setTimeout(60_000 + ACTIONS * 2_000);
    await context.addInitScript(countPutOffWork);
    const dice = diceOf(seed * 7919);
    const user = new User(lab, new Lab(await context.newPage(), site), dice);
    await lab.open(`#/${["regions", "tenuring", "heap"][seed % 3]}`);
    await wander(user, HABITS);
    await user.checkAddress();
    await user.reload();
  });
}

class Student extends User {
  pressButton = () =>
    this.withAny(
      ":is(.input, .panel-foot, .player, .question-buttons, .crumb, .questions) button:not([aria-disabled])",
      (button) => button.dispatchEvent("click"),
    );
  goOn = () =>
    this.withAny(".question-buttons > button:last-child, .questions button", (button) => button.dispatchEvent("click"));
}

const RATIO = "Target survivor ratio (%)";
const TUNED = 3;

/** A student with two tabs, who gives each answer a number of its own. */
class StudentWithTabs {
  constructor(tabs, dice) {
    Object.assign(this, {
      tabs,
      dice,
      lab: tabs[0],
      page: tabs[0].page,
      bookmarks: [],
      expected: Array(TUNED).fill("10"),
      given: 100,
    });
  }

  /** Goes to a question from wherever the tab is, and checks that it shows the newest answer. */
  async turnTo(question) {
    const { lab, page } = this;
    await page.locator(".crumb, .questions").waitFor();
    if (await lab.button("Start").isVisible()) {
      await lab.field("Your name").fill("Student 1");
      await lab.button("Start").click();
    }
    await lab.choose(/^question \d/, `${question + 1}. A cache`);
    await lab.button(`question ${question + 1} of ${TUNED}`).waitFor();
    await expect(lab.field(RATIO)).toHaveValue(this.expected[question]);
  }

  look = () => this.turnTo(this.dice.below(TUNED));
  answer = async () => {
    const question = this.dice.below(TUNED);
    await this.turnTo(question);
    this.expected[question] = String(this.given++);
    await this.lab.field(RATIO).fill(this.expected[question]);
  };
  changeTab = () => {
    this.lab = this.tabs.find((tab) => tab !== this.lab);
    this.page = this.lab.page;
    return this.page.bringToFront();
  };
  bookmark = () => this.bookmarks.push(new URL(this.page.url()).hash);
  openBookmark = () => this.afterGoing((fragment) => (location.hash = fragment), this.dice.pick(this.bookmarks));
  goBack = () => this.afterGoing(() => navigation.canGoBack && navigation.back().finished.catch(() => {}));
  reload = async () => {
    await this.page.reload();
    await this.page.locator(".crumb, .questions").waitFor();
  };

  async afterGoing(go, fragment) {
    await this.page.evaluate(go, fragment);
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
  }
}

class Lecturer extends User {
  pressButton = () =>
    this.withAny(
      "dialog :is(.question-card :is(button, [type=checkbox]), .tools > button:not(.primary)):not([aria-disabled])",
      (button) => button.dispatchEvent("click"),
    );
  editText = () =>
    this.type("dialog :is(textarea, input[type=text]:not([readonly]))", [...CELLS, "## x", "Task: do", "```"]);
  choose = () => this.withAny("dialog select", async (list) => list.selectOption({ index: this.dice.below(5) }));
  addScene = async () => {
    await this.lab.open(`#/${this.dice.pick(["regions", "tenuring", "heap"])}`);
    await this.page.keyboard.press("Escape");
    await this.lab.addToSheet();
    await this.page.getByRole("dialog").waitFor();
  };
}

for (let seed = 1; seed <= Math.ceil(SEEDS / 2); seed++) {
  test(`random student ${seed} meets no error, and can hand in`, async ({ lab, page, context }) => {
    test.setTimeout(60_000 + ACTIONS * 2_000);
    await context.addInitScript(countPutOffWork);
    await lab.open(linkTo(sheetOf(...Object.keys(QUESTIONS).filter((kind) => kind !== "write"))));
    await lab.field("Your name").fill(`Student ${seed}`);
    await lab.button("Start").click();
    await wander(new Student(lab, null, diceOf(seed * 7919)), {
      editCell: 2,
      editCondition: 1,
      pressKey: 3,
      pressButton: 5,
      pressMark: 5,
      switchTab: 1,
      goOn: 2,
    });
    await page.reload();
    await page.locator(".crumb, .questions").waitFor();
    if (await page.locator(".crumb").isVisible()) await lab.choose(/^question \d/, "All questions");
    await lab.button(/^Hand in/).click();
    await expect(page.getByText(new RegExp(`^Student ${seed}: [\\d.]+ of 13 points`))).toBeVisible();
  });

  test(`random student ${seed}, with two tabs, bookmarks and Back, never loses an answer`, async ({
    lab,
    context,
    site,
  }) => {
    test.setTimeout(60_000 + ACTIONS * 2_000);
    await context.addInitScript(countPutOffWork);
    const tabs = [lab, new Lab(await context.newPage(), site)];
    for (const tab of tabs) await tab.open(linkTo(sheetOf(...Array(TUNED).fill("tune"))));
    const student = new StudentWithTabs(tabs, diceOf(seed * 7919));
    student.bookmark();
    await wander(student, { answer: 5, look: 2, changeTab: 3, bookmark: 2, openBookmark: 3, goBack: 2, reload: 1 });
    for (let question = 0; question < TUNED * tabs.length; question++) {
      await student.changeTab();
      await student.turnTo(question % TUNED);
    }
  });

  test(`random lecturer ${seed} meets no error, and keeps the sheet through a reload`, async ({
    lab,
    page,
    context,
  }) => {
    test.setTimeout(60_000 + ACTIONS * 2_000);
    await context.addInitScript(countPutOffWork);
    const user = new Lecturer(lab, null, diceOf(seed * 7919));
    await user.addScene();
    await wander(user, { pressButton: 4, editText: 4, choose: 2, addScene: 2 });
    await user.addScene();
    const tasks = () => page.getByLabel("Task").evaluateAll((lists) => lists.map((list) => list.value));
    const before = await tasks();
    await page.reload();
    await lab.choose("Teach", "Homework sheet");
    await expect.poll(tasks).toEqual(before);
  });
}
