use super::conditions::RULEBOOKS;
use super::event::Event;
use super::examples::EXAMPLES;
use super::files::IMPORTERS;
use super::form::{FIELDS, is_script, verbs_in};
use super::input::Input;
use super::instance::Instance;
use super::output::Output;
use super::python::HeapFollower;
use super::questions::QUESTIONS;
use super::run::Run;
use super::search::Operations;
use super::snapshot::Snapshot;
use super::tools::{EDITOR, RANDOM_DOWN, RANDOM_UP};
use super::translation::CONVENTIONS;
use super::view::{VIEW_OPTIONS, View};
use super::{checks, form, listing, narration, picture, quiz, result};
use faultline_base::{Draft, Result};
use faultline_core::engine::python::{Following, PythonLab};
use faultline_core::engine::python_form::PythonForm;
use faultline_core::engine::{About, Importers, Lab, OwnFiles, RunOptions, Teaching};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::rules::{CompiledRules, Words};
use faultline_core::run::{Check, Keep, Narration, Quiz, ResultRow, Steps};

pub struct HeapLab;

impl PythonLab for HeapLab {
    type Follower = HeapFollower;
}

impl Lab for HeapLab {
    const ABOUT: &'static About = &About {
        id: "heap",
        title: "Binary heaps",
        question: "After a delete, is the repair up or down?",
        subline: "The last element fills the hole. It may be too small for that place, or too large.",
        other_headline,
        teaser: "Delete a timer from the middle of a priority queue. If the heap sifts the wrong way, another timer \
                 fires late.",
        intro: "A heap is a tree, stored in an array. A min-heap keeps its smallest key on top, and a max-heap its \
                largest. When an element is deleted, the last element fills the hole. It then sifts up or down: it \
                swaps with a parent or a child until it is in order.",
        lesson_titles: &[
            ("priority-queue", "What is a heap?"),
            ("heap", "Deleting from a heap"),
            ("heapsort", "Heapsort, as in the textbook"),
        ],
        reality: "Java’s PriorityQueue ends with the same array, though it tries to sift down first, and sifts up if \
                  nothing moved. Of two equal children, Java, Go and libuv take the left one, while libevent and Linux \
                  take the right. Many libraries shift elements into the hole rather than swapping them.",
        credit: Some("FA-40811"),
        shown_names: &[
            (checks::ORDER[0], "No parent is larger than its child"),
            (checks::ORDER[1], "No parent is smaller than its child"),
            (checks::CONTENTS, "Only the deleted element is gone"),
            (checks::SCRIPT_CONTENTS, "Only deleted and extracted elements are gone"),
            (checks::HANDLES, "The heap knows the index of every element"),
            (checks::POPS[0], "Every extract takes the smallest key"),
            (checks::POPS[1], "Every extract takes the largest key"),
            ("decide", "choose"),
            ("repair", "sift"),
            ("push", "insert"),
            ("pop", "extract"),
            ("erase", "delete"),
            ("update", "change key"),
        ],
        // Conditions only choose swaps, and a swap loses no element and keeps both handles right.
        skipping: None,
        unfailing_checks: &[checks::CONTENTS, checks::SCRIPT_CONTENTS, checks::HANDLES],
        rulebook: &RULEBOOKS[0][0],
        conventions: Some(&CONVENTIONS),
        changed_default: None,
        strategies: &[],
        examples: &EXAMPLES,
        fields: &FIELDS,
        view_options: &VIEW_OPTIONS,
        editor: &EDITOR,
        files: &OwnFiles::NONE,
    };
    const TEACHING: &'static Teaching = &Teaching {
        lessons: &[
            ("priority-queue", include_str!("lessons/priority-queue.md")),
            ("heap", include_str!("lessons/heap.md")),
            ("heapsort", include_str!("lessons/heapsort.md")),
        ],
        generators: &[&RANDOM_UP, &RANDOM_DOWN],
        presets: &["bug", "failed-fix", "swap-once", "half-parent", "left-child"],
        questions: &QUESTIONS,
    };

    const IMPORTERS: &'static Importers = &IMPORTERS;
    const PYTHON: Option<&'static dyn PythonForm> = Some(&Following::<Self>::FORM);

    type Input = Input;
    type Instance = Instance;
    type Event = Event;
    type Run = Run;
    type Output = Output;
    type Snapshot<'a> = Snapshot<'a>;
    type View = View;
    type Recorded = ();
    type Search = Operations;

    fn parse(draft: &Draft) -> Result<Input> {
        form::parse(draft)
    }

    fn prepare(input: Input) -> Result<Instance> {
        Instance::new(input)
    }

    /// Whether a script makes sense depends on what its pops take out.
    fn validate(instance: Instance) -> Result<()> {
        Run::correct(instance).refusal.map_or(Ok(()), Err)
    }

    fn warnings(instance: &Instance) -> Vec<String> {
        instance.scale.warning().into_iter().collect()
    }

    fn words(instance: &Instance) -> Words {
        instance.scale.words.clone()
    }

    fn run(instance: Instance, options: RunOptions) -> Result<Run> {
        let run = Run::new(instance, options.rules, options.keep);
        if run.refusal.is_some() {
            // If the script is sound, wrong rules popped the wrong element, which is a fault to be seen.
            Self::validate(run.history.instance.clone())?;
        }
        Ok(run)
    }

    fn steps(run: &Run) -> &Steps<Event> {
        &run.steps
    }

    fn output(run: &Run) -> Output {
        result::output(run)
    }

    /// With no steps to show, a command that makes no sense is `invalid` under any rules.
    fn solve(instance: Instance, rules: CompiledRules, _strategy: &str) -> Result<Output> {
        let run = Run::new(instance, rules, Keep::OnlyTheEnd);
        run.refusal.clone().map_or(Ok(()), Err)?;
        run.steps.outline.finished()?;
        Ok(result::output(&run))
    }

    fn snapshot(run: &Run, step: usize) -> Snapshot<'_> {
        run.at(step)
    }

    fn checks(snapshot: &Snapshot) -> Vec<Check> {
        checks::checks(snapshot)
    }

    fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
        picture::draw(snapshot, view, viewport)
    }
    fn listing(run: &Run) -> Vec<&'static str> {
        listing::listing(&run.history.instance)
    }

    fn narrate(run: &Run, step: usize) -> Narration {
        narration::narrate(run, step)
    }

    fn result(run: &Run) -> Vec<ResultRow> {
        result::rows(run)
    }

    fn quiz(run: &Run, step: usize) -> Option<Quiz> {
        quiz::quiz(run, step)
    }

    fn is_idle(run: &Run, step: usize) -> bool {
        use super::event::Event::{AtLeaf, AtRoot, CompareWithChild, CompareWithParent, Deeper, PickChild};
        let event = run.steps.event(step);
        matches!(
            event,
            Some(
                CompareWithParent { .. }
                    | PickChild { .. }
                    | CompareWithChild { .. }
                    | AtRoot
                    | AtLeaf { .. }
                    | Deeper { .. }
            )
        )
    }

    #[cfg(feature = "typescript")]
    fn declare_types(types: &mut faultline_core::engine::typescript::Declarations) {
        use super::{input, output};
        types.add_form::<input::EraseInput, output::EraseOutput>();
        types.add_form::<input::ScriptInput, output::ScriptOutput>();
        types.add_alias("Slots", "HeapElement[]");
        types.add_alias("HeapKey", "number | string");
    }
}

fn other_headline(draft: &Draft) -> Option<[&'static str; 2]> {
    // Of a long script, the first and the last few operations tell enough.
    let has = |wanted: &str| verbs_in(draft).take(20).chain(verbs_in(draft).rev().take(20)).any(|verb| verb == wanted);
    if has("sort") {
        Some([
            "How does a heap sort an array?",
            "The root moves to the end, the heap shrinks, and the new root sifts down.",
        ])
    } else if has("build") {
        Some(["How does an array become a heap?", "Each parent sifts down, from the last one back to the root."])
    } else {
        (is_script(draft) && !has("erase")).then_some([
            "How does a heap stay in order?",
            "After each operation, one element sifts up or down to where it belongs.",
        ])
    }
}
