// The calls of faultline.js that run code, for scenes with `python`. They take any other scene too.
//
// Each program runs isolated, in a fresh interpreter: in a sandboxed frame in a browser, and in a child process with no
// permissions in Node. Run code that may be hostile in a container as well.
import type {
  Counterexample,
  ExportKind,
  HeapKey,
  Input,
  Lab,
  MarkOptions,
  MarkSheet,
  Output,
  Rules,
  Scene,
  Trace,
} from "./faultline.js";

/** What the heap's `delete`, `insert`, `extract`, `build` and `sort` leave. */
export interface KeysOutput {
  /** The list at the end, without the `None` in front. */
  keys: HeapKey[];
  /** For a script: the keys that were extracted, in order. */
  popped?: HeapKey[];
}

/** What the code gives for the scene's input. */
export function solve<I extends Input>(scene: Scene<I>): Promise<Output<I> | KeysOutput>;

/** `count` steps from step `from` on. A step is one line of the code. */
export function trace(scene: Scene, from?: number, count?: number): Promise<Trace>;

/**
 * The smallest inputs found on which the code differs from `compare` (the correct code), and breaks a check.
 * With no `input`, a heap's order and base are found from the code.
 */
export function counterexample(
  question: { lab: Lab; python: string; compare?: Rules } | Scene,
): Promise<Counterexample>;

/** The smallest input found that goes wrong as the scene's own does; null if that one does not. */
export function shrink(scene: Scene): Promise<Input | null>;

/** The text of a file. */
export function exportScene(scene: Scene, kind: ExportKind): Promise<string>;

/** Marks hand-ins from their answers: against the lecturer's own sheet if that is given, and else as exercises. */
export function mark(links: string | string[], options?: MarkOptions): Promise<MarkSheet>;
