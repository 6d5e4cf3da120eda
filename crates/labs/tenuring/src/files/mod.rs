//! Survivors as people bring them: tables, the arguments of a call, and HotSpot's GC logs.

mod gc_log;
mod log_chart;
mod log_story;
mod log_viewer;
mod tables;

use super::form::{CAPACITY, COLLECTIONS, MAX_THRESHOLD, OBJECTS, RATIO, SURVIVORS};
use super::limits::MOST_COLLECTIONS;
use faultline_base::{Draft, Value};
use faultline_core::draft::Field;
use faultline_core::engine::{Guess, Importers, OwnFiles, Sample, ToolFormat, ToolHelp};

pub static IMPORTERS: Importers = Importers {
    tool_formats: &[ToolFormat {
        recognises: gc_log::recognises,
        is_unmistakable: false,
        ambiguity: Some(&gc_log::PAIRING),
        read: gc_log::read,
    }],
    tables: &tables::TABLES,
    call_arguments,
    usual_value,
    suspicion,
    also_reads: &["a GC log"],
    ..Importers::NONE
};

pub static FILES: OwnFiles = OwnFiles {
    tool: Some(ToolHelp {
        makes: "a HotSpot GC log",
        commands: &["java \"-Xlog:gc,gc+age=trace:file=gc.log\" Main"],
        file: "gc.log",
        sample: Some(Sample {
            file: "Cache.java",
            about: "is a small program whose tenuring threshold moves. Save it, and run it with Java 11 or later:",
            command: "java -Xmx64m -XX:+UseSerialGC \"-Xlog:gc,gc+age=trace:file=gc.log\" Cache.java",
        }),
    }),
    log: Some(&log_viewer::LOG_VIEWER),
    ..OwnFiles::NONE
};

fn call_arguments(arguments: &[Value]) -> Option<Guess> {
    let fits = matches!(arguments, [Value::List(_), Value::Number(_), Value::Number(_), Value::Number(_)]);
    fits.then(|| Guess::from_arguments(&[&SURVIVORS, &CAPACITY, &RATIO, &MAX_THRESHOLD], arguments))
}

fn usual_value(field: &Field, draft: &Draft) -> Option<f64> {
    if field.key == COLLECTIONS.key {
        // Enough to see every birth and death.
        let times = draft.get(OBJECTS.key).items().iter().flat_map(|object| object.items().iter().skip(2));
        return Some(times.filter_map(Value::number).fold(1.0, f64::max).min(MOST_COLLECTIONS as f64));
    }
    let usual = [(&CAPACITY, 100.0), (&RATIO, 50.0), (&MAX_THRESHOLD, 15.0)];
    usual.into_iter().find(|(known, _)| known.key == field.key).map(|(_, value)| value)
}

fn suspicion(draft: &Draft) -> Option<String> {
    let warning = "The ratio was read as 1%. A spreadsheet keeps 100% as 1; if that is meant, write 100.";
    (draft.get(RATIO.key).number() == Some(1.0)).then(|| warning.into())
}
