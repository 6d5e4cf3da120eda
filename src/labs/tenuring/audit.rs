//! Judges a collection from its books alone.

use super::algorithm::youngest_first;
use super::books::{AgeTable, Books};
use super::input::{Settings, Survivor};

pub const CHECKS: [&str; 4] = [
    "Every survivor ends in exactly one space",
    "The survivor space is not overfilled",
    "The threshold is the right one",
    "The young stay if they fit, and the old leave",
];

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
            Self::Lost | Self::Twice => 0,
            Self::Overfills => 1,
            Self::Threshold { .. } => 2,
            Self::PromotedEarly | Self::KeptTooLong => 3,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Finding {
    pub breach: Breach,
    pub survivor: Option<Survivor>,
    /// The step from which it can be told.
    pub step: u32,
}

pub fn true_threshold(survivors: &[Survivor], settings: Settings) -> u32 {
    let table = AgeTable::of(survivors, settings);
    (1..settings.max_threshold)
        .find(|&age| table.total(age) > settings.true_desired())
        .unwrap_or(settings.max_threshold)
}

/// When a survivor was booked or passed over.
#[derive(Clone, Copy, Default)]
struct Fate {
    kept: Option<u32>,
    promoted: Option<u32>,
    promoted_again: Option<u32>,
    passed_over: Option<u32>,
}

pub fn audit(survivors: &[Survivor], settings: Settings, books: &Books) -> Vec<Finding> {
    let Some((step, threshold)) = books.threshold else { return Vec::new() };
    let mut findings = Vec::new();
    let expected = true_threshold(survivors, settings);
    if threshold != expected {
        findings.push(Finding { breach: Breach::Threshold { expected }, survivor: None, step });
    }

    let mut fates = vec![Fate::default(); survivors.len()];
    books.kept.0.iter().for_each(|booking| fates[booking.survivor as usize].kept = Some(booking.step));
    books.passed_over.iter().for_each(|&(survivor, step)| fates[survivor as usize].passed_over = Some(step));
    for booking in &books.promoted.0 {
        let fate = &mut fates[booking.survivor as usize];
        *if fate.promoted.is_none() { &mut fate.promoted } else { &mut fate.promoted_again } = Some(booking.step);
    }

    let mut used = 0;
    for index in youngest_first(survivors) {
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
