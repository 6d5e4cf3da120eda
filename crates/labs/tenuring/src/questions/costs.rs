//! Tuning a workload until its costs are within a lecturer's limits.

use crate::conditions::CODE_TEMPLATE;
use crate::form;
use crate::history::Totals;
use crate::input::Settings;
use crate::instance::Instance;
use crate::limits::MOST_BYTES;
use crate::sweep::{USUAL_AGES, USUAL_RATIOS, Varied};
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
        let workload = Workload::new(input)?;
        workload.costs(workload.instance.settings)
    }

    /// The costs of the best settings for the present space, rounded to a size that its slider reaches. If the input has
    /// those already, for twice that space.
    fn fair_limits(&self, draft: &Draft) -> Result<Vec<u64>> {
        let workload = Workload::new(draft)?;
        let (present, capacity) = (workload.costs(workload.instance.settings)?, workload.instance.settings.capacity);
        let best_with = |capacity| {
            let best = workload.trials(capacity).map(|(_, costs)| costs).min()?;
            Some(vec![rounded_up(best[0]), rounded_up(best[1]), capacity])
        };
        let mut candidates =
            [capacity, 2 * capacity].map(|size| rounded_up(size).min(MOST_BYTES)).into_iter().filter_map(best_with);
        Ok(candidates.find(|limits| !is_within(&present, limits)).unwrap_or(present))
    }

    fn settings_within(&self, draft: &Draft, limits: &[u64]) -> Option<Draft> {
        let workload = Workload::new(draft).ok()?;
        let (largest, own) = (limits[2].min(MOST_BYTES), workload.instance.settings.capacity);
        let mut trials =
            [largest].into_iter().chain((own < largest).then_some(own)).flat_map(|size| workload.trials(size));
        let (settings, _) = trials.find(|(_, costs)| is_within(costs, limits))?;
        let mut tuned = draft.clone();
        Varied::ALL.into_iter().for_each(|varied| tuned.set(varied.field().key, (varied.get(settings) as f64).into()));
        Some(tuned)
    }

    fn shown(&self, bytes: u64) -> String {
        amount(bytes)
    }
}

struct Workload {
    instance: Instance,
    code: CompiledCode,
}

impl Workload {
    fn new(draft: &Draft) -> Result<Self> {
        let instance = Instance::new(form::parse(draft)?)?;
        if instance.workload.is_none() {
            return Err(Error::invalid("one collection has no costs to tune; press “Run over time” first"));
        }
        Ok(Self { instance, code: CODE_TEMPLATE.correct() })
    }

    fn costs(&self, settings: Settings) -> Result<Vec<u64>> {
        let (collections, ended) = simulate(&self.instance, settings, &self.code, &mut Recorder::new(Keep::OnlyTheEnd));
        ended.map_err(|halt| Error::too_large(halt.sentence()))?;
        let totals = Totals::of(&collections, usize::MAX);
        Ok(vec![totals.died_old, totals.copied, settings.capacity])
    }

    /// Each ratio in steps of ten with each maximum, and their costs.
    fn trials(&self, capacity: u64) -> impl Iterator<Item = (Settings, Vec<u64>)> {
        let settings = (0..=USUAL_RATIOS).rev().step_by(10).flat_map(move |ratio| {
            (0..=USUAL_AGES as u32).map(move |max_threshold| Settings::new(capacity, ratio, max_threshold))
        });
        settings.filter_map(|settings| Some((settings, self.costs(settings).ok()?)))
    }
}
