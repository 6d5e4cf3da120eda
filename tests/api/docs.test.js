// Runs the examples of the manual. Its Rust example is a doctest.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { read, solve, trace } from "../../dist/api/faultline.js";

const root = new URL("../../", import.meta.url);
const PAGES = [
  "README.md",
  ...readdirSync(new URL("docs", root))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const text = (page) => readFileSync(new URL(page, root), "utf8");

function blocks(page, language) {
  const found = [...text(page).matchAll(/^```(\w*)\n([^]*?)^```$/gm)].filter((match) => match[1] === language);
  assert.ok(found.length > 0, `${page} has no ${language} example`);
  return found.map((match) => match[2]);
}

test("the API's examples give what their comments say", async () => {
  for (const example of [
    ...blocks("docs/api.md", "js"),
    ...blocks("docs/running.md", "js"),
    ...blocks("docs/fixes.md", "js"),
    ...blocks("docs/python.md", "js"),
    ...blocks("docs/marking.md", "js"),
  ]) {
    const checked = example
      .replace(/^(.+); \/\/ (.+)$/gm, "assert.deepEqual($1, $2);")
      .replace("./dist/", new URL("dist/", root));
    assert.match(checked, /assert\.deepEqual/);
    await import(`data:text/javascript,${encodeURIComponent(`import assert from "node:assert/strict";\n${checked}`)}`);
  }
});

test("the example links, inputs and lesson open and run", () => {
  const examples = [
    ...blocks("docs/links.md", "").flatMap((block) => block.trim().split("\n")),
    ...blocks("docs/labs.md", "json"),
    ...blocks("docs/formats.md", "text"),
    ...blocks("docs/teaching.md", "markdown"),
  ];
  for (const example of examples) {
    const { scenes } = read(example);
    assert.ok(scenes.length > 0 && scenes.every((scene) => trace(scene).end === "finished"), example);
  }
});

test("the example sheet can be set", () => {
  assert.match(read(blocks("docs/homework.md", "markdown")[0]).summary, /homework sheet “Week 3”/);
});

test("the tables of conditions and presets are the code that runs", () => {
  const sections = [...text("docs/labs.md").matchAll(/^## .*\(`(\w+)`\)\n([^]*?)(?=^## |$(?![^]))/gm)];
  assert.equal(sections.length, 3);
  for (const [, lab, section] of sections) {
    // The tables are for the default convention, and a listing has only the lines that its input needs.
    const inputs = [...section.matchAll(/```json\n(.*)/g)]
      .map((match) => JSON.parse(match[1]))
      .filter((one) => !one.order);
    const [input, code] = [inputs[0], (rules) => inputs.flatMap((one) => trace({ lab, input: one, rules }).code)];
    const presets = [...section.matchAll(/^\| `([\w-]+)` \| `(\w+)`: `(.+)` \|$/gm)];
    const conditions = [...section.matchAll(/^\| `(\w+)` \| `([^`]+)` \| (.+) \|$/gm)];
    assert.ok(presets.length >= 5 && conditions.length >= 2);
    for (const [, name, condition, source] of presets) assert.deepEqual(code(name), code({ [condition]: source }));
    const correct = Object.fromEntries(conditions.map(([, name, source]) => [name, source]));
    assert.deepEqual([code(correct), solve({ lab, input, rules: correct })], [code("correct"), solve({ lab, input })]);
  }
});

test("every link between the pages leads somewhere", () => {
  for (const page of PAGES) {
    for (const [, file, anchor] of text(page)
      .replace(/^```[^]*?^```|`[^`\n]*`/gm, "")
      .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = new URL(file, new URL(page, root));
      assert.ok(existsSync(target), `${page} links to ${file}`);
      const anchors = () =>
        [...text(target).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
          title
            .toLowerCase()
            .replace(/[^\w -]/g, "")
            .replaceAll(" ", "-"),
        );
      assert.ok(!anchor || anchors().includes(anchor), `${page} links to ${file}#${anchor}`);
    }
  }
});
