//! Version 1 called only the functions that have the lab's own names, and the lab carried out every other operation.

use super::starter::function_for;
use crate::schema::operation_kinds;
use faultline_base::Draft;
use faultline_core::python::choices::with_choices;

const OWN_NAMES: [&str; 6] = ["insert", "extract", "delete", "build", "sort", "solve"];

/// If one of the code's other functions might now take an operation over from the lab, this adds the comment that stops it.
pub fn migrated_python(input: &Draft, source: &str) -> Option<String> {
    let defined = source.lines().filter_map(|line| Some(line.strip_prefix("def ")?.split('(').next()?.trim()));
    let (own, others): (Vec<&str>, Vec<&str>) = defined.partition(|name| OWN_NAMES.contains(name));
    let mut needed: Vec<Option<&str>> = operation_kinds(input).flatten().map(function_for).collect();
    if needed.is_empty() && !own.contains(&"solve") {
        needed.push(Some("delete"));
    }
    let is_left_to_the_lab = needed.iter().any(|name| name.is_none_or(|name| !own.contains(&name)));
    (is_left_to_the_lab && !own.is_empty() && !others.is_empty()).then(|| with_choices(source, "only="))
}
