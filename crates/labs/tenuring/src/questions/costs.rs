//! The question in which a student tunes a workload until its costs are within a lecturer's limits.

use crate::conditions::CODE_TEMPLATE;
use crate::history::Totals;
use crate::input::Settings;
use crate::instance::Instance;
use crate::limits::MOST_BYTES;
use crate::schema;
use crate::sweep::{TunedSetting, USUAL_AGES, USUAL_RATIOS};
use crate::words::{amount, rounded_up};
use crate::workload::simulate;
use faultline_base::{Draft, Error, Result};
use faultline_core::code::CompiledCode;
use faultline_core::lab::questions::{Cost, Costs, is_within};
use faultline_core::run::{Keep, Recorder};

pub struct WorkloadCosts;

impl Costs for WorkloadCosts {
    fn kinds(&self) -> &'static [Cost] {
        &[
            Cost {
                name: "promoted too early",
                cause: "Objects reach the old generation before they die, because the threshold is low or the survivor \
                    space overflows.",
            },
            Cost {
                name: "copied",
                cause: "Objects that live long are copied again and again before they are promoted.",
            },
            Cost { name: "survivor space", cause: "A larger space would solve any problem, but memory is limited." },
        ]
    }

    fn of(&self, input: &Draft) -> Result<Vec<u64>> {
        let workload = TunedWorkload::new(input)?;
        workload.costs(workload.instance.settings)
    }

    /// Suggests limits: the costs of the best settings for the present survivor space, whose size is rounded to one
    /// that its slider reaches. If the input is already within those, it takes the costs for a space twice as large.
    fn fair_limits(&self, draft: &Draft) -> Result<Vec<u64>> {
        let workload = TunedWorkload::new(draft)?;
        let present = workload.costs(workload.instance.settings)?;
        let capacity = workload.instance.settings.capacity;
        let best_with = |capacity| {
            let best = workload.trials(capacity).map(|(_, costs)| costs).min()?;
            Some(vec![rounded_up(best[0]), rounded_up(best[1]), capacity])
        };
        let mut candidates =
            [capacity, 2 * capacity].map(|size| rounded_up(size).min(MOST_BYTES)).into_iter().filter_map(best_with);
        Ok(candidates.find(|limits| !is_within(&present, limits)).unwrap_or(present))
    }

    fn settings_within(&self, draft: &Draft, limits: &[u64]) -> Option<Draft> {
        let workload = TunedWorkload::new(draft).ok()?;
        let largest = limits[2].min(MOST_BYTES);
        let own = workload.instance.settings.capacity;
        let mut trials =
            [largest].into_iter().chain((own < largest).then_some(own)).flat_map(|size| workload.trials(size));
        let (settings, _) = trials.find(|(_, costs)| is_within(costs, limits))?;
        let mut tuned = draft.clone();
        for tuned_setting in TunedSetting::ALL {
            tuned.set(tuned_setting.field().key, (tuned_setting.get(settings) as f64).into());
        }
        Some(tuned)
    }

    fn shown(&self, bytes: u64) -> String {
        amount(bytes)
    }
}

struct TunedWorkload {
    instance: Instance,
    code: CompiledCode,
}

impl TunedWorkload {
    fn new(draft: &Draft) -> Result<Self> {
        let instance = Instance::new(schema::parse(draft)?)?;
        if instance.workload.is_none() {
            return Err(Error::invalid("one collection has no costs to tune; press “Run over time” first"));
        }
        Ok(Self { instance, code: CODE_TEMPLATE.correct() })
    }

    fn costs(&self, settings: Settings) -> Result<Vec<u64>> {
        let (collections, ended) = simulate(&self.instance, settings, &self.code, &mut Recorder::new(Keep::OnlyTheEnd));
        ended.map_err(|halt| Error::too_large(halt.sentence().into_plain()))?;
        let totals = Totals::of(&collections, usize::MAX);
        Ok(vec![totals.died_old, totals.copied, settings.capacity])
    }

    /// Tries each ratio, in steps of ten, with each maximum, and gives the costs of each pair.
    fn trials(&self, capacity: u64) -> impl Iterator<Item = (Settings, Vec<u64>)> {
        let settings = (0..=USUAL_RATIOS).rev().step_by(10).flat_map(move |ratio| {
            (0..=USUAL_AGES as u32).map(move |max_threshold| Settings::new(capacity, ratio, max_threshold))
        });
        settings.filter_map(|settings| Some((settings, self.costs(settings).ok()?)))
    }
}
