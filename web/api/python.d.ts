// The calls of faultline.js that run code, for scenes with `python`. They take any other scene too.
//
// Each program runs isolated, in a fresh interpreter: in a sandboxed frame in a browser, and in a child process with no
// permissions in Node. Run code that may be hostile in a container as well.
import type {
  Counterexample,
  ExportKind,
  HandIns,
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

/** How a caller follows the marking of a class, which may take minutes. */
export interface MarkingControls {
  /** Is called at the start, and after each hand-in. */
  onProgress?(done: number, total: number): void;
  /** Once this is aborted, the call fails with its reason as soon as the next hand-in has been marked. */
  signal?: AbortSignal;
}

/** Marks hand-ins as the `mark` of faultline.js does, on every core. */
export function mark(handIns: HandIns, options?: MarkOptions & MarkingControls): Promise<MarkSheet>;
