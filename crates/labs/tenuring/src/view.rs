//! What a scene holds for this lab besides its input.

use super::estimate::LogFacts;
use super::script::input::Collector;
use faultline_base::Name;
use faultline_core::draft::{Field, FieldShape, Kind};
use faultline_core::picture::{FIND, HAND, HIDE};
use serde::{Deserialize, Serialize};

/// Names one `ChartKind`.
pub static SHOW: Field = Field::option("show", "Show", FieldShape::Single(Kind::Text));

pub static BESIDE: Field = Field::new(
    "beside",
    "Compare with",
    "Another collector, which runs the same program beside this one.",
    FieldShape::Single(Kind::Text),
);

pub static VIEW_OPTIONS: [&Field; 5] = [&SHOW, &FIND, &BESIDE, &HIDE, &HAND];

#[derive(Default, Deserialize)]
pub struct View {
    pub show: Option<ChartKind>,
    pub find: Option<Name>,
    pub beside: Option<Collector>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    /// The threshold and the bytes moved in every collection of a workload.
    Time,
    /// The memory during one collection, and the ages at the steps that are about them.
    Collection,
    /// The memory and the ages at every step.
    Ages,
    Ratio,
    Capacity,
    Maximum,
}

/// What a JVM printed.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TenuringRecorded", optional_fields))]
pub struct Recorded {
    /// The JVM's threshold, if the input is one collection of a log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<u64>,
    /// The JVM's thresholds, if the input is a workload that was estimated from a log. They belong to its last
    /// collections.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thresholds: Option<Vec<u32>>,
    /// What else the log showed, if the input is such a workload.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<LogFacts>,
}
