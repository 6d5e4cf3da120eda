// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --workspace typescript`. Do not edit.

/**
 * An object of a workload, with its lifetime. Collections count from 1.
 */
export type Allocation = [id: Name, size: number, birth: number, death?: number | null];

/**
 * A check as JSON has it, with `holds` beside the status.
 */
export type Check = { name: string, holds: boolean, status: Status, detail: string, };

/**
 * What one collection of a workload did. All but the threshold are in bytes.
 */
export type CollectionFigures = {
/**
 * The threshold that the collection found. With HotSpot's timing, the next collection uses it.
 */
threshold: number,
/**
 * The bytes that were created since the previous collection.
 */
born: number,
/**
 * The bytes that were copied into the survivor space.
 */
copied: number,
/**
 * The bytes that were promoted because they reached the threshold.
 */
promoted_by_age: number,
/**
 * The bytes that were promoted because the survivor space was full.
 */
promoted_by_overflow: number,
/**
 * The bytes that were found dead before they were promoted.
 */
died_young: number,
/**
 * The bytes in the old generation that have died since the previous collection.
 */
died_after_promotion: number, };

/**
 * One collection.
 */
export type CollectionInput = {
/**
 * The objects that are still alive.
 */
survivors: Array<Survivor>,
/**
 * The size of the survivor space, in bytes.
 */
capacity: number,
/**
 * How full the survivor space should be, in percent.
 */
ratio: number,
/**
 * The highest possible threshold.
 */
max_threshold: number, };

/**
 * Where the survivors end. With wrong code an id can be in neither list, in both, or twice in one.
 */
export type CollectionOutput = {
/**
 * The age from which objects are promoted.
 */
threshold: number,
/**
 * The ids in the old generation, sorted.
 */
promoted: Array<Name>,
/**
 * The ids in the survivor space, sorted.
 */
kept: Array<Name>,
/**
 * The bytes in the survivor space.
 */
used: number, };

/**
 * A way to find garbage.
 */
export type Collector = "generational" | "mark-sweep" | "copying" | "counting";

export type CommonMistake = {
/**
 * The number of the question, counted from 1.
 */
question: number, mistake: string,
/**
 * How many students made the mistake.
 */
students: number, };

/**
 * What the search found.
 */
export type Counterexample = {
/**
 * The smallest input found on which the result differs from that of the compared code.
 */
differs: Input | null,
/**
 * The smallest input found on which a check breaks or the run halts.
 */
breaks: Input | null,
/**
 * How far the search looked, in words.
 */
searched: string,
/**
 * For Python: the user's own names of the functions and methods that were tested.
 */
tested?: Array<string>,
/**
 * For Python: the other public functions and methods that change what they are given. The answer says nothing about them.
 */
untested?: Array<string>,
/**
 * For Python in a lab with conventions: the order that it was tested in. With no `input`, that is found from the code.
 */
order?: "min" | "max",
/**
 * The index of the root, which is given when `order` is, and found in the same way.
 */
base?: 0 | 1,
/**
 * For a heap in Python: what the code was taken for, in one line.
 */
found?: string,
/**
 * For a heap in Python: `breaks` as lines of Python that can be pasted under the code.
 */
snippet?: string,
/**
 * If `breaks` fails only when a job goes to another of the code's functions: the line to add to the code for that.
 */
comment?: string,
/**
 * For a heap in Python that nothing breaks: what its insert and its extract cost.
 */
costs?: Array<FunctionCost>, };

/**
 * Which way an element is sifted.
 */
export type Direction = "none" | "up" | "down";

/**
 * How a run ends.
 */
export type End = "finished" | "fault" | "endless" | "too-large";

/**
 * One delete from a heap.
 */
export type EraseInput = {
/**
 * The array, which must be a valid heap.
 */
slots: Array<HeapElement>,
/**
 * The index of the element to delete, counted from `base`.
 */
index: number,
/**
 * Which key is on top. If this is left out, it is the smallest.
 */
order?: HeapOrder,
/**
 * The index of the root. If this is left out, it is 0.
 */
base?: number, };

