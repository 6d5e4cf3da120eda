//! What a scene holds for this lab besides its input.

use crate::base::Name;
use crate::draft::{Field, FieldShape, Kind};
use crate::picture::FIND;
use serde::{Deserialize, Serialize};

pub static SHOW: Field =
    Field::new("show", "Show", "collection, time, ratio or capacity", FieldShape::Single(Kind::Text));

pub static VIEW_OPTIONS: [&Field; 2] = [&SHOW, &FIND];

#[derive(Default, Deserialize)]
pub struct View {
    pub show: Option<Chart>,
    pub find: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Chart {
    /// Every collection of a workload.
    Time,
    /// The ages and the spaces of one collection.
    Collection,
    Ratio,
    Capacity,
}

/// What a JVM printed for a collection.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TenuringRecorded", optional_fields))]
pub struct Recorded {
    pub threshold: Option<u64>,
}
