//! Each call takes JSON that has been parsed, and gives JSON text, a link or a file. `docs/api.md` describes them.

use super::files::{FileContents, read_file, unpack, write_file};
use crate::classroom::lesson::Lesson;
use crate::classroom::setting::{exercise, set_all};
use crate::classroom::sheet::links::for_a_class;
use crate::classroom::sheet::sheet_file;
use crate::formats::options::ReadOptions;
use crate::formats::reading::Reading;
use faultline_base::Draft;
use faultline_base::limits::OUTPUT_BYTES;
use faultline_base::output::json_within;
use faultline_base::value::to_json;
use faultline_base::{Name, Result, Value};
use faultline_core::draft::typed::{from_object, from_value, read_count};
use faultline_core::host::Runner;
use faultline_core::python::choices;
use faultline_core::run::Keep;
use faultline_core::run::trace::Trace;
use faultline_core::search::{Cost, Counterexample};
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::saved::{SavedScene, read_scene};
use faultline_scene::{Exercise, Scene, Task};
use serde::{Deserialize, Serialize};

pub async fn solve(scene: &Value, runner: &Runner) -> Result<String> {
    read_scene(scene)?.solve_to_json(OUTPUT_BYTES, runner).await
}

pub async fn trace(scene: &Value, from: &Value, count: &Value, runner: &Runner) -> Result<String> {
    let from = read_count(from).map_err(|error| error.within("from"))?;
    let count = read_count(count).map_err(|error| error.within("count"))?;
    let scene = read_scene(scene)?;
    let steps = from..from.saturating_add(count);
    let run = scene.run_keeping(&scene.code, Keep::UpTo(steps.end), runner).await?;
    json_within(&Trace::of(&*run, steps)?, OUTPUT_BYTES)
}

/// What to run in place of `main`.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(expecting = "the options")]
pub(super) struct ExecuteOptions {
    /// The name of one of the program's tests, with or without the path of its module.
    test: Option<String>,
}

pub async fn execute(scene: &Value, options: &Value, runner: &Runner) -> Result<String> {
    let options = if options.is_null() { ExecuteOptions::default() } else { from_object(options, "the options")? };
    read_scene(scene)?.execute_to_json(options.test.as_deref(), OUTPUT_BYTES, runner).await
}

/// An edit after which a Rust program compiles.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Fix"))]
pub(super) struct FixJson {
    title: String,
    /// What the fix costs when the program runs, and whether it changes what is printed.
    cost: String,
    /// The whole text after the edit.
    program: String,
}

pub async fn fixes(scene: &Value, runner: &Runner) -> Result<String> {
    let found = read_scene(scene)?.fixes(runner).await?;
    let listed: Vec<FixJson> =
        found.into_iter().map(|fix| FixJson { title: fix.title, cost: fix.cost, program: fix.program }).collect();
    json_within(&listed, OUTPUT_BYTES)
}

/// What the search found.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Counterexample", optional_fields))]
pub(super) struct SearchJson {
    /// The smallest input found on which the result differs from that of the compared code.
    #[cfg_attr(feature = "typescript", ts(type = "Input | null"))]
    differs: Value,
    /// The smallest input found on which a check breaks or the run halts.
    #[cfg_attr(feature = "typescript", ts(type = "Input | null"))]
    breaks: Value,
    /// How far the search looked, in words.
    searched: String,
    /// For Python: the user's own names of the functions and methods that were tested.
    tested: Option<Vec<String>>,
    /// For Python: the other public functions and methods that change what they are given. The answer says nothing about them.
    untested: Option<Vec<String>>,
    /// For Python in a lab with conventions: the order that it was tested in. With no `input`, that is found from the code.
    #[cfg_attr(feature = "typescript", ts(optional, type = "\"min\" | \"max\""))]
    order: Option<Value>,
    /// The index of the root, which is given when `order` is, and found in the same way.
    #[cfg_attr(feature = "typescript", ts(optional, type = "0 | 1"))]
    base: Option<Value>,
    /// For a heap in Python: what the code was taken for, in one line.
    found: Option<String>,
    /// For a heap in Python: `breaks` as lines of Python that can be pasted under the code.
    snippet: Option<String>,
    /// If `breaks` fails only when a job goes to another of the code's functions: the line to add to the code for that.
    comment: Option<String>,
    /// For a heap in Python that nothing breaks: what its insert and its extract cost.
    costs: Option<Vec<Cost>>,
}

impl From<Counterexample> for SearchJson {
    fn from(Counterexample { differs, breaks, searched, coverage }: Counterexample) -> Self {
        let answer = Self { differs: differs.into(), breaks: breaks.into(), searched, ..Self::default() };
        let Some(coverage) = coverage else { return answer };
        let stated = |key| Some(coverage.convention.get(key).clone()).filter(|value| !value.is_null());
        Self {
            searched: [coverage.reservations(), vec![answer.searched], coverage.slow_functions()].concat().join(" "),
            order: stated("order"),
            base: stated("base"),
            tested: Some(coverage.tested),
            untested: Some(coverage.untested),
            found: coverage.found,
            snippet: coverage.failing_lines,
            comment: coverage.failing_choice.as_deref().map(choices::comment),
            costs: Some(coverage.costs).filter(|costs| !costs.is_empty()),
            ..answer
        }
    }
}