/**
 * The heap after a delete has filled the hole, and before any sifting.
 */
export type EraseOutput = {
/**
 * The array, which may be out of order at the index of the delete.
 */
slots: Array<HeapElement>,
/**
 * The id that was deleted.
 */
removed: Name,
/**
 * The direction in which the element that filled the hole sifts.
 */
direction: Direction,
/**
 * The id and the index of the element that filled the hole, unless the last element was deleted.
 */
replacement_location: [Name, number] | null,
/**
 * The ids that are left, sorted.
 */
retained: Array<Name>,
/**
 * The number of elements that are left.
 */
size: number, };

/**
 * The kind of a failure.
 */
export type ErrorCode = "invalid" | "unknown" | "unreadable" | "too-large" | "fault" | "endless";

/**
 * What to run in place of `main`.
 */
export type ExecuteOptions = {
/**
 * The name of one of the program's tests, with or without the path of its module.
 */
test?: string, };

/**
 * What a Rust program has printed, and how it has ended.
 */
export type Execution = { stdout: string, end: "finished" | "panic" | "fault" | "too-long",
/**
 * After a panic, the line that rustc's message names, if that is in the program.
 */
line?: number, fault?: MemoryFault, };

/**
 * An exercise as it is set.
 */
export type Exercise = { instructions: string, scene: Scene, };

/**
 * Which exercise to make.
 */
export type ExerciseOrder = { lab: Lab, task: "predict" | "break" | "repair", seed: Name,
/**
 * For a lab that has conventions: the fields of its input that state one.
 */
convention?: Partial<Input>, };

/**
 * What a scene can be saved as. `read` takes back all but the last three: the picture at the scene's step, and a heap's
 * trace table as a page of HTML, filled in or blank.
 */
export type ExportKind = "scene" | "input-json" | "input-csv" | "result-json" | "result-csv" | "svg" | "trace-table" | "blank-trace-table";

/**
 * An edit after which a Rust program compiles.
 */
export type Fix = { title: string,
/**
 * What the fix costs when the program runs, and whether it changes what is printed.
 */
cost: string,
/**
 * The whole text after the edit.
 */
program: string, };

/**
 * How the work of one function grows with the size of the heap.
 */
export type FunctionCost = {
/**
 * The user's own name of the function.
 */
name: string, operation: "insert" | "extract" | "delete",
/**
 * Whether its work grows at least as fast as the number of keys. In a binary heap it grows like its logarithm.
 */
linear: boolean,
/**
 * Each number of keys that was measured, with the most comparisons of keys that a call made.
 */
comparisons: Array<[number, number]>, };

/**
 * A program that makes objects and pointers, and the collector that it runs under.
 */
export type GcProgramInput = {
/**
 * The program's text, with statements such as `list.next = new Node` and `gc`.
 */
script: string,
/**
 * The size of Eden, in bytes.
 */
eden: number,
/**
 * The size of a survivor space, in bytes.
 */
capacity: number,
/**
 * How full the survivor space should be, in percent.
 */
ratio: number,
/**
 * The highest possible threshold.
 */
max_threshold: number,
/**
 * If this is left out, the collector is the generational one. The others ignore the four numbers.
 */
collector?: Collector, };

/**
 * The result of a program. Objects are numbered from 1, in the order in which they are made.
 */
export type GcProgramOutput = {
/**
 * What each collection did. Reference counting has none.
 */
collections: Array<ScriptCollection>,
/**
 * Where the objects are at the end.
 */
spaces: Spaces, };

/**
 * An element of a heap.
 */
export type HeapElement = [id: Name, key: HeapKey];

export type HeapKey = number | string;

/**
 * Which key a heap keeps at its root.
 */
export type HeapOrder = "min" | "max";

export type HomeworkMarks = MarkSheet;

export type Input = CollectionInput | WorkloadInput | GcProgramInput | EraseInput | ScriptInput | RegionsInput | ProgramInput;

export type Lab = "tenuring" | "heap" | "regions";

