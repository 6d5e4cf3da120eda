// The program of a new Node project that has installed the tarball.
import { counterexample, link, read, solve, trace, type EraseInput, type Scene } from "faultline";
import * as python from "faultline/python";

function expect<T>(found: T, wanted: T) {
  if (found !== wanted) throw new Error(`expected ${wanted}, found ${found}`);
}

const scene: Scene<EraseInput> = {
  lab: "heap",
  input: {
    slots: [
      ["a", 1],
      ["b", 2],
    ],
    index: 0,
  },
  rules: "bug",
  step: 2,
};
expect(solve(scene).direction, "down");
expect(trace(scene).end, "finished");
expect((counterexample({ lab: "heap", rules: "bug" }).breaks as EraseInput).slots.length, 6);
expect(read(link(scene)).scenes[0].step, 2);
// @ts-expect-error A heap has no threshold. If the types were lost, this would pass unnoticed.
expect(solve(scene).threshold, undefined);
const own = { ...scene, rules: undefined, python: "def delete(a, i):\n    del a[i]\n" };
expect(JSON.stringify(await python.solve(own)), '{"keys":[2]}');
console.log(solve(scene));
