//! Finds what is wrong with a collection. It looks only at where the survivors were placed, and never at the code.

use super::collection::{AtStep, Collection};
use super::input::Settings;
use super::instance::Object;

pub const CHECKS: [&str; 4] = [
    "Every survivor ends in exactly one space",
    "The survivor space is not overfilled",
    "The threshold is the right one",
    "The young stay if they fit, and the old leave",
];

// The position of each check in `CHECKS`.
pub const ONE_SPACE_EACH: usize = 0;
const NOT_OVERFILLED: usize = 1;
pub const RIGHT_THRESHOLD: usize = 2;
pub const RIGHT_SPACE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breach {
    Lost,
    Twice,
    Overfills,
    Threshold { expected: u32 },
    PromotedEarly,
    KeptTooLong,
}

impl Breach {
    /// Returns the position in [`CHECKS`] of the check that this breaks.
    pub fn check(self) -> usize {
        match self {
            Self::Lost | Self::Twice => ONE_SPACE_EACH,
            Self::Overfills => NOT_OVERFILLED,
            Self::Threshold { .. } => RIGHT_THRESHOLD,
            Self::PromotedEarly | Self::KeptTooLong => RIGHT_SPACE,
        }
    }
}

/// One breach, with the survivor that it is about, if there is one.
#[derive(Clone, Copy)]
pub struct Finding {
    pub breach: Breach,
    pub survivor: Option<Object>,
    /// The step from which the check is broken.
    pub step: u32,
}

/// The steps at which a survivor was placed or passed over.
#[derive(Clone, Copy, Default)]
struct PlacementSteps {
    kept: Option<u32>,
    promoted: Option<u32>,
    promoted_again: Option<u32>,
    passed_over: Option<u32>,
}

pub fn find_breaches(collection: &Collection, settings: Settings) -> Vec<Finding> {
    let Collection { survivors, placements, .. } = collection;
    let mut findings = Vec::new();
    let expected = collection.ages().true_threshold(settings.true_desired(), settings.max_threshold);
    if let Some(AtStep { step, .. }) = collection.threshold.filter(|found| found.value != expected) {
        findings.push(Finding { breach: Breach::Threshold { expected }, survivor: None, step });
    }

    let threshold = collection.threshold_in_use();
    let mut fates = vec![PlacementSteps::default(); survivors.len()];
    for placement in &placements.kept.0 {
        fates[placement.survivor as usize].kept = Some(placement.step);
    }
    for &(survivor, step) in &placements.passed_over {
        fates[survivor as usize].passed_over = Some(step);
    }
    for placement in &placements.promoted.0 {
        let fate = &mut fates[placement.survivor as usize];
        if fate.promoted.is_none() {
            fate.promoted = Some(placement.step);
        } else {
            fate.promoted_again = Some(placement.step);
        }
    }

    let mut used = 0;
    for index in collection.youngest_first() {
        let survivor = survivors[index as usize];
        let fate = fates[index as usize];
        let is_young = survivor.age < threshold;
        let fits = used + survivor.size <= settings.capacity;
        let breaches = [
            (Breach::Lost, fate.passed_over.filter(|_| fate.promoted.is_none())),
            (Breach::Twice, fate.promoted.and(fate.kept.or(fate.promoted_again))),
            (Breach::Overfills, fate.kept.filter(|_| !fits)),
            (Breach::PromotedEarly, fate.promoted.filter(|_| is_young && fits)),
            (Breach::KeptTooLong, fate.kept.filter(|_| !is_young)),
        ];
        for (breach, step) in breaches {
            if let Some(step) = step {
                findings.push(Finding { breach, survivor: Some(survivor), step });
            }
        }
        used += fate.kept.map_or(0, |_| survivor.size);
    }
    findings
}
