//! The listing of each collector, and the line that each kind of step is on.

use super::events::{Event, Fate, Method};
use super::input::Collector;
use super::moment::Moment;
use crate::moves;

const RUN: &str = "run the program’s next statement";
const BARRIER: &str = "    if {barrier}: remember it";
const VISIT_ROOTS: &str = "  for each root: root = move(root)";
const VISIT_REMEMBERED: &str = "  for each field of a remembered object: field = move(field)";
const SCAN: &str = "  while scan < free: move the fields at scan; advance scan";
const FORWARD: &str = "  if {forwarded}: return its forwarding pointer";
const PROMOTE: &str = "  if {promote}: promote it";
const STAY: &str = "  if {stay}:";
const FITS: &str = "    if {fits}: copy it";
const OVERFLOW: &str = "    else: promote it  # overflow";
const COPY: &str = "  copy it to free; advance free";
const LEAVE_POINTER: &str = "  leave a forwarding pointer; return the copy";
const EMPTY: &str = "  empty the from-space; swap the two spaces";
const EMPTY_YOUNG: &str = "  empty Eden and the from-space";
const DESIRED: &str = "  desired = {desired}";
const EACH_AGE: &str = "  for age in 1 to max_threshold:";
const CROSSED: &str = "    if {crossed}: threshold = age; stop";
const MINOR: &str = "minor collection:";
const FULL: &str = "full collection:";
const COLLECT: &str = "collection:";
const MARK_ALL: &str = "  mark all that the roots lead to";
const FREE_UNMARKED: &str = "  free the objects that are not marked";
const PACK: &str = "  pack the rest into the old generation";
const MARK: &str = "  if it is not marked: mark it; then mark(each field)";
const SWEEP: &str = "  for each object in the heap:";
const UNMARK: &str = "    if it is marked: clear the mark";
const FREE: &str = "    else: free it";
const RELEASE: &str = "  its count -= 1";
const FREE_AT_ZERO: &str = "  if its count is 0: release(each field); free it";

const GENERATIONAL: &[&str] = &[
    RUN,
    "  after a store in an old object:",
    BARRIER,
    MINOR,
    VISIT_ROOTS,
    VISIT_REMEMBERED,
    SCAN,
    EMPTY_YOUNG,
    DESIRED,
    "  threshold = max_threshold; total = 0",
    EACH_AGE,
    "    total += copied bytes of that age",
    CROSSED,
    "move(a young object):",
    FORWARD,
    PROMOTE,
    STAY,
    FITS,
    OVERFLOW,
    "  if it was copied: age += 1",
    LEAVE_POINTER,
    FULL,
    MARK_ALL,
    FREE_UNMARKED,
    PACK,
];
const COPYING: &[&str] = &[RUN, COLLECT, VISIT_ROOTS, SCAN, EMPTY, "move(object):", FORWARD, COPY, LEAVE_POINTER];
const MARK_SWEEP: &[&str] = &[RUN, COLLECT, "  for each root: mark(root)", SWEEP, UNMARK, FREE, "mark(object):", MARK];
const COUNTING: &[&str] =
    &[RUN, "  the new target’s count += 1", "  release(the old target)", "release(object):", RELEASE, FREE_AT_ZERO];

pub fn listing(collector: Collector) -> &'static [&'static str] {
    match collector {
        Collector::Generational => GENERATIONAL,
        Collector::Copying => COPYING,
        Collector::MarkSweep => MARK_SWEEP,
        Collector::Counting => COUNTING,
    }
}

/// Gives the line that a step is on, counted from 1. For a visit, that is the line of the condition that decides it.
pub fn line_of(moment: &Moment, condition: Option<&str>) -> usize {
    let lines = listing(moment.collector());
    let method = moment.collection().map(|collection| collection.method);
    let deciding_line =
        condition.and_then(|name| lines.iter().copied().find(|line| line.contains(&format!("{{{name}}}"))));
    let line = match (moment.event, method) {
        (Some(Event::Visit { fate: Fate::Overflowed, is_moved: false, .. }), _) => OVERFLOW,
        (Some(Event::Visit { is_moved: false, .. }), Some(Method::Copying)) => COPY,
        _ if deciding_line.is_some() => deciding_line.unwrap_or(RUN),
        (Some(Event::Begin), Some(Method::Minor)) => MINOR,
        (Some(Event::Begin), Some(Method::Full)) => FULL,
        (Some(Event::Begin), _) => COLLECT,
        (Some(Event::Mark { .. }), Some(Method::Full)) => MARK_ALL,
        (Some(Event::Mark { .. }), _) => MARK,
        (Some(Event::Sweep { block }), _) if moment.is_freed(block) => FREE,
        (Some(Event::Sweep { .. }), _) => UNMARK,
        (Some(Event::Freed), Some(Method::Minor)) => EMPTY_YOUNG,
        (Some(Event::Freed), Some(Method::Copying)) => EMPTY,
        (Some(Event::Freed), Some(Method::Full)) => FREE_UNMARKED,
        (Some(Event::Freed), _) => SWEEP,
        (Some(Event::Packed), _) => PACK,
        (Some(Event::Release { block, .. }), _) if moment.is_freed(block) => FREE_AT_ZERO,
        (Some(Event::Release { .. }), _) => RELEASE,
        (Some(Event::Threshold(moves::Event::Threshold { crossed: true })), _) => CROSSED,
        (Some(Event::Threshold(_)), _) => EACH_AGE,
        _ => RUN,
    };
    lines.iter().position(|other| *other == line).map_or(1, |index| index + 1)
}
