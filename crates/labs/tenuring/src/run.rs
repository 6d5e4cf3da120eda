//! Runs the collections, and turns what was recorded into snapshots.

use super::breaches::ONE_SPACE_EACH;
use super::history::{GcHistory, Totals};
use super::instance::Instance;
use super::moves::Event;
use super::snapshot::{Focus, SettingSweeper, Snapshot};
use super::sweep::{SettingTrial, TunedSetting};
use super::workload::simulate;
use faultline_core::code::CompiledCode;
use faultline_core::run::{Keep, Phase, Recorder, RunOptions, Steps};
use std::cell::OnceCell;

pub struct TenuringRecording {
    pub history: GcHistory,
    pub steps: Steps<Event>,
    pub code: CompiledCode,
    /// The trials for each `TunedSetting`. They are run when its chart is first shown.
    sweeps: [OnceCell<Vec<SettingTrial>>; TunedSetting::ALL.len()],
}

impl TenuringRecording {
    pub fn new(instance: Instance, options: RunOptions) -> Self {
        let mut recorder = options.recorder();
        let code = options.code;
        let (collections, ended) = simulate(&instance, instance.settings, &code, &mut recorder);
        let mut steps = recorder.finish(ended);
        if instance.workload.is_none() {
            steps.outline.phases = phases_of_one_collection(&steps);
        }
        Self { history: GcHistory::new(instance, collections), steps, code, sweeps: Default::default() }
    }

    /// Wraps a history that the user's Python has made. It has no events.
    pub fn of_other_code(history: GcHistory, code: CompiledCode) -> Self {
        Self { history, steps: Steps::none(), code, sweeps: Default::default() }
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
        Snapshot { sweeper: Some(self), ..Snapshot::new(&self.history, step, focus) }
    }

    pub fn changes_nothing_at(&self, step: usize) -> bool {
        match self.steps.event(step) {
            Some(Event::Age { age, crossed }) => !crossed && self.at(step).collection.ages().bytes(age) == 0,
            Some(Event::Promote { yes, .. }) => !yes,
            Some(Event::Stay { .. }) => self.history.findings(ONE_SPACE_EACH, step..=step).is_empty(),
            _ => false,
        }
    }
}

impl SettingSweeper for TenuringRecording {
    fn sweep(&self, tuned_setting: TunedSetting) -> &[SettingTrial] {
        let instance = &self.history.instance;
        let trial = |value| {
            let settings = tuned_setting.set(instance.settings, value);
            let (collections, ended) = simulate(instance, settings, &self.code, &mut Recorder::new(Keep::OnlyTheEnd));
            SettingTrial { value, totals: ended.ok().map(|()| Totals::of(&collections, usize::MAX)) }
        };
        self.sweeps[tuned_setting as usize]
            .get_or_init(|| tuned_setting.values_to_try(instance).into_iter().map(trial).collect())
    }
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
