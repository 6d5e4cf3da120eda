//! What a collection counts and writes down.

use super::input::{Settings, Survivor};

/// What a collection has decided so far, and at which steps.
#[derive(Default)]
pub struct Books {
    pub desired: Option<(u32, f64)>,
    pub threshold: Option<(u32, u32)>,
    pub kept: Space,
    /// Those promoted by age come first.
    pub promoted: Space,
    pub promoted_by_age: usize,
    /// The survivors that were not offered to the survivor space, and the steps.
    pub passed_over: Vec<(u32, u32)>,
}

#[derive(Default)]
pub struct Space(pub Vec<Booking>);

#[derive(Clone, Copy)]
pub struct Booking {
    pub survivor: u32,
    pub step: u32,
    /// The bytes in the space once it is there.
    pub end: u64,
}

impl Space {
    pub fn book(&mut self, survivor: u32, size: u64, step: u32) {
        self.0.push(Booking { survivor, step, end: self.bytes() + size });
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_of(self.0.len())
    }

    /// The bytes of the first `count` bookings.
    pub fn bytes_of(&self, count: usize) -> u64 {
        self.0[..count].last().map_or(0, |booking| booking.end)
    }

    /// How many bookings were made by this step.
    pub fn count_at(&self, step: usize) -> usize {
        self.0.partition_point(|booking| booking.step as usize <= step)
    }

    pub fn bytes_at(&self, step: usize) -> u64 {
        self.bytes_of(self.count_at(step))
    }
}

/// Bytes by age, kept as the bytes below each age.
pub struct AgeTable(Vec<u64>);

impl AgeTable {
    pub fn of(survivors: &[Survivor], settings: Settings) -> Self {
        let oldest = survivors.iter().map(|survivor| survivor.age).fold(settings.max_threshold, u32::max);
        let mut below = vec![0; oldest as usize + 2];
        for survivor in survivors {
            below[survivor.age as usize + 1] += survivor.size;
        }
        for age in 1..below.len() {
            below[age] += below[age - 1];
        }
        Self(below)
    }

    fn below(&self, age: u32) -> u64 {
        self.0[(age as usize).min(self.0.len() - 1)]
    }

    /// No survivor is older than this.
    pub fn last_age(&self) -> u32 {
        self.0.len() as u32 - 2
    }

    pub fn bytes(&self, age: u32) -> u64 {
        self.below(age + 1) - self.below(age)
    }

    /// Ages 1 to `age`: the running total never counts age 0.
    pub fn total(&self, age: u32) -> u64 {
        self.below(age + 1) - self.below(1)
    }

    pub fn older(&self, age: u32) -> u64 {
        self.below(u32::MAX) - self.below(age)
    }
}
