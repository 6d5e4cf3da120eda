//! Makes up a workload that would give the age tables of a GC log.
//!
//! The objects that are born before one collection are a *cohort*. The tables show a cohort at age 1, then at age 2 and
//! so on, and the bytes that it loses on the way have died. Once it is promoted, the log says no more about it. From
//! then on it is made to die at the rate at which other cohorts died at the same ages, and the rest lives on. That is
//! only one of the possibilities.

use super::facts::{LogFacts, LoggedCollection};
use crate::input::{Allocation, CollectionInput, Input, Settings, Timing};
use crate::limits::{MOST_COLLECTIONS, OLDEST_AGE};
use faultline_base::sorting::sorted_by;

/// Cohorts are cut into objects so small that a survivor space holds at least this many. A space then overflows in
/// pieces, and not a whole cohort at a time.
const PIECES: u64 = 10;

pub struct Estimate {
    pub input: Input,
    /// The JVM's thresholds, which belong to the last collections of the workload. Any collections before those only
    /// bring objects up to the ages at which the log first shows them.
    pub thresholds: Vec<u32>,
    pub facts: LogFacts,
}

struct FollowedCohort {
    birth: u32,
    /// The bytes that are in use after each collection from the cohort's first on, as far as the log shows them.
    alive: Vec<u64>,
    /// The first age at which the log shows it.
    first_age: usize,
}

/// Makes up a workload for a log. Returns None if nothing survives in it.
pub fn estimate(log: &[LoggedCollection]) -> Option<Estimate> {
    let lead_in = log.first()?.table.survivors.iter().map(|row| row.age).max().unwrap_or(0).saturating_sub(1);
    let log = &log[..log.len().min((MOST_COLLECTIONS - u64::from(lead_in)) as usize)];
    let cohorts = cohorts(log, lead_in);
    let settings = settings(log);
    let largest = cohorts.iter().map(|cohort| cohort.alive[0]).max()?;
    let shares = dying_shares(&cohorts);
    let piece = largest.max(settings.capacity).div_ceil(PIECES);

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

/// Chooses the workload's settings. G1 resizes its survivor space at each pause, but a workload has one size, so it
/// gets the median.
fn settings(log: &[LoggedCollection]) -> Settings {
    let tables: Vec<&CollectionInput> = log.iter().map(|logged| &logged.table).collect();
    let &CollectionInput { capacity, ratio, max_threshold, .. } =
        sorted_by(&tables, |table| table.capacity)[log.len() / 2];
    let fullest = tables.iter().map(|table| table.survivors.iter().map(|row| row.size).sum()).max().unwrap_or(0);
    // A desired size of 0 means that the ratio is 0, and tells nothing about the capacity.
    if capacity == 0 { Settings::new(fullest, 0, max_threshold) } else { Settings::new(capacity, ratio, max_threshold) }
}

fn cohorts(log: &[LoggedCollection], lead_in: u32) -> Vec<FollowedCohort> {
    let bytes_at = |index: usize, age: usize| {
        log[index].table.survivors.iter().find(|row| row.age as usize == age).map_or(0, |row| row.size)
    };
    let older_than_the_log = (2..=lead_in as usize + 1).rev().map(|age| (0, age));
    let first_sightings = older_than_the_log.chain((0..log.len()).map(|index| (index, 1)));
    let follow = |(birth, (first, first_age)): (u32, (usize, usize))| {
        let mut alive = vec![bytes_at(first, first_age); first_age];
        for index in first + 1..log.len() {
            let age = alive.len();
            let bytes = alive[alive.len() - 1];
            if bytes == 0 || age >= log[index - 1].threshold as usize {
                break;
            }
            // A cohort cannot grow. It seems to only where the log has a gap.
            alive.push(bytes_at(index, age + 1).min(bytes));
        }
        FollowedCohort { birth, alive, first_age }
    };
    (1..).zip(first_sightings).map(follow).filter(|cohort| cohort.alive[0] > 0).collect()
}

/// Returns, for each age, the share of its bytes that were dead one collection later, over all the cohorts that show
/// this.
fn dying_shares(cohorts: &[FollowedCohort]) -> Vec<f64> {
    let mut seen = vec![(0.0, 0.0); OLDEST_AGE as usize + 1];
    for cohort in cohorts {
        for (age, pair) in (1..).zip(cohort.alive.windows(2)).skip(cohort.first_age - 1) {
            seen[age].0 += (pair[0] - pair[1]) as f64;
            seen[age].1 += pair[0] as f64;
        }
    }
    seen.into_iter().map(|(died, of): (f64, f64)| died / of.max(1.0)).collect()
}

/// Splits a cohort's bytes by the collection at which they are dead. The bytes that live on come last, with None.
fn deaths(cohort: &FollowedCohort, shares: &[f64]) -> Vec<(u64, Option<u32>)> {
    let mut left = cohort.alive[0];
    let mut deaths = Vec::new();
    for (age, share) in shares.iter().enumerate().skip(1) {
        let dying = cohort.alive.get(age).map_or((left as f64 * share) as u64, |alive| left - alive);
        deaths.push((dying, Some(cohort.birth + age as u32)));
        left -= dying;
    }
    deaths.push((left, None));
    deaths
}
