use super::breaches::{CHECKS, RIGHT_SPACE, RIGHT_THRESHOLD};
use super::conditions::RULEBOOK;
use super::estimate::Forecast;
use super::examples::EXAMPLES;
use super::files::{FILES, IMPORTERS};
use super::form::{COLLECTIONS, DEFAULT_TIMING, FIELDS, MAX_THRESHOLD, OBJECTS};
use super::input::Input;
use super::instance::Instance;
use super::listing::Listing;
use super::moves::Event;
use super::output::Output;
use super::python::TenuringFollower;
use super::questions::QUESTIONS;
use super::run::Run;
use super::search::Collections;
use super::snapshot::Snapshot;
use super::sweep::USUAL_AGES;
use super::tools::{EDITOR, RANDOM_COLLECTION};
use super::view::{Recorded, VIEW_OPTIONS, View};
use super::workload::COLLECTION_PHASE;
use super::{checks, form, narration, picture, quiz, result};
use faultline_base::{Draft, Result};
use faultline_core::engine::python::{Following, PythonLab};
use faultline_core::engine::python_form::PythonForm;
use faultline_core::engine::{About, Importers, Lab, RunOptions, Teaching};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Check, Narration, Quiz, ResultRow, SideTable, Steps};

/// A chart runs a workload once for each value of a setting. That is slow if objects can be copied so often in all.
const COSTLY_FROM: f64 = 20_000.0;

pub struct TenuringLab;

impl PythonLab for TenuringLab {
    type Follower = TenuringFollower;
}

impl Lab for TenuringLab {
    const ABOUT: &'static About = &About {
        id: "tenuring",
        title: "Generational GC",
        question: "At what age should an object count as old?",
        subline: "Too late, and it is copied again and again. Too early, and it dies in the old generation.",
        other_headline: |_| None,
        teaser: "A garbage collector picks the age at which objects count as old. With one wrong comparison, it loses \
                 an object that is still in use.",
        intro: "A generational garbage collector copies young objects each time they survive a collection. To save \
                that work, it promotes those that reach a certain age: it moves them to the old generation, which is \
                seldom collected. That age is the tenuring threshold.",
        lesson_titles: &[
            ("generations", "Why does memory have generations?"),
            ("tenuring", "When is an object old?"),
            ("gc-log", "Reading a real GC log"),
        ],
        reality: "With HotSpot’s timing, a run over time follows HotSpot, the usual Java virtual machine. The simplified \
                  timing, like a single list of survivors, uses each threshold one collection earlier. HotSpot copies \
                  objects in the order in which it reaches them, not youngest first, so others may overflow. Its ages \
                  stop at 15, and now and then a full collection frees the old generation. Of Java’s collectors, G1 \
                  resizes the survivor space at each pause; Parallel, ZGC and Shenandoah use other formulas.",
        credit: Some("FA-90626"),
        shown_names: &[
            (CHECKS[RIGHT_THRESHOLD], "The threshold is correct"),
            (CHECKS[RIGHT_SPACE], "Old objects are promoted, and young ones stay if they fit"),
            ("place", "copy"),
        ],
        skipping: Some((COLLECTION_PHASE, "Skip to the next collection")),
        unfailing_checks: &[],
        rulebook: &RULEBOOK,
        conventions: None,
        changed_default: Some(&DEFAULT_TIMING),
        strategies: &[],
        examples: &EXAMPLES,
        fields: &FIELDS,
        view_options: &VIEW_OPTIONS,
        editor: &EDITOR,
        files: &FILES,
    };
    const TEACHING: &'static Teaching = &Teaching {
        lessons: &[
            ("generations", include_str!("lessons/generations.md")),
            ("tenuring", include_str!("lessons/tenuring.md")),
            ("gc-log", include_str!("lessons/gc-log.md")),
        ],
        generators: &[&RANDOM_COLLECTION],
        presets: &["bug", "failed-fix", "one-age", "older-ages", "at-target", "divide-first"],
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
    type Recorded = Recorded;
    type Search = Collections;

    fn parse(draft: &Draft) -> Result<Input> {
        form::parse(draft)
    }

    fn prepare(input: Input) -> Result<Instance> {
        Instance::new(input)
    }

    fn is_costly(draft: &Draft) -> bool {
        let [collections, maximum] =
            [&COLLECTIONS, &MAX_THRESHOLD].map(|field| draft.get(field.key).number().unwrap_or(0.0));
        draft.get(OBJECTS.key).items().len() as f64 * collections.min(maximum.max(USUAL_AGES as f64)) > COSTLY_FROM
    }

    fn run(instance: Instance, options: RunOptions) -> Result<Run> {
        Ok(Run::new(instance, options.rules, options.keep))
    }

    fn note_recorded(run: &Run, recorded: &Recorded) {
        let forecast = |thresholds| Forecast::new(&run.history.instance, thresholds, recorded.log.clone());
        if let Some(forecast) = recorded.thresholds.as_deref().and_then(forecast) {
            run.history.forecast.get_or_init(|| forecast);
        }
    }

    fn steps(run: &Run) -> &Steps<Event> {
        &run.steps
    }

    fn output(run: &Run) -> Output {
        result::output(&run.history)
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

    fn side_tables(run: &Run, _step: usize, _view: &View, recorded: &Recorded) -> Vec<SideTable> {
        let one = recorded.threshold.map(|printed| result::beside_the_log(&run.history, printed));
        let all = recorded.thresholds.as_ref().map(|printed| result::estimate_beside_the_log(&run.history, printed));
        one.into_iter().chain(all).collect()
    }

    fn listing(run: &Run) -> Vec<&'static str> {
        Listing::of(&run.history.instance).code.into()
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
        run.is_idle(step)
    }

    #[cfg(feature = "typescript")]
    fn declare_types(types: &mut faultline_core::engine::typescript::Declarations) {
        use super::{input, output};
        types.add::<input::Settings>();
        types.add::<input::Timing>();
        types.add_form::<input::CollectionInput, output::CollectionOutput>();
        types.add_form::<input::WorkloadInput, output::WorkloadOutput>();
        types.add::<super::estimate::LogFacts>();
        types.add_recorded::<Recorded>();
    }
}
