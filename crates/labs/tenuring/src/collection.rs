//! What one collection has decided, with the step at which it made each decision.

use super::age_table::AgeTable;
use super::input::Settings;
use super::instance::Object;
use faultline_base::sorting::indices_by;

pub struct Collection {
    pub first_step: usize,
    /// The step at which the collection tells the survivors from the dead.
    pub begin_step: usize,
    /// The collection's last step, or None if the run halts in it.
    pub last_step: Option<u32>,
    pub survivors: Vec<Object>,
    pub survivor_ages: AgeTable,
    /// The threshold that the previous collection found. It is None unless the timing is HotSpot's.
    pub given_threshold: Option<u32>,
    /// The table of the copies, by their new ages. It is set only under HotSpot's timing, once the copying is over.
    pub copied_ages: Option<AgeTable>,
    pub desired: Option<AtStep<f64>>,
    /// The steps at which the ages 1, 2 and so on were added to the running total.
    pub ages_counted: Vec<u32>,
    /// The threshold that this collection finds.
    pub threshold: Option<AtStep<u32>>,
    pub placements: Placements,
    /// The objects that were created since the previous collection. `born` is their total size.
    pub newborn: Vec<Object>,
    pub born: u64,
    pub died_young: u64,
    /// The bytes that had been promoted, and have now died in the old generation.
    pub died_old: u64,
    /// The bytes that this collection promotes, and that die before the run ends.
    pub promoted_too_early: u64,
}

#[derive(Clone, Copy)]
pub struct AtStep<T> {
    pub step: u32,
    pub value: T,
}

/// Where the survivors were put.
#[derive(Default)]
pub struct Placements {
    /// The survivors that were copied to the survivor space.
    pub kept: Space,
    /// The survivors that were moved to the old generation. Those that were promoted by age come first, then those that
    /// overflowed.
    pub promoted: Space,
    pub promoted_by_age: usize,
    /// The age from which an object counts as promoted by age. It is set for the user's Python, which may promote in
    /// any order.
    pub old_from: Option<u32>,
    /// The survivors that were not offered to the survivor space, each with the step at which that was decided.
    pub passed_over: Vec<(u32, u32)>,
}

/// The survivors that were put into one space, in order.
#[derive(Default)]
pub struct Space(pub Vec<Placement>);

#[derive(Clone, Copy)]
pub struct Placement {
    pub survivor: u32,
    pub step: u32,
    /// The bytes in the space, including this survivor.
    pub end: u64,
}

impl Collection {
    pub fn new(first_step: usize, survivors: Vec<Object>, settings: Settings) -> Self {
        Self {
            first_step,
            begin_step: first_step,
            last_step: None,
            given_threshold: None,
            copied_ages: None,
            newborn: Vec::new(),
            promoted_too_early: 0,
            survivor_ages: AgeTable::new(
                survivors.iter().map(|object| (object.age, object.size)),
                settings.max_threshold,
            ),
            survivors,
            desired: None,
            ages_counted: Vec::new(),
            threshold: None,
            placements: Placements::default(),
            born: 0,
            died_young: 0,
            died_old: 0,
        }
    }

    /// Makes a collection that has made copies with these ages, and has only its threshold left to find.
    pub fn of_copies(ages: AgeTable, given_threshold: u32, settings: Settings) -> Self {
        Self { given_threshold: Some(given_threshold), copied_ages: Some(ages), ..Self::new(0, Vec::new(), settings) }
    }

    /// Returns the age table from which this collection finds its threshold.
    pub fn ages(&self) -> &AgeTable {
        match &self.copied_ages {
            Some(copied) => copied,
            None if self.given_threshold.is_some() => AgeTable::EMPTY,
            None => &self.survivor_ages,
        }
    }

    /// Returns the threshold by which this collection places its survivors.
    pub fn threshold_in_use(&self) -> u32 {
        self.given_threshold.unwrap_or(self.final_threshold())
    }

    /// Returns a survivor as it is after being copied. Under HotSpot's timing, that is one collection older.
    pub fn copy_of(&self, survivor: &Object) -> Object {
        Object { age: survivor.age + u32::from(self.given_threshold.is_some()), ..*survivor }
    }

    /// Iterates over the objects that this collection leaves in the survivor space, youngest first.
    pub fn copies(&self) -> impl DoubleEndedIterator<Item = Object> + Clone {
        self.objects_in(&self.placements.kept).map(|survivor| self.copy_of(survivor))
    }

    pub fn is_over_at(&self, step: usize) -> bool {
        self.last_step.is_some_and(|last| last as usize <= step)
    }

    /// Returns the indexes of the survivors, sorted by age and then by id.
    pub fn youngest_first(&self) -> Vec<u32> {
        indices_by(self.survivors.len(), |index| (self.survivors[index].age, self.survivors[index].rank))
    }

    /// Returns the threshold, if it has been found by this step.
    pub fn threshold_at(&self, step: usize) -> Option<u32> {
        self.threshold.filter(|found| found.step as usize <= step).map(|found| found.value)
    }

    /// Returns the highest age that is in the running total at this step. Once the threshold is found, that is the
    /// threshold.
    pub fn counted_at(&self, step: usize) -> u32 {
        self.threshold_at(step)
            .unwrap_or_else(|| self.ages_counted.partition_point(|&counted| counted as usize <= step) as u32)
    }

    /// Returns the threshold that this collection finds, or 0 if the run halts before that.
    pub fn final_threshold(&self) -> u32 {
        self.threshold.map_or(0, |found| found.value)
    }

    pub fn objects_in<'a>(
        &'a self,
        space: &'a Space,
    ) -> impl ExactSizeIterator<Item = &'a Object> + DoubleEndedIterator + Clone {
        space.0.iter().map(|placement| &self.survivors[placement.survivor as usize])
    }

    pub fn bytes_copied(&self) -> u64 {
        self.placements.kept.bytes()
    }

    pub fn bytes_by_age(&self) -> u64 {
        self.placements.promoted.bytes_of(self.placements.promoted_by_age)
    }

    pub fn bytes_by_overflow(&self) -> u64 {
        self.placements.promoted.bytes() - self.bytes_by_age()
    }
}

impl Placements {
    /// Tells whether the object at this position among the promoted ones was promoted for its age, and not by overflow.
    pub fn is_by_age(&self, place: usize, object: &Object) -> bool {
        self.old_from.map_or(place < self.promoted_by_age, |threshold| object.age >= threshold)
    }

    /// Returns the step at which the last survivor is placed.
    pub fn last_step(&self) -> usize {
        [&self.kept, &self.promoted]
            .iter()
            .filter_map(|space| space.0.last())
            .map(|last| last.step as usize)
            .max()
            .unwrap_or(0)
    }
}

impl Space {
    pub fn place(&mut self, survivor: u32, size: u64, step: u32) {
        self.0.push(Placement { survivor, step, end: self.bytes() + size });
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_of(self.0.len())
    }

    /// Returns the bytes of the first `count` placements.
    pub fn bytes_of(&self, count: usize) -> u64 {
        self.0[..count].last().map_or(0, |placement| placement.end)
    }

    /// Counts the placements that were made by this step.
    pub fn count_at(&self, step: usize) -> usize {
        self.0.partition_point(|placement| placement.step as usize <= step)
    }

    pub fn bytes_at(&self, step: usize) -> u64 {
        self.bytes_of(self.count_at(step))
    }
}
