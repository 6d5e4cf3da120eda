// The search on Python, in Node.
import { counterexample, solve } from "../dist/api/python.js";
import { BY_SORTING, DOWN_ONLY, SEVEN_KEYS } from "../tests/python.js";

async function timed(work) {
  const start = performance.now();
  return [await work, (performance.now() - start) / 1000];
}

const [, start] = await timed(solve({ lab: "heap", input: SEVEN_KEYS, python: BY_SORTING }));
console.log(`Starting the interpreter: ${start.toFixed(1)} s`);
const edits = 10;
const [, typing] = await timed(
  (async () => {
    for (let edit = 0; edit < edits; edit++)
      await solve({ lab: "heap", input: SEVEN_KEYS, python: `${BY_SORTING}# ${edit}\n` });
  })(),
);
console.log(`Each further program, one straight after another: ${(typing / edits).toFixed(2)} s`);
for (const [name, python] of [
  ["only sifts down (aim: 2 s)", DOWN_ONLY],
  ["is right", BY_SORTING],
]) {
  const [{ breaks, searched }, seconds] = await timed(counterexample({ lab: "heap", python }));
  const tried = [...searched.matchAll(/(?:Tried|then) ([\d,]+)/g)].reduce(
    (sum, [, count]) => sum + Number(count.replaceAll(",", "")),
    0,
  );
  const found = breaks ? `fails on ${breaks.slots.length} keys` : "no failure";
  console.log(
    `A delete that ${name}: ${found} after ${tried} inputs in ${seconds.toFixed(2)} s, ${Math.round(tried / seconds)} a second`,
  );
}
