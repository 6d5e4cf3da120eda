//! What a run would cost with other values of one setting.

use super::form::{CAPACITY, MAX_THRESHOLD, RATIO};
use super::history::Totals;
use super::input::Settings;
use super::instance::Instance;
use super::limits::{MOST_BYTES, MOST_COLLECTIONS};
use super::view::Chart;
use faultline_base::sorting::sorted_by;
use faultline_core::draft::Field;

/// The highest values that HotSpot takes.
pub const USUAL_RATIOS: u64 = 100;
pub const USUAL_AGES: u64 = 15;

/// A setting that a chart can vary.
#[derive(Clone, Copy, PartialEq)]
pub enum Varied {
    Capacity,
    Ratio,
    Maximum,
}

/// A value of the varied setting, and what the run then costs. It has no totals if it halts.
pub struct Trial {
    pub value: u64,
    pub totals: Option<Totals>,
}

impl Varied {
    pub const ALL: [Self; 3] = [Self::Capacity, Self::Ratio, Self::Maximum];

    pub fn field(self) -> &'static Field {
        [&CAPACITY, &RATIO, &MAX_THRESHOLD][self as usize]
    }

    pub fn chart(self) -> Chart {
        [Chart::Capacity, Chart::Ratio, Chart::Maximum][self as usize]
    }

    pub fn shown_by(chart: Chart) -> Option<Self> {
        Self::ALL.into_iter().find(|varied| varied.chart() == chart)
    }

    pub fn get(self, settings: Settings) -> u64 {
        [settings.capacity, settings.ratio, settings.max_threshold.into()][self as usize]
    }

    pub fn set(self, settings: Settings, value: u64) -> Settings {
        match self {
            Self::Capacity => Settings { capacity: value, ..settings },
            Self::Ratio => Settings { ratio: value, ..settings },
            Self::Maximum => Settings { max_threshold: value as u32, ..settings },
        }
    }

    /// Evenly spaced values, which stay the same while the setting moves among them, and its present value.
    pub fn values_to_try(self, instance: &Instance) -> Vec<u64> {
        let own = self.get(instance.settings);
        let (reach, parts) = match self {
            Self::Capacity => (roomy_capacity(lives(instance)), 10),
            Self::Ratio => (USUAL_RATIOS, 10),
            Self::Maximum => (USUAL_AGES, USUAL_AGES),
        };
        let values: Vec<u64> = (0..=parts).map(|part| reach.max(own) * part / parts).chain([own]).collect();
        let mut values = sorted_by(&values, |value| *value);
        values.dedup();
        values
    }
}

/// The value that promotes the least too early and, among those, copies the least.
pub fn best(trials: &[Trial]) -> Option<u64> {
    let costs =
        trials.iter().filter_map(|trial| trial.totals.map(|totals| (totals.died_old, totals.copied, trial.value)));
    costs.min().map(|(.., value)| value)
}

/// An object's size, the first collection that it survives, and the first that it does not.
pub type Life = (u64, usize, usize);

fn lives(instance: &Instance) -> impl Iterator<Item = Life> {
    instance.objects.iter().map(|object| match &instance.workload {
        Some(workload) => (object.size, workload.lifetimes[object.row as usize].birth, workload.death(object)),
        None => (object.size, 1, usize::MAX),
    })
}

/// A round size of survivor space that is more than twice what can be young at once. A larger one changes little.
pub fn roomy_capacity(lives: impl Iterator<Item = Life>) -> u64 {
    let mut young = vec![0u64; MOST_COLLECTIONS as usize + 1];
    for (size, birth, death) in lives {
        let span = young.iter_mut().take(death).skip(birth).take(USUAL_AGES as usize);
        span.for_each(|bytes| *bytes = bytes.saturating_add(size));
    }
    let needed = young.into_iter().max().unwrap_or(0).saturating_mul(2);
    let mut round_sizes = (2..13).flat_map(|power| [1, 2, 3, 4, 5].map(|digit| digit * 10u64.pow(power)));
    round_sizes.find(|&size| size > needed).unwrap_or(MOST_BYTES).min(MOST_BYTES)
}
