//! The decisions and the moves that the algorithm is made of. Each decision is a step, and a move belongs to the
//! decision before it.

use super::age_table::AgeTable;
use super::collection::{AtStep, Collection};
use super::conditions;
use super::input::Settings;
use super::instance::Object;
use faultline_base::OrHalt;
use faultline_core::code::CompiledCode;
use faultline_core::run::Recorder;
use std::ops::Range;

/// What the collector does in one step. A `survivor` is an index into its collection's survivors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The program creates objects in Eden.
    Allocate,
    /// A collection of a workload begins, and tells the survivors from the dead.
    Begin,
    Desired(f64),
    Age {
        age: u32,
        crossed: bool,
    },
    Threshold {
        crossed: bool,
    },
    Promote {
        survivor: u32,
        yes: bool,
    },
    Stay {
        survivor: u32,
        yes: bool,
    },
    Fits {
        survivor: u32,
        yes: bool,
    },
    Done,
}

/// The events of a run. That of a program has events of its own besides these.
pub trait RecordedEvent: From<Event> + Copy + PartialEq {}

impl<E: From<Event> + Copy + PartialEq> RecordedEvent for E {}

pub struct Collector<'a, E = Event> {
    pub collection: &'a mut Collection,
    pub settings: Settings,
    pub code: &'a CompiledCode,
    pub recorder: &'a mut Recorder<E>,
}

impl<E: RecordedEvent> Collector<'_, E> {
    fn record(&mut self, event: Event) -> OrHalt {
        self.recorder.record(event.into())
    }

    pub fn survivors(&self) -> Range<u32> {
        0..self.collection.survivors.len() as u32
    }

    pub fn youngest_first(&self) -> Vec<u32> {
        self.collection.youngest_first()
    }

    /// Starts the collection with this number. Under HotSpot's timing, a step comes first in which the program creates
    /// objects. For the first collection, step 0 shows that.
    pub fn begin(&mut self, number: usize) -> OrHalt {
        if self.collection.given_threshold.is_some() && number > 1 {
            self.collection.begin_step += 1;
            self.record(Event::Allocate)?;
        }
        self.record(Event::Begin)
    }

    pub fn tabulate_copies(&mut self) {
        let sizes = self.collection.copies().map(|copy| (copy.age, copy.size));
        self.collection.copied_ages = Some(AgeTable::new(sizes, self.settings.max_threshold));
    }

    pub fn desired_size(&mut self) -> OrHalt<f64> {
        let desired = self.code.number(conditions::desired(self.settings))?;
        self.collection.desired = Some(AtStep { step: self.recorder.next_step(), value: desired });
        self.record(Event::Desired(desired))?;
        Ok(desired)
    }

    pub fn total_is_over(&mut self, age: u32, desired: f64) -> OrHalt<bool> {
        let crossed = self.code.holds(conditions::crossed(self.collection.ages(), age, desired))?;
        self.collection.ages_counted.push(self.recorder.next_step());
        // Ages that no object has reached take no step, or most collections would end with a dozen empty ones.
        if !crossed && self.collection.copied_ages.as_ref().is_some_and(|ages| ages.older(age) == 0) {
            return Ok(false);
        }
        self.record(Event::Age { age, crossed })?;
        Ok(crossed)
    }

    /// Sets the threshold to the age whose total crossed the desired size or, if none did, to the maximum.
    pub fn set_threshold(&mut self, crossing: Option<u32>) -> OrHalt<u32> {
        let threshold = crossing.unwrap_or(self.settings.max_threshold);
        self.collection.threshold = Some(AtStep { step: self.recorder.next_step(), value: threshold });
        self.record(Event::Threshold { crossed: crossing.is_some() })?;
        Ok(threshold)
    }

    pub fn is_old(&mut self, survivor: u32, threshold: u32) -> OrHalt<bool> {
        let yes = self.code.holds(conditions::promote(&self.object(survivor), threshold))?;
        self.record(Event::Promote { survivor, yes })?;
        Ok(yes)
    }

    pub fn is_young(&mut self, survivor: u32, threshold: u32) -> OrHalt<bool> {
        let yes = self.code.holds(conditions::stay(&self.object(survivor), threshold))?;
        if !yes {
            self.collection.placements.passed_over.push((survivor, self.recorder.next_step()));
        }
        self.record(Event::Stay { survivor, yes })?;
        Ok(yes)
    }

    pub fn fits(&mut self, survivor: u32, desired: f64) -> OrHalt<bool> {
        let used = self.collection.placements.kept.bytes();
        let yes = self.code.holds(conditions::fits(used, &self.object(survivor), self.settings, desired))?;
        self.record(Event::Fits { survivor, yes })?;
        Ok(yes)
    }

    pub fn keep(&mut self, survivor: u32) {
        let size = self.object(survivor).size;
        self.collection.placements.kept.place(survivor, size, self.recorder.latest_step());
    }

    pub fn promote_by_age(&mut self, survivor: u32) {
        self.move_to_old(survivor);
        self.collection.placements.promoted_by_age += 1;
    }

    /// Promotes a survivor for which the survivor space has no room.
    pub fn overflow(&mut self, survivor: u32) {
        self.move_to_old(survivor);
    }

    fn move_to_old(&mut self, survivor: u32) {
        let size = self.object(survivor).size;
        self.collection.placements.promoted.place(survivor, size, self.recorder.latest_step());
    }

    pub fn finish(&mut self) -> OrHalt {
        self.collection.last_step = Some(self.recorder.next_step());
        self.record(Event::Done)
    }

    fn object(&self, survivor: u32) -> Object {
        self.collection.survivors[survivor as usize]
    }
}
