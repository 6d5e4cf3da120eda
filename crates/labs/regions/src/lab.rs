use super::conditions::RULEBOOK;
use super::examples::EXAMPLES;
use super::files::{FILES, IMPORTERS};
use super::form::{ALL_FIELDS, DEMANDS, FIELDS, PROGRAM, REGIONS, UNIVERSAL};
use super::input::{Input, Output, Strategy};
use super::instance::Instance;
use super::moves::Event;
use super::picture::program_words::{borrow_error, unchecked};
use super::program::picture::dump;
use super::program::run::form::{DEFAULT_EDITION, Programs};
use super::python::RegionsFollower;
use super::questions::QUESTIONS;
use super::run::Run;
use super::search::Graphs;
use super::snapshot::Snapshot;
use super::strategy::{cheapest_strategy, checked_strategy};
use super::tools::{EDITOR, RANDOM_GRAPH};
use super::view::{Recorded, VIEW_OPTIONS, View};
use super::{checks, narration, picture, quiz, result, side_tables};
use faultline_base::{Draft, Error, Name, Result};
use faultline_core::draft::check::read_input;
use faultline_core::engine::lab::FrontEnd;
use faultline_core::engine::python::{Following, PythonLab};
use faultline_core::engine::python_form::PythonForm;
use faultline_core::engine::{About, Importers, Lab, RunOptions, SourceForm, Teaching};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::rules::CompiledRules;
use faultline_core::run::{Check, Keep, Narration, Quiz, ResultRow, SideTable, Steps};
use faultline_rust::check::compile;

/// Each point can reach each region, which is slow past so many regions times points.
const COSTLY_FROM: usize = 1_500_000;

/// About 100 lines, which take longer to check than a frame lasts.
const COSTLY_BYTES: usize = 4_000;

pub struct RegionsLab;

impl PythonLab for RegionsLab {
    type Follower = RegionsFollower;
}

