// A lab's file here has, for each page of each lesson, the phrases that quote a figure or a verdict, with that taken
// from the solver. A right answer is followed by "✓". Each page's function gets its scene, and that of its solution.
import { counterexample, trace } from "../../dist/api/faultline.js";

export const told = (scene, from = 0, to = Infinity) =>
  trace(scene)
    .steps.slice(from, to + 1)
    .map((step) => step.text)
    .join(" ");
export const under = (scene, rules) => ({ ...scene, rules });
export const changed = (scene, fields) => ({ ...scene, input: { ...scene.input, ...fields } });
export const smallest = ({ lab, rules }) => counterexample({ lab, rules }).breaks;
export const sum = (numbers) => numbers.reduce((a, b) => a + b);
export const nothing = () => [];
