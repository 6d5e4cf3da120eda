//! What the parts of the picture have in common, and the tokens by which a quiz points at them.

use crate::instance::Object;
use crate::snapshot::Snapshot;
use crate::words::amount;
use faultline_core::picture::{SMALL, text_width};

/// With more objects than this, bytes are drawn in bands rather than object by object.
pub const DRAWN_ONE_BY_ONE: usize = 48;

pub const SURVIVOR_SPACE: &str = "young";
pub const OLD_GENERATION: &str = "old";

pub fn age_token(age: u32) -> String {
    format!("age{age}")
}

pub fn is_detailed(snapshot: &Snapshot) -> bool {
    let copied_before = snapshot.previous().map_or(0, |previous| previous.placements.kept.0.len());
    snapshot.collection.survivors.len().max(snapshot.collection.newborn.len() + copied_before) <= DRAWN_ONE_BY_ONE
}

pub fn tip(snapshot: &Snapshot, survivor: &Object) -> String {
    format!("{}: age {}, {}", snapshot.instance().label(survivor), survivor.age, amount(survivor.size))
}

/// Estimates the width of a text in proportional letters, which are narrower than `text_width` assumes.
pub fn prose_width(text: &str) -> f64 {
    text_width(text, SMALL) * 0.87
}

pub fn first_that_fits(texts: &[String], width: f64) -> Option<&str> {
    texts.iter().map(String::as_str).find(|text| prose_width(text) <= width)
}
