//! The collector's input as the API has it.

use super::script::input::{Collector, GcProgramInput};
use faultline_base::Name;
use serde::{Deserialize, Serialize, Serializer};

/// One collection, a program's objects over several, or the program itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TenuringInput"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Input {
    /// One collection.
    Collection(CollectionInput),
    /// Several collections.
    Workload(WorkloadInput),
    /// A program that makes objects and pointers.
    Script(GcProgramInput),
}

impl Input {
    /// Makes the input for one collection, which these objects have survived.
    pub fn collection(survivors: impl IntoIterator<Item = Survivor>, settings: Settings) -> Self {
        let Settings { capacity, ratio, max_threshold } = settings;
        Self::Collection(CollectionInput { survivors: survivors.into_iter().collect(), capacity, ratio, max_threshold })
    }

    /// Makes the input for this many collections, during which these objects are born and die.
    pub fn workload(objects: impl IntoIterator<Item = Allocation>, settings: Settings, collections: u32) -> Self {
        let objects = objects.into_iter().collect();
        let Settings { capacity, ratio, max_threshold } = settings;
        Self::Workload(WorkloadInput { objects, capacity, ratio, max_threshold, collections, timing: None })
    }

    /// Makes the input for a program that runs under this collector, with an Eden of `eden` bytes.
    pub fn script(script: impl Into<String>, collector: Collector, eden: u64, settings: Settings) -> Self {
        let Settings { capacity, ratio, max_threshold } = settings;
        Self::Script(GcProgramInput {
            script: script.into(),
            eden,
            capacity,
            ratio,
            max_threshold,
            collector: Some(collector),
        })
    }

    /// Gives a workload this timing. A single collection has no timing, and stays as it is.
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
    /// A threshold takes effect at the collection after the one that found it, as in the JVM.
    #[default]
    Hotspot,
    /// A threshold takes effect at the collection that finds it.
    Simplified,
}

/// How the collector is tuned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Settings {
    /// The size of the survivor space, in bytes.
    pub capacity: u64,
    /// How full the survivor space should be, in percent. This is HotSpot's `TargetSurvivorRatio`.
    pub ratio: u64,
    /// The highest possible threshold. This is HotSpot's `MaxTenuringThreshold`.
    pub max_threshold: u32,
}

impl Settings {
    /// Makes the settings from their three values.
    pub fn new(capacity: u64, ratio: u64, max_threshold: u32) -> Self {
        Self { capacity, ratio, max_threshold }
    }

    /// Returns the desired size by its definition, whatever the code says.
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
    /// The size of the survivor space, in bytes.
    pub capacity: u64,
    /// How full the survivor space should be, in percent.
    pub ratio: u64,
    /// The highest possible threshold.
    pub max_threshold: u32,
}

/// A program's objects over several collections.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WorkloadInput {
    /// Every object that the program makes.
    pub objects: Vec<Allocation>,
    /// The size of the survivor space, in bytes.
    pub capacity: u64,
    /// How full the survivor space should be, in percent.
    pub ratio: u64,
    /// The highest possible threshold.
    pub max_threshold: u32,
    /// How many collections to run.
    pub collections: u32,
    /// When a threshold takes effect. If this is left out, the timing is HotSpot's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub timing: Option<Timing>,
}

/// An object that is still alive at a collection.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "[id: Name, age: number, size: number]"))]
#[non_exhaustive]
pub struct Survivor {
    /// The object's name, which no other object has.
    pub id: Name,
    /// The number of collections that the object has survived.
    pub age: u32,
    /// The object's size, in bytes.
    pub size: u64,
}

impl Survivor {
    /// Makes a survivor of this age and size.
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
    /// The object's name, which no other object has.
    pub id: Name,
    /// The object's size, in bytes.
    pub size: u64,
    /// The object is created just before this collection.
    pub birth: u32,
    /// The object is dead by this collection. If there is none, it lives on.
    #[serde(default)]
    pub death: Option<u32>,
}

impl Allocation {
    /// Makes an object of this size and lifetime.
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
