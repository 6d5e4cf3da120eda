//! The listing that the page shows: short functions, as a textbook has them. It has only those that the input calls.

use super::instance::Instance;
use super::operation_kind::OperationKind;

/// A line that a step can stand on.
#[derive(Clone, Copy, PartialEq)]
pub enum ListingLine {
    Insert,
    Extract,
    Remove,
    WasLast,
    Fill,
    ChangeKey,
    Replace,
    PushPop,
    PushPopReplaces,
    Build,
    BuildSifts,
    Sort,
    Choose,
    SiftUp,
    SwapUp,
    SiftDown,
    Pick,
    Compare,
    SwapDown,
    Deeper,
}

/// A line's text when the root is at index 0 and when it is at index 1, and the step that stands on it if there is one.
type Line = (Option<ListingLine>, [&'static str; 2]);

const fn plain(text: &'static str) -> Line {
    (None, [text, text])
}

const fn at(line: ListingLine, text: &'static str) -> Line {
    (Some(line), [text, text])
}

const INSERT: &[Line] =
    &[plain("insert(key):"), at(ListingLine::Insert, "  add key at the end"), plain("  sift_up(last index)")];
const EXTRACT: &[Line] =
    &[plain("extract():"), (Some(ListingLine::Extract), ["  return delete(0)", "  return delete(1)"])];
const DELETE: &[Line] = &[
    plain("delete(i):"),
    at(ListingLine::Remove, "  remove the element at i"),
    at(ListingLine::WasLast, "  if i was the last index: return"),
    at(ListingLine::Fill, "  move the last element to i"),
    plain("  restore(i)"),
];
const CHANGE_KEY: &[Line] =
    &[plain("change_key(i, key):"), at(ListingLine::ChangeKey, "  set the key at i"), plain("  restore(i)")];
const REPLACE: &[Line] = &[
    plain("replace(key):"),
    at(ListingLine::Replace, "  put key in place of the root"),
    (None, ["  sift_down(0)", "  sift_down(1)"]),
];
const PUSH_POP: &[Line] = &[
    plain("push_pop(key):"),
    at(ListingLine::PushPop, "  if key would be the root: return key"),
    at(ListingLine::PushPopReplaces, "  return replace(key)"),
];
const BUILD: &[Line] = &[
    plain("build():"),
    (Some(ListingLine::Build), ["  for i from {first} down to 0:", "  for i from {first} down to 1:"]),
    at(ListingLine::BuildSifts, "    sift_down(i)"),
];
const SORT: &[Line] = &[
    plain("sort():"),
    at(ListingLine::Sort, "  while {more}:"),
    plain("    swap root and last; shrink the heap"),
    (None, ["    sift_down(0)", "    sift_down(1)"]),
];
const RESTORE: &[Line] =
    &[plain("restore(i):"), at(ListingLine::Choose, "  if {up}: sift_up(i)"), plain("  else: sift_down(i)")];
const SIFT_UP: &[Line] = &[
    plain("sift_up(i):"),
    (Some(ListingLine::SiftUp), ["  while i > 0 and {rise}:", "  while i > 1 and {rise}:"]),
    at(ListingLine::SwapUp, "    swap with the parent, at {parent}"),
];
const SIFT_DOWN: &[Line] = &[
    plain("sift_down(i):"),
    at(ListingLine::SiftDown, "  while i has a child:"),
    at(ListingLine::Pick, "    child = right if {right} else left"),
    at(ListingLine::Compare, "    stop unless {sink}"),
    at(ListingLine::SwapDown, "    swap with the child"),
];
/// The sift of a build has one more condition, in which one of the known mistakes is made.
const DEEPER: &[Line] = &[at(ListingLine::Deeper, "    in a build, stop unless {deeper}")];

fn lines(instance: &Instance) -> impl Iterator<Item = &'static Line> {
    let has = |kind| instance.kinds.has(kind);
    // A heap that has no operation yet shows what a delete would do.
    let deletes = has(OperationKind::Extract) || has(OperationKind::Delete) || instance.commands.is_empty();
    let restores = deletes || has(OperationKind::ChangeKey);
    let replaces = has(OperationKind::Replace) || has(OperationKind::PushPop);
    let builds = has(OperationKind::Build);
    let functions = [
        (builds, BUILD),
        (has(OperationKind::Sort), SORT),
        (has(OperationKind::Insert), INSERT),
        (has(OperationKind::Extract), EXTRACT),
        (deletes, DELETE),
        (has(OperationKind::ChangeKey), CHANGE_KEY),
        (has(OperationKind::PushPop), PUSH_POP),
        (replaces, REPLACE),
        (restores, RESTORE),
        (restores || has(OperationKind::Insert), SIFT_UP),
        (restores || replaces || builds || has(OperationKind::Sort), SIFT_DOWN),
        (builds, DEEPER),
    ];
    functions.into_iter().filter(|(is_shown, _)| *is_shown).flat_map(|(_, lines)| lines)
}

pub fn listing(instance: &Instance) -> Vec<&'static str> {
    lines(instance).map(|(_, texts)| texts[instance.convention.base]).collect()
}

impl ListingLine {
    /// Returns this line's number in the instance's listing, counted from 1.
    pub fn number(self, instance: &Instance) -> usize {
        lines(instance).position(|(line, _)| *line == Some(self)).map_or(1, |place| place + 1)
    }
}
