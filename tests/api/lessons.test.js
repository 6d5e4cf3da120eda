// Every figure and every verdict in a built-in lesson is what the solver gives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "../../dist/api/faultline.js";
import heap from "../lesson-figures/heap.js";
import regions from "../lesson-figures/regions.js";
import tenuring from "../lesson-figures/tenuring.js";
import { LESSONS } from "../lessons.js";

const FIGURES = { ...heap, ...regions, ...tenuring };
const MENTION = /\[([^\]]*)\]\(show:[^)]*\)/g;

/** Gives a page's words without their markup. A right answer is followed by "✓". */
const wordsOf = (page) =>
  page
    .replace(/\[[^\]]*\]\(#\/.*/g, "")
    .replace(/- \[x\] (.*)/g, "$1✓")
    .replace(/^ *- (\[ \] )?/gm, "")
    .replace(MENTION, "$1")
    .replace(/[*`]/g, "")
    .replace(/\s+/g, " ");

for (const { name, markdown, pages } of LESSONS) {
  test(`the ${name} lesson quotes only what the solver gives`, () => {
    const { scenes } = read(markdown);
    assert.equal(scenes.length, FIGURES[name].length);
    for (const [index, page] of pages.entries()) {
      const solution = page.match(/\((#\/\S+) "solution"\)/)?.[1];
      const phrases = FIGURES[name][index](scenes[index], solution && read(solution).scenes[0]);
      for (const phrase of phrases) assert.ok(wordsOf(page).includes(phrase), `page ${index + 1} lacks “${phrase}”`);
      // The names of things in the picture are checked against the picture, by the page's native tests.
      const figures = wordsOf(page.replace(MENTION, "")).match(/\d+/g) ?? [];
      const unchecked = figures.filter((figure) => !phrases.join(" ").match(/\d+/g)?.includes(figure));
      assert.deepEqual(unchecked, [], `page ${index + 1}`);
    }
  });
}
