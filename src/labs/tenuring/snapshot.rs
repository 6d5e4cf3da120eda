//! The collector at one step, which is all that the picture and the checks see.

use super::breaches::Breach;
use super::collection::Collection;
use super::history::{GcHistory, Totals};
use super::instance::{Instance, Object};

pub struct Snapshot<'a> {
    pub history: &'a GcHistory,
    pub step: usize,
    /// The collection that is under way, and its index.
    pub collection: &'a Collection,
    pub index: usize,
    pub focus: Focus,

    /// None for code that cannot be asked.
    pub what_if: Option<&'a dyn WhatIf>,
}

/// What a step is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Nothing,
    DesiredSize,
    Age(u32),
    /// By its index among the collection's survivors.
    Survivor(usize),
}

/// A setting that a chart can vary.
#[derive(Clone, Copy, PartialEq)]
pub enum Varied {
    Ratio,
    Capacity,
}

/// Asks the code what it would do under other settings.
pub trait WhatIf {
    /// Some values of the setting, each with the totals of a whole run, or with none if that run halts.
    fn sweep(&self, varied: Varied) -> &[Trial];
}

impl<'a> Snapshot<'a> {
    pub fn new(history: &'a GcHistory, step: usize, focus: Focus) -> Self {
        let index = history.collection_at(step);
        Self { history, step, collection: &history.collections[index], index, focus, what_if: None }
    }

    pub fn instance(&self) -> &'a Instance {
        &self.history.instance
    }

    /// The survivors of this collection that have this breach by some step, each with the step at which it shows.
    pub fn breached(&self, breach: Breach, by_step: usize) -> impl Iterator<Item = (Object, usize)> {
        let next = self.history.collections.get(self.index + 1);
        let end = next.map_or(by_step, |next| by_step.min(next.first_step - 1));
        let findings = self.history.findings(breach.check(), self.collection.first_step..=end).iter();
        let of_this_kind = findings.filter(move |finding| finding.breach == breach);
        of_this_kind.filter_map(|finding| Some((finding.survivor?, finding.step as usize)))
    }

    /// Whether it has been lost, or placed twice.
    pub fn is_broken(&self, survivor: &Object) -> bool {
        let has = |breach| self.breached(breach, self.step).any(|(other, _)| other == *survivor);
        has(Breach::Lost) || has(Breach::Twice)
    }
}

/// A value of the varied setting, and what the run then costs. It has no totals if it halts.
pub type Trial = (u64, Option<Totals>);
