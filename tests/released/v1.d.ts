/** A whole number or a non-empty string. */
export type Name = number | string;
export type Lab = "tenuring" | "heap" | "regions";
export type Strategy = "passes" | "worklist" | "components";

/** A preset's name, or expressions for some conditions; the others stay correct. */
export type Rules = string | Record<string, string>;

export interface Settings {
  capacity: number;
  ratio: number;
  max_threshold: number;
}

export interface CollectionInput extends Settings {
  survivors: [id: Name, age: number, size: number][];
}

export interface WorkloadInput extends Settings {
  objects: [id: Name, size: number, birth: number, death?: number | null][];
  collections: number;
}

export type Slots = [id: Name, key: number][];

export interface EraseInput {
  slots: Slots;
  index: number;
}

export interface ScriptInput {
  slots?: Slots;
  ops: (["push" | "update", Name, number] | ["pop"] | ["erase", Name])[];
}

export interface RegionsInput {
  regions: string[];
  edges?: [string, string][];
  equalities?: [string, string][];
  demands?: Record<string, Name[]>;
  universal?: Record<string, Name[]>;
  forbidden?: Record<string, Name[]>;
}

export type Input = CollectionInput | WorkloadInput | EraseInput | ScriptInput | RegionsInput;

export interface Scene<I extends Input = Input> {
  lab: Lab;
  input: I;
  rules?: Rules;
  strategy?: Strategy;
  step?: number;
  /** The rules that the page runs beside `rules`. */
  compare?: Rules;
  /** Options of the picture, and annotations. */
  view?: Record<string, Name | Name[][]>;
  /** Inputs that were added to the cases table. */
  cases?: Input[];
  /** The lesson, exercise or embed that the scene is part of. */
  activity?: Record<string, Name | Name[][]>;
  /** What a real system did with this input. */
  recorded?: { threshold?: number; values?: [region: string, points: string, count: number][] };
}

export interface CollectionOutput {
  threshold: number;
  promoted: Name[];
  kept: Name[];
  used: number;
}

/** `promoted` covers all collections; the other inherited fields are those of the last one. */
export interface WorkloadOutput extends CollectionOutput {
  collections: Record<
    "threshold" | "born" | "copied" | "promoted_by_age" | "promoted_by_overflow" | "died_young" | "died_after_promotion",
    number
  >[];
}

/** As things stand before the repair. */
export interface EraseOutput {
  slots: Slots;
  removed: Name;
  direction: "up" | "down" | "none";
  replacement_location: [id: Name, index: number] | null;
  retained: Name[];
  size: number;
}

export interface ScriptOutput {
  slots: Slots;
  popped: Name[];
}

export interface RegionsOutput {
  points: Record<string, Name[]>;
  violations: string[];
}

export type Output<I extends Input = Input> = I extends CollectionInput
  ? CollectionOutput
  : I extends WorkloadInput
    ? WorkloadOutput
    : I extends EraseInput
      ? EraseOutput
      : I extends ScriptInput
        ? ScriptOutput
        : RegionsOutput;

export interface Step {
  /** In `code`, counted from 1. */
  line: number;
  text: string;
  phase: string | null;
  /** The step's condition with its values, such as `3 > 3 is false`. */
  values: string | null;
}

export interface Trace {
  /** All steps, step 0 included. */
  length: number;
  steps: Step[];
  end: "finished" | "fault" | "endless" | "too-large";
  /** As at the end. A check is `open` if the run halted before it could hold. */
  checks: { name: string; holds: boolean; status: "holds" | "open" | "broken"; detail: string }[];
  code: string[];
  warnings: string[];
}

export interface Counterexample {
  differs: Input | null;
  breaks: Input | null;
  searched: string;
}

export interface ReadOptions {
  lab?: Lab;
  /** Which age table belongs to a threshold, for a GC log that does not say. */
  pairing?: "own" | "previous";
  /** The scene whose parameters fill in what a table lacks. */
  current?: Scene;
}

export interface Reading {
  scenes: Scene[];
  warnings: string[];
  /** What was recognised, in a sentence. */
  summary: string;
  /** One for each scene, such as `GC(3)`. */
  labels: string[];
  /** Whether `pairing` would have to settle a GC log. */
  ambiguous: boolean;
}

/** What every call throws. The module keeps working afterwards. */
export interface FaultlineError extends Error {
  code: "invalid" | "unknown" | "unreadable" | "too-large" | "fault" | "endless";
}

/** The contract's output. */
export function solve<I extends Input>(scene: Scene<I>): Output<I>;

/** `count` steps from step `from` on. Step 0 is the state before anything runs. */
export function trace(scene: Scene, from?: number, count?: number): Trace;

/** The smallest inputs found on which the rules differ from `compare` (the correct ones), and break a check. */
export function counterexample(question: { lab: Lab; rules?: Rules; compare?: Rules }): Counterexample;

/** The smallest input found that goes wrong as the scene's own does; null if that one does not. */
export function shrink(scene: Scene): Input | null;

/** The URL fragment that opens the scene, from `#` on. */
export function link(scene: Scene): string;

/** The scenes in anything that the page can open. */
export function read(source: string | ArrayBuffer | ArrayBufferView, options?: ReadOptions): Reading;

/** The text of a file. `read` takes back all but `svg`, which is the picture at the scene's step. */
export function exportScene(
  scene: Scene,
  kind: "scene" | "input-json" | "input-csv" | "result-json" | "result-csv" | "svg",
): string;

export type Task = "predict" | "break" | "repair";

/** Fields are null where a link could not be read or marked; `remark` then says why. */
export interface Mark {
  line: number;
  name: string | null;
  lab: Lab | null;
  task: Task | null;
  seed: string | null;
  score: number | null;
  out_of: number | null;
  remark: string;
  /** The fragment that opens the hand-in. */
  link: string | null;
}

/** The exercise that a seed stands for. */
export function exercise(order: { lab: Lab; task: Task; seed: Name }): { instructions: string; scene: Scene };

/** Marks hand-in links again, from their answers. */
export function mark(links: string | string[]): { rows: Mark[]; csv: string };
