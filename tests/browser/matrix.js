// Some tests are run for each of many things in each of several ways, such as each lesson at each size of window.

const IS_EXHAUSTIVE = Boolean(process.env.FAULTLINE_EXHAUSTIVE);

/**
 * Gives the ways in which the thing at this index is tested. `scripts/test-release` tries them all. `scripts/test` takes
 * `count` of them, and the next thing gets the next ones, so that each thing and each way is still tried.
 */
export function waysFor(index, ways, count = 1) {
  if (IS_EXHAUSTIVE) return ways;
  return Array.from({ length: count }, (_, offset) => ways[(index * count + offset) % ways.length]);
}