/**
 * What a GC log shows of its own run. Sizes are in bytes, and `null` is a limit that the log does not give.
 */
export type LogFacts = {
/**
 * The log's own settings.
 */
settings: Settings,
/**
 * The smallest and the largest size of the survivor space.
 */
capacities: [number, number],
/**
 * The sum of all its age tables.
 */
copied: number,
/**
 * The least and the most that was promoted.
 */
promoted: [number, number | null],
/**
 * The collections that may have overflowed, counted from 0, each with the most that it can have promoted.
 */
overflows: Array<[number, number | null]>, };

/**
 * The marks of one hand-in.
 */
export type Mark = {
/**
 * The line of the text that holds the link, counted from 1.
 */
line: number,
/**
 * The path of the file that the hand-in came from. It is null for a link in a text.
 */
file: string | null,
/**
 * Whether the course system has marked that file as late. Only Canvas does so.
 */
late: boolean,
/**
 * The address of the mail that it came in.
 */
sender: string | null,
/**
 * The name that the student gave. If they gave none, it is what their file is named after.
 */
name: string | null,
/**
 * The lab of an exercise. Like `task` and `seed`, it is null for a lecturer's sheet.
 */
lab: Lab | null, task: Task | null, seed: string | null,
/**
 * The score is null if the link could not be marked, and `remark` then says why.
 */
score: number | null,
/**
 * This is null only if there is no sheet and the link could not be marked.
 */
out_of: number | null,
/**
 * There is a mark for each question, or none if the link could not be marked.
 */
marks: Array<QuestionMark>,
/**
 * Whether the hand-in holds other questions than the lecturer's sheet. It is marked against the lecturer's.
 */
changed: boolean,
/**
 * Whether the lecturer should read the remark before using the score.
 */
flagged: boolean,
/**
 * Why the row is flagged. For an exercise, this also has the reason for the score.
 */
remark: string,
/**
 * The fragment that opens the hand-in.
 */
link: string | null, };

/**
 * What the hand-ins of homework are marked against, and where the marks go.
 */
export type MarkOptions = {
/**
 * The lecturer's own sheet: its Markdown, or its link.
 */
sheet?: string | Uint8Array,
/**
 * The number of the one question to mark, counted from 1. Files of code need it if several questions take them.
 */
question?: number,
/**
 * The CSV that a gradebook has exported, as text or as the bytes of its file.
 */
roster?: string | Uint8Array,
/**
 * The title of the roster's column for the marks. An empty text asks for a new column.
 */
column?: string,
/**
 * For the `file` or the `name` of a row, the id or the name that its student has in the roster.
 */
matches?: Record<string, string>, };

/**
 * The marks of a class. All that is about a roster is there only if one was given.
 */
export type MarkSheet = {
/**
 * The roster with the marks filled in, and nothing else changed.
 */
roster?: string,
/**
 * If the roster was given as bytes, this is the same in its own encoding.
 */
roster_bytes?: Uint8Array,
/**
 * The title of the column that has the marks.
 */
column?: string,
/**
 * The rows that belong to no one in the roster, or to more than one.
 */
unmatched?: Array<Mark>,
/**
 * What to know before the roster is imported.
 */
warnings?: Array<string>,
/**
 * The title of the sheet, or “Exercise”.
 */
title: string,
/**
 * The questions of the sheet. Without a sheet there is one, which stands for each student's own exercise.
 */
questions: Array<MarkedQuestion>,
/**
 * There is a row for each link in a text, and for each student among the files. Without a sheet, each line that holds no link gets a row too.
 */
rows: Array<Mark>,
/**
 * The mistakes that the class made, with the commonest first.
 */
mistakes: Array<CommonMistake>,
/**
 * The rows as a file for a spreadsheet.
 */
csv: string, };

export type MarkedQuestion = { title: string,
/**
 * The name of a `Task`. It is empty for exercises of several tasks.
 */
task: string,
/**
 * Exercises may differ in their points, and this is then the highest. Each row has its own `out_of`.
 */
points: number, };

