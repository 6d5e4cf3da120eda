import { solve } from "../../dist/api/faultline.js";
import { changed, nothing, smallest, told } from "./shared.js";

const key = ({ input }, id) => input.slots.find((slot) => slot[0] === id)[1];
const keys = ({ input }) => input.slots.map((slot) => slot[1]);
const harm = (scene) => told(scene).match(/has (\d+ above \d+)/)[1];
const swaps = (scene) => told(scene).match(/swaps with/g).length;
const rows = (elements) => Math.ceil(Math.log2(elements + 1));
const extracted = (scene, times) => solve(changed(scene, { ops: Array(times).fill(["pop"]) })).popped;
/** The indices of the children of an index, as the solver finds them on the way up from each. */
const children = (scene, index) =>
  keys(scene)
    .map((_, child) => child)
    .filter((child) => {
      const raised = changed(scene, { ops: [["update", scene.input.slots[child][0], -1]] });
      return told(raised).includes(`from index ${child} to index ${index}.`);
    });

/** Makes sure that a task's solution takes the way that the code takes in its next sift, and gives no phrase. */
function siftsLikeTheCode(scene, solution) {
  const rest = told(scene, scene.step + 1).split(/Next is|The root,/)[0];
  const moves = [...rest.matchAll(/from index (\d+) to index (\d+)/g)];
  const way = [moves[0][1], ...moves.map((move) => move[2])].join(" ");
  return way === solution.view.hand ? [] : [`the code moves it through ${way}`];
}

export default {
  "priority-queue": [
    (s) => [`${key(s, extracted(s, 1)[0])}✓`],
    (s) => [`${key(s, extracted(s, 2)[1])}✓`],
    (s) => [
      "2i + 1 and 2i + 2",
      `left child, at index ${children(s, 1)[0]}`,
      `${keys(s)[children(s, 1)[1]]}✓ It is at index ${children(s, 1)[1]}`,
    ],
    (s, solved) => [`under ${told(s).match(/its parent (\d)/)[1]},`, ...siftsLikeTheCode(s, solved)],
    siftsLikeTheCode,
    (s) => [`${told(s).match(/The last element, (\d+)/)[1]}✓`],
    (s) => [
      `${keys(s).length + 1} keys in ${rows(keys(s).length + 1)} rows`,
      `with ${swaps(s)} swaps`,
      `About ${rows(1e6)}✓`,
    ],
    nothing,
  ],
  "sorted-array": [
    (s) => [`${Math.min(...keys(s))}✓`],
    (s, solved) => [`took ${solved.view.hand.split(" ").length - 1} swaps`, `took ${keys(s).length} swaps`],
    (s, solved) => [`took ${swaps(s)} swaps`, ...siftsLikeTheCode(s, solved)],
    (s) => [`With ${keys(s).length} keys, a sorted array would need ${keys(s).length} swaps`, `${swaps(s)}✓`, "4", "7"],
    nothing,
    nothing,
    nothing,
  ],
  heap: [
    (s) => [`${told(s).match(/The last element, (\d+)/)[1]}✓`],
    (s) => [`${solve(s).slots[0][1]} is above ${solve(s).slots[2][1]}`],
    siftsLikeTheCode,
    (s) => [`${key(s, solve(s).removed)} was deleted`, !told(s).includes("swaps with") && "does not need to move"],
    (s, solved) => [
      `deleted ${key(s, solve(s).removed)},`,
      `sift ${solve(s).direction}.`,
      ...siftsLikeTheCode(s, solved),
    ],
    (s) => [`leaves ${harm(s)}`, `fewer than ${smallest(s).slots.length} keys`],
    (s) => [
      `came out as ${solve(s)
        .popped.map((id) => key(s, id))
        .join(", ")}.`,
    ],
    (s) => [`leaves ${harm(s)}`],
    nothing,
    (s) => [`first fails on a heap of ${smallest(s).slots.length} keys`],
  ],
  heapsort: [
    ({ input }) => [`indices from ${input.base}.`],
    (s) => [`${told(s).match(/The last parent is (\d+)/)[1]}✓`],
    (s, solved) => [
      `reached 1, at index ${told(s).match(/Next is 1, at index (\d)/)[1]}`,
      ...siftsLikeTheCode(s, solved),
    ],
    (s) => [swaps(s) < keys(s).length && "fewer swaps than there are keys"],
    (s) => [`${told(s).match(/last element, (\d+)/)[1]}✓`],
    (s, solved) => [
      `Now ${solve(s)
        .slots.slice(-2)
        .map((slot) => slot[1])
        .join(" and ")} are`,
      ...siftsLikeTheCode(s, solved),
    ],
    (s) => [solve(s).slots.at(-1)[0] === s.input.slots[0][0] ? "No✓" : "Yes✓"],
    nothing,
  ],
};
