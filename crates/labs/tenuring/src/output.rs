//! The collector's result as the API has it.

use super::script::output::GcProgramOutput;
use faultline_base::Name;
use serde::Serialize;

/// The result, in the form that goes with the input's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TenuringOutput"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Output {
    /// The result of one collection.
    Collection(CollectionOutput),
    /// The result of a workload.
    Workload(WorkloadOutput),
    /// The result of a program.
    Script(GcProgramOutput),
}

/// Where the survivors end. With wrong code an id can be in neither list, in both, or twice in one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CollectionOutput {
    /// The age from which objects are promoted.
    pub threshold: u32,
    /// The ids in the old generation, sorted.
    pub promoted: Vec<Name>,
    /// The ids in the survivor space, sorted.
    pub kept: Vec<Name>,
    /// The bytes in the survivor space.
    pub used: u64,
}

/// The result of a workload. Its `promoted` covers all collections, while `threshold`, `kept` and `used` are those of
/// the last one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WorkloadOutput {
    /// Where the objects are at the end.
    #[serde(flatten)]
    pub end: CollectionOutput,
    /// What each collection did.
    pub collections: Vec<CollectionFigures>,
}

/// What one collection of a workload did. All but the threshold are in bytes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CollectionFigures {
    /// The threshold that the collection found. With HotSpot's timing, the next collection uses it.
    pub threshold: u32,
    /// The bytes that were created since the previous collection.
    pub born: u64,
    /// The bytes that were copied into the survivor space.
    pub copied: u64,
    /// The bytes that were promoted because they reached the threshold.
    pub promoted_by_age: u64,
    /// The bytes that were promoted because the survivor space was full.
    pub promoted_by_overflow: u64,
    /// The bytes that were found dead before they were promoted.
    pub died_young: u64,
    /// The bytes in the old generation that have died since the previous collection.
    pub died_after_promotion: u64,
}
