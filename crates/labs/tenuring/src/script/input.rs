//! A program that allocates, as the API has it and as it is run.

use super::graph::Graph;
use super::language::{Program, parse};
use crate::input::Settings;
use crate::schema::{CAPACITY, COLLECTOR, EDEN, MAX_THRESHOLD, PROGRAM, RATIO};
use faultline_base::{Draft, Result, Value};
use faultline_core::draft::check::read_input;
use faultline_core::draft::typed::from_value;
use serde::{Deserialize, Serialize};

/// A program that makes objects and pointers, and the collector that it runs under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GcProgramInput {
    /// The program's text, with statements such as `list.next = new Node` and `gc`.
    pub script: String,
    /// The size of Eden, in bytes.
    pub eden: u64,
    /// The size of a survivor space, in bytes.
    pub capacity: u64,
    /// How full the survivor space should be, in percent.
    pub ratio: u64,
    /// The highest possible threshold.
    pub max_threshold: u32,
    /// If this is left out, the collector is the generational one. The others ignore the four numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub collector: Option<Collector>,
}

/// A way to find garbage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Collector {
    /// Copies young objects often, promotes those that grow old, and seldom collects the old ones.
    #[default]
    Generational,
    /// Marks all that the roots lead to, and frees the rest where it lies.
    MarkSweep,
    /// Copies all that the roots lead to into another space.
    Copying,
    /// Frees an object as soon as nothing points at it.
    Counting,
}

/// The name of each collector in an input, and its label, in the order of [`Collector`].
pub const COLLECTORS: [(&str, &str); 4] = [
    ("generational", "Generational"),
    ("mark-sweep", "Mark and sweep"),
    ("copying", "Copying"),
    ("counting", "Reference counting"),
];

impl Collector {
    pub(crate) fn label(self) -> &'static str {
        COLLECTORS[self as usize].1
    }
}

/// A program with all that is needed to run it.
#[derive(Clone)]
pub struct Script {
    pub program: Program,
    pub collector: Collector,
    pub eden: u64,
    pub settings: Settings,
}

impl Script {
    pub fn read(draft: &Draft) -> Result<Self> {
        let collector: Option<Collector> =
            from_value(draft.get(COLLECTOR.key)).map_err(|error| COLLECTOR.blame(error))?;
        let collector = collector.unwrap_or_default();
        let mut draft = draft.clone();
        for field in [&EDEN, &CAPACITY, &RATIO, &MAX_THRESHOLD] {
            if collector != Collector::Generational && !draft.has(field.key) {
                draft.set(field.key, Value::Number(0.0));
            }
        }
        let GcProgramInput { script, eden, capacity, ratio, max_threshold, .. } = read_input(&PROGRAM, &draft)?;
        let settings = Settings { capacity, ratio, max_threshold };
        let script = Self { program: parse(&script)?, collector, eden, settings };
        script.check()?;
        Ok(script)
    }

    /// Runs the program with no collector, to find the mistakes that are its own.
    pub fn check(&self) -> Result<()> {
        let mut graph = Graph::new(self);
        self.program.executed().try_for_each(|statement| graph.execute(statement))
    }
}
