use super::algorithm::binary_search;
use super::conditions::RULEBOOK;
use super::input::{FORM, Input, KEYS, Output, check_sorted, random_input};
use super::moves::{Event, Run};
use super::search::SortedArrays;
use super::snapshot::Snapshot;
use super::{narration, picture};
use faultline_base::{Draft, Result, Value};
use faultline_core::draft::check::read_input;
use faultline_core::engine::about::example;
use faultline_core::engine::{
    About, ExampleKind, InputEditor, Lab, OwnFiles, Questions, RunOptions, Teaching, Tool, Tuning,
};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Check, Narration, Quiz, ResultRow, Steps};
use faultline_core::text::notation;

static RANDOM: Tool = Tool::new("random", "Any array", |draft, dice| *draft = Value::of(&random_input(dice)));

pub struct BinarySearchLab;

impl Lab for BinarySearchLab {
    const ABOUT: &'static About = &About {
        id: "bisect",
        title: "Binary search",
        question: "When is it safe to stop looking?",
        subline: "Each look at the middle key halves the range that can hold the target.",
        other_headline: |_| None,
        teaser: "Halve a sorted array until the target turns up. Stop one step early, and it is missed.",
        intro: "In a sorted array, one look at the middle key tells which half can hold the target.",
        lesson_titles: &[("bisect", "Binary search")],
        reality: "Libraries often keep high one past the range, and then low < high is the right test.",
        credit: None,
        shown_names: &[],
        skipping: None,
        unfailing_checks: &[],
        rulebook: &RULEBOOK,
        conventions: None,
        changed_default: None,
        strategies: &[],
        examples: &[
            example(ExampleKind::Reference, "The last key", "keys=2,5,8,13,21&target=21"),
            example(ExampleKind::Further, "A key that is not there", "keys=2,5,8,13,21&target=9"),
        ],
        fields: &FORM,
        view_options: &[],
        editor: &InputEditor {
            form: |_| &FORM,
            simple: None,
            source: None,
            tuning: &Tuning::NONE,
            read_typed: |text, _| notation::read(&FORM, text),
            drop_outdated: |_, _, _, _| {},
            new_row: |_, draft| draft.get(KEYS.key).items().last().cloned().unwrap_or(Value::Number(1.0)),
            generators: &[&RANDOM],
            tools: &[],
            typing_help: "",
        },
        files: &OwnFiles::NONE,
    };

    const TEACHING: &'static Teaching = &Teaching {
        lessons: &[("bisect", include_str!("lessons/bisect.md"))],
        generators: &[&RANDOM],
        presets: &["bug", "failed-fix"],
        questions: &Questions::NONE,
    };

    type Input = Input;
    type Instance = Input;
    type Event = Event;
    type Run = Run;
    type Output = Output;
    type Snapshot<'a> = Snapshot<'a>;
    type View = ();
    type Recorded = ();
    type Search = SortedArrays;

    fn parse(draft: &Draft) -> Result<Input> {
        read_input(&FORM, draft)
    }

    fn prepare(input: Input) -> Result<Input> {
        check_sorted(input)
    }

    fn run(input: Input, options: RunOptions) -> Result<Run> {
        Ok(Run::new(input, options.rules, options.keep, binary_search))
    }

    fn steps(run: &Run) -> &Steps<Event> {
        &run.steps
    }

    fn output(run: &Run) -> Output {
        Output { index: run.found() }
    }

    fn snapshot(run: &Run, step: usize) -> Snapshot<'_> {
        run.at(step)
    }

    fn checks(snapshot: &Snapshot) -> Vec<Check> {
        snapshot.checks()
    }

    fn draw(snapshot: &Snapshot, _view: &(), viewport: Viewport) -> Drawing {
        picture::draw(snapshot, viewport)
    }

    fn listing(_run: &Run) -> Vec<&'static str> {
        narration::LISTING.into()
    }

    fn narrate(run: &Run, step: usize) -> Narration {
        narration::narrate(run, step)
    }

    fn result(run: &Run) -> Vec<ResultRow> {
        vec![ResultRow::new("index", run.found().map_or("none".into(), |index| index.to_string()))]
    }

    fn quiz(run: &Run, step: usize) -> Option<Quiz> {
        narration::quiz(run, step)
    }
}
