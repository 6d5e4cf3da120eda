use super::conditions::RULEBOOK;
use super::examples::EXAMPLES;
use super::files::IMPORTERS;
use super::form::FIELDS;
use super::input::Input;
use super::instance::Instance;
use super::moves::Event;
use super::output::Output;
use super::run::Run;
use super::search::Operations;
use super::snapshot::Snapshot;
use super::tools::{EDITOR, RANDOM_DOWN, RANDOM_UP};
use super::view::{VIEW_OPTIONS, View};
use super::{checks, form, narration, picture, quiz, result};
use crate::base::{Draft, Result};
use crate::engine::{About, Importers, Lab, OwnFiles, RunOptions, Teaching};
use crate::picture::{Drawing, Viewport};
use crate::rules::CompiledRules;
use crate::run::{Check, Keep, Narration, Quiz, ResultRow, Steps};

pub struct HeapLab;

impl Lab for HeapLab {
    const ABOUT: &'static About = &About {
        id: "heap",
        title: "Binary heaps",
        question: "After a delete, is the repair up or down?",
        subline: "The last element fills the hole. It may be too small for that place, or too large.",
        teaser: "Delete a timer from the middle of a priority queue. If the heap sifts the wrong way, another timer \
                 fires late.",
        intro: "A min-heap is a tree, stored in an array, that keeps its smallest key on top. When an element is \
                deleted, the last element fills the hole. It then sifts up or down: it swaps with a parent or a child \
                until it is in order.",
        reality: "Java’s PriorityQueue ends with the same array, though it tries to sift down first, and sifts up if \
                  nothing moved. Of two equal children, Java, Go and libuv take the left one, while libevent and Linux \
                  take the right. Many libraries shift elements into the hole rather than swapping them.",
        credit: Some("FA-40811"),
        shown_names: &[
            (checks::ORDER, "No parent is larger than its child"),
            (checks::CONTENTS, "Only the deleted element is gone"),
            (checks::SCRIPT_CONTENTS, "Only deleted and extracted elements are gone"),
            (checks::HANDLES, "The heap knows the index of every element"),
            (checks::POPS, "Every extract takes the smallest key"),
            ("decide", "choose"),
            ("repair", "sift"),
            ("push", "insert"),
            ("pop", "extract"),
            ("erase", "delete"),
            ("update", "change key"),
        ],
        // Conditions only choose swaps, and a swap loses no element and keeps both handles right.
        unfailing_checks: &[checks::CONTENTS, checks::SCRIPT_CONTENTS, checks::HANDLES],
        rulebook: &RULEBOOK,
        strategies: &[],
        examples: &EXAMPLES,
        fields: &FIELDS,
        view_options: &VIEW_OPTIONS,
        editor: &EDITOR,
        files: &OwnFiles::NONE,
    };
    const TEACHING: &'static Teaching = &Teaching {
        lessons: &[("heap", include_str!("lessons/heap.md"))],
        generators: &[&RANDOM_UP, &RANDOM_DOWN],
        presets: &["bug", "failed-fix", "swap-once", "half-parent", "left-child"],
    };

    const IMPORTERS: &'static Importers = &IMPORTERS;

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
        Run::new(instance, RULEBOOK.correct(), Keep::OnlyTheEnd).refusal.map_or(Ok(()), Err)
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

    fn listing(run: &Run) -> &'static [&'static str] {
        if run.history.instance.is_script { &narration::SCRIPT_CODE } else { &narration::CODE }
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
        use super::moves::Event::{AtLeaf, AtRoot, CompareWithChild, CompareWithParent, PickChild};
        let event = run.steps.event(step);
        matches!(
            event,
            Some(CompareWithParent { .. } | PickChild { .. } | CompareWithChild { .. } | AtRoot | AtLeaf { .. })
        )
    }

    #[cfg(test)]
    fn declare_types(types: &mut crate::engine::typescript::Declarations) {
        use super::{input, output};
        types.add_form::<input::EraseInput, output::EraseOutput>();
        types.add_form::<input::ScriptInput, output::ScriptOutput>();
        types.add_alias("Slots", "HeapElement[]");
    }
}
