import { solve } from "../../../dist/api/faultline.js";
import { changed, nothing, smallest, told } from "./shared.js";

const key = ({ input }, id) => input.slots.find((slot) => slot[0] === id)[1];
const keys = ({ input }) => input.slots.map((slot) => slot[1]);
const harm = (scene) => told(scene).match(/has (\d+ above \d+)/)[1];
const swaps = (scene) => told(scene).match(/swaps with/g).length;
const rows = (elements) => Math.ceil(Math.log2(elements + 1));
/** The indices of the children of an index, as the solver finds them on the way up from each. */
const children = (scene, index) =>
  keys(scene)
    .map((_, child) => child)
    .filter((child) => {
      const raised = changed(scene, { ops: [["update", scene.input.slots[child][0], -1]] });
      return told(raised).includes(`from index ${child} to index ${index}.`);
    });

export default {
  "priority-queue": [
    (s) => [`That is ${Math.max(...keys(s))}, the least urgent`],
    (s) => [`${keys(s)[1]} stands to the left of ${keys(s)[2]}`],
    (s) => [
      `index 1 are at ${children(s, 1).join(" and ")}`,
      `children are at ${children(s, 0).join(" and ")}`,
      "2i + 1 and 2i + 2✓",
    ],
    (s) => [`insert ${s.input.ops[0][2]},`, `under ${told(s).match(/its parent (\d)/)[1]},`],
    ({ input }) => [`Now ${input.ops[0][2]} is inserted, and after it ${input.ops[1][2]}`],
    (s) => [`smaller child, ${solve(s).slots[0][1]}`, `last element, ${keys(s).at(-1)}✓`],
    (s) => [
      `${keys(s).length} elements in ${rows(keys(s).length)} rows`,
      `with ${swaps(s)} swaps`,
      `About ${rows(1e6)}✓`,
    ],
    nothing,
  ],
  heap: [
    nothing,
    (s) => [`${solve(s).slots[0][1]} is above ${solve(s).slots[2][1]}`],
    (s) => [`sift ${s.input.slots.at(-1)[1]} down`],
    (s) => [
      `${key(s, solve(s).removed)} was deleted`,
      `${solve(s).slots[1][1]} is not smaller than its parent, so it tries to sift ${solve(s).direction}`,
    ],
    (s) => [
      `deleted ${key(s, solve(s).removed)}, and the last element, ${key(s, "g")},`,
      `compared with ${key(s, "b")}`,
      `${{ up: "Up", down: "Down" }[solve(s).direction]}✓`,
    ],
    (s) => [`leaves ${harm(s)}`, `fewer than ${smallest(s).slots.length} elements`],
    (s) => [
      `come out as ${solve(s)
        .popped.map((id) => key(s, id))
        .join(", ")}.`,
    ],
    (s) => [`leaves ${harm(s)}`],
    nothing,
    (s) => [`first fails on a heap of ${smallest(s).slots.length} elements`],
  ],
  heapsort: [
    ({ input }) => [`indices from ${input.base},`, "2i and 2i + 1"],
    (s) => [`last parent, at index ${told(s).match(/works from index (\d)/)[1]}✓`],
    (s) => [`reached ${keys(s)[1]}, at index ${told(s).match(/Next is 1, at index (\d)/)[1]}`],
    (s) => [swaps(s) < keys(s).length && "fewer swaps than there are elements"],
    (s) => [`largest key, ${solve(s).slots.at(-1)[1]},`],
    (s) => [
      `Now ${solve(s)
        .slots.slice(-2)
        .map((slot) => slot[1])
        .join(" and ")} are`,
      `holds ${told(s).match(/The root, 14, swaps with the heap’s last element, (\d+)/)[1]} again`,
    ],
    (s) => [`two keys ${keys(s)[0]}`, solve(s).slots.at(-1)[0] === s.input.slots[0][0] ? "No✓" : "Yes✓"],
    nothing,
  ],
};