impl Lab for RegionsLab {
    const ABOUT: &'static About = &About {
        id: "regions",
        title: "Rust lifetimes",
        question: "How long must this borrow last?",
        subline: "Lifetimes grow until every constraint holds. Then the compiler looks for a conflict.",
        other_headline: |_| None,
        teaser: "A borrow checker grows lifetimes until nothing changes. If it stops too early, a reference to a value \
                 that is gone gets through.",
        intro: "To Rust’s borrow checker, a lifetime (or region) is the set of program points at which a reference \
                must be valid. Lifetimes grow until every constraint holds. If a borrow then lasts past the end of its \
                value, that is a conflict, and the program is refused.",
        lesson_titles: &[
            ("borrowing", "What is a borrow?"),
            ("regions", "Inside a borrow checker"),
            ("rustc-errors", "Reading rustc’s errors"),
        ],
        reality: "rustc, the Rust compiler, does not loop over its constraints: it merges each cycle and applies each \
                  constraint once, as the components strategy does. It has no “must end before” list, but checks each \
                  borrow against the solved lifetimes afterwards. It also checks moves, types, and accesses to \
                  borrowed values, so it may refuse a program whose graph has no conflict. A typed program gets those checks here too.",
        credit: Some("FA-43076"),
        shown_names: &[
            (checks::LINKS_HOLD, "Every constraint holds"),
            (checks::OWN_POINTS, "Every lifetime keeps the points that it starts with"),
            (checks::NOTHING_UNFOUNDED, "No lifetime is longer than it has to be"),
            (checks::VERDICTS, "The reported conflicts match the lifetimes"),
            ("collapse", "cycles"),
            ("sweep", "one pass"),
            ("report", "conflicts"),
            ("components", "components (like rustc)"),
        ],
        // Conditions only choose when to stop and what to report. They neither add a point nor take one away.
        skipping: None,
        unfailing_checks: &[checks::OWN_POINTS, checks::NOTHING_UNFOUNDED],
        rulebook: &RULEBOOK,
        conventions: None,
        changed_default: Some(&DEFAULT_EDITION),
        strategies: &Strategy::NAMES,
        examples: &EXAMPLES,
        fields: &ALL_FIELDS,
        view_options: &VIEW_OPTIONS,
        editor: &EDITOR,
        files: &FILES,
    };
    const TEACHING: &'static Teaching = &Teaching {
        lessons: &[
            ("borrowing", include_str!("lessons/borrowing.md")),
            ("regions", include_str!("lessons/regions.md")),
            ("rustc-errors", include_str!("lessons/rustc-errors.md")),
        ],
        generators: &[&RANDOM_GRAPH],
        presets: &["bug", "failed-fix", "two-passes"],
        questions: &QUESTIONS,
    };

    const IMPORTERS: &'static Importers = &IMPORTERS;

    const FRONT_END: Option<FrontEnd> = Some(compile);
    const PYTHON: Option<&'static dyn PythonForm> = Some(&Following::<Self>::FORM);

    type Input = Input;
    type Instance = Instance;
    type Event = Event;
    type Run = Run;
    type Output = Output;
    type Snapshot<'a> = Snapshot<'a>;
    type View = View;
    type Recorded = Recorded;
    type Search = Graphs;

    fn source_form(draft: &Draft) -> Option<&'static dyn SourceForm> {
        draft.has(PROGRAM.key).then_some(&Programs)
    }

    fn parse(draft: &Draft) -> Result<Input> {
        if draft.has(PROGRAM.key) {
            return Err(Error::invalid("this needs a constraint graph; turn the program into one first"));
        }
        read_input(&FIELDS, draft)
    }

    fn prepare(input: Input) -> Result<Instance> {
        Instance::new(input)
    }

    fn warnings(instance: &Instance) -> Vec<String> {
        instance.warnings.clone()
    }

    fn is_costly(draft: &Draft) -> bool {
        let groups = [&DEMANDS, &UNIVERSAL].into_iter().flat_map(|field| draft.get(field.key).entries());
        let points: usize = groups.map(|(_, points)| points.items().len()).sum();
        draft.get(PROGRAM.key).text().is_some_and(|text| text.len() > COSTLY_BYTES)
            || draft.get(REGIONS.key).items().len().saturating_mul(points) > COSTLY_FROM
    }

    fn run(instance: Instance, options: RunOptions) -> Result<Run> {
        let strategy = checked_strategy(options.strategy, &options.rules)?;
        Ok(Run::new(instance, options.rules, strategy, options.keep))
    }

    fn steps(run: &Run) -> &Steps<Event> {
        &run.steps
    }

    fn output(run: &Run) -> Output {
        result::output(&run.history)
    }

    fn solve(instance: Instance, rules: CompiledRules, strategy: &str) -> Result<Output> {
        let cheapest = cheapest_strategy(strategy, &rules)?;
        let run = Run::new(instance, rules, cheapest, Keep::OnlyTheEnd);
        run.steps.outline.finished()?;
        Ok(result::output(&run.history))
    }

    fn least_output_bytes(output: &Output) -> u64 {
        let bytes = |point: &Name| if let Name::Text(text) = point { text.len() as u64 + 3 } else { 2 };
        output.points.iter().flat_map(|(_, points)| points).map(bytes).sum()
    }

    fn snapshot(run: &Run, step: usize) -> Snapshot<'_> {
        run.at(step)
    }

    fn checks(snapshot: &Snapshot) -> Vec<Check> {
        checks::checks(snapshot)
    }

    fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
        dump::drawing(snapshot, view, viewport).unwrap_or_else(|| picture::draw(snapshot, view, viewport))
    }

    fn remark(snapshot: &Snapshot, view: &View) -> Option<String> {
        dump::verdict(snapshot, view).or_else(|| borrow_error(snapshot, view)).or_else(|| unchecked(snapshot, view))
    }

    fn side_tables(run: &Run, step: usize, view: &View, recorded: &Recorded) -> Vec<SideTable> {
        side_tables::side_tables(&run.at(step), view, recorded, &run.table_memos)
    }

    fn listing(run: &Run) -> Vec<&'static str> {
        narration::listing(run.history.strategy).into()
    }

    fn narrate(run: &Run, step: usize) -> Narration {
        narration::narrate(run, step)
    }

    fn result(run: &Run) -> Vec<ResultRow> {
        result::rows(&run.history)
    }

    fn quiz(run: &Run, step: usize) -> Option<Quiz> {
        quiz::quiz(run, step)
    }

    fn is_idle(run: &Run, step: usize) -> bool {
        matches!(run.steps.event(step), Some(Event::Link { grew: false, .. } | Event::Judge { yes: false, .. }))
    }

    #[cfg(feature = "typescript")]
    fn declare_types(types: &mut faultline_core::engine::typescript::Declarations) {
        types.add_form::<Input, Output>();
        super::program::run::output::declare_types(types);
        types.add_recorded::<Recorded>();
    }
}
