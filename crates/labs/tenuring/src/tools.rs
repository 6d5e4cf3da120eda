//! The collector's editor, and the buttons under it.

use super::random::{WorkloadKind, random_collection, random_workload};
use super::schema::{
    CAPACITY, COLLECTIONS, COLLECTOR, FIELDS, HOTSPOT, OBJECTS, SCRIPT, SURVIVORS, TIMING, is_workload,
};
use super::script::input::COLLECTORS;
use super::script::random::random_program;
use super::script::typed;
use super::sliders::{CHOICES, SLIDERS, chart_button, follow_the_change};
use super::view::BESIDE;
use faultline_base::{Button, Draft, RealFigures, Result, Value, ViewOptions, list};
use faultline_core::draft::editing::unused_number;
use faultline_core::lab::{Choice, Editor, InputKind, Slider, Tool, Variants};
use faultline_core::text::notation;
use faultline_core::text::parsed::Parsed;

pub struct TenuringEditor;

impl Editor for TenuringEditor {
    fn read_typed(&self, text: &str, _before: &Draft) -> Result<Parsed> {
        if typed::recognises(text) { typed::read(text) } else { notation::read(&FIELDS, text) }
    }

    fn kinds(&self) -> &'static [InputKind] {
        static KINDS: [InputKind; 3] = [
            InputKind { label: "Program", main_field: &SCRIPT },
            InputKind { label: "Survivor list", main_field: &SURVIVORS },
            InputKind { label: "Tuning", main_field: &OBJECTS },
        ];
        &KINDS
    }

    fn variants(&self) -> Option<&'static Variants> {
        static ALL: Variants = Variants {
            choice: Choice { field: &COLLECTOR, options: &COLLECTORS },
            beside: &BESIDE,
            has_settings: |collector| collector == COLLECTORS[0].0,
        };
        Some(&ALL)
    }

    fn sliders(&self) -> &'static [Slider] {
        SLIDERS
    }

    fn choices(&self) -> &'static [Choice] {
        CHOICES
    }

    fn chart_button(&self, input: &Draft, view: &ViewOptions) -> Option<Button> {
        chart_button(input, view)
    }

    fn new_row(&self, table: &str, draft: &Draft) -> Value {
        let id = unused_number(draft.get(table), 0);
        let size = (draft.get(CAPACITY.key).number().unwrap_or(100.0) / 10.0).ceil().max(1.0);
        if is_workload(draft) { list![id, size, 1.0, 3.0] } else { list![id, 1.0, size] }
    }

    fn generators(&self) -> &'static [&'static Tool] {
        GENERATORS
    }

    fn tools(&self) -> &'static [&'static Tool] {
        TOOLS
    }
}

static GENERATORS: &[&Tool] = &[
    &RANDOM_COLLECTION,
    &Tool::new("random-short-lived", "Over time: mostly short-lived", |draft, rng| {
        *draft = random_workload(WorkloadKind::ShortLived, rng);
    })
    .resetting_view(),
    &Tool::new("random-burst", "Over time: a burst", |draft, rng| *draft = random_workload(WorkloadKind::Burst, rng))
        .resetting_view(),
    &Tool::new("random-cache", "Over time: a cache", |draft, rng| *draft = random_workload(WorkloadKind::Cache, rng))
        .resetting_view(),
    &Tool::new("random-program", "A program", |draft, rng| *draft = random_program(rng)).resetting_view(),
];

static TOOLS: &[&Tool] = &[&Tool::new("to-workload", "Run over time", |draft, _| to_workload(draft))
    .offered_if(|draft| draft.has(SURVIVORS.key))
    .resetting_view()];

pub static RANDOM_COLLECTION: Tool =
    Tool::new("random", "One collection", |draft, rng| *draft = random_collection(rng)).resetting_view();

/// Drops what a JVM recorded after an edit, since its threshold belongs to the table as it was read. An estimated
/// workload keeps its log's figures as long as only its settings change.
pub fn drop_outdated(before: &Draft, after: &Draft, view: &mut ViewOptions, recorded: &mut RealFigures) {
    follow_the_change(before, after, view);
    let is_same = |key| before.get(key) == after.get(key);
    if !(is_workload(after) && is_same(OBJECTS.key) && is_same(COLLECTIONS.key)) {
        *recorded = RealFigures::default();
    }
}

/// Turns a list of survivors into a workload of the same objects, born so that they would reach their ages together.
fn to_workload(draft: &mut Draft) {
    let survivors = draft.get(SURVIVORS.key).items();
    let age = |row: &Value| row.at(1).number().unwrap_or(1.0).max(1.0);
    let oldest = survivors.iter().map(age).fold(1.0, f64::max);
    let objects = survivors.iter().map(|row| list![row.at(0), row.at(2), oldest + 1.0 - age(row)]).collect();
    draft.set(SURVIVORS.key, Value::Null);
    draft.set(OBJECTS.key, objects);
    draft.set(COLLECTIONS.key, (oldest + 3.0).into());
    draft.set(TIMING.key, HOTSPOT.into());
}
