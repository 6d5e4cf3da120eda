//! The input as the API has it.

use faultline_base::Name;
use serde::{Deserialize, Serialize, Serializer};

/// One collection, or a program's objects over several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TenuringInput"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Input {
    /// One collection.
    Collection(CollectionInput),
    /// Several collections.
    Workload(WorkloadInput),
}

impl Input {
    /// One collection, which these objects have survived.
    pub fn collection(survivors: impl IntoIterator<Item = Survivor>, settings: Settings) -> Self {
        let Settings { capacity, ratio, max_threshold } = settings;
        Self::Collection(CollectionInput { survivors: survivors.into_iter().collect(), capacity, ratio, max_threshold })
    }

    /// So many collections, during which these objects are born and die.
    pub fn workload(objects: impl IntoIterator<Item = Allocation>, settings: Settings, collections: u32) -> Self {
        let (objects, Settings { capacity, ratio, max_threshold }) = (objects.into_iter().collect(), settings);
        Self::Workload(WorkloadInput { objects, capacity, ratio, max_threshold, collections, timing: None })
    }

    /// The same workload with this timing. A single collection has none, and stays as it is.
    pub fn with_timing(mut self, timing: Timing) -> Self {
        if let Self::Workload(workload) = &mut self {
            workload.timing = Some(timing);
        }
        self
    }
}

/// When a threshold takes effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Timing {
    /// At the collection after the one that found it, as in the JVM.
    #[default]
    Hotspot,
    /// At the collection that finds it.
    Simplified,
}

/// How the collector is tuned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Settings {
    /// The size of the survivor space, in bytes.
    pub capacity: u64,
    /// How full it should be, in percent: HotSpot's `TargetSurvivorRatio`.
    pub ratio: u64,
    /// The highest threshold: HotSpot's `MaxTenuringThreshold`.
    pub max_threshold: u32,
}

impl Settings {
    /// The three settings, in the order of their fields.
    pub fn new(capacity: u64, ratio: u64, max_threshold: u32) -> Self {
        Self { capacity, ratio, max_threshold }
    }

    /// The desired size by the contract, whatever the rules say.
    pub(super) fn true_desired(&self) -> u64 {
        self.capacity * self.ratio / 100
    }
}

/// One collection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CollectionInput {
    /// The objects that are still alive.
    pub survivors: Vec<Survivor>,
    /// As in `Settings`.
    pub capacity: u64,
    /// As in `Settings`.
    pub ratio: u64,
    /// As in `Settings`.
    pub max_threshold: u32,
}

/// A program's objects over several collections.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WorkloadInput {
    /// Every object that the program makes.
    pub objects: Vec<Allocation>,
    /// As in `Settings`.
    pub capacity: u64,
    /// As in `Settings`.
    pub ratio: u64,
    /// As in `Settings`.
    pub max_threshold: u32,
    /// How many collections to run.
    pub collections: u32,
    /// Left out, it is HotSpot's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub timing: Option<Timing>,
}

/// An object that is still alive at a collection.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "[id: Name, age: number, size: number]"))]
#[non_exhaustive]
pub struct Survivor {
    /// No other object has the same.
    pub id: Name,
    /// How many collections it has survived.
    pub age: u32,
    /// In bytes.
    pub size: u64,
}

impl Survivor {
    /// A survivor of this age and size.
    pub fn new(id: impl Into<Name>, age: u32, size: u64) -> Self {
        Self { id: id.into(), age, size }
    }
}

impl Serialize for Survivor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.id, self.age, self.size).serialize(serializer)
    }
}

/// An object of a workload, with its lifetime. Collections count from 1.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "[id: Name, size: number, birth: number, death?: number | null]")
)]
#[non_exhaustive]
pub struct Allocation {
    /// No other object has the same.
    pub id: Name,
    /// In bytes.
    pub size: u64,
    /// It is made just before this collection.
    pub birth: u32,
    /// It is dead by this collection. With none, it lives on.
    #[serde(default)]
    pub death: Option<u32>,
}

impl Allocation {
    /// An object of this size and lifetime.
    pub fn new(id: impl Into<Name>, size: u64, birth: u32, death: Option<u32>) -> Self {
        Self { id: id.into(), size, birth, death }
    }
}

impl Serialize for Allocation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.death {
            Some(death) => (&self.id, self.size, self.birth, death).serialize(serializer),
            None => (&self.id, self.size, self.birth).serialize(serializer),
        }
    }
}
