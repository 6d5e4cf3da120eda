//! Recognises what other tools and other JVMs print about collections, so that it can be refused by name. None of it
//! has HotSpot's age tables.

use super::collector::{OPENING_BYTES, OTHER_COLLECTOR};
use super::items::THRESHOLD_LINE;
use faultline_base::Error;
use faultline_core::text::scan::start_of;

/// Each of jstat's modes always prints all the columns of one of these groups.
const JSTAT_COLUMNS: [&[&str]; 6] = [
    &["YGC", "FGC"],
    &["YGC", "YGCT"],
    &["S0C", "S1C"],
    &["Loaded", "Bytes", "Unloaded", "Time"],
    &["Compiled", "Failed", "Invalid"],
    &["Compiled", "Size", "Type", "Method"],
];

const OPENJ9_TAGS: [&str; 14] = [
    "<verbosegc",
    "<gc-op ",
    "<gc-start ",
    "<gc-end ",
    "<scavenger-info ",
    "<memory-copied ",
    "<af-start ",
    "<af-end ",
    "<af type=",
    "<cycle-start ",
    "<exclusive-start ",
    "<mem-info ",
    "<mem type=",
    "<gc type=",
];

/// Returns the error for output of jstat or OpenJ9, unless the text also has a HotSpot threshold.
pub fn refusal(text: &str) -> Option<Error> {
    let opening = start_of(text, OPENING_BYTES);
    let cause = if OPENJ9_TAGS.iter().any(|tag| opening.contains(tag)) {
        "this is a log of OpenJ9 (IBM’s JVM), which chooses its tenuring age by another rule and prints no HotSpot age \
         tables; use a HotSpot JVM, such as OpenJDK, and"
    } else if opening.lines().any(is_jstat_header) {
        "this is the output of jstat, which has no age tables to work from; to get a GC log that has them,"
    } else {
        return None;
    };
    (!text.contains(THRESHOLD_LINE)).then(|| Error::unreadable(format!("{cause} {OTHER_COLLECTOR}")))
}

fn is_jstat_header(line: &str) -> bool {
    let has = |column: &&str| {
        line.contains(column) && line.split(|c: char| !c.is_alphanumeric()).any(|title| title == *column)
    };
    JSTAT_COLUMNS.iter().any(|columns| columns.iter().all(has))
}