/**
 * The first read, write or free of memory that is gone, or read of a variable that was never assigned.
 */
export type MemoryFault = { kind: "freed" | "out-of-scope" | "unassigned",
/**
 * The line in the innermost of the program's own functions.
 */
line: number, };

/**
 * The name of something in an input: a whole number, or some text that is not empty.
 *
 * Names sort as results list them: numbers by value, then texts by code point.
 */
export type Name = number | string;

/**
 * One operation on a heap.
 */
export type Operation = ["push" | "update" | "replace" | "pushpop", Name, HeapKey] | ["pop" | "build" | "sort"] | ["erase", Name];

export type Output<I extends Input = Input> =
  I extends CollectionInput ? CollectionOutput :
  I extends WorkloadInput ? WorkloadOutput :
  I extends GcProgramInput ? GcProgramOutput :
  I extends EraseInput ? EraseOutput :
  I extends ScriptInput ? ScriptOutput :
  I extends RegionsInput ? RegionsOutput :
  I extends ProgramInput ? ProgramOutput :
  never;

/**
 * A list of points for each of some lifetimes.
 */
export type PointSets = Record<string, Name[]>;

export type ProgramError = {
/**
 * rustc's error code, such as `E0502`. There is none for “lifetime may not live long enough”.
 */
code: string | null,
/**
 * The line that rustc points at, counted from 1.
 */
line: number, message: string,
/**
 * Present if the code is safe here, and only today's compiler cannot prove it: Polonius reports no such error.
 */
cautious?: boolean, };

export type ProgramInput = { program: string, edition?: 2024 | 2021 };

/**
 * The borrow checker's verdict on a Rust program.
 */
export type ProgramOutput = {
/**
 * The errors, sorted by line. The list is empty if the program is accepted.
 */
errors: Array<ProgramError>, };

export type QuestionMark = { score: number, remark: string, };

export type ReadOptions = {
  lab?: Lab;
  /** Which age table belongs to a threshold, for a GC log that does not say. */
  pairing?: "own" | "previous";
  /** The scene whose parameters fill in what a table lacks. */
  current?: Scene;
};

/**
 * What came of reading a text.
 */
export type Reading = { scenes: Scene[],
/**
 * There is a label for each scene, such as a test's name.
 */
labels: Array<string>, warnings: Array<string>,
/**
 * What was recognised, in a sentence.
 */
summary: string,
/**
 * Whether the text leaves something open that one of the options settles.
 */
ambiguous: boolean, };

export type Recorded = TenuringRecorded & RegionsRecorded;

/**
 * Lifetimes, the constraints between them, and the points that they start with. A lifetime's name is text.
 */
export type RegionsInput = {
/**
 * The lifetimes. Every one that a constraint names must be among them.
 */
regions: string[],
/**
 * `(a, b)` says that `a` outlives `b`, so points flow from `b` into `a`.
 */
edges?: [string, string][],
/**
 * Pairs of lifetimes that must contain each other.
 */
equalities?: [string, string][],
/**
 * The points at which each lifetime is live.
 */
demands?: PointSets,
/**
 * The points that a lifetime contains because it comes from the caller.
 */
universal?: PointSets,
/**
 * The points that a lifetime must end before, and so must not contain.
 */
forbidden?: PointSets, };

/**
 * The solution.
 */
export type RegionsOutput = {
/**
 * The sorted points of every lifetime.
 */
points: PointSets,
/**
 * The lifetimes that are reported for a conflict, sorted. A conflict is a point that a lifetime contains, though
 * it must end before it.
 */
violations: string[], };

/**
 * What rustc inferred.
 */
export type RegionsRecorded = { values?: [region: string, points: string, count: number][], };

export type Rules = string | Record<string, string>;

/**
 * A scene holds everything that a link does.
 */
