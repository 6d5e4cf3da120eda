//! Makes the text of `web/api/faultline.d.ts` from the Rust types.

use super::calls::{ExecuteOptions, ExerciseJson, ExerciseOrder, FixJson, ReadingJson, SearchJson};
use super::files::ExportKind;
use super::marking::{MarkOptions, MarksJson};
use crate::formats::options::ambiguities;
use faultline_base::ErrorCode;
use faultline_base::value::quoted;
use faultline_core::lab::Ambiguity;
use faultline_core::lab::typescript::Declarations;
use faultline_core::run::trace::Trace;
use faultline_scene::LabId;
use faultline_scene::saved::SavedScene;

const HEAD: &str =
    "// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --workspace typescript`. Do not edit.\n\n";

const FUNCTIONS: &str = r#"/** What every call throws. The module keeps working afterwards. */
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
"#;

fn union_of<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(quoted).collect::<Vec<_>>().join(" | ")
}

/// Writes the type of the options of `read`. They come from the labs' ambiguities, so no Rust type has them all.
fn read_options() -> String {
    let settles = |ambiguity: &Ambiguity| {
        let answers = union_of(ambiguity.answers.iter().map(|(name, _)| *name));
        format!("  /** {} */\n  {}?: {answers};\n", ambiguity.help, ambiguity.option)
    };
    let current = "  /** The scene whose parameters fill in what a table lacks. */\n  current?: Scene;\n";
    format!("{{\n  lab?: Lab;\n{}{current}}}", ambiguities().map(settles).collect::<String>())
}

pub fn declarations() -> String {
    let mut types = Declarations::default();
    let mut labs = Vec::new();
    for lab in LabId::all() {
        let before = types.forms.len();
        lab.whole().lab.declare_types(&mut types);
        if types.forms.len() > before {
            labs.push(lab);
        }
    }
    let inputs: Vec<&str> = types.forms.iter().map(|(input, _)| input.as_str()).collect();
    let outputs: String =
        types.forms.iter().map(|(input, output)| format!("\n  I extends {input} ? {output} :")).collect();
    for (name, definition) in [
        ("Lab", union_of(labs.iter().map(|lab| lab.id()))),
        ("Strategy", union_of(labs.iter().flat_map(|lab| lab.about().strategies.iter().copied()))),
        ("Rules", "string | Record<string, string>".into()),
        ("Input", inputs.join(" | ")),
        ("Output<I extends Input = Input>", outputs + "\n  never"),
        ("Recorded", types.recorded.join(" & ")),
        ("ReadOptions", read_options()),
        ("HomeworkMarks", "MarkSheet".into()),
        ("StudentMarks", "Mark".into()),
    ] {
        types.add_alias(name, &definition);
    }

    types.add::<SavedScene>();
    types.add::<Trace>();
    types.add::<ExecuteOptions>();
    types.add::<FixJson>();
    types.add::<SearchJson>();
    types.add::<ReadingJson>();
    types.add::<ExportKind>();
    types.add::<ExerciseOrder>();
    types.add::<ExerciseJson>();
    types.add::<MarkOptions>();
    types.add::<MarksJson>();
    types.add::<ErrorCode>();
    let text = [HEAD, &types.into_text(), FUNCTIONS].concat();
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
