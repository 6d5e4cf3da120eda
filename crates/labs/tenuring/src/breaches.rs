//! Finds what is wrong with a collection from its placements alone.

use super::collection::{AtStep, Collection};
use super::input::Settings;
use super::instance::Object;

pub const CHECKS: [&str; 4] = [
    "Every survivor ends in exactly one space",
    "The survivor space is not overfilled",
    "The threshold is the right one",
    "The young stay if they fit, and the old leave",
];

// Places in `CHECKS`.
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
    /// Its index in [`CHECKS`].
    pub fn check(self) -> usize {
        match self {
            Self::Lost | Self::Twice => ONE_SPACE_EACH,
            Self::Overfills => NOT_OVERFILLED,
            Self::Threshold { .. } => RIGHT_THRESHOLD,
            Self::PromotedEarly | Self::KeptTooLong => RIGHT_SPACE,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Finding {
    pub breach: Breach,
    pub survivor: Option<Object>,
    /// The step at which it comes to light.
    pub step: u32,
}

/// The steps at which a survivor was placed or passed over.
#[derive(Clone, Copy, Default)]
struct Fate {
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
    let mut fates = vec![Fate::default(); survivors.len()];
    placements.kept.0.iter().for_each(|placement| fates[placement.survivor as usize].kept = Some(placement.step));
    placements.passed_over.iter().for_each(|&(survivor, step)| fates[survivor as usize].passed_over = Some(step));
    for placement in &placements.promoted.0 {
        let fate = &mut fates[placement.survivor as usize];
        *if fate.promoted.is_none() { &mut fate.promoted } else { &mut fate.promoted_again } = Some(placement.step);
    }

    let mut used = 0;
    for index in collection.youngest_first() {
        let (survivor, fate) = (survivors[index as usize], fates[index as usize]);
        let (is_young, fits) = (survivor.age < threshold, used + survivor.size <= settings.capacity);
        let breaches = [
            (Breach::Lost, fate.passed_over.filter(|_| fate.promoted.is_none())),
            (Breach::Twice, fate.promoted.and(fate.kept.or(fate.promoted_again))),
            (Breach::Overfills, fate.kept.filter(|_| !fits)),
            (Breach::PromotedEarly, fate.promoted.filter(|_| is_young && fits)),
            (Breach::KeptTooLong, fate.kept.filter(|_| !is_young)),
        ];
        findings.extend(
            breaches
                .into_iter()
                .filter_map(|(breach, step)| Some(Finding { breach, survivor: Some(survivor), step: step? })),
        );
        used += fate.kept.map_or(0, |_| survivor.size);
    }
    findings
}
