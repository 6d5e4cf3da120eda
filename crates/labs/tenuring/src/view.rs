//! What a scene holds for this lab besides its input.

use super::estimate::LogFacts;
use faultline_base::Name;
use faultline_core::draft::{Field, FieldShape, Kind};
use faultline_core::picture::FIND;
use serde::{Deserialize, Serialize};

pub static SHOW: Field =
    Field::new("show", "Show", "collection, time, capacity, ratio or maximum", FieldShape::Single(Kind::Text));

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
    /// The memory and the ages during one collection.
    Collection,
    Ratio,
    Capacity,
    Maximum,
}

/// What a JVM printed.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TenuringRecorded", optional_fields))]
pub struct Recorded {
    /// For one collection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<u64>,
    /// For the last collections of a workload that was estimated from its log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thresholds: Option<Vec<u32>>,
    /// For such a workload, what else the log showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<LogFacts>,
}
