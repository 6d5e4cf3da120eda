//! Reads the collector's inputs as people bring them: as tables, as the arguments of a call, and as HotSpot's GC logs.

mod early_promotion;
mod gc_log;
mod log_chart;
mod log_viewer;
mod tables;

use super::lab::TenuringLab;
use super::limits::MOST_COLLECTIONS;
use super::schema::{CAPACITY, COLLECTIONS, EDEN, MAX_THRESHOLD, OBJECTS, RATIO, SURVIVORS};
use super::script::typed;
use faultline_base::{Draft, Value};
use faultline_core::draft::Field;
use faultline_core::lab::{Guess, Importing, ToolFormat};
use faultline_core::text::table::TableKind;

pub use log_viewer::GcLogViewer;

static TOOL_FORMATS: [ToolFormat; 1] = [ToolFormat {
    recognises: gc_log::recognises,
    is_unmistakable: false,
    ambiguity: Some(&gc_log::PAIRING),
    read: gc_log::read,
}];

impl Importing for TenuringLab {
    fn tool_formats(&self) -> &'static [ToolFormat] {
        &TOOL_FORMATS
    }

    fn tables(&self) -> &'static [TableKind] {
        &tables::TABLES
    }

    fn is_typed_input(&self, text: &str) -> bool {
        typed::recognises(text)
    }

    fn call_arguments(&self, arguments: &[Value]) -> Option<Guess> {
        let fits = matches!(arguments, [Value::List(_), Value::Number(_), Value::Number(_), Value::Number(_)]);
        fits.then(|| Guess::from_arguments(&[&SURVIVORS, &CAPACITY, &RATIO, &MAX_THRESHOLD], arguments))
    }

    fn usual_value(&self, field: &Field, draft: &Draft) -> Option<f64> {
        if field.key == COLLECTIONS.key {
            // By default there are enough collections to see every birth and death.
            let times = draft.get(OBJECTS.key).items().iter().flat_map(|object| object.items().iter().skip(2));
            return Some(times.filter_map(Value::number).fold(1.0, f64::max).min(MOST_COLLECTIONS as f64));
        }
        let usual = [(&EDEN, 100.0), (&CAPACITY, 100.0), (&RATIO, 50.0), (&MAX_THRESHOLD, 15.0)];
        usual.into_iter().find(|(known, _)| known.key == field.key).map(|(_, value)| value)
    }

    fn suspicion(&self, draft: &Draft) -> Option<String> {
        let warning = "The ratio was read as 1%. A spreadsheet keeps 100% as 1; if that is meant, write 100.";
        (draft.get(RATIO.key).number() == Some(1.0)).then(|| warning.into())
    }

    fn also_reads(&self) -> &'static [&'static str] {
        &["a GC log"]
    }
}