pub async fn counterexample(scene: &Value, runner: &Runner) -> Result<String> {
    let scene = read_scene(scene)?;
    let has_to_find_out =
        scene.input.is_null() && scene.code.python().is_some() && scene.about().inputs.conventions.is_some();
    let found = if has_to_find_out { search_as_written(scene, runner).await? } else { search(&scene, runner).await? };
    Ok(to_json(&SearchJson::from(found)))
}

async fn search(scene: &Scene, runner: &Runner) -> Result<Counterexample> {
    let baseline =
        scene.about().code_template_for(&scene.input)?.compile(&scene.compare.clone().unwrap_or_default())?;
    scene.lab.whole().searching.counterexample(&scene.compiled_code()?, &baseline, &scene.input, runner).await
}

/// Searches Python under each convention that it was written for, until one of them has a failing input.
async fn search_as_written(mut scene: Scene, runner: &Runner) -> Result<Counterexample> {
    let conventions = scene.lab.whole().python()?.conventions_shown_by(&scene.compiled_code()?, runner).await?;
    let mut so_far: Option<Counterexample> = None;
    for convention in conventions {
        scene.input = convention;
        let mut found = search(&scene, runner).await?;
        if let Some((_, other)) = found.coverage.as_ref().and_then(|coverage| coverage.right_under.clone()) {
            scene.input = other;
            found = search(&scene, runner).await?;
        }
        let breaks = found.breaks.is_some();
        let (mut leading, other) =
            if breaks || so_far.is_none() { (found, so_far) } else { (so_far.unwrap_or_default(), Some(found)) };
        if let Some(covered) = other.and_then(|other| other.coverage) {
            leading.coverage = leading.coverage.map(|coverage| coverage.joined_with(covered));
        }
        so_far = Some(leading);
        if breaks {
            break;
        }
    }
    Ok(so_far.unwrap_or_default())
}

pub async fn shrink(scene: &Value, runner: &Runner) -> Result<String> {
    Ok(to_json(&read_scene(scene)?.shrunk_input(runner).await?))
}

pub async fn link(scene: &Value, runner: &Runner) -> Result<String> {
    let scene = read_scene(scene)?;
    // A program is often sent because it does not compile, so all of the scene is checked but the program's text.
    let mut checked = scene.clone();
    let inputs = &scene.about().inputs;
    if let Some(source) = inputs.source.filter(|_| inputs.source_in(&scene.input).is_some()) {
        checked.input.set(source.field.key, "".into());
    }
    checked.validate(runner).await?;
    Ok(link::write(&scene))
}

/// What came of reading a text.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Reading"))]
pub(super) struct ReadingJson {
    #[cfg_attr(feature = "typescript", ts(type = "Scene[]"))]
    scenes: Vec<SavedScene>,
    /// There is a label for each scene, such as a test's name.
    labels: Vec<String>,
    warnings: Vec<String>,
    /// What was recognised, in a sentence.
    summary: String,
    /// Whether the text leaves something open that one of the options settles.
    ambiguous: bool,
}

pub async fn read(bytes: &[u8], options: &Value, runner: &Runner) -> Result<String> {
    let options = ReadOptions::from_json(options)?;
    let reading = match read_file(&unpack(bytes, runner).await?, &options)? {
        FileContents::Scenes(reading) => reading.validated(runner).await?,
        FileContents::Lesson(Lesson { title, pages, .. }) => {
            let scenes = pages.into_iter().map(|page| (page.title, page.scene)).collect();
            Reading::of_several(scenes, format!("Read the lesson “{title}”."))
        }
        FileContents::Homework(sheet) => {
            let (markdown, summary) =
                (sheet_file::write(&sheet), format!("Read the homework sheet “{}”.", sheet.shown_title()));
            set_all(&sheet, runner).await?;
            Reading::of_several(vec![(sheet.shown_title().into(), for_a_class(&markdown))], summary)
        }
    };
    let Reading { scenes, labels, warnings, summary, open_point, .. } = reading;
    let scenes = scenes.iter().map(SavedScene::from).collect();
    json_within(&ReadingJson { scenes, labels, warnings, summary, ambiguous: open_point.is_some() }, OUTPUT_BYTES)
}

pub async fn export(scene: &Value, kind: &Value, runner: &Runner) -> Result<String> {
    let kind = from_value(kind).map_err(|error| error.within("kind"))?;
    write_file(&read_scene(scene)?, kind, runner).await
}

/// Which exercise to make.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(expecting = "the exercise")]
pub(super) struct ExerciseOrder {
    #[cfg_attr(feature = "typescript", ts(type = "Lab"))]
    lab: String,
    #[cfg_attr(feature = "typescript", ts(type = r#""predict" | "break" | "repair""#))]
    task: Task,
    seed: Name,
    /// For a lab that has conventions: the fields of its input that state one.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Partial<Input>"))]
    convention: Option<Value>,
}

/// An exercise as it is set.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Exercise"))]
pub(super) struct ExerciseJson {
    instructions: &'static str,
    #[cfg_attr(feature = "typescript", ts(type = "Scene"))]
    scene: SavedScene,
}

pub async fn exercise(order: &Value, runner: &Runner) -> Result<String> {
    let ExerciseOrder { lab, task, seed, convention } = from_object(order, "the exercise")?;
    let lab = LabId::named(&lab)?;
    let convention = lab.about().convention_of(&Draft(convention.unwrap_or_default()));
    let scene = exercise::generate(&Exercise { lab, task, seed: Some(seed), convention }, None, runner).await?;
    Ok(to_json(&ExerciseJson { instructions: task.instructions(), scene: SavedScene::from(&scene) }))
}
