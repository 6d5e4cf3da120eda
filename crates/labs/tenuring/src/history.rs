//! All the collections of a run, whether the lab's own algorithm or the user's Python made them.

use super::breaches::{Breach, CHECKS, Finding, ONE_SPACE_EACH, find_breaches};
use super::collection::Collection;
use super::estimate::{CostRanges, Forecast};
use super::instance::{Instance, Object};
use faultline_base::sorting::sorted_by;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

pub struct GcHistory {
    pub instance: Instance,
    /// The collections that began, of which there is always at least one.
    pub collections: Vec<Collection>,
    /// The forecast, if the workload was estimated from a log. The run's own totals are then not shown, since they rest
    /// on lifetimes that are made up.
    pub forecast: Option<Forecast>,
    /// The findings of each check, in the order of their steps. They are looked for when they are first needed.
    findings: OnceCell<[Vec<Finding>; CHECKS.len()]>,
    harm: OnceCell<ObjectFaults>,
}

/// What wrong code has done to objects, in a form that a picture can look up at any step.
#[derive(Default)]
struct ObjectFaults {
    losses: Vec<Loss>,
    /// Maps an object's row to the step at which it is first copied twice.
    doubled_at: HashMap<u32, u32>,
}

pub struct Loss {
    pub object: Object,
    pub step: usize,
    /// The bytes that have been lost so far, including this object.
    pub end: u64,
}

impl GcHistory {
    pub fn new(instance: Instance, collections: Vec<Collection>) -> Self {
        Self { instance, collections, forecast: None, findings: OnceCell::new(), harm: OnceCell::new() }
    }

    pub fn is_estimate(&self) -> bool {
        self.forecast.is_some()
    }

    /// Returns the bytes that a JVM would copy and promote under the present settings, if the workload is an estimate.
    pub fn forecast_costs(&self) -> Option<CostRanges> {
        self.forecast.as_ref().map(|forecast| forecast.costs(self.instance.settings))
    }

    /// Returns the index of the collection that a step belongs to.
    pub fn collection_at(&self, step: usize) -> usize {
        self.collections.partition_point(|collection| collection.first_step <= step).saturating_sub(1)
    }

    /// Returns the findings of one check that happen at these steps.
    pub fn findings(&self, check: usize, steps: RangeInclusive<usize>) -> &[Finding] {
        let findings = &self.findings.get_or_init(|| self.find_all())[check];
        let up_to_end = &findings[..findings.partition_point(|finding| finding.step as usize <= *steps.end())];
        &up_to_end[up_to_end.partition_point(|finding| (finding.step as usize) < *steps.start())..]
    }

    /// Returns the objects that have been lost by a step, in order.
    pub fn losses(&self, step: usize) -> &[Loss] {
        let losses = &self.harm().losses;
        &losses[..losses.partition_point(|loss| loss.step <= step)]
    }

    pub fn is_doubled(&self, object: &Object, step: usize) -> bool {
        self.harm().doubled_at.get(&object.row).is_some_and(|&from| from as usize <= step)
    }

    fn harm(&self) -> &ObjectFaults {
        self.harm.get_or_init(|| {
            let mut harm = ObjectFaults::default();
            for &Finding { breach, survivor, step } in self.findings(ONE_SPACE_EACH, 0..=usize::MAX) {
                let Some(object) = survivor else { continue };
                if breach == Breach::Lost {
                    let end = harm.losses.last().map_or(0, |loss| loss.end) + object.size;
                    harm.losses.push(Loss { object, step: step as usize, end });
                } else {
                    harm.doubled_at.entry(object.row).or_insert(step);
                }
            }
            harm
        })
    }

    fn find_all(&self) -> [Vec<Finding>; CHECKS.len()] {
        let mut by_check: [Vec<Finding>; CHECKS.len()] = Default::default();
        for finding in self.collections.iter().flat_map(|collection| find_breaches(collection, self.instance.settings))
        {
            by_check[finding.breach.check()].push(finding);
        }
        by_check.map(|findings| sorted_by(&findings, |finding| finding.step))
    }
}

/// The sums over some collections, for a chart.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// The lowest threshold of these collections.
    pub threshold: u64,
    pub copied: u64,
    pub by_age: u64,
    pub by_overflow: u64,
    pub died_old: u64,
}

impl Totals {
    /// Sums what the collections have done by this step.
    pub fn of(collections: &[Collection], step: usize) -> Self {
        let begun = collections.iter().filter(|collection| collection.first_step <= step);
        let lowest = begun.clone().filter_map(|collection| collection.threshold_at(step)).min();
        let mut totals = Self { threshold: lowest.unwrap_or(0).into(), ..Self::default() };
        for collection in begun {
            let promoted = collection.placements.promoted.bytes_at(step);
            totals.copied += collection.placements.kept.bytes_at(step);
            totals.by_age += promoted.min(collection.bytes_by_age());
            totals.by_overflow += promoted.saturating_sub(collection.bytes_by_age());
            totals.died_old += if collection.begin_step <= step { collection.died_old } else { 0 };
        }
        totals
    }
}