export type Scene<I extends Input = Input> = {
/**
 * Only a saved file has a version. With 1, a workload or a program gets the default timing or edition of that version.
 */
version?: 1 | 2, lab: Lab, input: I, rules?: Rules,
/**
 * Source text that runs in place of `rules`. It needs `python.js`.
 */
python?: string, strategy?: Strategy, step?: number,
/**
 * The code that the page runs beside `rules`.
 */
compare?: Rules,
/**
 * Options of the picture, and annotations.
 */
view?: Record<string, Name | Name[][]>,
/**
 * Inputs that the user has added as tests.
 */
cases?: Input[],
/**
 * What a real system did with this input.
 */
recorded?: Recorded,
/**
 * The lesson, exercise or embed that the scene is part of.
 */
activity?: Record<string, Name | Name[][]>, };

/**
 * What one collection of a program did.
 */
export type ScriptCollection = {
/**
 * This is `minor` if only the young objects were collected, and otherwise `full`.
 */
kind: "minor" | "full",
/**
 * The line of the statement that began it, counted from 1.
 */
line: number,
/**
 * The objects that it reached, in that order. A minor collection reaches only young ones.
 */
reached: Array<number>,
/**
 * The objects that it moved to the old generation, sorted. Only the generational collector has this.
 */
promoted?: Array<number>,
/**
 * The objects that it freed, sorted.
 */
freed: Array<number>,
/**
 * The threshold after the collection. Only the generational collector has this.
 */
threshold?: number, };

/**
 * Several operations on a heap.
 */
export type ScriptInput = {
/**
 * A valid heap to start from, or any array if the first operation is a build. If this is left out, the heap starts
 * empty.
 */
slots?: Array<HeapElement>,
/**
 * The operations, in order.
 */
ops: Array<Operation>,
/**
 * Which key is on top. If this is left out, it is the smallest.
 */
order?: HeapOrder,
/**
 * The index of the root. If this is left out, it is 0.
 */
base?: number, };

/**
 * The heap after the last operation.
 */
export type ScriptOutput = {
/**
 * The array after the last operation. After a sort it is the whole sorted array.
 */
slots: Array<HeapElement>,
/**
 * The ids that were extracted, in order.
 */
popped: Array<Name>, };

/**
 * How the collector is tuned.
 */
export type Settings = {
/**
 * The size of the survivor space, in bytes.
 */
capacity: number,
/**
 * How full the survivor space should be, in percent. This is HotSpot's `TargetSurvivorRatio`.
 */
ratio: number,
/**
 * The highest possible threshold. This is HotSpot's `MaxTenuringThreshold`.
 */
max_threshold: number, };

export type Slots = HeapElement[];

/**
 * The objects of each space, in their order there. The generational collector has the first three, and any other the last.
 */
export type Spaces = {
/**
 * The objects that were made since the last collection.
 */
eden?: Array<number>,
/**
 * The young objects that have survived a collection.
 */
survivor?: Array<number>,
/**
 * The objects that have been promoted.
 */
old?: Array<number>,
/**
 * All objects that have not been freed.
 */
heap?: Array<number>, };

/**
 * How a check stands.
 */
export type Status = "holds" | "open" | "broken";

/**
 * One decision or one move. Step 0 is the state before anything runs.
 */
export type Step = {
/**
 * The line of `code`, counted from 1.
 */
line: number,
/**
 * What happens, in a sentence.
 */
text: string,
/**
 * The stretch of the run that the step belongs to.
 */
phase: string | null,
/**
 * The step's condition with its values, such as `3 > 3 is false`.
 */
values: string | null,
/**
 * What the user's Python prints in this step, if anything.
 */
output?: string, };

export type Strategy = "passes" | "worklist" | "components";

export type StudentMarks = Mark;

/**
 * An object that is still alive at a collection.
 */
export type Survivor = [id: Name, age: number, size: number];

/**
 * A kind of question. Only `predict`, `break` and `repair` can be made from a seed.
 */
export type Task = "predict" | "break" | "repair" | "do" | "tune" | "compile" | "write" | "result" | "garbage" | "verdict" | "choice";

/**
 * What a JVM printed.
 */
