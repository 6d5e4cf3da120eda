//! The collector at one step, which is all that the picture and the checks see.

use super::collection::Collection;
use super::history::GcHistory;
use super::instance::{Instance, Object};
use super::sweep::{SettingTrial, TunedSetting};

pub struct Snapshot<'a> {
    pub history: &'a GcHistory,
    pub step: usize,
    /// The collection that is under way, and its index.
    pub collection: &'a Collection,
    pub index: usize,
    pub focus: Focus,

    /// The code that is running, if it is the lab's own. It is None for Python, which cannot be run again while
    /// drawing.
    pub sweeper: Option<&'a dyn SettingSweeper>,
}

/// What a step is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Nothing,
    DesiredSize,
    Age(u32),
    /// The survivor with this index among the collection's survivors.
    Survivor(usize),
}

/// Asks the code what it would do under other settings.
pub trait SettingSweeper {
    /// Returns some values of the setting, each with the totals of a whole run under it.
    fn sweep(&self, tuned_setting: TunedSetting) -> &[SettingTrial];
}

impl<'a> Snapshot<'a> {
    pub fn new(history: &'a GcHistory, step: usize, focus: Focus) -> Self {
        let index = history.collection_at(step);
        Self { history, step, collection: &history.collections[index], index, focus, sweeper: None }
    }

    pub fn instance(&self) -> &'a Instance {
        &self.history.instance
    }

    /// Returns the collection before this one.
    pub fn previous(&self) -> Option<&'a Collection> {
        self.history.collections[..self.index].last()
    }

    /// Returns the last step of this collection, or `usize::MAX` if it is the last collection.
    pub fn last_step(&self) -> usize {
        self.history.collections.get(self.index + 1).map_or(usize::MAX, |next| next.first_step - 1)
    }

    /// Tells whether the object has been lost in this collection, or placed twice in any. It takes time in proportion
    /// to this collection's losses.
    pub fn is_broken(&self, object: &Object) -> bool {
        self.history.is_doubled(object, self.step) || self.is_lost(object)
    }

    pub fn is_lost(&self, object: &Object) -> bool {
        let recent = self.history.losses(self.step).iter().rev();
        recent.take_while(|loss| loss.step >= self.collection.first_step).any(|loss| loss.object.row == object.row)
    }

    /// Returns the survivor that this step is about.
    pub fn survivor_in_focus(&self) -> Option<&'a Object> {
        if let Focus::Survivor(index) = self.focus { self.collection.survivors.get(index) } else { None }
    }
}
