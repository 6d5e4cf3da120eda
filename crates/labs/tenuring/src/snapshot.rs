//! The collector at one step, which is all that the picture and the checks see.

use super::collection::Collection;
use super::history::GcHistory;
use super::instance::{Instance, Object};
use super::sweep::{Trial, Varied};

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

    /// The collection before this one.
    pub fn previous(&self) -> Option<&'a Collection> {
        self.history.collections[..self.index].last()
    }

    /// The last step of this collection, or later if it is the last one.
    pub fn last_step(&self) -> usize {
        self.history.collections.get(self.index + 1).map_or(usize::MAX, |next| next.first_step - 1)
    }

    /// Whether it has been lost in this collection, or placed twice in any. It takes time for each of those losses.
    pub fn is_broken(&self, object: &Object) -> bool {
        self.history.is_doubled(object, self.step) || self.is_lost(object)
    }

    pub fn is_lost(&self, object: &Object) -> bool {
        let recent = self.history.losses(self.step).iter().rev();
        recent.take_while(|loss| loss.step >= self.collection.first_step).any(|loss| loss.object.row == object.row)
    }

    /// The survivor that this step is about.
    pub fn survivor_in_focus(&self) -> Option<&'a Object> {
        if let Focus::Survivor(index) = self.focus { self.collection.survivors.get(index) } else { None }
    }
}
