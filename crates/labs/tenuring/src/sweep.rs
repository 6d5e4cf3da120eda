//! What a run would cost with other values of one setting.

use super::history::Totals;
use super::input::Settings;
use super::instance::Instance;
use super::limits::{MOST_BYTES, MOST_COLLECTIONS};
use super::schema::{CAPACITY, MAX_THRESHOLD, RATIO};
use super::view::ChartKind;
use faultline_base::sorting::sorted_by;
use faultline_core::draft::Field;

/// The highest ratio and the highest maximum threshold that HotSpot takes.
pub const USUAL_RATIOS: u64 = 100;
pub const USUAL_AGES: u64 = 15;

/// A setting that a chart can vary.
#[derive(Clone, Copy, PartialEq)]
pub enum TunedSetting {
    Capacity,
    Ratio,
    Maximum,
}

/// A value of the varied setting, and what the run then costs. It has no totals if it halts.
pub struct SettingTrial {
    pub value: u64,
    pub totals: Option<Totals>,
}

impl TunedSetting {
    pub const ALL: [Self; 3] = [Self::Capacity, Self::Ratio, Self::Maximum];

    pub fn field(self) -> &'static Field {
        match self {
            Self::Capacity => &CAPACITY,
            Self::Ratio => &RATIO,
            Self::Maximum => &MAX_THRESHOLD,
        }
    }

    pub fn chart(self) -> ChartKind {
        match self {
            Self::Capacity => ChartKind::Capacity,
            Self::Ratio => ChartKind::Ratio,
            Self::Maximum => ChartKind::Maximum,
        }
    }

    pub fn shown_by(chart: ChartKind) -> Option<Self> {
        Self::ALL.into_iter().find(|tuned_setting| tuned_setting.chart() == chart)
    }

    pub fn get(self, settings: Settings) -> u64 {
        match self {
            Self::Capacity => settings.capacity,
            Self::Ratio => settings.ratio,
            Self::Maximum => settings.max_threshold.into(),
        }
    }

    pub fn set(self, settings: Settings, value: u64) -> Settings {
        match self {
            Self::Capacity => Settings { capacity: value, ..settings },
            Self::Ratio => Settings { ratio: value, ..settings },
            Self::Maximum => Settings { max_threshold: value as u32, ..settings },
        }
    }

    /// Returns the setting's present value and some evenly spaced ones. Those stay the same while the setting moves
    /// among them.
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

/// Returns the value that promotes the least too early and, among those, copies the least.
pub fn best(trials: &[SettingTrial]) -> Option<u64> {
    let costs =
        trials.iter().filter_map(|trial| trial.totals.map(|totals| (totals.died_old, totals.copied, trial.value)));
    costs.min().map(|(.., value)| value)
}

/// An object's size and lifespan, whether it is read from a valid input or from a draft.
pub struct SizedLifespan {
    pub size: u64,
    /// The first collection that the object meets.
    pub birth: usize,
    /// The first collection that it does not survive, or `usize::MAX` if it lives on.
    pub death: usize,
}

impl SizedLifespan {
    pub fn of_survivor(size: u64) -> Self {
        Self { size, birth: 1, death: usize::MAX }
    }
}

fn lives(instance: &Instance) -> impl Iterator<Item = SizedLifespan> {
    instance.objects.iter().map(|object| match &instance.workload {
        Some(workload) => SizedLifespan {
            size: object.size,
            birth: workload.lifespans[object.row as usize].birth,
            death: workload.death(object),
        },
        None => SizedLifespan::of_survivor(object.size),
    })
}

/// Returns a round size of survivor space that is more than twice what can be young at once. A larger one would change
/// little.
pub fn roomy_capacity(lives: impl Iterator<Item = SizedLifespan>) -> u64 {
    let mut young = vec![0u64; MOST_COLLECTIONS as usize + 1];
    for SizedLifespan { size, birth, death } in lives {
        let span = young.iter_mut().take(death).skip(birth).take(USUAL_AGES as usize);
        for bytes in span {
            *bytes = bytes.saturating_add(size);
        }
    }
    let needed = young.into_iter().max().unwrap_or(0).saturating_mul(2);
    let mut round_sizes = (2..13).flat_map(|power| [1, 2, 3, 4, 5].map(|digit| digit * 10u64.pow(power)));
    round_sizes.find(|&size| size > needed).unwrap_or(MOST_BYTES).min(MOST_BYTES)
}
