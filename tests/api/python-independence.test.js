// One program never changes what another gives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { counterexample, mark, solve } from "../../dist/api/python.js";
import { handIn, inPython, sheetOf } from "../homework.js";
import { BY_SORTING, DISTURBING, DOWN_ONLY, EASILY_DISTURBED, SEVEN_KEYS, deleting } from "../python.js";

const heap = (python) => ({ lab: "heap", input: SEVEN_KEYS, python });
const SORTED = { keys: [1, 2, 3, 4, 5, 7] };

test("nothing that a program changes reaches the next", async () => {
  for (const [name, change] of Object.entries(DISTURBING)) {
    await solve(heap(deleting(change))).catch(() => {});
    assert.deepEqual(await solve(heap(`${EASILY_DISTURBED}# ${name}\n`)), SORTED, name);
  }
});

test("the two sides of a comparison do not disturb each other", async () => {
  const disturbing = `${DISTURBING.warnings}\n${DISTURBING.decimal}\n${DOWN_ONLY}`;
  const comparing = (python) => counterexample({ ...heap(python), compare: { python: EASILY_DISTURBED } });
  const calm = await comparing(DOWN_ONLY);
  assert.equal(calm.differs.slots.length, 4);
  assert.deepEqual(await comparing(disturbing), calm);
});

test("marking in any order, and again, gives the same rows", async () => {
  const sheet = sheetOf("write");
  // This one fails from its 2,000th call on, so its mark would tell if its interpreter had been used before.
  const counting = `import fractions\n${deleting("fractions.Fraction.calls = getattr(fractions.Fraction, 'calls', 0) + 1", "assert fractions.Fraction.calls < 2000", "del a[i]", "a.sort()")}`;
  const disturbing = deleting(DISTURBING.warnings, DISTURBING.decimal, DISTURBING.class, DISTURBING.builtins);
  const links = [EASILY_DISTURBED, disturbing, counting, DOWN_ONLY, counting].map((python, number) =>
    handIn(sheet, `Student ${number}`, [inPython(python)]),
  );
  const marksIn = async (order) => {
    const { rows } = await mark(
      order.map((number) => links[number]),
      { sheet },
    );
    return Object.fromEntries(rows.map(({ name, marks }) => [name, marks]));
  };
  const first = await marksIn([0, 1, 2, 3, 4]);
  assert.deepEqual(
    Object.values(first).map(([{ score }]) => score),
    [4, 0, 0, 0, 0],
  );
  assert.deepEqual(first["Student 2"], first["Student 4"]);
  assert.deepEqual(await marksIn([4, 3, 1, 0, 2]), first);
});

test("a program that stops its interpreter costs no other its result", async () => {
  await assert.rejects(solve(heap(deleting("import os; os.abort()"))), {
    code: "fault",
    message: /made Python itself stop/,
  });
  assert.deepEqual(await solve(heap(BY_SORTING)), SORTED);
});
