//! Runs the collections, and turns what was recorded into snapshots.

use super::breaches::ONE_SPACE_EACH;
use super::history::{GcHistory, Totals};
use super::input::Settings;
use super::instance::Instance;
use super::limits::MOST_BYTES;
use super::moves::Event;
use super::snapshot::{Focus, Snapshot, Trial, Varied, WhatIf};
use super::workload::simulate;
use crate::base::sorting::sorted_by;
use crate::rules::CompiledRules;
use crate::run::{Keep, Phase, Recorder, Steps};
use std::cell::OnceCell;

pub struct Run {
    pub history: GcHistory,
    pub steps: Steps<Event>,
    pub rules: CompiledRules,
    /// For each `Varied`, made when it is first shown.
    sweeps: [OnceCell<Vec<Trial>>; 2],
}

impl Run {
    pub fn new(instance: Instance, rules: CompiledRules, keep: Keep) -> Self {
        let mut recorder = Recorder::new(keep);
        let (collections, ended) = simulate(&instance, instance.settings, &rules, &mut recorder);
        let mut steps = recorder.finish(ended);
        if instance.workload.is_none() {
            steps.outline.phases = phases_of_one_collection(&steps);
        }
        Self { history: GcHistory::new(instance, collections), steps, rules, sweeps: Default::default() }
    }

    pub fn at(&self, step: usize) -> Snapshot<'_> {
        let focus = match self.steps.event(step) {
            Some(Event::Desired(_)) => Focus::DesiredSize,
            Some(Event::Age { age, .. }) => Focus::Age(age),
            Some(Event::Promote { survivor, .. } | Event::Stay { survivor, .. } | Event::Fits { survivor, .. }) => {
                Focus::Survivor(survivor as usize)
            }
            _ => Focus::Nothing,
        };
        Snapshot { what_if: Some(self), ..Snapshot::new(&self.history, step, focus) }
    }

    pub fn is_idle(&self, step: usize) -> bool {
        match self.steps.event(step) {
            Some(Event::Age { age, crossed }) => !crossed && self.at(step).collection.ages.bytes(age) == 0,
            Some(Event::Promote { yes, .. }) => !yes,
            Some(Event::Stay { .. }) => self.history.findings(ONE_SPACE_EACH, step..=step).is_empty(),
            _ => false,
        }
    }
}

impl WhatIf for Run {
    fn sweep(&self, varied: Varied) -> &[Trial] {
        let instance = &self.history.instance;
        let totals = |value| {
            let settings = match varied {
                Varied::Ratio => Settings { ratio: value, ..instance.settings },
                Varied::Capacity => Settings { capacity: value, ..instance.settings },
            };
            let (collections, ended) = simulate(instance, settings, &self.rules, &mut Recorder::new(Keep::OnlyTheEnd));
            (value, ended.ok().map(|()| Totals::of(&collections, usize::MAX)))
        };
        self.sweeps[varied as usize]
            .get_or_init(|| values_to_try(instance.settings, varied).into_iter().map(totals).collect())
    }
}

/// Evenly spaced values around the present one, which is among them.
fn values_to_try(Settings { ratio, capacity, .. }: Settings, varied: Varied) -> Vec<u64> {
    let values: Vec<u64> = match varied {
        Varied::Ratio => (0..=10).map(|tenth| tenth * ratio.div_ceil(100).max(1) * 10).chain([ratio]).collect(),
        Varied::Capacity => {
            (1..=12).map(|fifth| (capacity.max(5) * fifth / 5).min(MOST_BYTES)).chain([capacity]).collect()
        }
    };
    let mut values = sorted_by(&values, |value| *value);
    values.dedup();
    values
}

fn phases_of_one_collection(steps: &Steps<Event>) -> Vec<Phase> {
    let mut phases: Vec<Phase> = Vec::new();
    for (step, event) in steps.events() {
        let name = match event {
            Event::Desired(_) => "threshold",
            Event::Promote { .. } => "promote",
            Event::Stay { .. } => "place",
            _ => continue,
        };
        if phases.last().is_none_or(|phase| phase.name != name) {
            phases.push(Phase { start: step as u32, name, number: 0 });
        }
    }
    phases
}
