//! A workload that would give the age tables of a GC log.
//!
//! The objects that are born before one collection are a *cohort*. The tables show it at age 1, then at age 2 and so on,
//! and what it loses on the way has died. Once it is promoted the log says no more of it. From there on it dies as other
//! cohorts were seen to at the same ages, and what is left then lives on. That is only one of the possibilities.

use super::facts::{LogFacts, Logged};
use crate::input::{Allocation, CollectionInput, Input, Settings, Timing};
use crate::limits::{MOST_COLLECTIONS, OLDEST_AGE};
use faultline_base::sorting::sorted_by;

/// A survivor space holds at least so many objects, so that it overflows in pieces and not a cohort at a time.
const PIECES: u64 = 10;

pub struct Estimate {
    pub input: Input,
    /// The JVM's, for the last collections of the workload. Any before those only bring objects to their first ages.
    pub thresholds: Vec<u32>,
    pub facts: LogFacts,
}

struct Cohort {
    birth: u32,
    /// The bytes in use after each collection, from the one at its birth, as far as the log shows them.
    alive: Vec<u64>,
    /// The first age at which the log shows it.
    first_age: usize,
}

/// None for a log in which nothing survives.
pub fn estimate(log: &[Logged]) -> Option<Estimate> {
    let lead_in = log.first()?.table.survivors.iter().map(|row| row.age).max().unwrap_or(0).saturating_sub(1);
    let log = &log[..log.len().min((MOST_COLLECTIONS - u64::from(lead_in)) as usize)];
    let (cohorts, settings) = (cohorts(log, lead_in), settings(log));
    let largest = cohorts.iter().map(|cohort| cohort.alive[0]).max()?;
    let (shares, piece) = (dying_shares(&cohorts), largest.max(settings.capacity).div_ceil(PIECES));

    let mut objects = Vec::new();
    for cohort in &cohorts {
        for (mut bytes, death) in deaths(cohort, &shares) {
            while bytes > 0 {
                objects.push(Allocation::new(objects.len() as i64 + 1, bytes.min(piece), cohort.birth, death));
                bytes -= bytes.min(piece);
            }
        }
    }
    let input = Input::workload(objects, settings, lead_in + log.len() as u32).with_timing(Timing::Hotspot);
    let thresholds = log.iter().map(|logged| logged.threshold).collect();
    Some(Estimate { input, thresholds, facts: LogFacts::of(log, settings) })
}

/// G1 resizes its survivor space at each pause. A workload has one size, so it gets the median.
fn settings(log: &[Logged]) -> Settings {
    let tables: Vec<&CollectionInput> = log.iter().map(|logged| &logged.table).collect();
    let &CollectionInput { capacity, ratio, max_threshold, .. } =
        sorted_by(&tables, |table| table.capacity)[log.len() / 2];
    let fullest = tables.iter().map(|table| table.survivors.iter().map(|row| row.size).sum()).max().unwrap_or(0);
    // A desired size of 0 says that the ratio is 0, and nothing about the capacity.
    if capacity == 0 { Settings::new(fullest, 0, max_threshold) } else { Settings::new(capacity, ratio, max_threshold) }
}

fn cohorts(log: &[Logged], lead_in: u32) -> Vec<Cohort> {
    let bytes_at = |index: usize, age: usize| {
        log[index].table.survivors.iter().find(|row| row.age as usize == age).map_or(0, |row| row.size)
    };
    let older_than_the_log = (2..=lead_in as usize + 1).rev().map(|age| (0, age));
    let first_sightings = older_than_the_log.chain((0..log.len()).map(|index| (index, 1)));
    let follow = |(birth, (first, first_age)): (u32, (usize, usize))| {
        let mut alive = vec![bytes_at(first, first_age); first_age];
        for index in first + 1..log.len() {
            let (age, bytes) = (alive.len(), alive[alive.len() - 1]);
            if bytes == 0 || age >= log[index - 1].threshold as usize {
                break;
            }
            // A cohort seems to grow only across a gap in the log.
            alive.push(bytes_at(index, age + 1).min(bytes));
        }
        Cohort { birth, alive, first_age }
    };
    (1..).zip(first_sightings).map(follow).filter(|cohort| cohort.alive[0] > 0).collect()
}

/// For each age, the share of its bytes that were dead one collection later, over all the cohorts that show this.
fn dying_shares(cohorts: &[Cohort]) -> Vec<f64> {
    let mut seen = vec![(0.0, 0.0); OLDEST_AGE as usize + 1];
    for cohort in cohorts {
        for (age, pair) in (1..).zip(cohort.alive.windows(2)).skip(cohort.first_age - 1) {
            seen[age].0 += (pair[0] - pair[1]) as f64;
            seen[age].1 += pair[0] as f64;
        }
    }
    seen.into_iter().map(|(died, of): (f64, f64)| died / of.max(1.0)).collect()
}

/// A cohort's bytes, by the collection at which they are dead.
fn deaths(cohort: &Cohort, shares: &[f64]) -> Vec<(u64, Option<u32>)> {
    let (mut left, mut deaths) = (cohort.alive[0], Vec::new());
    for (age, share) in shares.iter().enumerate().skip(1) {
        let dying = cohort.alive.get(age).map_or((left as f64 * share) as u64, |alive| left - alive);
        deaths.push((dying, Some(cohort.birth + age as u32)));
        left -= dying;
    }
    deaths.push((left, None));
    deaths
}