export type TenuringRecorded = {
/**
 * The JVM's threshold, if the input is one collection of a log.
 */
threshold?: number,
/**
 * The JVM's thresholds, if the input is a workload that was estimated from a log. They belong to its last
 * collections.
 */
thresholds?: Array<number>,
/**
 * What else the log showed, if the input is such a workload.
 */
log?: LogFacts, };

/**
 * When a threshold takes effect.
 */
export type Timing = "hotspot" | "simplified";

/**
 * Some steps of a run, with how the run ends.
 */
export type Trace = {
/**
 * How many steps the whole run has, step 0 included.
 */
length: number,
/**
 * The steps that were asked for.
 */
steps: Array<Step>,
/**
 * How the run ends.
 */
end: End,
/**
 * The checks as they stand at the end. A check is `open` if the run halted before it could hold.
 */
checks: Array<Check>,
/**
 * The listing, with the code's conditions in their places.
 */
code: Array<string>,
/**
 * What was odd about the input.
 */
warnings: Array<string>, };

/**
 * A program's objects over several collections.
 */
export type WorkloadInput = {
/**
 * Every object that the program makes.
 */
objects: Array<Allocation>,
/**
 * The size of the survivor space, in bytes.
 */
capacity: number,
/**
 * How full the survivor space should be, in percent.
 */
ratio: number,
/**
 * The highest possible threshold.
 */
max_threshold: number,
/**
 * How many collections to run.
 */
collections: number,
/**
 * When a threshold takes effect. If this is left out, the timing is HotSpot's.
 */
timing?: Timing, };

/**
 * The result of a workload. Its `promoted` covers all collections, while `threshold`, `kept` and `used` are those of
 * the last one.
 */
export type WorkloadOutput = {
/**
 * What each collection did.
 */
collections: Array<CollectionFigures>,
/**
 * The age from which objects are promoted.
 */
threshold: number,
/**
 * The ids in the old generation, sorted.
 */
promoted: Array<Name>,
/**
 * The ids in the survivor space, sorted.
 */
kept: Array<Name>,
/**
 * The bytes in the survivor space.
 */
used: number, };

/** What every call throws. The module keeps working afterwards. */
export interface FaultlineError extends Error {
  code: ErrorCode;
}

/** The lab's result for the scene's input and code. */
export function solve<I extends Input>(scene: Scene<I>): Output<I>;

/** `count` steps from step `from` on. Step 0 is the state before anything runs. */
export function trace(scene: Scene, from?: number, count?: number): Trace;

/** Runs a Rust program's `main` or one of its tests, whether or not the borrow checker accepts the program. */
export function execute(scene: Scene<ProgramInput>, options?: ExecuteOptions): Execution;

/** Up to three edits after which a rejected Rust program compiles, best first. */
export function fixes(scene: Scene<ProgramInput>): Fix[];

/** The smallest inputs found on which the code differs from `compare` (the correct code), and breaks a check.
 * They are in the convention of `input`, if there is one. */
export function counterexample(question: { lab: Lab; rules?: Rules; compare?: Rules } | Scene): Counterexample;

/** The smallest input found that goes wrong as the scene's own does; null if that one does not. */
export function shrink(scene: Scene): Input | null;

/** The URL fragment that opens the scene, from `#` on. */
export function link(scene: Scene): string;

/** The scenes in anything that the page can open. */
export function read(source: string | ArrayBuffer | ArrayBufferView, options?: ReadOptions): Reading;

/** The text of a file. */
export function exportScene(scene: Scene, kind: ExportKind): string;

/** The exercise that a seed stands for. */
export function exercise(order: ExerciseOrder): Exercise;

/** A text with links in it, the bytes of a zip or of another file, or a list of links and of files with their names. */
export type HandIns = string | Uint8Array | ArrayBuffer | Array<string | { name: string; bytes: Uint8Array | ArrayBuffer }>;

/** Marks hand-ins from their answers: against the lecturer's own sheet if that is given, and else as exercises. */
export function mark(handIns: HandIns, options?: MarkOptions): MarkSheet;
